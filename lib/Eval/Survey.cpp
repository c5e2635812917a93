// What one walk over a function tells the value check.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Survey.h"

#include "Guard/Compat/OpKind.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard::eval {

/// These only move elements, or stand for one arith op.
static bool lowersPlainly(OpKind kind) {
  constexpr OpKind kPlain[] = {
      OpKind::Add,       OpKind::ApplyScale, OpKind::Concat,
      OpKind::CondIf,    OpKind::Const,      OpKind::ConstShape,
      OpKind::Identity,  OpKind::Pad,        OpKind::Reshape,
      OpKind::Slice,     OpKind::Sub,        OpKind::Transpose,
      OpKind::WhileLoop, OpKind::Yield};
  return llvm::is_contained(kPlain, kind);
}

static llvm::hash_code hashWithoutOperands(Operation *op) {
  return llvm::hash_combine(op->getName(), op->getAttrDictionary(),
                            TypeRange(op->getOperandTypes()),
                            TypeRange(op->getResultTypes()));
}

Survey::Survey(Operation *function) {
  OpKindCache kinds;
  llvm::SetVector<Type> types;
  llvm::DenseMap<const void *, size_t> numbers;
  auto mixIn = [&](const void *entity) {
    size_t number = numbers.try_emplace(entity, numbers.size()).first->second;
    fingerprint = llvm::hash_combine(fingerprint, number);
  };
  auto define = [&](Value value) {
    mixIn(value.getAsOpaquePointer());
    fingerprint = llvm::hash_combine(fingerprint, value.getType());
    types.insert(value.getType());
  };

  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    fingerprint = llvm::hash_combine(fingerprint, hashWithoutOperands(op));
    if (op != function)
      mixIn(op->getBlock());
    for (Value operand : op->getOperands())
      mixIn(operand.getAsOpaquePointer());
    for (Block *successor : op->getSuccessors())
      mixIn(successor);
    llvm::for_each(op->getResults(), define);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::for_each(block.getArguments(), define);

    OpKind kind = kinds(op);
    usesOtherCode |= kind == OpKind::VariableRead ||
                     op->getName().getStringRef() == "func.call";
    holdsTosa |= isTosa(kind);
    if (isTosa(kind) && !lowersPlainly(kind)) {
      doubtfulOp = op;
      doubtfulOps += hashWithoutOperands(op);
    }
  });

  for (Type type : types) {
    if (std::optional<Format> format = Format::of(getElementTypeOrSelf(type)))
      epsilon = std::max(epsilon, format->epsilon());
    auto shaped = dyn_cast<ShapedType>(type);
    if (shaped && shaped.hasRank())
      for (int64_t extent : shaped.getShape())
        if (extent > 0 && !llvm::is_contained(extents, extent))
          extents.push_back(extent);
  }
}

} // namespace mlir::guard::eval
