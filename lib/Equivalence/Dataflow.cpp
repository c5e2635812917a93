// A function without effects, as a graph that any context can compare.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Dataflow.h"

#include "Guard/Semantics/Elements.h"
#include "Semantics/Types.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/xxhash.h"

namespace mlir::guard::eval {

static uint64_t hashOfBytes(ArrayRef<char> bytes) {
  return llvm::xxh3_64bits(StringRef(bytes.begin(), bytes.size()));
}

template <typename Printable>
static uint64_t hashOfText(Printable printable) {
  std::string text;
  llvm::raw_string_ostream os(text);
  AsmState whole(printable.getContext(),
                 OpPrintingFlags().elideLargeElementsAttrs(INT64_MAX));
  printable.print(os, whole);
  return llvm::xxh3_64bits(text);
}

uint64_t Dataflow::hashOf(Type type) {
  auto [entry, isNew] = byAddress.try_emplace(type.getAsOpaquePointer());
  if (isNew)
    entry->second = hashOfText(type);
  return entry->second;
}

uint64_t Dataflow::hashOf(Attribute attribute) {
  if (auto found = byAddress.find(attribute.getAsOpaquePointer());
      found != byAddress.end())
    return found->second;
  OpHash hash;
  if (auto dictionary = dyn_cast<DictionaryAttr>(attribute)) {
    for (NamedAttribute named : dictionary) {
      hash.add(llvm::xxh3_64bits(named.getName()));
      hash.add(hashOf(named.getValue()));
    }
  } else if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute)) {
    hash.add(hashOf(dense.getType()));
    hash.add(hashOfBytes(dense.getRawData()));
  } else {
    hash.add(hashOfText(attribute));
    if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute))
      hash.add(hashOfBytes(resourceBytes(resource)));
    attribute.walk([&](SymbolRefAttr) { namesSymbols = true; });
  }
  return byAddress[attribute.getAsOpaquePointer()] = hash.get();
}

uint64_t Dataflow::hashOfLabel(Operation *op) {
  uint64_t quick = OpHash().addOp(op).get();
  if (auto found = byQuickHash.find(quick); found != byQuickHash.end())
    return found->second;
  OpHash hash;
  hash.add(llvm::xxh3_64bits(op->getName().getStringRef()));
  hash.add(hashOf(op->getRawDictionaryAttrs()));
  if (Attribute properties = op->getPropertiesAsAttribute())
    hash.add(hashOf(properties));
  hash.add(hashOf(FunctionType::get(op->getContext(), op->getOperandTypes(),
                                    op->getResultTypes())));
  return byQuickHash[quick] = hash.get();
}

bool Dataflow::read(Operation *function) {
  auto plain = dyn_cast<func::FuncOp>(function);
  if (!plain || !plain.getBody().hasOneBlock() ||
      !llvm::all_of(plain.getArgumentTypes(), hasFixedShape) ||
      !isa<func::ReturnOp>(plain.getBody().front().back()))
    return false;
  body = &plain.getBody().front();
  signature = hashOf(plain.getFunctionType());
  for (Operation &top : body->without_terminator()) {
    if (!isMemoryEffectFree(&top))
      return false;
    Node &node = nodes[ops.emplace_back(&top)];
    OpHash hash;
    llvm::SmallDenseMap<const void *, uint64_t, 8> numbers;
    auto addNumber = [&](const void *address) {
      hash.add(numbers.try_emplace(address, numbers.size()).first->second);
    };
    top.walk<WalkOrder::PreOrder>([&](Operation *op) {
      hash.add(hashOfLabel(op));
      addNumber(op->getBlock());
      for (Value operand : op->getOperands())
        if (operand.getParentBlock() == body) {
          hash.add(~node.inputs.size());
          node.inputs.push_back(operand);
        } else {
          addNumber(operand.getAsOpaquePointer());
        }
      for (Value result : op->getResults())
        addNumber(result.getAsOpaquePointer());
      llvm::for_each(op->getSuccessors(), addNumber);
      for (Region &region : op->getRegions()) {
        hash.add(region.getBlocks().size());
        for (Block &block : region) {
          addNumber(&block);
          for (Value argument : block.getArguments()) {
            addNumber(argument.getAsOpaquePointer());
            hash.add(hashOf(argument.getType()));
          }
        }
      }
    });
    node.hash = hash.get();
  }
  return !namesSymbols;
}

} // namespace mlir::guard::eval
