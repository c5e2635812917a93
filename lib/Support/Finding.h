// Findings, and how they become MLIR diagnostics.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_FINDING_H
#define GUARD_LIB_SUPPORT_FINDING_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"

#include <map>
#include <string>
#include <vector>

namespace mlir::guard {

enum class AtFault : uint8_t { Unknown, Input, Pass };

/// The classes that a report gives, beside those of the rules.
struct FindingClass {
  static constexpr StringLiteral kCrash = "crash";
  static constexpr StringLiteral kTimeout = "timeout";
  static constexpr StringLiteral kMemory = "memory";
  static constexpr StringLiteral kInvalidIR = "invalid-ir";
  static constexpr StringLiteral kFailure = "failure";
  static constexpr StringLiteral kWrongValue = "wrong-value";
  static constexpr StringLiteral kNotChecked = "not-checked";
  static constexpr StringLiteral kNotProved = "not-proved";
  static constexpr StringLiteral kProved = "proved";
  static constexpr StringLiteral kSummary = "summary";
};

struct Finding {
  struct Note {
    /// Nothing for a note about the finding's own place.
    std::optional<Location> location;
    std::string text;
  };

  explicit Finding(Location location) : location(location) {}
  /// Starts a finding at `op`.
  explicit Finding(Operation *op);

  bool isError() const { return severity == DiagnosticSeverity::Error; }

  void note(const Twine &text) { notes.push_back({std::nullopt, text.str()}); }

  Location location;
  DiagnosticSeverity severity = DiagnosticSeverity::Error;
  /// Without the node name and the rule id, which `emit` appends.
  std::string message;
  std::vector<Note> notes;
  std::string ruleId, ruleClass;
  /// Each may be empty.
  std::string opName, nodeName, pass, pattern, function;
  /// For a summary: `some` if it counts any as not checked.
  std::string unchecked;
  /// For a summary: how many are proved, by what the proof covers.
  std::map<std::string, unsigned> proved;
  AtFault atFault = AtFault::Unknown;
  /// Valid only until the IR changes; may be null.
  Operation *op = nullptr;
};

/// Where to report `op`. MLIR shows the source line of a diagnostic, so for an
/// op that holds weights this is a location without a column, which it does
/// not.
Location reportedLocationOf(Operation *op);

/// The frontend's name for the node, if the location carries one.
std::string nodeNameOf(Location location);

/// Cuts a very large location down to its first line and its node. MLIR prints
/// a shared subtree at each use, which can double the work at each level.
Location abridged(Location location);

/// `pass 'cse' or 'canonicalize'`, where any one of them may be meant.
std::string describePasses(ArrayRef<StringRef> passes);

/// What a diagnostic itself says, without the fields that only Guard knows.
Finding findingOf(const Diagnostic &diagnostic);

void emit(const Finding &finding);

inline bool anyError(ArrayRef<Finding> findings) {
  return llvm::any_of(findings, [](const Finding &f) { return f.isError(); });
}

/// While it lives, collects every diagnostic of a context as a finding. Those
/// that came from `emit` keep all their fields.
class FindingRecorder {
public:
  /// With `passOn`, the handlers that were there before still get each one.
  explicit FindingRecorder(MLIRContext *context, bool passOn = false);

  std::vector<Finding> findings;

private:
  ScopedDiagnosticHandler handler;
};

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_FINDING_H
