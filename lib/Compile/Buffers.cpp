// What bufferization and deallocation need help with.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Buffers.h"

#include "Guard/Dialect/GuardOps.h"
#include "Lowering/LinalgBuilder.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::guard {

static void fillSplat(arith::ConstantOp op) {
  constexpr int64_t kMostWritten = 64;
  auto splat = dyn_cast<SplatElementsAttr>(op.getValue());
  if (!splat || !splat.getElementType().isIntOrIndexOrFloat() ||
      splat.getNumElements() <= kMostWritten)
    return;
  LinalgBuilder edit(op);
  edit.replaceWith(edit.filled(
      edit.extentsOf(op), edit.constant(splat.getSplatValue<TypedAttr>())));
}

/// The copies stay out of loops that the op is not in.
static void copyToEachUse(Operation *op) {
  for (OpOperand &use : llvm::make_early_inc_range(op->getUses())) {
    Operation *user =
        op->getParentRegion()->findAncestorOpInRegion(*use.getOwner());
    use.set(OpBuilder(user).clone(*op)->getResult(0));
  }
  op->erase();
}

void unshareTensors(Operation *root) {
  root->walk(fillSplat);
  SmallVector<Operation *> fills, empties;
  root->walk([&](linalg::FillOp fill) {
    if (fill.getOutputs()[0].getDefiningOp<tensor::EmptyOp>())
      fills.push_back(fill);
  });
  llvm::for_each(fills, copyToEachUse);
  root->walk([&](tensor::EmptyOp empty) { empties.push_back(empty); });
  llvm::for_each(empties, copyToEachUse);
}

void copyStridedCasts(Operation *root) {
  root->walk([](memref::CastOp cast) {
    auto from = dyn_cast<MemRefType>(cast.getSource().getType());
    auto to = dyn_cast<MemRefType>(cast.getType());
    if (!from || !to || from.getLayout().isIdentity() ||
        !to.getLayout().isIdentity())
      return;
    OpBuilder builder(cast);
    Location location = cast.getLoc();
    Value copy = create<memref::AllocOp>(
        builder, location,
        memref::getMixedSizes(builder, location, cast.getSource()),
        from.getElementType());
    create<memref::CopyOp>(builder, location, cast.getSource(), copy);
    cast->setOperand(0, copy);
  });
}

/// The last op of its block that needs the buffer; null if it may leave that.
static Operation *findLastUse(memref::AllocOp alloc) {
  Operation *last = alloc;
  SmallVector<Value> views{alloc};
  while (!views.empty())
    for (Operation *user : views.pop_back_val().getUsers()) {
      Operation *outer = alloc->getBlock()->findAncestorOpInBlock(*user);
      if (!outer || user->hasTrait<OpTrait::IsTerminator>())
        return nullptr;
      if (isa<ViewLikeOpInterface, AfterOp>(user))
        views.push_back(user->getResult(0));
      else if (isa<RegionBranchOpInterface, memref::DeallocOp>(user) ||
               llvm::any_of(user->getResultTypes(),
                            llvm::IsaPred<BaseMemRefType>))
        return nullptr;
      if (last->isBeforeInBlock(outer))
        last = outer;
    }
  return last;
}

void freeEarly(Operation *root) {
  // All first, since each new op makes its block number its ops again.
  SmallVector<std::pair<memref::AllocOp, Operation *>> lastUses;
  root->walk([&](memref::AllocOp alloc) {
    if (Operation *last = findLastUse(alloc))
      lastUses.emplace_back(alloc, last);
  });
  OpBuilder builder(root->getContext());
  for (auto [alloc, last] : lastUses) {
    builder.setInsertionPointAfter(last);
    Operation *free = create<memref::DeallocOp>(builder, alloc.getLoc(), alloc);
    for (Operation *op : {alloc.getOperation(), free})
      op->setAttr(bufferization::BufferizationDialect::kManualDeallocation,
                  builder.getUnitAttr());
  }
}

} // namespace mlir::guard
