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
  Trace(const Runner &runner, ArrayRef<Array> inputs)
      : function(runner.getFunction()) {
    runner.evaluateAgain(inputs, [&](EvaluationOptions &options) {
      options.observe = [&](Value value, const Array &array) {
        values[value] = array;
        bySize[array.size()].push_back(array);
      };
    });
    for (const Array &input : inputs)
      bySize[input.size()].push_back(input);
  }

  Operation *function;
  llvm::DenseMap<Value, Array> values;
  std::map<int64_t, std::vector<Array>> bySize;
};

/// Walks back from a result that is known to differ.
Operation *findFirstUnmatched(const Trace &trace, size_t result,
                              function_ref<bool(const Array &)> isMatched) {
  Region &body = trace.function->getRegion(0);
  if (!body.hasOneBlock() || result >= body.front().back().getNumOperands())
    return nullptr;
  Value returned = body.front().back().getOperand(result);
  Operation *first = &body.front().back();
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
                                                   ArrayRef<Array> inputs,
                                                   size_t result) {
  Trace old(before, inputs), now(after, inputs);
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
  return {
      old.values.empty() ? nullptr : findFirstUnmatched(old, result, isKept),
      now.values.empty() ? nullptr : findFirstUnmatched(now, result, isOld)};
}

} // namespace mlir::guard::eval
