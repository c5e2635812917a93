// Poison is harmless until it is used, and a select may drop it. So each value
// that may be poison gets a flag, or a tensor of flags, which follows it
// through arithmetic and slices. Any other use needs the flags to be false.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Poison.h"

#include "Guard/Dialect/GuardOps.h"
#include "Lowering/LinalgBuilder.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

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

bool isScalar(Type type) { return type.isIntOrIndexOrFloat(); }

bool isScalarArithmetic(Operation *op) {
  return op->getNumRegions() == 0 && op->getNumResults() > 0 &&
         llvm::all_of(op->getOperandTypes(), isScalar) &&
         llvm::all_of(op->getResultTypes(), isScalar) && isMemoryEffectFree(op);
}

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
         (mayShiftTooFar(op) || isPoisonOp(op) || op->hasAttr(kExactAttr) ||
          isa<arith::FPToSIOp, arith::FPToUIOp>(op) ||
          promisesOf(op) != Overflow::none);
}

/// Frontends start loops and destinations from ub.poison, and overwrite it.
bool isPlaceholder(OpOperand &operand) {
  Operation *source = operand.get().getDefiningOp(), *user = operand.getOwner();
  auto writer = dyn_cast<DestinationStyleOpInterface>(user);
  return source && isPoisonOp(source) &&
         (isa<RegionBranchOpInterface, BranchOpInterface, scf::YieldOp>(user) ||
          (writer && writer.isDpsInit(&operand)));
}

/// Builds flags ahead of one op. A null flag is false.
class FlagBuilder : public LinalgBuilder {
public:
  using LinalgBuilder::LinalgBuilder;

  Value truth(bool value) { return constant(builder.getBoolAttr(value)); }
  Value orFalse(Value flag) { return flag ? flag : truth(false); }
  Value either(Value a, Value b) {
    return a && b ? make<arith::OrIOp>(a, b) : (a ? a : b);
  }

