// Turns what the rules leave to run time into guard ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Dialect/InsertChecks.h"

#include "Check/Checker.h"
#include "EmptyBroadcast.h"
#include "Guard/Dialect/GuardOps.h"
#include "Prover.h"
#include "Support/Placeholders.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard {
namespace {

using Relation = Constraint::Relation;

/// Whether a guard.after may stand between `value` and its user.
bool canWait(Value value) {
  // Lowerings want to see their constants. They also convert unsigned and
  // quantized types, and would leave casts around an op that they do not know.
  Operation *source = value.getDefiningOp();
  Type element = getElementTypeOrSelf(value);
  return (!source || !source->hasTrait<OpTrait::ConstantLike>()) &&
         element.isSignlessIntOrIndexOrFloat();
}

bool waitsAlready(Value value) {
  Operation *source = value.getDefiningOp();
  if (isHelperSlice(source))
    source = source->getOperand(0).getDefiningOp();
  return isa_and_present<AfterOp>(source);
}

class Inserter {
public:
  Inserter(Operation *root, const InsertionOptions &options)
      : root(root), options(options), scalars(root->getContext()) {}

  void take(const Plan &plan) {
    op = plan.op;
    if (op == root || op->getParentOp()->hasAttr(kHelperAttr))
      return;
    // The region of a parallel insert may hold nothing else.
    place =
        plan.kind == OpKind::TensorParallelInsertSlice ? op->getParentOp() : op;
    // Where ops have no order, nothing can run ahead of one.
    if (place == root || mayBeGraphRegion(*place->getParentRegion()))
      return;
    if (plan.kind == OpKind::GuardAfter || isHelperSlice(op)) {
      quantities.alias(op->getResult(0), op->getOperand(0));
    } else if (isCheck(plan.kind)) {
      noteExisting(plan.kind);
    } else {
      protect(plan);
      quantities.observe(op, plan.kind);
      scalars.remember(op);
    }
  }

private:
  /// What the current op has to wait for.
  struct Protection {
    llvm::SmallSetVector<Value, 4> checks;
    llvm::SmallDenseSet<Value> measured;
    bool hasNewCheck = false;
  };

  void noteExisting(OpKind kind) {
    for (const Condition &condition : viewCheck(op, kind).conditions) {
      earlier.add(condition, op->getResult(0));
      if (condition.bound)
        earlier.add(Claim{condition.relation,
                          quantities.ofScalar(condition.actual),
                          quantities.ofScalar(condition.bound)},
                    op->getResult(0));
    }
  }

  void protect(const Plan &plan) {
    scalars.moveBefore(place, op->getLoc());
    quantities.adopt(plan);
    protection = {};
    for (const Obligation &obligation : plan.obligations)
      meet(obligation);
    for (const Plan::Fault &fault : plan.faults) {
      // It reports no values, so nothing in it may look like a placeholder.
      std::string message = fillPlaceholders(fault.message, [](uint64_t text) {
        return "{ " + std::to_string(text) + " }";
      });
      add<RequireOp>(*fault.rule, message, scalars.truth(false), ValueRange());
      protection.measured.insert(op->operand_begin(), op->operand_end());
    }
    // A tensor.dim that may fail is not speculatable, so it stays in place.
    if (place == op && plan.kind != OpKind::TensorDim)
      makeOperandsWait();
    repairEmptyBroadcast(op, plan.kind, quantities, scalars);
  }

  Claim claimOf(const Constraint &constraint) const {
    return {constraint.relation, quantities.ofInt(constraint.actual),
            quantities.ofInt(constraint.bound)};
  }

  bool isWanted(const Claim &claim) const {
    return options.values ||
           (!claim.actual.readsValues() && !claim.bound.readsValues());
  }

  void meet(const Obligation &obligation) {
    Claim claim = claimOf(obligation.constraint);
    SmallVector<Claim, 2> exemptions;
    for (const Constraint &constraint : obligation.exemptions) {
      Claim exemption = claimOf(constraint);
      Verdict verdict = decide(exemption);
      if (verdict == Verdict::Holds || !isWanted(exemption))
        return;
      if (verdict == Verdict::Unknown)
        exemptions.push_back(exemption);
    }
    bool holds = decide(claim, exemptions) == Verdict::Holds;
    if (!isWanted(claim) ||
        (holds && !claim.actual.mayOverflow() && !claim.bound.mayOverflow()))
      return;

    noteMeasured(obligation.constraint);
    Value isExempt;
    for (const Claim &exemption : exemptions)
      isExempt = scalars.either(isExempt, test(exemption));
    excludeOverflow(obligation, obligation.constraint.actual, isExempt);
    excludeOverflow(obligation, obligation.constraint.bound, isExempt);
    if (holds)
      return;
    if (Value passed = earlier.findImplying(claim, place->getBlock()))
      protection.checks.insert(passed);
    else if (Value added = addCheck(obligation, claim, isExempt); !isExempt)
      earlier.add(claim, added);
  }

