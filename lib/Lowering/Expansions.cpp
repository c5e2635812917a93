// Ops that the lowering to loops and to LLVM has no pattern for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinalgBuilder.h"
#include "Preparation.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

using Predicate = arith::CmpIPredicate;

static void expandSoftmax(linalg::SoftmaxOp op) {
  auto element = dyn_cast<FloatType>(getElementTypeOrSelf(op.getInput()));
  if (!element || !op.hasPureTensorSemantics() ||
      getElementTypeOrSelf(op.getOutput()) != element)
    return;
  LinalgBuilder edit(op);
  Value input = op.getInput();
  SmallVector<Value> rows = edit.extentsOf(input);
  AffineMap each = edit.builder.getMultiDimIdentityMap(rows.size());
  auto axis = static_cast<int64_t>(op.getDimension());
  AffineMap row = each.dropResult(axis);
  rows.erase(rows.begin() + axis);
  using Binary = function_ref<Value(Value, Value)>;
  auto reduce = [&](Value tensor, const APFloat &start, Binary combine) {
    Value first = edit.constant(edit.builder.getFloatAttr(element, start));
    return edit.loops(tensor, edit.filled(rows, first), {each, row},
                      [&](ValueRange x) -> SmallVector<Value> {
                        return {combine(x[1], x[0])};
                      })[0];
  };
  auto spread = [&](Value tensor, Value perRow, Binary combine) {
    return edit.loops({tensor, perRow}, op.getOutput(), {each, row, each},
                      [&](ValueRange x) -> SmallVector<Value> {
                        return {combine(x[0], x[1])};
                      })[0];
  };
  const llvm::fltSemantics &format = element.getFloatSemantics();
  Value greatest = reduce(
      input, APFloat::getLargest(format, /*Negative=*/true),
      [&](Value a, Value b) { return edit.make<arith::MaximumFOp>(a, b); });
  Value powers = spread(input, greatest, [&](Value a, Value b) {
    return edit.make<math::ExpOp>(edit.make<arith::SubFOp>(a, b));
  });
  Value sums = reduce(powers, APFloat::getZero(format), [&](Value a, Value b) {
    return edit.make<arith::AddFOp>(a, b);
  });
  edit.finish(spread(powers, sums, [&](Value a, Value b) {
    return edit.make<arith::DivFOp>(a, b);
  }));
}

static Value isOdd(LinalgBuilder &edit, Value value) {
  Value one = edit.integer(value.getType(), 1);
  return edit.compare(Predicate::eq, edit.make<arith::AndIOp>(value, one), one);
}

/// By squaring. A negative exponent divides by the base, which may be 0.
static void expandIntegerPower(math::IPowIOp op) {
  LinalgBuilder edit(op);
  Type type = op.getType();
  Value zero = edit.integer(type, 0), one = edit.integer(type, 1);
  Value isInverse = edit.compare(Predicate::slt, op.getRhs(), zero);
  Value inverse =
      edit.make<arith::DivSIOp>(one, edit.select(isInverse, op.getLhs(), one));
  auto loop = create<scf::ForOp>(
      edit.builder, op.getLoc(), edit.index(0),
      edit.index(type.getIntOrFloatBitWidth()), edit.index(1),
      ValueRange{one, edit.select(isInverse, inverse, op.getLhs()),
                 op.getRhs()});
  edit.builder.setInsertionPointToStart(loop.getBody());
  Value product = loop.getRegionIterArg(0), square = loop.getRegionIterArg(1),
        rest = loop.getRegionIterArg(2);
  product = edit.make<arith::MulIOp>(
      product, edit.select(isOdd(edit, rest), square, one));
  create<scf::YieldOp>(edit.builder, op.getLoc(),
                       ValueRange{product,
                                  edit.make<arith::MulIOp>(square, square),
                                  edit.make<arith::ShRUIOp>(rest, one)});
  edit.replaceWith(loop.getResult(0));
}

/// LLVM's takes only an exponent of i32. A double may not keep the parity of a
/// wider one.
static void expandFloatPower(math::FPowIOp op) {
  LinalgBuilder edit(op);
  Type f64 = edit.builder.getF64Type();
  bool isNarrow = op.getType().getIntOrFloatBitWidth() < 64;
  Value base = op.getLhs();
  if (isNarrow)
    base = edit.make<arith::ExtFOp>(f64, base);
  Value size = edit.make<math::PowFOp>(
      edit.make<math::AbsFOp>(base),
      edit.make<arith::SIToFPOp>(base.getType(), op.getRhs()));
  Value power = edit.select(isOdd(edit, op.getRhs()),
                            edit.make<math::CopySignOp>(size, base), size);
  edit.replaceWith(isNarrow ? edit.make<arith::TruncFOp>(op.getType(), power)
                            : power);
}

void expandOps(Operation *root) {
  root->walk([](Operation *op) {
    if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op))
      expandSoftmax(softmax);
    else if (auto power = dyn_cast<math::IPowIOp>(op);
             power && power.getType().isInteger() &&
             power.getType().getIntOrFloatBitWidth() > 1)
      expandIntegerPower(power);
    else if (auto power = dyn_cast<math::FPowIOp>(op);
             power && power.getRhs().getType().isInteger() &&
             !power.getRhs().getType().isInteger(32))
      expandFloatPower(power);
  });
}

} // namespace mlir::guard
