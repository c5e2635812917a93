// What can be told of the structure of IR, also if its ops are not registered.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Structure.h"

#include "Support/OpQueries.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard {

static constexpr StringLiteral kTypeName = "function_type";

bool endsBlock(Operation *op) {
  if (op->isRegistered())
    return op->hasTrait<OpTrait::IsTerminator>();
  Operation *parent = op->getParentOp();
  return op->getNumSuccessors() != 0 ||
         (parent && op == &op->getBlock()->back() && op->getNumResults() == 0 &&
          !parent->hasTrait<OpTrait::NoTerminator>() && !declaredName(op));
}

bool isConstant(Operation *op) {
  return op->hasTrait<OpTrait::ConstantLike>() ||
         (!op->isRegistered() && op->getNumOperands() == 0 &&
          op->getNumRegions() == 0);
}

bool hasImpliedBody(Operation *op) {
  return op->getName().getDialectNamespace() == "linalg" &&
         !llvm::is_contained<StringRef>({"generic", "map", "reduce"},
                                        op->getName().stripDialect());
}

StringAttr declaredName(Operation *op) {
  if (auto name =
          op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
    return name;
  // tosa.variable is not a symbol in every release.
  return isa_and_present<ModuleOp>(op->getParentOp())
             ? op->getAttrOfType<StringAttr>("name")
             : nullptr;
}

void addReferences(Operation *op, llvm::DenseSet<StringAttr> &names) {
  StringAttr own = declaredName(op);
  for (NamedAttribute named : op->getAttrDictionary())
    if (named.getValue() != own)
      named.getValue().walk([&](StringAttr name) { names.insert(name); });
}

bool isClosed(Operation *op) {
  return op->hasTrait<OpTrait::IsIsolatedFromAbove>() || isFunction(op) ||
         (!op->isRegistered() && op->getNumRegions() != 0 && declaredName(op));
}

Operation *scopeAround(Operation *op, Operation *anchor) {
  while (op != anchor && op->getParentOp()) {
    op = op->getParentOp();
    if (isClosed(op))
      break;
  }
  return op;
}

FunctionType signatureOf(Operation *op) {
  auto type = isFunction(op) ? op->getAttrOfType<TypeAttr>(kTypeName) : nullptr;
  return type ? dyn_cast<FunctionType>(type.getValue()) : nullptr;
}

void setSignature(Operation *function, TypeRange inputs, TypeRange results) {
  function->setAttr(kTypeName, TypeAttr::get(FunctionType::get(
                                   function->getContext(), inputs, results)));
}

std::vector<Operation *> childrenOf(Operation *op) {
  std::vector<Operation *> children;
  for (Region &region : op->getRegions())
    for (Operation &child : region.getOps())
      if (!endsBlock(&child))
        children.push_back(&child);
  return children;
}

std::vector<Operation *> withParameters(ArrayRef<Operation *> ops) {
  llvm::SetVector<Operation *, std::vector<Operation *>> wanted(ops.begin(),
                                                                ops.end());
  for (Operation *op : ops)
    op->walk([&](Operation *nested) {
      for (Value operand : nested->getOperands())
        if (Operation *producer = operand.getDefiningOp();
            producer && isConstant(producer) && !op->isAncestor(producer))
          wanted.insert(producer);
    });
  return wanted.takeVector();
}

size_t countOps(Operation *root) {
  size_t count = 0;
  root->walk([&](Operation *op) { count += !isa<ModuleOp>(op); });
  return count;
}

} // namespace mlir::guard
