// Where poison comes from.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Poison.h"

#include "Lowering/LinalgBuilder.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace mlir::guard {
namespace {

using Predicate = arith::CmpIPredicate;
using Overflow = arith::IntegerOverflowFlags;

constexpr StringLiteral kShifts[] = {"arith.shli", "arith.shrsi", "arith.shrui",
                                     "index.shl",  "index.shrs",  "index.shru"};
/// Only newer releases have these on each op.
constexpr StringLiteral kOverflowAttr = "overflowFlags";
constexpr StringLiteral kExactAttr = "isExact";

unsigned widthOf(Type type) {
  return type.isIndex() ? IndexType::kInternalStorageBitWidth
                        : type.getIntOrFloatBitWidth();
}

Overflow promisesOf(Operation *op) {
  auto flags =
      op->getAttrOfType<arith::IntegerOverflowFlagsAttr>(kOverflowAttr);
  return flags ? flags.getValue() : Overflow::none;
}

bool mayShiftTooFar(Operation *op) {
  APInt amount;
  return llvm::is_contained(kShifts, op->getName().getStringRef()) &&
         (!matchPattern(op->getOperand(1), m_ConstantInt(&amount)) ||
          amount.uge(widthOf(op->getResult(0).getType())));
}

bool isPoisonOp(Operation *op) {
  return op->getName().getStringRef() == "ub.poison";
}

bool mayMakePoison(Operation *op) {
  return isScalarArithmetic(op) &&
         op->getResult(0).getType().isSignlessIntOrIndexOrFloat() &&
         (mayShiftTooFar(op) || op->hasAttr(kExactAttr) ||
          isa<arith::FPToSIOp, arith::FPToUIOp>(op) ||
          promisesOf(op) != Overflow::none);
}

/// Builds ahead of one op.
class SourceBuilder : public LinalgBuilder {
public:
  using LinalgBuilder::LinalgBuilder;

  /// Whether the op makes poison of sound operands.
  Value makesPoison() {
    if (isa<arith::FPToSIOp, arith::FPToUIOp>(op))
      return leavesRange();
    Value flag;
    if (mayShiftTooFar(op)) {
      Type type = op->getOperand(1).getType();
      flag = compare(Predicate::uge, op->getOperand(1),
                     integer(type, widthOf(type)));
    }
    if (op->hasAttr(kExactAttr))
      flag = either(flag, isInexact());
    for (Overflow promise : {Overflow::nsw, Overflow::nuw})
      if (bitEnumContainsAll(promisesOf(op), promise))
        flag = either(flag, overflows(promise == Overflow::nsw));
    return flag;
  }

  Value mark(Value value, Value flag) {
    auto mark = create<UnrealizedConversionCastOp>(
        builder, op->getLoc(), value.getType(), ValueRange{value, flag});
    mark->setAttr(kPoisonMark, builder.getUnitAttr());
    return mark.getResult(0);
  }

private:
  Value either(Value a, Value b) { return a ? make<arith::OrIOp>(a, b) : b; }

  Value leavesRange() {
    using Real = arith::CmpFPredicate;
    Value value = op->getOperand(0);
    if (widthOf(value.getType()) < 64)
      value = make<arith::ExtFOp>(builder.getF64Type(), value);
    auto real = [&](double number) {
      return constant(builder.getFloatAttr(value.getType(), number));
    };
    bool isSigned = isa<arith::FPToSIOp>(op);
    double limit =
        std::ldexp(1.0, static_cast<int>(widthOf(op->getResult(0).getType())) -
                            (isSigned ? 1 : 0));
    double lowest = isSigned ? -limit : 0;
    // One less than the lowest i64 rounds to the lowest.
    Value isLow =
        make<arith::AndIOp>(compare(Real::OLT, value, real(lowest)),
                            compare(Real::OLE, value, real(lowest - 1)));
    return either(isLow, compare(Real::UGE, value, real(limit)));
  }

  /// The op on other operands, without its promises.
  Value repeat(ValueRange operands) {
    return builder
        .create(op->getLoc(), op->getName().getIdentifier(), operands,
                operands[0].getType())
        ->getResult(0);
  }

  Value isInexact() {
    Value result = repeat(op->getOperands()), by = op->getOperand(1);
    return compare(Predicate::ne, op->getOperand(0),
                   isa<arith::ShRSIOp, arith::ShRUIOp>(op)
                       ? make<arith::ShLIOp>(result, by)
                       : make<arith::MulIOp>(result, by));
  }

