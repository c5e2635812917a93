// Runs passes on generated and mutated programs, and sets what happens against
// what the rules predicted. docs/fuzzing.md defines the terms.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_CAMPAIGN_H
#define GUARD_LIB_FUZZ_CAMPAIGN_H

#include "Equivalence/ValueCheck.h"

#include <array>
#include <map>

namespace mlir::guard::fuzz {

/// Which of the built-in pipelines a campaign draws from.
enum class PassSet : uint8_t { All, Tosa, Later };

struct Options {
  /// Each seed is one case: a program, and one of the pipelines.
  uint64_t firstSeed = 0, caseCount = 0;
  /// Empty for those of `passSet`; for files and all of those, any pass.
  std::vector<std::string> pipelines;
  /// Programs to mutate in place of generated ones.
  std::vector<std::string> inputFiles;
  /// Globs of rules, as for tosa-preverify.
  std::vector<std::string> enable, disable;
  unsigned maxOps = 0;
  /// For one pass on one program. The seconds are processor time.
  Limits limits;
  /// Results are always compared where a hazard is to be confirmed.
  bool comparesAllValues = false;
  /// May be null.
  Executor *executor = nullptr;
  /// Whether the programs that a pass refuses are grouped and reduced too.
  bool showsRefusals = false;
  PassSet passSet = PassSet::All;
  /// Globs of the ops to generate; empty for all.
  std::vector<std::string> ops;
  /// If not empty, a program like mlir-opt and its arguments. It then runs the
  /// passes, and every fault is `Missed`, since nothing predicts one.
  std::vector<std::string> tool = {};
  /// For each comparison of results.
  unsigned trials = ValueOptions().trials;
  uint64_t maxWork = ValueOptions().maxWork;
  bool warningsAreErrors = false;

  bool drawsAnyPass() const {
    return !inputFiles.empty() && pipelines.empty() && passSet == PassSet::All;
  }
};

enum class Outcome : uint8_t {
  /// No finding, and the pipeline did its job.
  Fine,
  /// No finding, and a pass failed with a message.
  Refused,
  /// A rule found a damaged program wrong, and the pipeline survived it.
  Rejected,
  /// A fault, after an error from a rule, or after a hazard.
  PredictedByRule,
  PredictedByHazard,
  /// A hazard, and then a pass failed with a message.
  HazardRefused,
  /// The verifier accepted none of the programs that were tried.
  NoProgram,
  /// A fault without a finding.
  Missed,
  /// A hazard, and the pipeline did its job as far as can be told.
  Unconfirmed,
  /// An error from a rule on a valid program that the pipeline handles.
  FalseAlarm,
  GuardCrash,
};
constexpr size_t kNumOutcomes = static_cast<size_t>(Outcome::GuardCrash) + 1;

StringRef nameOf(Outcome outcome);

/// Cases that are likely to have one cause.
struct Group {
  Outcome outcome = Outcome::Missed;
  std::string title;
  uint64_t count = 0, firstSeed = 0;
  /// The first case, reduced, as a file for `mlir-opt --run-reproducer`.
  std::string reproducer;
  /// `FILE:LINE` in the user's files of the op at fault, or else of what was
  /// mutated. May be empty.
  std::string place = {};
  /// Whether one of its cases shows it without its mutations too.
  bool needsNoMutation = false;
};

struct Results {
  uint64_t operator[](Outcome outcome) const {
    return counts[static_cast<size_t>(outcome)];
  }
  uint64_t predicted() const {
    return (*this)[Outcome::PredictedByRule] +
           (*this)[Outcome::PredictedByHazard];
  }
  uint64_t faults() const { return predicted() + (*this)[Outcome::Missed]; }
  uint64_t confirmed() const {
    return (*this)[Outcome::PredictedByHazard] +
           (*this)[Outcome::HazardRefused];
  }
  uint64_t hazards() const {
    return confirmed() + (*this)[Outcome::Unconfirmed];
  }

  uint64_t firstSeed = 0, cases = 0, validCases = 0;
  /// Of the unconfirmed hazards, those that are errors on a valid program.
  uint64_t unconfirmedErrors = 0;
  /// Of those, the ones whose results could not be compared.
  uint64_t uncomparedErrors = 0;
  /// The chunks of the user's files that could be read, and the others.
  uint64_t readChunks = 0, skippedChunks = 0;
  double seconds = 0;
  std::array<uint64_t, kNumOutcomes> counts{};
  /// By title.
  std::map<std::string, Group> groups;

  /// The part of the counts above whose cases got past the lowering of TOSA in
  /// a built-in pipeline.
  struct Later {
    uint64_t cases = 0, faults = 0, predicted = 0;
  } later;
  /// Of the cases that ended well and that a pass changed: those whose results
  /// were the same after each pass, and those that could not be compared.
  uint64_t comparedCases = 0, uncomparedCases = 0;
  /// The latter, by their first reason.
  std::map<std::string, uint64_t> uncomparedReasons;
  bool comparesAllValues = false;
  /// Why the campaign shows nothing of a pipeline; empty if it does.
  std::string whyIdle;
  /// Empty unless a foreign tool ran the passes; then, whose TOSA it was given,
  /// or 0 for the user's files.
  std::string tool;
  unsigned tosaRelease = 0;
};

/// `context` must have a single thread. `progress` is called every so often,
/// and ends the campaign early by returning false.
llvm::Expected<Results>
runCampaign(MLIRContext &context, const Options &options,
            function_ref<bool(const Results &)> progress);

/// Prints the programs of the cases, separated as for --split-input-file.
llvm::Error printCases(MLIRContext &context, const Options &options,
                       raw_ostream &os);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_CAMPAIGN_H
