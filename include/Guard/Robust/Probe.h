// Runs one pass again, in a child of its own, under a finer checker.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_ROBUST_PROBE_H
#define GUARD_ROBUST_PROBE_H

#include "Guard/Robust/Slice.h"

#include "Guard/Robust/PassChecks.h"

namespace mlir::guard {

/// One attempt of a pattern or a fold on an op.
struct Step {
  /// Empty for a fold.
  std::string pattern;
  std::string opName;
  Location location;
  SmallVector<std::string> types;
  /// Null for an op that the pass made itself.
  Operation *op = nullptr;

  /// `MatMulConverter on 'tosa.matmul'`, or `the fold of 'tosa.cast'`.
  std::string describe() const;
};

/// The rewrites that recovery leaves out of one run of a pass.
struct Omissions {
  std::vector<Step> steps;
  /// Every rewrite of these ops, and every rewrite inside these.
  llvm::DenseSet<Operation *> ops, scopes;
  bool wholePass = false;

  bool isEmpty() const {
    return steps.empty() && ops.empty() && scopes.empty() && !wholePass;
  }
  bool covers(Operation *op, StringRef pattern) const;
};

struct ProbeRequest {
  /// Runs on this part instead of the whole op.
  const Slice *slice = nullptr;
  const Omissions *omissions = nullptr;
  /// Skips all steps after this many.
  std::optional<uint64_t> stepLimit;
  /// Reports the last step on this op instead of the last of all.
  Operation *watched = nullptr;
  /// Expects a hang or runaway on small input, and so waits less long.
  bool isImpatient = false;
};

struct ProbeResult {
  std::optional<Fault> fault;
  /// The slice was no valid input, or the pass refused it with an error.
  bool wasRefused = false;
  uint64_t stepCount = 0, omittedCount = 0;
  std::optional<Step> step;
  /// Whether the child died before that step returned.
  bool diedInStep = false;

  /// Equal for runs that likely show one and the same fault; empty for none.
  std::string signature() const;
};

/// The IR stays as it is in this process, which must have a single thread.
class Probe {
public:
  /// `pipeline` is the pass with its options, as text. If it is empty, the
  /// probe is of the verifier.
  Probe(PassChecks &checks, Operation *anchor, std::string passName,
        std::string pipeline);

  ProbeResult run(const ProbeRequest &request = {}) const;

  /// Whether the slice shows the fault of `original`.
  bool reproduces(const Slice &slice, const ProbeResult &original,
                  bool isImpatient) const;

  /// The pipeline that runs the pass on a slice.
  std::string slicePipeline() const;

  PassChecks &checks;
  Operation *const anchor;
  const std::string passName, pipeline;

private:
  llvm::DenseSet<Operation *> originalOps;
};

} // namespace mlir::guard

#endif // GUARD_ROBUST_PROBE_H
