// Runs passes in a foreign tool, for blame, reduction and recovery.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_TOOLRUNNER_H
#define GUARD_LIB_WRAP_TOOLRUNNER_H

#include "Detector.h"
#include "ForeignModule.h"
#include "Robust/Run/Probe.h"

namespace mlir::guard::wrap {

class ToolRunner : public PassRunner {
public:
  /// `passes` is the one to blame, after any that its fault needs as well. It
  /// is empty for a fault in reading, and for a command. `innerPass`, if given,
  /// is one that runs inside these, and is named in their place.
  ToolRunner(const PassChecks &checks, const Detector &detector,
             const ForeignModule &input, std::vector<PassCall> passes,
             const std::string &innerPass = {});

  using PassRunner::run;
  ProbeResult run(const ProbeRequest &request) const override;
  bool canOmitRewrites() const override { return false; }
  std::string describeWithoutPass() const override;
  std::string describeTool() const override;
  std::string replayCommand(StringRef file) const override;
  void printForReplay(ModuleOp slice, raw_ostream &os) const override;

  /// The IR after the passes, without what runs have left out so far.
  std::optional<std::string> finish() const;

private:
  std::optional<Rewrite> findLastPattern(Operation *op) const;

  const Detector &detector;
  const Tool &tool;
  const ForeignModule &input;
  std::vector<PassCall> passes;
  mutable bool hidesOps = false;
};

/// What makes a file run `passes`, and the arguments that it then needs.
struct Replay {
  Replay(const Tool &tool, ArrayRef<PassCall> passes);
  Words wordsFor(StringRef file) const;
  std::string command(StringRef file) const;
  /// For the file itself, which may be published: it names no folder.
  std::string comment() const;

  const Tool &tool;
  std::string trailer;
  Words arguments;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_TOOLRUNNER_H
