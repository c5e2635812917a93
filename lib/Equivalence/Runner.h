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
  /// Of the function, or of the func.func that it was lowered from.
  FunctionType signature;
  /// Those that returned. If there is none, `failure` says why.
  std::vector<Sample> samples;
  std::string failure;
  std::vector<std::string> failureNotes;
  Operation *obstacle = nullptr;
  /// As in a summary, but kept when a lowering loses them.
  llvm::StringMap<Type> declarations;
  /// Whether the values come from compiled code.
  bool isCompiled = false;
  /// Whether errors and undefined elements go back to the evaluator.
  bool hasTrueErrors = true;
  /// Whether they are those of 32 bits, where the function has 64.
  bool isNarrowed = false;
  /// Whether the function held TOSA, or descends from one that did.
  bool comesFromTosa = false;
};

class Runner {
public:
  /// `label` names the run in progress messages.
  Runner(const ValueOptions &options, const Comparand &program,
         StringRef label);

  /// Chooses inputs, or reads the user's, and runs the function on them.
  Runs runAsReference(FunctionType signature);

  /// One outcome for each sample.
  std::vector<Outcome> runOn(const Runs &reference, FunctionType signature);
  /// Evaluates it once more, outside the budget, with some options changed.
  Outcome evaluateAgain(ArrayRef<Array> inputs,
                        function_ref<void(EvaluationOptions &)> change) const;

  Operation *getFunction() const { return program.function; }
  const FunctionSummary &getSummary() const { return summary; }
  bool hasCompiled() const { return isCompiled; }

private:
  Outcome evaluateOn(ArrayRef<Array> inputs);
  std::vector<Outcome> compileAndRun(const Runs &runs, FunctionType signature,
                                     bool isReference,
                                     const Outcome &whyNotEvaluated);
  bool readInputFiles(Runs &runs, Sample &sample) const;
  void report(const Twine &activity) const;

  const ValueOptions &options;
  Comparand program;
  StringRef label;
  FunctionSummary summary;
  EvaluationOptions evaluation;
  bool isCompiled = false;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_RUNNER_H