  void noteMeasured(const Constraint &constraint) {
    for (Int side : {constraint.actual, constraint.bound})
      forEachTerm(side, [&](const Term &term) {
        if (term.isMeasurable && term.measure.value)
          protection.measured.insert(term.measure.value);
      });
  }

  Value test(const Claim &claim) {
    Value actual = scalars.compute(claim.actual).value;
    return scalars.test(claim.relation, actual,
                        scalars.compute(claim.bound).value);
  }

  void excludeOverflow(const Obligation &obligation, Int side, Value isExempt) {
    Quantity quantity = quantities.ofInt(side);
    if (!quantity.mayOverflow())
      return;
    Value overflowed = scalars.compute(quantity).overflowed;
    Value fits = scalars.make<arith::XOrIOp>(overflowed, scalars.truth(true));
    add<RequireOp>(*obligation.rule,
                   obligation.what + (": " + formulaOf(side)) +
                       " overflows 64 bits",
                   scalars.either(isExempt, fits), ValueRange());
  }

  Value addCheck(const Obligation &obligation, const Claim &claim,
                 Value isExempt) {
    const Rule &rule = *obligation.rule;
    std::string message = std::string(obligation.what) + ": " +
                          obligation.constraint.describe("{0}", "{1}");
    Value actual = scalars.compute(claim.actual).value;
    Value bound = scalars.compute(claim.bound).value;
    auto boundFor = [&](Relation relation) {
      return claim.relation == relation ? bound : Value();
    };
    if (!isExempt) {
      switch (claim.relation) {
      case Relation::Equal:
        return add<EqualOp>(rule, message, actual, bound);
      case Relation::Broadcastable:
        return add<BroadcastableOp>(rule, message, actual, bound);
      case Relation::AtLeast:
      case Relation::AtMost:
      case Relation::Below:
        return add<InRangeOp>(
            rule, message, actual, boundFor(Relation::AtLeast),
            boundFor(Relation::AtMost), boundFor(Relation::Below));
      default:
        break;
      }
    }
    Value holds = scalars.test(claim.relation, actual, bound);
    return add<RequireOp>(rule, message, scalars.either(isExempt, holds),
                          ValueRange{actual, bound});
  }

  /// Adds a check of one condition, unless it repeats an earlier one. Either
  /// way the op is to wait for it.
  template <typename Op, typename... Operands>
  Value add(const Rule &rule, StringRef message, Operands... operands) {
    OpBuilder &builder = scalars.builder;
    auto check =
        create<Op>(builder, scalars.location, builder.getI1Type(), operands...,
                   message, rule.id, op->getName().getIdentifier());
    Condition condition =
        viewCheck(check, kindOf(check->getName())).conditions.front();
    Value passed = earlier.findSame(condition, place->getBlock());
    if (passed) {
      check.erase();
    } else {
      passed = check.getPassed();
      earlier.add(condition, passed);
      protection.hasNewCheck = true;
    }
    protection.checks.insert(passed);
    return passed;
  }

  void makeOperandsWait() {
    if (protection.checks.empty())
      return;
    constexpr size_t kMaxRepeated = 8;
    SmallVector<Value> checks = protection.checks.takeVector();
    llvm::SmallDenseMap<Value, Value> waiting;
    for (OpOperand &operand : op->getOpOperands()) {
      Value value = operand.get();
      if (!protection.measured.contains(value) || !canWait(value) ||
          (!protection.hasNewCheck && waitsAlready(value)))
        continue;
      // A concat may have thousands of checks, and as many operands.
      if (checks.size() > kMaxRepeated)
        checks = {wait(checks.front(), checks)};
      Value &after = waiting[value];
      if (!after)
        after = wait(value, checks);
      operand.set(after);
    }
  }

  Value wait(Value value, ValueRange checks) {
    Value after = create<AfterOp>(scalars.builder, scalars.location,
                                  value.getType(), value, checks);
    quantities.alias(after, value);
    return after;
  }

  Operation *root;
  const InsertionOptions &options;
  Quantities quantities;
  ScalarBuilder scalars;
  EarlierChecks earlier;
  /// The op to protect, and the one that its checks go ahead of.
  Operation *op = nullptr, *place = nullptr;
  Protection protection;
};

} // namespace

std::vector<Finding> insertChecks(Operation *root,
                                  const RuleSelection &selection,
                                  const InsertionOptions &options) {
  Inserter inserter(root, options);
  return planChecks(root, selection,
                    [&](const Plan &plan) { inserter.take(plan); });
}

} // namespace mlir::guard
