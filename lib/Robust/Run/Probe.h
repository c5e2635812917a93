// Runs one pass again, in a child of its own, under a finer checker.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_RUN_PROBE_H
#define GUARD_LIB_ROBUST_RUN_PROBE_H

#include "PassChecker.h"
#include "Reduce/Slice.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

/// One attempt of a pattern or a fold on an op.
struct Rewrite {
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
  std::vector<Rewrite> rewrites;
  /// Every rewrite of these ops, and every rewrite inside these.
  llvm::DenseSet<Operation *> ops, scopes;
  bool wholePass = false;

  bool isEmpty() const {
    return rewrites.empty() && ops.empty() && scopes.empty() && !wholePass;
  }
  bool covers(Operation *op, StringRef pattern) const;
};

struct ProbeRequest {
  /// Runs on this part instead of the whole op.
  const Slice *slice = nullptr;
  const Omissions *omissions = nullptr;
  /// Skips all rewrites after this many.
  std::optional<uint64_t> rewriteLimit;
  /// Reports the last rewrite on this op instead of the last of all.
  Operation *watched = nullptr;
  /// Expects a hang or runaway on small input, and so waits less long.
  bool isImpatient = false;
  /// Asks for `wasLowered` and `keptEveryName`, where these cost extra.
  bool comparesOps = false;
};

struct ProbeResult {
  std::optional<Fault> fault;
  /// The slice was no valid input, or the pass refused it with an error.
  bool wasRefused = false;
  /// That error, where the pass ran on the whole op.
  std::optional<Finding> refusal;
  /// Whether the pass took the IR to other dialects, to buffers or to other
  /// signatures, or made it free more buffers.
  bool wasLowered = false;
  /// Whether it ended, and left an op of each name that it was given.
  bool keptEveryName = false;
  /// Whether results were to be compared, and some could not be.
  bool hasUncheckedValues = false;
  /// What it covers, if the results are proved to be the same.
  std::string proof;
  /// False if folds could be neither seen nor left out.
  bool sawFolds = true;
  uint64_t rewriteCount = 0, omittedCount = 0;
  std::optional<Rewrite> rewrite;
  /// Whether the child died before that rewrite returned.
  bool diedInRewrite = false;

  /// Equal for runs that likely show one and the same fault; empty for none.
  std::string signature() const;
};

/// Runs one pass on an op, or on a slice of it, and leaves that op as it is.
/// Blame, reduction and recovery need no more than this.
class PassRunner {
public:
  PassRunner(const PassChecks &checks, Operation *anchor, std::string passName,
             std::string pipeline)
      : checks(checks), anchor(anchor), passName(std::move(passName)),
        pipeline(std::move(pipeline)) {}
  virtual ~PassRunner() = default;

  virtual ProbeResult run(const ProbeRequest &request) const = 0;
  ProbeResult run() const { return run({}); }

  /// If not, all that can be left out is every rewrite of an op.
  virtual bool canOmitRewrites() const { return true; }
  /// What is at fault where no pass is named.
  virtual std::string describeWithoutPass() const {
    return "reading the input";
  }
  /// What runs the pass, for the head of a reproducer: `MLIR 22.1.8`.
  virtual std::string describeTool() const = 0;
  virtual std::string replayCommand(StringRef file) const = 0;
  /// Prints a slice so that this command runs the pass on it.
  virtual void printForReplay(ModuleOp slice, raw_ostream &os) const = 0;

  /// Runs on a slice, to see whether it shows the fault of `original`.
  ProbeResult runOn(const Slice &slice, const ProbeResult &original) const;

  const PassChecks &checks;
  Operation *const anchor;
  /// `pipeline` is empty if it is the verifier that runs.
  const std::string passName, pipeline;
};

/// Runs the pass in a fork of this process, which must have a single thread.
class Probe : public PassRunner {
public:
  /// `pipeline` is the pass with its options, as text.
  Probe(const PassChecks &checks, Operation *anchor, std::string passName,
        std::string pipeline);
  /// Runs copies of `pass`, which need not be registered. A run on the whole op
  /// carries on from `checker`, with the results that it remembers.
  Probe(const PassChecks &checks, Operation *anchor, const Pass &pass,
        PassChecker *checker = nullptr);

  using PassRunner::run;
  ProbeResult run(const ProbeRequest &request) const override;
  std::string describeTool() const override;
  std::string replayCommand(StringRef file) const override;
  void printForReplay(ModuleOp slice, raw_ostream &os) const override;

  /// Set if the pass is known to hang, and it only remains to learn where. A
  /// probe then waits less long, and gives this fault.
  std::optional<Fault> knownHang;

private:
  /// The pipeline that runs the pass on a slice.
  std::string slicePipeline() const;
  LogicalResult addPassTo(OpPassManager &manager) const;

  const Pass *prototype = nullptr;
  PassChecker *checker = nullptr;
  llvm::DenseSet<Operation *> originalOps;
};

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_RUN_PROBE_H
