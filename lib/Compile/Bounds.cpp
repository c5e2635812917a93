// A linalg op is checked once, ahead of its loops, so they stay free to
// vectorize. Upstream's runtime verification would refuse valid empty loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Bounds.h"

#include "Compat/Create.h"
#include "Guard/Dialect/GuardOps.h"
#include "Support/Placeholders.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::guard {
namespace {

using Predicate = arith::CmpIPredicate;

constexpr StringLiteral kIndexRule = "bounds-index";
constexpr StringLiteral kExtentRule = "bounds-extent";
constexpr StringLiteral kSizeRule = "bounds-size";
constexpr StringLiteral kDivisorRule = "bounds-divisor";
constexpr StringLiteral kAssertRule = "cf-assert";

/// Few enough that their size in bytes cannot overflow.
constexpr double kMaxElements = 0x1p53;
constexpr double kMaxSubscript = 0x1p62;

constexpr StringLiteral kSignedDivisions[] = {
    "arith.divsi", "arith.remsi", "arith.ceildivsi", "arith.floordivsi",
    "index.divs",  "index.rems",  "index.ceildivs",  "index.floordivs"};
constexpr StringLiteral kUnsignedDivisions[] = {
    "arith.divui", "arith.remui", "arith.ceildivui",
    "index.divu",  "index.remu",  "index.ceildivu"};

/// Inclusive.
struct Interval {
  Value low, high;
};

/// Builds the checks of one op. What is static folds as it is built.
class BoundsBuilder {
public:
  explicit BoundsBuilder(Operation *op) : builder(op->getLoc(), op) {}

  void checkAccess(Value buffer, ValueRange indices) {
    for (auto [index, extent] : llvm::zip(indices, extentsOf(buffer)))
      requireIndex(index, extent);
  }

  void check(memref::DimOp op) {
    if (auto type = dyn_cast<MemRefType>(op.getSource().getType()))
      requireIndex(op.getIndex(), index(type.getRank()));
  }

  void check(memref::AllocOp op) {
    MemRefType type = op.getType();
    requireSaneSizes(valuesOf(
        getMixedValues(type.getShape(), op.getDynamicSizes(), builder)));
  }

  /// Also for a clone, into which a cast may have been folded.
  void checkCast(Operation *op) {
    auto type = dyn_cast<MemRefType>(op->getResult(0).getType());
    if (!type)
      return;
    for (auto [extent, promised] :
         llvm::zip(extentsOf(op->getOperand(0)), type.getShape()))
      if (!ShapedType::isDynamic(promised))
        requireEqual(extent, index(promised));
  }

  void check(memref::CopyOp op) {
    for (auto [from, to] :
         llvm::zip(extentsOf(op.getSource()), extentsOf(op.getTarget())))
      requireEqual(from, to);
  }

  void check(memref::SubViewOp op) {
    SmallVector<Value> sizes = valuesOf(op.getMixedSizes());
    requireSaneSizes(sizes);
    Value isEmpty = anyIsZero(sizes);
    for (auto [offset, size, stride, extent] :
         llvm::zip(valuesOf(op.getMixedOffsets()), sizes,
                   valuesOf(op.getMixedStrides()), extentsOf(op.getSource()))) {
      Value steps = make<arith::SubIOp>(size, index(1));
      // In floats, a huge stride cannot wrap around into the buffer.
      Value last = make<arith::AddFOp>(
          toFloat(offset),
          make<arith::MulFOp>(toFloat(steps), toFloat(stride)));
      Value endsInside = make<arith::AndIOp>(
          make<arith::CmpFOp>(arith::CmpFPredicate::OGE, last, real(0)),
          isLess(last, toFloat(extent)));
      Value isInside = make<arith::AndIOp>(
          compare(Predicate::ult, offset, extent), endsInside);
      require(make<arith::OrIOp>(isEmpty, isInside),
              {size, offset, stride, extent},
              "a slice of {0} from {1} in steps of {2} leaves an extent of {3}",
              kIndexRule);
    }
  }

