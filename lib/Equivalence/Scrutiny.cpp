// Follows up a verdict of "same": with a proof, or with inputs that are aimed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Scrutiny.h"

#include "DerivedSamples.h"
#include "Judge.h"

namespace mlir::guard::eval {

ValueVerdict scrutinize(ValueVerdict same, const ProofPlan &plan, Runner &after,
                        const ValueOptions &options, CompareOptions how,
                        uint64_t &work) {
  constexpr uint64_t kWorkPerTrial = 750'000, kShare = 128;
  if (after.getCompiled() == Runner::Compiled::OfNeed ||
      plan.reference.isNarrowed) {
    same.whyNotProved = plan.reference.isNarrowed
                            ? "its numbers are narrower than their types say"
                            : "it can only be run as compiled code";
    return same;
  }
  DerivedSamples derived(
      plan.reference, plan.before, after, options.seed,
      std::min(kWorkPerTrial * options.trials, options.maxWork / kShare));
  Runs runs = plan.reference.withoutSamples();
  std::optional<ValueVerdict> difference;
  auto differsOn = [&](std::vector<Sample> samples) {
    // The user's own inputs may be the only ones that matter.
    runs.samples =
        options.inputFiles.empty() ? std::move(samples) : std::vector<Sample>();
    std::vector<Outcome> outcomes = after.evaluateOn(runs);
    ValueVerdict verdict = judge(runs, plan.before, after, outcomes, how);
    if (verdict.kind == ValueVerdict::Kind::Different)
      difference = std::move(verdict);
    return difference.has_value();
  };

  if (!differsOn(derived.varyExtents())) {
    ProofAttempt attempt = prove(plan, runs.samples);
    work += attempt.work;
    same.proof = attempt.proof;
    same.whyNotProved = attempt.obstacle;
    bool leavesValuesOpen =
        !same.proof ||
        (same.proof->limits & (Proof::SampledIntegers | Proof::OverTheReals));
    if (leavesValuesOpen &&
        !differsOn(derived.replay(std::move(attempt.counterexamples))) &&
        !differsOn(derived.varyValues()) && !same.proof && !how.isPiece)
      differsOn(derived.isolateTerms());
  }
  work += derived.work;
  return difference.value_or(same);
}

} // namespace mlir::guard::eval
