// Finds where two functions that give different results part ways. Ops are
// matched by their values, so the two need share no names and no locations.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Divergence.h"

#include "Comparison.h"

#include "mlir/IR/OpDefinition.h"

#include <map>

namespace mlir::guard::eval {
namespace {

/// The value of each op of a function's body, in one run.
struct Trace {
  Trace(const Runner &runner, const Sample &sample)
      : function(runner.getFunction()) {
    runner.evaluateAgain(sample, [&](EvaluationOptions &options) {
      options.observe = [&](Value value, const Array &array) {
        values[value] = array;
        bySize[array.size()].push_back(array);
      };
    });
    for (const Array &input : sample.inputs)
      bySize[input.size()].push_back(input);
  }

  Operation *function;
  llvm::DenseMap<Value, Array> values;
  std::map<int64_t, std::vector<Array>> bySize;
};

/// Null if the run did not get that far.
Value findReturned(const Trace &trace, size_t result) {
  Region &body = trace.function->getRegion(0);
  if (trace.values.empty() || !body.hasOneBlock() ||
      result >= body.front().back().getNumOperands())
    return {};
  return body.front().back().getOperand(result);
}

/// The first computed operand of `op` that `other` has no equal of.
Value findOddOperand(
    const Trace &trace, Operation *op, const Trace &otherTrace,
    Operation *other,
    function_ref<bool(const Array &, const Array &)> areEqual) {
  for (Value operand : op->getOperands()) {
    auto found = trace.values.find(operand);
    if (found != trace.values.end() &&
        operand.getDefiningOp()->getNumOperands() != 0 &&
        llvm::none_of(other->getOperands(), [&](Value candidate) {
          auto value = otherTrace.values.find(candidate);
          return value != otherTrace.values.end() &&
                 areEqual(found->second, value->second);
        }))
      return operand;
  }
  return {};
}

/// Walks back from two values that differ, for as long as the ops are alike.
void followInStep(const Trace &old, Value &expected, const Trace &now,
                  Value &actual) {
  while (true) {
    Operation *oldOp = expected.getDefiningOp(),
              *newOp = actual.getDefiningOp();
    if (!oldOp || !newOp ||
        oldOp->getName().getStringRef() != newOp->getName().getStringRef())
      return;
    Value lost = findOddOperand(old, oldOp, now, newOp, holdSameElements);
    Value odd = findOddOperand(
        now, newOp, old, oldOp,
        [](const Array &a, const Array &b) { return holdSameElements(b, a); });
    if (!lost || !odd)
      return;
    expected = lost;
    actual = odd;
  }
}

/// Walks back from a value that is known to differ.
Operation *findFirstUnmatched(const Trace &trace, Value returned,
                              function_ref<bool(const Array &)> isMatched) {
  if (!returned)
    return nullptr;
  Operation *first = &trace.function->getRegion(0).front().back();
  llvm::DenseSet<Value> seen;
  for (SmallVector<Value> pending{returned}; !pending.empty();) {
    Value value = pending.pop_back_val();
    auto found = trace.values.find(value);
    if (found == trace.values.end() || !seen.insert(value).second ||
        (value != returned && isMatched(found->second)))
      continue;
    // A constant is a parameter of the op that uses it.
    Operation *op = value.getDefiningOp();
    if ((op->getNumOperands() != 0 || op->getNumRegions() != 0 ||
         value == returned) &&
        op->isBeforeInBlock(first))
      first = op;
    llvm::append_range(pending, op->getOperands());
  }
  return first;
}

} // namespace

std::pair<Operation *, Operation *> findDivergence(const Runner &before,
                                                   const Runner &after,
                                                   const Sample &sample,
                                                   size_t result) {
  Trace old(before, sample), now(after, sample);
  auto isKept = [&](const Array &expected) {
    return llvm::any_of(now.bySize[expected.size()], [&](const Array &actual) {
      return holdSameElements(expected, actual);
    });
  };
  auto isOld = [&](const Array &actual) {
    return llvm::any_of(old.bySize[actual.size()], [&](const Array &expected) {
      return holdSameElements(expected, actual);
    });
  };
  Value expected = findReturned(old, result),
        actual = findReturned(now, result);
  if (expected && actual)
    followInStep(old, expected, now, actual);
  return {findFirstUnmatched(old, expected, isKept),
          findFirstUnmatched(now, actual, isOld)};
}

} // namespace mlir::guard::eval