  Value overflows(bool isSigned) {
    Type wide =
        builder.getIntegerType(2 * widthOf(op->getOperand(0).getType()));
    auto extend = [&](Value value) {
      if (value.getType().isIndex())
        value = make<arith::IndexCastOp>(builder.getI64Type(), value);
      return isSigned ? make<arith::ExtSIOp>(wide, value)
                      : make<arith::ExtUIOp>(wide, value);
    };
    SmallVector<Value> operands =
        llvm::map_to_vector(op->getOperands(), extend);
    Value exact = isa<arith::TruncIOp>(op) ? operands[0] : repeat(operands);
    Type narrow = builder.getIntegerType(widthOf(op->getResult(0).getType()));
    return compare(Predicate::ne, exact,
                   extend(make<arith::TruncIOp>(narrow, exact)));
  }
};

/// LLVM would take these promises as leave to drop the checks.
void dropPromises(Operation *op) {
  if (promisesOf(op) != Overflow::none)
    op->setAttr(kOverflowAttr, arith::IntegerOverflowFlagsAttr::get(
                                   op->getContext(), Overflow::none));
  op->removeAttr(kExactAttr);
  if (auto fast = op->getAttrOfType<arith::FastMathFlagsAttr>("fastmath"))
    op->setAttr("fastmath", arith::FastMathFlagsAttr::get(
                                op->getContext(),
                                bitEnumClear(fast.getValue(),
                                             arith::FastMathFlags::nnan |
                                                 arith::FastMathFlags::ninf)));
}

/// A fold would take ub.poison for whatever value suits it.
void markConstant(Operation *op) {
  Value poison = op->getResult(0);
  Type element = getElementTypeOrSelf(poison);
  auto tensor = dyn_cast<RankedTensorType>(poison.getType());
  if (!element.isSignlessIntOrIndexOrFloat() ||
      (poison.getType() != element && !(tensor && tensor.hasStaticShape())))
    return;
  SourceBuilder edit(op);
  Value marked = edit.mark(edit.constant(edit.builder.getZeroAttr(element)),
                           edit.constant(edit.builder.getBoolAttr(true)));
  edit.replaceWith(
      tensor
          ? edit.castShape(edit.filled(edit.extentsOf(poison), marked), tensor)
          : marked);
}

void markResult(Operation *op) {
  SourceBuilder edit(op);
  Value result = op->getResult(0), flag = edit.makesPoison();
  edit.builder.setInsertionPointAfter(op);
  Value marked = edit.mark(result, flag);
  result.replaceAllUsesExcept(marked, marked.getDefiningOp());
}

} // namespace

bool isScalarArithmetic(Operation *op) {
  auto isScalar = [](Type type) {
    return type.isIntOrIndexOrFloat() || isa<ComplexType>(type);
  };
  return op->getNumRegions() == 0 && op->getNumResults() > 0 &&
         llvm::all_of(op->getOperandTypes(), isScalar) &&
         llvm::all_of(op->getResultTypes(), isScalar) && isMemoryEffectFree(op);
}

linalg::GenericOp generalize(linalg::LinalgOp op) {
  if (auto generic = dyn_cast<linalg::GenericOp>(*op))
    return generic;
  OpBuilder builder(op);
  SmallVector<Value> inputs = op.getDpsInputs();
  auto generic = create<linalg::GenericOp>(
      builder, op.getLoc(), op->getResultTypes(), inputs,
      ValueRange(op.getDpsInits()), op.getIndexingMapsArray(),
      op.getIteratorTypesArray());
  generic.getRegion().takeBody(op->getRegion(0));
  // The body of a linalg.map may have no argument for the destination.
  Block *body = generic.getBody();
  for (Value operand :
       generic->getOperands().drop_front(body->getNumArguments()))
    body->addArgument(getElementTypeOrSelf(operand), op.getLoc());
  op->replaceAllUsesWith(generic);
  op->erase();
  return generic;
}

void markPoison(Operation *root) {
  // The body of a named op is implied, and so can hold no mark.
  root->walk([](linalg::LinalgOp op) {
    if (llvm::any_of(llvm::make_pointer_range(*op.getBlock()), mayMakePoison))
      generalize(op);
  });
  root->walk([](Operation *op) {
    if (isPoisonOp(op))
      return markConstant(op);
    if (mayMakePoison(op))
      markResult(op);
    if (isScalarArithmetic(op))
      dropPromises(op);
  });
}

} // namespace mlir::guard
