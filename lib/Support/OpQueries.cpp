// What several layers ask of any op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OpQueries.h"

#include "Text.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

bool isFunction(Operation *op) {
  return isa<FunctionOpInterface>(op) ||
         (!op->isRegistered() && op->getNumRegions() == 1 &&
          op->hasAttrOfType<TypeAttr>("function_type"));
}

void forEachOpOutsideFunctions(Operation *root,
                               function_ref<void(Operation *)> visit) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::advance();
    // A global shows in the functions that use it.
    if (!isa<SymbolOpInterface>(op) &&
        op->getNumOperands() + op->getNumResults() + op->getNumRegions() != 0)
      visit(op);
    return WalkResult::skip();
  });
}

Operation *findOnlyOpAt(Operation *anchor, Location location) {
  SmallVector<Operation *, 2> found;
  anchor->walk([&](Operation *op) {
    if (op->getLoc() == location && op != anchor)
      found.push_back(op);
  });
  // The ops in an op's regions often share its location; it comes last.
  bool isUnique = !found.empty() && llvm::all_of(found, [&](Operation *op) {
    return found.back()->isAncestor(op);
  });
  return isUnique ? found.back() : nullptr;
}

Operation *respell(Operation *op, StringRef name,
                   ArrayRef<NamedAttribute> attributes) {
  OperationState state(op->getLoc(), name, op->getOperands(),
                       op->getResultTypes(), attributes, op->getSuccessors());
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  Operation *respelled = OpBuilder(op).create(state);
  op->replaceAllUsesWith(respelled);
  op->erase();
  return respelled;
}

std::string describeAnchor(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  if (!name)
    return isa<ModuleOp>(op) ? "the module"
                             : "'" + op->getName().getStringRef().str() + "'";
  return (isFunction(op) ? "function @" : "@") + printable(name);
}

SmallVector<std::string> describeTypes(Operation *op) {
  constexpr unsigned kMaxShown = 6;
  SmallVector<std::string> lines;
  auto describe = [&](StringRef what, TypeRange types) {
    for (auto [index, type] : llvm::enumerate(types.take_front(kMaxShown)))
      lines.push_back(
          printable(llvm::formatv("{0} #{1} is {2}", what, index, type).str()));
  };
  describe("operand", op->getOperandTypes());
  describe("result", op->getResultTypes());
  return lines;
}

} // namespace mlir::guard
