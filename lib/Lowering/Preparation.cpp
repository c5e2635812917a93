// What must be done ahead of the upstream passes that would get it wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Preparation.h"

#include "Compat/Create.h"
#include "LinalgBuilder.h"

#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::guard {

void branchOnScalarSelects(Operation *root) {
  root->walk([](arith::SelectOp select) {
    if (!isa<TensorType>(select.getType()) ||
        isa<ShapedType>(select.getCondition().getType()))
      return;
    OpBuilder builder(select);
    auto branch = create<scf::IfOp>(builder, select.getLoc(), select.getType(),
                                    select.getCondition(),
                                    /*withElseRegion=*/true);
    for (auto [region, value] :
         llvm::zip(branch->getRegions(), select->getOperands().drop_front())) {
      builder.setInsertionPointToEnd(&region.front());
      create<scf::YieldOp>(builder, select.getLoc(), value);
    }
    select->replaceAllUsesWith(branch);
    select.erase();
  });
}

/// The result is the nearest float, or one that is a step from it in its bits.
static void expandTruncation(arith::TruncFOp op, arith::RoundingMode mode) {
  using Predicate = arith::CmpFPredicate;
  using Mode = arith::RoundingMode;
  LinalgBuilder edit(op);
  Value exact = op.getIn();
  Type wide = exact.getType(), narrow = op.getType();
  Type integer = edit.builder.getIntegerType(narrow.getIntOrFloatBitWidth());
  Value nearest = edit.make<arith::TruncFOp>(narrow, exact);
  auto step = [&](int64_t by) {
    Value bits = edit.make<arith::BitcastOp>(integer, nearest);
    return edit.make<arith::BitcastOp>(
        narrow, edit.make<arith::AddIOp>(bits, edit.integer(integer, by)));
  };
  auto widen = [&](Value value) {
    return edit.make<arith::ExtFOp>(wide, value);
  };
  Value isNegative = edit.compare(
      Predicate::OLT, exact, edit.constant(edit.builder.getZeroAttr(wide)));
  Value isLow = edit.compare(Predicate::OLT, widen(nearest), exact);
  Value isHigh = edit.compare(Predicate::OGT, widen(nearest), exact);
  Value inward =
      edit.select(edit.select(isNegative, isLow, isHigh), step(-1), nearest);
  Value outward =
      edit.select(edit.select(isNegative, isHigh, isLow), step(1), nearest);
  Value result = inward;
  if (mode == Mode::upward) {
    result = edit.select(isNegative, inward, outward);
  } else if (mode == Mode::downward) {
    result = edit.select(isNegative, outward, inward);
  } else if (mode == Mode::to_nearest_away) {
    Value isTie = edit.compare(Predicate::OEQ,
                               edit.make<arith::SubFOp>(exact, widen(inward)),
                               edit.make<arith::SubFOp>(widen(outward), exact));
    result = edit.select(isTie, outward, nearest);
  }
  edit.replaceWith(result);
}

/// Only the remainder is rounded up, which is never negative.
static AffineExpr splitCeilDivs(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return expr;
  AffineExpr lhs = splitCeilDivs(binary.getLHS()),
             rhs = splitCeilDivs(binary.getRHS());
  return expr.getKind() == AffineExprKind::CeilDiv
             ? lhs.floorDiv(rhs) + (lhs % rhs).ceilDiv(rhs)
             : getAffineBinaryOpExpr(expr.getKind(), lhs, rhs);
}

void restateRounding(Operation *root) {
  AttrTypeReplacer maps;
  maps.addReplacement([](AffineMapAttr attr) {
    AffineMap map = attr.getValue();
    return AffineMapAttr::get(
        AffineMap::get(map.getNumDims(), map.getNumSymbols(),
                       llvm::map_to_vector(map.getResults(), splitCeilDivs),
                       map.getContext()));
  });
  maps.addReplacement([](IntegerSetAttr attr) {
    IntegerSet set = attr.getValue();
    return IntegerSetAttr::get(IntegerSet::get(
        set.getNumDims(), set.getNumSymbols(),
        llvm::map_to_vector(set.getConstraints(), splitCeilDivs),
        set.getEqFlags()));
  });
  root->walk([&](Operation *op) {
    if (op->getName().getDialectNamespace() == "affine") {
      maps.replaceElementsIn(op);
    } else if (op->getName().getStringRef() == "index.ceildivs") {
      LinalgBuilder edit(op);
      edit.replaceWith(
          edit.make<arith::CeilDivSIOp>(op->getOperand(0), op->getOperand(1)));
    } else if (auto truncation = dyn_cast<arith::TruncFOp>(op)) {
      std::optional<arith::RoundingMode> mode = truncation.getRoundingmode();
      Type type = truncation.getType();
      if (mode == arith::RoundingMode::to_nearest_even)
        truncation.removeRoundingmodeAttr();
      else if (mode && isa<FloatType>(type) &&
               type.getIntOrFloatBitWidth() >= 16)
        expandTruncation(truncation, *mode);
    }
  });
}

/// From the quotient that is rounded toward zero, which overflows no sooner.
static void expandDivision(Operation *op) {
  using Predicate = arith::CmpIPredicate;
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  auto constant = [&](int64_t value) {
    return builder.createOrFold<arith::ConstantOp>(
        builder.getIntegerAttr(lhs.getType(), value));
  };
  auto compare = [&](Predicate predicate, Value a, Value b) {
    return builder.createOrFold<arith::CmpIOp>(predicate, a, b);
  };
  bool isUp = isa<arith::CeilDivSIOp>(op);
  Value zero = constant(0);
  Value quotient = builder.createOrFold<arith::DivSIOp>(lhs, rhs);
  Value rest = builder.createOrFold<arith::RemSIOp>(lhs, rhs);
  Value signs = builder.createOrFold<arith::XOrIOp>(lhs, rhs);
  Value isInexact = compare(Predicate::ne, rest, zero);
  Value isOff = builder.createOrFold<arith::AndIOp>(
      isInexact, compare(isUp ? Predicate::sge : Predicate::slt, signs, zero));
  Value step = builder.createOrFold<arith::SelectOp>(
      isOff, constant(isUp ? 1 : -1), zero);
  op->getResult(0).replaceAllUsesWith(
      builder.createOrFold<arith::AddIOp>(quotient, step));
  op->erase();
}

LogicalResult lowerDelicateArithmetic(Operation *module) {
  module->walk([](Operation *op) {
    if (isa<arith::CeilDivSIOp, arith::FloorDivSIOp>(op) &&
        op->getResult(0).getType().isIntOrIndex())
      expandDivision(op);
  });
  ConversionTarget target(*module->getContext());
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  target.addIllegalOp<math::ExpM1Op, math::Log1pOp>();
  RewritePatternSet patterns(module->getContext());
  populateMathToLibmConversionPatterns(patterns);
  return applyPartialConversion(module, target, std::move(patterns));
}

} // namespace mlir::guard