  void check(memref::ExpandShapeOp op) {
    SmallVector<Value> sizes = valuesOf(getMixedValues(
        op.getStaticOutputShape(), op.getOutputShape(), builder));
    requireSaneSizes(sizes);
    for (auto [group, extent] :
         llvm::zip(op.getReassociationIndices(), extentsOf(op.getSrc())))
      requireSameCount(extent,
                       ArrayRef(sizes).slice(group.front(), group.size()));
  }

  void check(memref::ReshapeOp op) {
    // Only the result's descriptor tells the sizes. Making it reads no element.
    builder.setInsertionPointAfter(op);
    SmallVector<Value> sizes = extentsOf(op.getResult());
    requireSaneSizes(sizes);
    requireSameCount(extentsOf(op.getSource()), sizes);
  }

  void check(linalg::LinalgOp op) {
    if (!op.hasPureBufferSemantics())
      return;
    // A loop runs over the first extent that it indexes directly.
    SmallVector<Value> counts(op.getNumLoops());
    SmallVector<std::pair<AffineExpr, Value>> computed;
    for (OpOperand &operand : op->getOpOperands()) {
      for (auto [subscript, extent] :
           llvm::zip(op.getMatchingIndexingMap(&operand).getResults(),
                     extentsOf(operand.get()))) {
        auto loop = dyn_cast<AffineDimExpr>(subscript);
        if (!loop)
          computed.emplace_back(subscript, extent);
        else if (Value &count = counts[loop.getPosition()])
          requireEqual(extent, count);
        else
          count = extent;
      }
    }
    if (computed.empty() || llvm::is_contained(counts, Value()))
      return;
    Value isEmpty = anyIsZero(counts);
    for (auto [subscript, extent] : computed) {
      require(make<arith::OrIOp>(isEmpty, isLess(magnitudeOf(subscript, counts),
                                                 real(kMaxSubscript))),
              {}, "a subscript overflows", kIndexRule);
      Interval reach = reachOf(subscript, counts);
      requireIndex(reach.low, extent, isEmpty);
      requireIndex(reach.high, extent, isEmpty);
    }
  }

  void check(cf::AssertOp op) {
    // Its text has no placeholders, even where it seems to.
    std::string message = fillPlaceholders(op.getMsg(), [](uint64_t number) {
      return "(" + std::to_string(number) + ")";
    });
    require(op.getArg(), {}, message.empty() ? "an assertion failed" : message,
            kAssertRule);
    op.erase();
  }

  void checkDivision(Operation *op) {
    StringRef name = op->getName().getStringRef();
    bool isSigned = llvm::is_contained(kSignedDivisions, name);
    if (!isSigned && !llvm::is_contained(kUnsignedDivisions, name))
      return;
    Value dividend = op->getOperand(0), divisor = op->getOperand(1);
    Type type = divisor.getType();
    if (!type.isIntOrIndex())
      return;
    unsigned width = type.isIndex() ? IndexType::kInternalStorageBitWidth
                                    : type.getIntOrFloatBitWidth();
    auto differs = [&](Value value, const APInt &from) {
      return compare(
          Predicate::ne, value,
          make<arith::ConstantOp>(builder.getIntegerAttr(type, from)));
    };
    require(differs(divisor, APInt::getZero(width)), {},
            "an integer is divided by zero", kDivisorRule);
    if (isSigned && width > 0)
      require(make<arith::OrIOp>(
                  differs(divisor, APInt::getAllOnes(width)),
                  differs(dividend, APInt::getSignedMinValue(width))),
              {}, "the lowest integer is divided by -1", kDivisorRule);
  }

private:
  template <typename Op, typename... Args>
  Value make(Args... args) {
    return builder.createOrFold<Op>(args...);
  }
  Value index(int64_t value) {
    return make<arith::ConstantOp>(builder.getIndexAttr(value));
  }
  Value real(double value) {
    return make<arith::ConstantOp>(builder.getF64FloatAttr(value));
  }
  Value toFloat(Value value) {
    return make<arith::SIToFPOp>(
        builder.getF64Type(),
        make<arith::IndexCastOp>(builder.getI64Type(), value));
  }
  Value compare(Predicate predicate, Value lhs, Value rhs) {
    return make<arith::CmpIOp>(predicate, lhs, rhs);
  }
  Value isLess(Value lhs, Value rhs) {
    return make<arith::CmpFOp>(arith::CmpFPredicate::OLT, lhs, rhs);
  }
  Value anyIsZero(ArrayRef<Value> values) {
    Value any = make<arith::ConstantOp>(builder.getBoolAttr(false));
    for (Value value : values)
      any = make<arith::OrIOp>(any, compare(Predicate::eq, value, index(0)));
    return any;
  }

