// Asks the rules about a program, then runs the passes under robust mode's
// checks.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_JUDGE_H
#define GUARD_LIB_FUZZ_JUDGE_H

#include "Cases.h"
#include "Record.h"
#include "Runners.h"

namespace mlir::guard::fuzz {

/// Where the runs take place that a prediction needs.
enum class Probing : uint8_t {
  /// In the child that judges, as long as that survives them.
  InPlace,
  /// As in tosa-preverify.
  InChildren,
};

struct Effort {
  Probing probing = Probing::InPlace;
  /// Of the usual limit on time.
  double timeFactor = 1;
};

/// Makes a program what the stage of this number meets. For a child.
void replay(const Subject &subject, size_t stage, ModuleOp program);

class Judge {
public:
  using Builder = function_ref<OwningOpRef<ModuleOp>()>;

  static llvm::Expected<Judge> create(MLIRContext &context,
                                      const Options &options);

  /// Judges up to `count` seeds in one child, and at least one if a child can
  /// be started. It is quickest if each call goes on where the last one
  /// stopped.
  std::vector<Record> judgeSeeds(uint64_t first, uint64_t count);

  /// Judges a program in a child of its own. The record is that of `original`
  /// as far as it names the case.
  Record judgeAlone(Builder build, const Record &original, Effort effort);

  /// The checks that find the fault of this record.
  PassChecks &checksFor(const Record &record) const;

  MLIRContext &context;
  const Options &options;
  Cases cases;

private:
  /// A case that a child did not survive.
  struct Death {
    Record record;
    Ending ending;
    RewriteTrace trace;
  };

  Judge(MLIRContext &context, const Options &options, Cases cases)
      : context(context), options(options), cases(std::move(cases)) {}

  void warmUp();
  const Subject::Stage &stageOf(const Record &record) const;
  TimeLimit limitFor(Effort effort) const;
  Ending runChild(function_ref<void()> body);
  void enter(Record &record, Record::Phase phase, Effort effort) const;

  // These run in a child.
  void judgeSeed(Record &record, uint64_t seed);
  /// Whether the verifier accepts the program; if so, judges it.
  bool judge(ModuleOp module, Record &record, Effort effort);
  void runStage(ModuleOp module, Record &record, Effort effort);
  void runChecked(ModuleOp module, Record &record, Effort effort);
  void consultHazards(ModuleOp input, Record &record, Effort effort);
  void explain(const Death &death, Builder build, Record &record);

  /// Each checks more than the one before. `trial` is what preverify checks.
  std::shared_ptr<PassChecks> structure, trial, withValues;
  /// Of the pass that a child is running, if its program has suspects.
  std::shared_ptr<RewriteTrace> trace = makeShared<RewriteTrace>();
  KnownHangs knownHangs;
  /// Left for the next child to explain, since that has to be started anyway.
  std::optional<Death> unexplained;
};

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_JUDGE_H