  /// Whether the op makes poison of sound operands.
  Value makesPoison() {
    if (!mayMakePoison(op))
      return {};
    if (isPoisonOp(op))
      return truth(true);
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

  void requireFalse(Value flag) {
    if (auto type = dyn_cast<RankedTensorType>(flag.getType())) {
      AffineMap each = builder.getMultiDimIdentityMap(type.getRank());
      Value any = loops(flag, filled({}, truth(false)),
                        {each, each.getSliceMap(0, 0)}, [&](ValueRange both) {
                          return SmallVector<Value>{either(both[0], both[1])};
                        })[0];
      flag = make<tensor::ExtractOp>(any, ValueRange());
    }
    create<RequireOp>(builder, op->getLoc(), builder.getI1Type(),
                      make<arith::XOrIOp>(flag, truth(true)), ValueRange(),
                      "uses poison: a shift by the width or more, a float "
                      "that fits no integer, a broken nsw, nuw or exact, or "
                      "ub.poison",
                      "poison-used", op->getName().getIdentifier());
  }

private:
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

class PoisonTracker {
public:
  void visitRegions(Operation *op) {
    for (Region &region : op->getRegions())
      for (Block *block : inOrderOfDefinition(region))
        for (Operation *nested :
             llvm::to_vector(llvm::make_pointer_range(*block)))
          visit(nested);
  }

private:
  static SmallVector<Block *> inOrderOfDefinition(Region &region) {
    if (region.empty())
      return {};
    llvm::ReversePostOrderTraversal<Block *> order(&region.front());
    return {order.begin(), order.end()};
  }

  bool hasFlaggedOperand(Operation *op) const {
    return llvm::any_of(op->getOperands(),
                        [&](Value value) { return flags.lookup(value); });
  }

  bool meetsPoison(Operation *root) const {
    return root
        ->walk([&](Operation *op) {
          return mayMakePoison(op) || hasFlaggedOperand(op)
                     ? WalkResult::interrupt()
                     : WalkResult::advance();
        })
        .wasInterrupted();
  }

  static bool isElementwise(linalg::GenericOp op) {
    return op.hasPureTensorSemantics() && op.getNumReductionLoops() == 0 &&
           isMemoryEffectFree(op) &&
           llvm::all_of(op->getResults(), [&](OpResult result) {
             return op.getIndexingMapMatchingResult(result).isPermutation();
           });
  }

  void visit(Operation *op) {
    if (isOpTriviallyDead(op))
      return;
    auto generic = dyn_cast<linalg::GenericOp>(op);
    if (isScalarArithmetic(op))
      return followScalar(op);
    if (generic && isElementwise(generic) && meetsPoison(op))
      return followLoops(generic);
    if (isPoisonOp(op) && isa<RankedTensorType>(op->getResult(0).getType())) {
      FlagBuilder edit(op);
      edit.builder.setInsertionPointAfter(op);
      flags[op->getResult(0)] =
          edit.filled(edit.extentsOf(op->getResult(0)), edit.truth(true));
      return;
    }
    bool movesElements =
        isa<tensor::CastOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp,
            tensor::ExtractOp, tensor::ExtractSliceOp, AfterOp>(op);
    for (OpOperand &operand : op->getOpOperands()) {
      Value flag = flags.lookup(operand.get());
      if (!flag || (isa<tensor::DimOp>(op) && operand.getOperandNumber() == 0))
        continue;
      if (movesElements && operand.getOperandNumber() == 0)
        followMove(op, flag);
      else if (!isPlaceholder(operand))
        FlagBuilder(op).requireFalse(flag);
    }
    // The body of a named op is implied, and must stay as it is.
    if (!isa<linalg::LinalgOp>(op) ||
        isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp>(op))
      visitRegions(op);
  }

  void followScalar(Operation *op) {
    FlagBuilder edit(op);
    Value flag = edit.makesPoison();
    if (auto select = dyn_cast<arith::SelectOp>(op);
        select && hasFlaggedOperand(op))
      flag = edit.either(
          flags.lookup(select.getCondition()),
          edit.select(select.getCondition(),
                      edit.orFalse(flags.lookup(select.getTrueValue())),
                      edit.orFalse(flags.lookup(select.getFalseValue()))));
    else
      for (Value operand : op->getOperands())
        flag = edit.either(flag, flags.lookup(operand));
    if (flag)
      for (Value result : op->getResults())
        flags[result] = flag;
  }

  void followMove(Operation *op, Value flag) {
    OpBuilder builder(op);
    Operation *twin = builder.clone(*op);
    twin->setOperand(0, flag);
    Type type = op->getResult(0).getType();
    twin->getResult(0).setType(isa<ShapedType>(type)
                                   ? withElement(type, builder.getI1Type())
                                   : builder.getI1Type());
    flags[op->getResult(0)] = twin->getResult(0);
  }

  /// Adds the same loops once more, which give the flags.
  void followLoops(linalg::GenericOp op) {
    FlagBuilder edit(op);
    SmallVector<Value> inputs(op->getOperands()), outputs;
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    SmallVector<unsigned> flagged;
    for (OpOperand &operand : op->getOpOperands())
      if (Value flag = flags.lookup(operand.get())) {
        flagged.push_back(operand.getOperandNumber());
        inputs.push_back(flag);
        maps.push_back(op.getMatchingIndexingMap(&operand));
      }
    for (OpOperand &output : op.getDpsInitsMutable()) {
      outputs.push_back(
          edit.empty(edit.extentsOf(output.get()), edit.builder.getI1Type()));
      maps.push_back(op.getMatchingIndexingMap(&output));
    }
    Block *body = op.getBody();
    ValueRange results = edit.loops(inputs, outputs, maps, [&](ValueRange all) {
      IRMapping copies;
      copies.map(body->getArguments(), all.take_front(op->getNumOperands()));
      for (auto [position, flag] :
           llvm::zip(flagged, all.drop_front(op->getNumOperands())))
        flags[all[position]] = flag;
      SmallVector<Operation *> ops;
      for (Operation &nested : *body)
        ops.push_back(edit.builder.clone(nested, copies));
      Operation *yield = ops.pop_back_val();
      for (Operation *nested : ops)
        visit(nested);
      SmallVector<Value> yielded;
      for (Value value : yield->getOperands())
        yielded.push_back(edit.orFalse(flags.lookup(value)));
      yield->erase();
      return yielded;
    });
    for (auto [result, flag] : llvm::zip(op->getResults(), results))
      flags[result] = flag;
  }

  llvm::DenseMap<Value, Value> flags;
};

} // namespace

void insertPoisonChecks(Operation *root) {
  PoisonTracker().visitRegions(root);
  root->walk([](Operation *op) {
    if (isScalarArithmetic(op))
      dropPromises(op);
  });
}

} // namespace mlir::guard
