// Makes functions return the values of the frontend's nodes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Nodes.h"

#include "Compat/ElementTypes.h"
#include "Entries.h"
#include "Support/Finding.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::guard {

/// A node with several results has a name for each, in a fused location.
static SmallVector<std::string> namesOf(Location location) {
  auto fused = dyn_cast<FusedLoc>(location);
  SmallVector<std::string> names = llvm::map_to_vector(
      fused ? fused.getLocations() : ArrayRef(location), nodeNameOf);
  llvm::erase(names, "");
  return names;
}

/// Whether the results of `ops`, which share a location, are those of its node
/// in order. An exporter drops the last results of a loop if they never change,
/// but any slice of a split that is not used.
static bool lineUp(ArrayRef<Operation *> ops, size_t names) {
  if (ops.size() == 1)
    return ops.front()->getNumResults() > 1;
  return ops.size() == names && llvm::all_of(ops, [](Operation *op) {
           return op->getNumResults() == 1 &&
                  llvm::none_of(op->getUsers(), [&](Operation *user) {
                    return user->getLoc() == op->getLoc();
                  });
         });
}

static llvm::DenseMap<Value, std::string> nameValues(Block &body) {
  llvm::DenseMap<Location, SmallVector<Operation *>> nodes;
  for (Operation &op : body)
    if (!op.hasTrait<OpTrait::ConstantLike>() && op.getNumResults() > 0)
      nodes[op.getLoc()].push_back(&op);
  llvm::DenseMap<Value, std::string> named;
  for (const auto &[location, ops] : nodes) {
    SmallVector<std::string> names = namesOf(location);
    SmallVector<Value> results;
    for (Operation *op : ops) {
      if (names.size() == 1)
        named[op->getResult(0)] = names.front();
      llvm::append_range(results, op->getResults());
    }
    if (names.size() > 1 && lineUp(ops, names.size()))
      for (auto [result, name] : llvm::zip(results, names))
        named[result] = name;
  }
  return named;
}

static void exposeNodes(func::FuncOp function) {
  Builder builder(function.getContext());
  Block &body = function.front();
  llvm::DenseMap<Value, std::string> names = nameValues(body);
  SmallVector<Value> values;
  SmallVector<DictionaryAttr> attributes;
  llvm::StringSet<> seen;
  for (Operation &op : llvm::reverse(body))
    for (Value value : llvm::reverse(op.getResults())) {
      std::string name = names.lookup(value);
      // Shape inference ends with a cast back to the declared type.
      if (!isa<RankedTensorType>(value.getType()) || name.empty() ||
          !seen.insert(name).second ||
          !elementOf(storageTypeOf(getElementTypeOrSelf(value))))
        continue;
      values.push_back(value);
      attributes.push_back(builder.getDictionaryAttr(
          builder.getNamedAttr(kNodeAttrName, builder.getStringAttr(name))));
    }
  std::reverse(values.begin(), values.end());
  std::reverse(attributes.begin(), attributes.end());
  llvm::DenseMap<Value, DictionaryAttr> nodes;
  for (auto [value, name] : llvm::zip(values, attributes))
    nodes[value] = name;
  // The function's own results follow, each with the name of its node, if any.
  for (Value result : body.back().getOperands()) {
    while (!nodes.contains(result) && result.getDefiningOp<tensor::CastOp>())
      result = result.getDefiningOp()->getOperand(0);
    values.push_back(result);
    attributes.push_back(nodes.contains(result)
                             ? nodes.at(result)
                             : builder.getDictionaryAttr({}));
  }
  body.back().setOperands(values);
  function.removeResAttrsAttr();
  function.setType(builder.getFunctionType(function.getArgumentTypes(),
                                           ValueRange(values).getTypes()));
  function.setAllResultAttrs(attributes);
}

void exposeNodes(ModuleOp module) {
  SymbolTableCollection tables;
  SymbolUserMap users(tables, module);
  for (func::FuncOp function : llvm::to_vector(module.getOps<func::FuncOp>())) {
    if (!function.isPublic() || !function.getBody().hasOneBlock())
      continue;
    // Its callers need it as it was.
    if (!users.useEmpty(function)) {
      func::FuncOp callee = function.clone();
      callee.setPrivate();
      (void)SymbolTable::replaceAllSymbolUses(
          function, tables.getSymbolTable(module).insert(callee), module);
    }
    exposeNodes(function);
  }
}

} // namespace mlir::guard
