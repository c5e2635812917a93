// One walk of the rules over IR, and the ops that the hazards suspect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_CHECK_INSPECTION_H
#define GUARD_LIB_CHECK_INSPECTION_H

#include "Checker.h"

namespace mlir::guard {

/// An op that a hazard suspects. It is no finding until a run confirms it.
struct Suspect {
  Operation *op;
  const Rule *hazard;
  Symptom symptom;
  /// By `disable=`, or by an attribute.
  bool isSilenced;
};

/// What a hazard says of its suspect.
struct HazardFinding {
  Finding finding;
  /// The other ops that it takes.
  SmallVector<Operation *> involved;
  std::optional<double> witness;
};

class Checker;

/// Valid until the IR changes.
class Inspection {
public:
  /// Hazards need what the rules learn of shapes, so they never run alone.
  enum class Scope : uint8_t { Rules, Both };

  Inspection(Operation *root, const RuleSelection &selection, Scope scope,
             unsigned maxPerRule = kDefaultMaxPerRule);
  ~Inspection();

  /// Words the finding for the case that `pass` confirms the suspicion.
  /// `cause` leads the hazard's own words.
  HazardFinding describeHazard(const Suspect &suspect, StringRef pass,
                               StringRef cause = "") const;

  std::vector<Finding> findings;
  /// In the order of the IR.
  std::vector<Suspect> suspects;

private:
  std::unique_ptr<Checker> checker;
};

/// The findings that need no trial.
inline std::vector<Finding>
applyRules(Operation *root, const RuleSelection &selection,
           unsigned maxPerRule = kDefaultMaxPerRule) {
  return Inspection(root, selection, Inspection::Scope::Rules, maxPerRule)
      .findings;
}

} // namespace mlir::guard

#endif // GUARD_LIB_CHECK_INSPECTION_H