  SmallVector<Value> valuesOf(ArrayRef<OpFoldResult> mixed) {
    return getValueOrCreateConstantIndexOp(builder, builder.getLoc(), mixed);
  }
  /// None for a scalar or an unranked buffer.
  SmallVector<Value> extentsOf(Value buffer) {
    if (!isa<MemRefType>(buffer.getType()))
      return {};
    return valuesOf(memref::getMixedSizes(builder, builder.getLoc(), buffer));
  }

  /// A float that no part of the subscript exceeds.
  Value magnitudeOf(AffineExpr subscript, ArrayRef<Value> counts) {
    if (auto loop = dyn_cast<AffineDimExpr>(subscript))
      return toFloat(counts[loop.getPosition()]);
    if (auto constant = dyn_cast<AffineConstantExpr>(subscript))
      return real(std::abs(static_cast<double>(constant.getValue())));
    auto binary = cast<AffineBinaryOpExpr>(subscript);
    Value lhs = magnitudeOf(binary.getLHS(), counts);
    Value rhs = magnitudeOf(binary.getRHS(), counts);
    return subscript.getKind() == AffineExprKind::Mul
               ? make<arith::MulFOp>(lhs, rhs)
               : make<arith::AddFOp>(lhs, rhs);
  }

  /// Of a subscript, over loops that are not empty.
  Interval reachOf(AffineExpr subscript, ArrayRef<Value> counts) {
    if (auto loop = dyn_cast<AffineDimExpr>(subscript))
      return {index(0),
              make<arith::SubIOp>(counts[loop.getPosition()], index(1))};
    auto binary = dyn_cast<AffineBinaryOpExpr>(subscript);
    if (!binary) {
      // Linalg's verifier has refused symbols.
      Value constant = index(cast<AffineConstantExpr>(subscript).getValue());
      return {constant, constant};
    }
    Interval lhs = reachOf(binary.getLHS(), counts);
    Interval rhs = reachOf(binary.getRHS(), counts);
    // But for a sum, the right side is a constant.
    switch (subscript.getKind()) {
    case AffineExprKind::Add:
      return {make<arith::AddIOp>(lhs.low, rhs.low),
              make<arith::AddIOp>(lhs.high, rhs.high)};
    case AffineExprKind::Mul:
      return map<arith::MulIOp>(lhs, rhs.low);
    case AffineExprKind::FloorDiv:
      return map<arith::FloorDivSIOp>(lhs, rhs.low);
    case AffineExprKind::CeilDiv:
      return map<arith::CeilDivSIOp>(lhs, rhs.low);
    default:
      return reachOfModulo(lhs, rhs.low);
    }
  }

  /// For an op that is monotone in its left operand.
  template <typename Op>
  Interval map(Interval interval, Value constant) {
    Value a = make<Op>(interval.low, constant);
    Value b = make<Op>(interval.high, constant);
    return {make<arith::MinSIOp>(a, b), make<arith::MaxSIOp>(a, b)};
  }

