// Asks the rules about a program, then runs the passes under robust mode's
// checks.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_JUDGE_H
#define GUARD_LIB_FUZZ_JUDGE_H

#include "Cases.h"

#include "Guard/Robust/PassChecks.h"

namespace mlir::guard::fuzz {

/// What happened to one case. It lies in shared memory and is written as the
/// case goes, so that it says where a child died.
struct Record {
  /// Whose code is running.
  enum class Phase : uint8_t { Guard, Verifier, Pass, Done };
  enum class Prediction : uint8_t { None, Warning, Hazard, Rule };
  enum class Behaviour : uint8_t {
    NotRun,
    Fine,
    /// Fine, but the results could not be compared.
    Untold,
    Refused,
    WrongValue,
    Fault,
    Timeout,
    GuardCrash
  };

  Outcome outcome() const;
  /// Whether a hazard makes an error of a program that is known to be valid.
  bool refusesValidProgram() const {
    return prediction == Prediction::Hazard && isValid;
  }
  /// Whether a reduced program still shows what this one does.
  bool resembles(const Record &other) const;

  uint64_t seed;
  unsigned attempt;
  bool isValid;
  Phase phase;
  Prediction prediction;
  /// The rule of the first error, or else of the first warning.
  const Rule *rule;
  Behaviour behaviour;
  /// Whether tosa-preverify would make a trial.
  bool hasSuspects;
  /// The pass that ran last.
  size_t stage;
  /// The signature of the fault, or the message of the refusal.
  SharedText<256> symptom;
};

class Judge {
public:
  static llvm::Expected<Judge> create(MLIRContext &context,
                                      const Options &options);

  /// Judges the cases of `count` seeds in one child. If that dies, the records
  /// end with the case that it died on.
  std::vector<Record> judgeSeeds(uint64_t first, uint64_t count);

  /// Judges a program in a child of its own, with `patience` times the usual
  /// limit. The record is that of `original` as far as it names the case.
  Record judgeAlone(function_ref<OwningOpRef<ModuleOp>()> build,
                    const Record &original, double patience);

  /// The program as the record's pass met it. For a child.
  ModuleOp replay(const Record &record, OwningOpRef<ModuleOp> program) const;

  /// The checks that find the fault of this record.
  PassChecks &checksFor(const Record &record) const;

  MLIRContext &context;
  const Options &options;
  Cases cases;

private:
  Judge(MLIRContext &context, const Options &options, Cases cases)
      : context(context), options(options), cases(std::move(cases)) {}

  /// Whether the verifier accepts the program; if so, judges it.
  bool judge(ModuleOp module, Record &record, double patience);
  void predict(ModuleOp module, Record &record) const;
  void runStage(ModuleOp module, Record &record, double patience);
  void explain(Record &record, function_ref<OwningOpRef<ModuleOp>()> build);
  void concludeAfterDeath(Record &record, const Ending &ending,
                          function_ref<OwningOpRef<ModuleOp>()> build);

  /// Each checks more than the one before. `trial` is what preverify checks.
  std::shared_ptr<PassChecks> structure, trial, withValues;
};

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_JUDGE_H
