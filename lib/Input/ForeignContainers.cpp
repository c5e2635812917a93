// Makes upstream's ops readable where another project's IR holds them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ForeignContainers.h"

#include "Support/Lexing.h"
#include "Support/OpQueries.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::guard {

std::string quoteForeignAttributes(StringRef text,
                                   const DialectRegistry &known) {
  std::string result;
  llvm::raw_string_ostream os(result);
  for (size_t i = 0, end = 0; i < text.size(); i = end) {
    StringRef rest = text.substr(i);
    end = text.find_first_of("\"#/", i + 1);
    if (rest.starts_with("\"")) {
      end = endOfString(text, i) + 1;
    } else if (rest.starts_with("//")) {
      end = text.find('\n', i);
    } else if (rest.consume_front("#")) {
      StringRef name = rest.take_while([](char character) {
        return llvm::isAlnum(character) || StringRef("_$.").contains(character);
      });
      bool hasBody = rest.substr(name.size()).starts_with("<");
      // What has neither is an alias.
      if (!name.empty() && (hasBody || name.contains('.')) &&
          !known.getDialectAllocator(name.split('.').first)) {
        end = i + 1 + name.size();
        end = hasBody ? endOfBrackets(text, end) : end;
        os << '"';
        llvm::printEscapedString(text.slice(i, end), os);
        os << '"';
        continue;
      }
    }
    os << text.slice(i, end);
  }
  return result;
}

/// Of an op that is not registered: a property, or else an attribute.
template <typename Kind>
static Kind lookUp(Operation *op, StringRef name) {
  if (auto properties =
          dyn_cast_or_null<DictionaryAttr>(op->getPropertiesAsAttribute()))
    if (auto value = properties.getAs<Kind>(name))
      return value;
  return dyn_cast_or_null<Kind>(op->getDiscardableAttr(name));
}

/// The new op keeps the operands, the results, the regions and `attributes`.
static Operation *replaceWith(Operation *op, StringRef name,
                              ArrayRef<StringRef> attributes = {}) {
  op->getContext()->getOrLoadDialect(name.split('.').first);
  NamedAttrList kept;
  for (StringRef attribute : attributes)
    if (auto value = lookUp<Attribute>(op, attribute))
      kept.set(attribute, value);
  return respell(op, name, kept);
}

static bool isForeignLeaf(Operation *op) {
  return !op->isRegistered() && op->getNumRegions() == 0 &&
         op->getNumSuccessors() == 0;
}

/// Whether it is foreign, and does no more than hold one region.
static bool isForeignHolder(Operation *op) {
  return !op->isRegistered() && op->getNumRegions() == 1 &&
         op->getNumOperands() + op->getNumResults() == 0 &&
         op->getNumSuccessors() == 0;
}

/// One with attributes may well be a trap, and return nothing.
static bool isForeignReturn(Operation *op, FunctionType type) {
  auto properties =
      dyn_cast_or_null<DictionaryAttr>(op->getPropertiesAsAttribute());
  return isForeignLeaf(op) && op->getNumResults() == 0 &&
         op->getAttrs().empty() && (!properties || properties.empty()) &&
         llvm::equal(op->getOperandTypes(), type.getResults());
}

static void adoptFunction(Operation *op, FunctionType type) {
  Region &body = op->getRegion(0);
  if (!body.empty() && !llvm::equal(body.getArgumentTypes(), type.getInputs()))
    return;
  for (Block &block : body)
    if (!block.empty() && isForeignReturn(&block.back(), type))
      replaceWith(&block.back(), "func.return");
  Operation *function =
      replaceWith(op, "func.func",
                  {"sym_name", "sym_visibility", "function_type", "arg_attrs",
                   "res_attrs"});
  if (function->getRegion(0).empty())
    SymbolTable::setSymbolVisibility(function,
                                     SymbolTable::Visibility::Private);
}

static void adoptModule(Operation *op) {
  Region &body = op->getRegion(0);
  if (!body.hasOneBlock() || body.getNumArguments() != 0 ||
      op->getParentOfType<FunctionOpInterface>() ||
      llvm::none_of(body.front(), llvm::IsaPred<FunctionOpInterface, ModuleOp>))
    return;
  replaceWith(op, ModuleOp::getOperationName(), {"sym_name"});
}

static void adoptCall(Operation *op, SymbolTableCollection &tables) {
  auto name = lookUp<FlatSymbolRefAttr>(op, "callee");
  auto module = op->getParentOfType<ModuleOp>();
  auto callee = dyn_cast_or_null<FunctionOpInterface>(
      name ? tables.lookupSymbolIn(module, name.getAttr()) : nullptr);
  if (callee && callee->getName().getStringRef() == "func.func" &&
      llvm::equal(op->getOperandTypes(), callee.getArgumentTypes()) &&
      llvm::equal(op->getResultTypes(), callee.getResultTypes()))
    replaceWith(op, "func.call", {"callee"});
}

/// torch-mlir takes the tensor of a new buffer before it fills the buffer, and
/// means what that holds once the tensor is used.
static void delayEarlyTensor(Operation *op) {
  Operation *buffer = op->getOperand(0).getDefiningOp();
  if (!buffer || buffer != op->getPrevNode() ||
      buffer->getName().getStringRef() != "memref.alloc")
    return;
  Operation *first = nullptr;
  for (Operation *user : op->getUsers()) {
    user = op->getBlock()->findAncestorOpInBlock(*user);
    if (!user)
      return;
    if (!first || user->isBeforeInBlock(first))
      first = user;
  }
  if (first)
    op->moveBefore(first);
}

void adoptForeignContainers(ModuleOp module) {
  // From the inside out, so that a holder of functions shows as one.
  module.walk([](Operation *op) {
    // It says where the iterations run, and not what they do.
    if (auto mapping = op->getAttrOfType<ArrayAttr>("mapping");
        mapping && op->getName().getStringRef() == "scf.forall" &&
        llvm::any_of(mapping, llvm::IsaPred<StringAttr>))
      op->removeAttr("mapping");
    if (!isForeignHolder(op))
      return;
    auto type = lookUp<TypeAttr>(op, "function_type");
    if (!type)
      adoptModule(op);
    else if (isa<FunctionType>(type.getValue()) &&
             lookUp<StringAttr>(op, "sym_name"))
      adoptFunction(op, cast<FunctionType>(type.getValue()));
  });
  SymbolTableCollection tables;
  module.walk([&](Operation *op) {
    if (isForeignLeaf(op))
      adoptCall(op, tables);
    else if (op->getName().getStringRef() == "bufferization.to_tensor" &&
             op->getNumOperands() == 1)
      delayEarlyTensor(op);
  });
}

} // namespace mlir::guard