  Interval reachOfModulo(Interval interval, Value modulus) {
    Interval periods = map<arith::FloorDivSIOp>(interval, modulus);
    Value wraps = compare(Predicate::ne, periods.low, periods.high);
    Interval shifted =
        map<arith::SubIOp>(interval, make<arith::MulIOp>(periods.low, modulus));
    return {make<arith::SelectOp>(wraps, index(0), shifted.low),
            make<arith::SelectOp>(wraps, make<arith::SubIOp>(modulus, index(1)),
                                  shifted.high)};
  }

  void require(Value condition, ValueRange values, StringRef message,
               StringRef rule) {
    if (!matchPattern(condition, m_One()))
      create<RequireOp>(builder, builder.getLoc(), builder.getI1Type(),
                        condition, values, message, rule, StringAttr());
  }

  void requireIndex(Value position, Value extent, Value isExempt = nullptr) {
    Value isInside = compare(Predicate::ult, position, extent);
    require(isExempt ? make<arith::OrIOp>(isInside, isExempt) : isInside,
            {position, extent}, "index {0} is outside an extent of {1}",
            kIndexRule);
  }

  void requireEqual(Value actual, Value expected) {
    if (isEqualConstantIntOrValue(actual, expected))
      return;
    require(compare(Predicate::eq, actual, expected), {actual, expected},
            "an extent is {0} where {1} is needed", kExtentRule);
  }

  /// An extent of 0 counts as 1: the strides must not overflow either.
  void requireSaneSizes(ArrayRef<Value> sizes) {
    double known = 1;
    for (Value size : sizes) {
      int64_t extent = getConstantIntValue(size).value_or(-1);
      known *= extent < 0 ? kMaxElements
                          : static_cast<double>(std::max<int64_t>(extent, 1));
    }
    if (known < kMaxElements)
      return;
    Value count = real(1);
    for (Value size : sizes) {
      count = make<arith::MulFOp>(
          count, toFloat(make<arith::MaxSIOp>(size, index(1))));
      require(make<arith::AndIOp>(compare(Predicate::sge, size, index(0)),
                                  isLess(count, real(kMaxElements))),
              size, "an extent of {0} is negative, or makes a tensor too large",
              kSizeRule);
    }
  }

  void requireSameCount(ArrayRef<Value> from, ArrayRef<Value> to) {
    auto countOf = [&](ArrayRef<Value> sizes) {
      Value count = index(1);
      for (Value size : sizes)
        count = make<arith::MulIOp>(count, size);
      return count;
    };
    Value before = countOf(from), after = countOf(to);
    require(compare(Predicate::eq, before, after), {before, after},
            "{0} elements cannot be reshaped to {1}", kExtentRule);
  }

  ImplicitLocOpBuilder builder;
};

} // namespace

void insertBoundsChecks(Operation *root) {
  // Checks are made of ops that would get checks in turn.
  SmallVector<Operation *> ops;
  root->walk([&](Operation *op) {
    if (op != root)
      ops.push_back(op);
  });
  for (Operation *op : ops) {
    BoundsBuilder bounds(op);
    llvm::TypeSwitch<Operation *>(op)
        .Case<memref::LoadOp, memref::StoreOp>([&](auto access) {
          bounds.checkAccess(access.getMemRef(), access.getIndices());
        })
        .Case<memref::CastOp, bufferization::CloneOp>(
            [&](Operation *) { bounds.checkCast(op); })
        .Case<memref::AllocOp, memref::CopyOp, memref::DimOp,
              memref::ExpandShapeOp, memref::ReshapeOp, memref::SubViewOp,
              linalg::LinalgOp, cf::AssertOp>(
            [&](auto typed) { bounds.check(typed); })
        .Default([&](Operation *) { bounds.checkDivision(op); });
  }
}

} // namespace mlir::guard
