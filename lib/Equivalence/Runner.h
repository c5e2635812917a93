// Runs a function on its samples: evaluated where possible, else compiled.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_RUNNER_H
#define GUARD_LIB_EQUIVALENCE_RUNNER_H

#include "FunctionSummary.h"
#include "Samples.h"
#include "ValueCheck.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::eval {

/// What one function gave for its inputs.
struct Runs {
  Runs withoutSamples() const {
    return {signature,
            {},
            {},
            {},
            nullptr,
            declarations,
            opaqueOps,
            isNarrowed,
            comesFromTosa,
            allowsReordering};
  }

  /// Of the function, or of the func.func that it was lowered from.
  FunctionType signature;
  /// Those that returned. If there is none, `failure` says why.
  std::vector<Sample> samples;
  std::string failure;
  std::vector<std::string> failureNotes;
  Operation *obstacle = nullptr;
  /// As in a summary, but kept when a lowering loses them.
  llvm::StringMap<Type> declarations;
  /// As the evaluator lists them.
  std::map<std::string, bool> opaqueOps;
  /// Whether they are those of 32 bits, where the function has 64.
  bool isNarrowed = false;
  /// Whether the function held TOSA, or descends from one that did.
  bool comesFromTosa = false;
  /// Likewise, as in a summary.
  bool allowsReordering = false;
};

class Runner {
public:
  /// `label` names the run in progress messages.
  Runner(const ValueOptions &options, const Comparand &program,
         StringRef label);

  /// Chooses inputs, or reads the user's, and runs the function on them.
  Runs runAsReference(FunctionType signature, bool isPiece = false);

  /// One outcome for each sample.
  std::vector<Outcome> runOn(const Runs &reference, FunctionType signature);
  /// After `runOn`, for further samples. It is never compiled for those.
  std::vector<Outcome> evaluateOn(const Runs &more);

  /// Evaluates it once more, outside the budget, with some options changed.
  Outcome evaluateAgain(const Sample &sample,
                        function_ref<void(EvaluationOptions &)> change) const;

  Operation *getFunction() const { return program.function; }
  /// Whether its module has that symbol.
  bool declares(StringRef name) const {
    return findSymbol(program, StringAttr::get(program.function->getContext(),
                                               name)) != nullptr;
  }
  Operation *getSymbols() const { return program.symbols; }
  const EvaluationOptions &getOptions() const { return evaluation; }
  /// Of its runs so far.
  uint64_t getWork() const { return work; }
  const FunctionSummary &getSummary() const { return summary; }
  /// Whether its outcomes are those of compiled code, and why.
  enum class Compiled : uint8_t { No, ForSpeed, OfNeed };
  Compiled getCompiled() const { return compiled; }

private:
  Outcome evaluateOn(Evaluator &evaluator, const Sample &sample,
                     uint64_t maxWork);
  std::vector<Outcome> compileAndRun(const Runs &runs, FunctionType signature,
                                     const Outcome &whyNotEvaluated);
  bool readInputFiles(Runs &runs, Sample &sample) const;
  void report(const Twine &activity) const;

  const ValueOptions &options;
  Comparand program;
  StringRef label;
  FunctionSummary summary;
  EvaluationOptions evaluation;
  /// For all its runs together.
  uint64_t workLeft, work = 0;
  Compiled compiled = Compiled::No;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_RUNNER_H
