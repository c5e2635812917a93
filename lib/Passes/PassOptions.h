// Reads the options that come from the table, for passes and programs alike.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PASSES_PASSOPTIONS_H
#define GUARD_LIB_PASSES_PASSOPTIONS_H

#include "Robust/Options.h"
#include "Support/Text.h"

#include "mlir/Pass/Pass.h"

namespace mlir::guard {

/// For options that reach a pass as text, by another way than a pipeline.
inline llvm::Error readOptions(Pass &pass, StringRef text) {
  std::string problem;
  auto onError = [&](const Twine &message) {
    problem = StringRef(message.str()).trim();
    return failure();
  };
  if (succeeded(pass.initializeOptions(text, onError)))
    return llvm::Error::success();
  return makeError(problem.empty() ? "bad options '" + printable(text) + "'"
                                   : problem);
}

inline bool isGiven(const llvm::cl::Option &flag) {
  return flag.getNumOccurrences() != 0;
}

/// The copy of a pass does not keep the count of occurrences.
template <typename T, typename Parser>
bool isGiven(const Pass::Option<T, Parser> &option) {
  return option.hasValue();
}

/// A memory of -1 stands for the default.
inline llvm::Expected<Limits> readLimits(double timeout, int64_t memory) {
  if (!(timeout >= 0) || memory < -1)
    return makeError("timeout= and memory= must be 0 or more");
  return Limits{timeout, memory < 0 ? defaultMemoryLimit()
                                    : static_cast<uint64_t>(memory)};
}

/// `given` is the pass guard-robust, or the flags of guard-wrap.
template <typename Given>
llvm::Expected<RobustOptions> readRobustOptions(const Given &given) {
  RobustOptions options;
  if (llvm::Error error =
          readLimits(given.timeout, given.memory).moveInto(options.limits))
    return error;
  options.recover = given.recover;
  options.warningsAreErrors = given.warningsAsErrors;
  options.reproducer = given.reproducer;
  options.enable.assign(given.enable.begin(), given.enable.end());
  options.disable.assign(given.disable.begin(), given.disable.end());
  if (!given.values) {
    if (!given.inputs.empty() || isGiven(given.seed) || isGiven(given.trials))
      return makeError("inputs=, seed= and trials= need values");
    if (given.requireChecked || given.requireProved)
      return makeError(
          Twine(given.requireChecked ? "require-checked" : "require-proved") +
          " needs values");
    if (isGiven(given.lower))
      return makeError("lower= needs values");
    constexpr uint64_t kSmallBudget = 250'000'000;
    options.valueBudget = isGiven(given.maxWork) ? given.maxWork : kSmallBudget;
    return options;
  }
  if (given.trials == 0)
    return makeError("trials= must be 1 or more");
  ValueOptions &values = options.values.emplace();
  values.seed = given.seed;
  values.trials = given.trials;
  values.maxWork = given.maxWork;
  values.inputFiles.assign(given.inputs.begin(), given.inputs.end());
  values.limits = options.limits;
  values.requiresChecked = given.requireChecked || given.requireProved;
  values.requiresProved = given.requireProved;
  values.lowering = given.lower;
  return options;
}

} // namespace mlir::guard

#endif // GUARD_LIB_PASSES_PASSOPTIONS_H
