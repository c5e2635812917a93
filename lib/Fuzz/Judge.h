// Asks tosa-preverify about a program, then runs the passes under robust mode's
// checks.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_JUDGE_H
#define GUARD_LIB_FUZZ_JUDGE_H

#include "Cases.h"
#include "Record.h"
#include "Robust/Run/PassChecks.h"

namespace mlir::guard::fuzz {

/// Makes a program what the stage of this number meets. For a child.
void replay(const Subject &subject, size_t stage, ModuleOp program);

class Judge {
public:
  using Builder = function_ref<OwningOpRef<ModuleOp>()>;

  static llvm::Expected<Judge> create(MLIRContext &context,
                                      const Options &options);

  /// Judges up to `count` seeds in one child, and at least one if a child can
  /// be started.
  std::vector<Record> judgeSeeds(uint64_t first, uint64_t count);

  /// Judges a program in a child of its own. The record is that of `original`
  /// as far as it names the case. `patience` is a factor on the time limit.
  Record judgeAlone(Builder build, const Record &original, double patience = 1);

  /// The checks that find the fault of this record.
  const PassChecks &checksFor(const Record &record) const;

  MLIRContext &context;
  const Options &options;
  Cases cases;

private:
  Judge(MLIRContext &context, const Options &options, Cases cases,
        const PassChecks &checks);

  void warmUp();
  Ending runChild(function_ref<void()> body);
  void noteDeath(Record &record, const Ending &ending, Builder build);

  // These run in a child.
  void enter(Record &record, Record::Phase phase, double patience) const;
  void judgeSeed(Record &record, uint64_t seed);
  /// Whether the verifier accepts the program; if so, judges it.
  bool judge(ModuleOp module, Record &record, double patience);
  void predict(ModuleOp module, ArrayRef<Subject::Stage> stages,
               Record &record) const;

  /// Each checks more than the one before. `trial` is what preverify checks.
  PassChecks structure, trial, withValues;
  /// Waiting for each hang of the verifier would be most of a campaign.
  bool hasVerifierHung = false;
};

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_JUDGE_H
