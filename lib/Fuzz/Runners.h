// Runs of a pass that spare the fuzzer a fork, which costs as much as ten
// cases do.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_RUNNERS_H
#define GUARD_LIB_FUZZ_RUNNERS_H

#include "Robust/Run/RewriteCounter.h"
#include "Subject.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <ctime>

namespace mlir::guard::fuzz {

/// The last rewrite of a run. It holds no pointers, so it fits any process that
/// builds the same input.
struct RewriteTrace {
  /// As much of a probe's result as the rewrites tell.
  ProbeResult read(ModuleOp input) const;

  RewriteCounter rewrites;
  bool hasRewrite;
  /// In a walk of the input: the op, and one that has its location.
  std::optional<unsigned> op, place;
  SharedText<512> pattern;
  SharedText<128> opName;
};

/// The rewrites that have been seen to take a whole time limit by themselves.
/// Waiting for each of them again would be most of a campaign.
class KnownHangs {
public:
  /// `trace` is that of a run that was stopped at its limit.
  void learn(const RewriteTrace &trace);
  bool contains(Operation *op, StringRef pattern) const;

  /// Of the limit, for what is known to hang.
  static constexpr double kShare = 0.03;
  bool includesVerifier = false;

private:
  llvm::StringMap<llvm::StringSet<>> patternsByOp;
};

/// The processor time for a run, of which a known hang gets a small share.
struct TimeLimit {
  double seconds;
  /// May be null.
  const KnownHangs *hangs;
};

/// Writes the rewrites that are taken on `input` into a trace, until it is
/// stopped.
class RewriteTracer {
public:
  RewriteTracer(RewriteTrace &trace, ModuleOp input, TimeLimit limit,
                ProbeRequest request = {});
  RewriteTracer(const RewriteTracer &) = delete;
  RewriteTracer &operator=(const RewriteTracer &) = delete;
  ~RewriteTracer() { stop(); }
  void stop();

private:
  void around(Operation *op, StringRef pattern, function_ref<void()> apply);
  void record(Operation *op, StringRef pattern);

  struct Original {
    unsigned position;
    OperationName name;
    Location location;
  };

  RewriteTrace &trace;
  MLIRContext *context;
  TimeLimit limit;
  std::clock_t start = 0;
  ProbeRequest request;
  llvm::DenseMap<Operation *, Original> originals;
  llvm::DenseMap<Location, unsigned> places;
};

/// Runs a stage on a copy of a module, in this process. That dies if the pass
/// does, or if the pass exceeds the limit.
class InPlaceRunner : public PassRunner {
public:
  InPlaceRunner(PassChecks &checks, ModuleOp module,
                const Subject::Stage &stage, TimeLimit limit)
      : PassRunner(checks, module, stage.call.name, stage.call.nested()),
        manager(*stage.manager), limit(limit) {}

  using PassRunner::run;
  ProbeResult run(const ProbeRequest &request) const override;
  std::string slicePipeline() const override {
    return "builtin.module(" + pipeline + ")";
  }

private:
  PassManager &manager;
  TimeLimit limit;
};

/// A probe that knows how the plain run ends, and forks only for others.
class InformedProbe : public Probe {
public:
  InformedProbe(PassChecks &checks, ModuleOp module,
                const Subject::Stage &stage, ProbeResult plain)
      : Probe(checks, module, stage.call.name, stage.call.nested()),
        plain(std::move(plain)) {}

  using Probe::run;
  ProbeResult run(const ProbeRequest &request) const override;

private:
  ProbeResult plain;
};

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_RUNNERS_H
