// What the comparison of values carries from pass to pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_VALUEHISTORY_H
#define GUARD_LIB_EQUIVALENCE_VALUEHISTORY_H

#include "FunctionSnapshots.h"

#include "mlir/IR/SymbolTable.h"

namespace mlir::guard {

/// Counts passes, one after another. Those whose output cannot be run share the
/// verdict on the next state that can, against the last that could.
struct Bridge {
  /// For the next pass. Returns whether that settles those that were waiting.
  bool add(const ValueVerdict &verdict, ValueTally &tally);
  /// No state follows, so those that are waiting are not checked.
  void finish(ValueTally &tally) const;

  unsigned waiting = 0;
  /// Why the first of them could not be checked.
  std::string reason;
  /// May be empty.
  std::string function;
};

/// The passes since a function could last be run.
struct Gap {
  struct PassState {
    std::string pass;
    /// The ops that the pass left.
    llvm::DenseSet<std::pair<OperationName, Location>> ops;
  };

  void add(StringRef pass, Operation *function);
  /// For a difference between `last` and the function now.
  Finding describe(const ValueVerdict &verdict, bool isLowered) const;

  std::shared_ptr<OwningOpRef<Operation *>> owner;
  Comparand last;
  Finding unchecked;
  Bridge bridge = {};
  std::vector<PassState> states = {};
};

class ValueHistory {
public:
  /// Counts the gaps that never closed. Gives an error for each function that
  /// was not checked.
  std::vector<Finding> finish(ValueTally &tally);
  void noteUnchecked(Finding finding);

  /// By the function's parent and name.
  std::map<std::pair<Operation *, std::string>, Gap> gaps;
  /// Of the IR as it is. Only a pass on a module can change its symbols.
  std::optional<SymbolTableCollection> tables;

private:
  std::vector<Finding> unchecked;
};

constexpr StringLiteral kOutsideFunctions =
    "code has changed that is in no function of a kind that Guard knows";

/// ` at 'scf.for'`; empty if no op is in the way, or the reason names it.
std::string describeObstacle(const ValueVerdict &verdict);

/// An error at the op in the way, or else at the function.
Finding describeUnchecked(Operation *function, const ValueVerdict &verdict);

/// An error at a function that is the same, without a proof.
Finding describeUnproved(Operation *function, const ValueVerdict &verdict);

/// An error at the first op of the old `function` whose value is lost. One of
/// `passes` is at fault, most likely the first.
Finding describeWrongResult(Operation *function, const ValueVerdict &verdict,
                            ArrayRef<StringRef> passes, bool isLowered);

/// Adds what differs, and on which input.
void noteDifference(Finding &finding, Operation *function,
                    const ValueVerdict &verdict);

} // namespace mlir::guard

#endif // GUARD_LIB_EQUIVALENCE_VALUEHISTORY_H
