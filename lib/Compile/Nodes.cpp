// Makes functions return the values of the frontend's nodes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Nodes.h"

#include "Guard/Check/Finding.h"
#include "Guard/Compat/ElementTypes.h"
#include "Guard/Compile/Entries.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::guard {

/// An op with several results has a name for each, in a fused location.
static SmallVector<std::string> namesOf(Operation &op) {
  auto fused = dyn_cast<FusedLoc>(op.getLoc());
  if (!fused || op.getNumResults() < 2)
    return {nodeNameOf(op.getLoc())};
  SmallVector<std::string> names =
      llvm::map_to_vector(fused.getLocations(), nodeNameOf);
  llvm::erase(names, "");
  return names;
}

static void exposeNodes(func::FuncOp function) {
  Builder builder(function.getContext());
  Block &body = function.front();
  SmallVector<Value> values;
  SmallVector<DictionaryAttr> attributes;
  llvm::StringSet<> seen;
  for (Operation &op : llvm::reverse(body)) {
    if (op.hasTrait<OpTrait::ConstantLike>())
      continue;
    SmallVector<std::string> names = namesOf(op);
    for (size_t i = std::min<size_t>(names.size(), op.getNumResults());
         i-- > 0;) {
      Value value = op.getResult(i);
      // Shape inference ends with a cast back to the declared type.
      if (!isa<RankedTensorType>(value.getType()) || names[i].empty() ||
          !seen.insert(names[i]).second ||
          !elementOf(storageTypeOf(getElementTypeOrSelf(value))))
        continue;
      values.push_back(value);
      attributes.push_back(builder.getDictionaryAttr(builder.getNamedAttr(
          kNodeAttrName, builder.getStringAttr(names[i]))));
    }
  }
  std::reverse(values.begin(), values.end());
  std::reverse(attributes.begin(), attributes.end());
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
