// Runs one pass again, in a child of its own, under a finer checker.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Robust/Probe.h"

#include "Guard/Compat/RewriteHooks.h"
#include "Guard/Robust/Wire.h"
#include "Guard/Support/Text.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::guard {

std::string Step::describe() const {
  return (pattern.empty() ? "the fold of '" : printable(pattern) + " on '") +
         opName + "'";
}

bool Omissions::covers(Operation *op, StringRef pattern) const {
  if (ops.contains(op))
    return true;
  for (Operation *parent = op; parent && !scopes.empty();
       parent = parent->getParentOp())
    if (scopes.contains(parent))
      return true;
  // An op that the pass makes is known only by its name and location.
  return llvm::any_of(steps, [&](const Step &step) {
    return step.pattern == pattern &&
           step.opName == op->getName().getStringRef() &&
           (step.op ? step.op == op : step.location == op->getLoc());
  });
}

std::string ProbeResult::signature() const {
  if (!fault)
    return {};
  bool isInStep = diedInStep && step && !fault->isExhaustion();
  return fault->signature() + (isInStep ? step->describe() : "");
}

namespace {

/// Written ahead of each step, since the child may not return from it.
struct StepLog {
  uint64_t count, omitted;
  bool hasStarted, hasStep, isInStep;
  Operation *op;
  SharedText<512> pattern;
  SharedText<128> opName;
  SharedText<4096> location, types;
};

class StepLogger {
public:
  StepLogger(StepLog &log, const ProbeRequest &request)
      : log(log), request(request) {}

  void around(Operation *op, StringRef pattern, function_ref<void()> apply) {
    // What a rewrite sets off is part of it.
    if (log.isInStep)
      return apply();
    if (request.omissions && request.omissions->covers(op, pattern)) {
      ++log.omitted;
      return;
    }
    if (request.stepLimit && log.count >= *request.stepLimit)
      return;
    ++log.count;
    if (request.watched ? op == request.watched
                        : !request.stepLimit || log.count == *request.stepLimit)
      record(op, pattern);
    log.isInStep = true;
    apply();
    log.isInStep = false;
  }

private:
  void record(Operation *op, StringRef pattern) {
    log.hasStep = true;
    log.op = op;
    log.pattern = pattern;
    log.opName = op->getName().getStringRef();
    // Printing is what costs, and most ops repeat another's types.
    std::string &location = locations[op->getLoc()];
    if (location.empty())
      location = encodeLocation(op->getLoc());
    log.location = location;
    size_t key =
        llvm::hash_combine(hash_value(TypeRange(op->getOperandTypes())),
                           hash_value(TypeRange(op->getResultTypes())));
    auto [types, isNew] = signatures.try_emplace(key >> 1);
    if (isNew)
      types->second = llvm::join(describeTypes(op), "\n");
    log.types = types->second;
  }

  StepLog &log;
  const ProbeRequest &request;
  llvm::DenseMap<Location, std::string> locations;
  llvm::DenseMap<size_t, std::string> signatures;
};

enum ProbeExit : uint8_t { Finished, Refused };

} // namespace

Probe::Probe(PassChecks &checks, Operation *anchor, std::string passName,
             std::string pipeline)
    : checks(checks), anchor(anchor), passName(std::move(passName)),
      pipeline(std::move(pipeline)) {
  anchor->walk([&](Operation *op) { originalOps.insert(op); });
}

std::string Probe::slicePipeline() const {
  if (isa<ModuleOp>(anchor))
    return "builtin.module(" + pipeline + ")";
  return "builtin.module(" + anchor->getName().getStringRef().str() + "(" +
         pipeline + "))";
}

static ProbeExit runPass(const Probe &probe, const ProbeRequest &request,
                         StepLog &log, raw_ostream &reply) {
  MLIRContext *context = probe.anchor->getContext();
  FindingRecorder recorder(context);
  Operation *target = probe.anchor;
  if (request.slice) {
    // Never freed: the child ends without tearing down what may be corrupt.
    ModuleOp module = buildSlice(probe.anchor, *request.slice).release();
    target = isa<ModuleOp>(probe.anchor) ? module : &module.getBody()->back();
    probe.checks.useSeededInputs();
    log.hasStarted = probe.pipeline.empty();
    if (failed(verify(module)) ||
        (!probe.pipeline.empty() && anyError(probe.checks.checkInput(module))))
      return Refused;
  }

  PassManager manager(context, target->getName().getStringRef());
  manager.enableVerifier(false);
  if (failed(parsePassPipeline(probe.pipeline, manager, llvm::nulls())))
    return Refused;
  StepLogger logger(log, request);
  RewriteHooks hooks;
  hooks.aroundRewrite = [&](auto... arguments) { logger.around(arguments...); };
  PassChecks::Before before = probe.checks.remember(target);
  installRewriteHooks(context, hooks);
  log.hasStarted = true;
  restartClock();
  bool hasFailed = failed(manager.run(target));
  installRewriteHooks(context, {});
  if (hasFailed && anyError(recorder.findings))
    return Refused;

  restartClock();
  std::optional<Fault> fault =
      hasFailed
          ? Fault(target->getLoc(), Fault::kFailure, "failed without a message")
          : probe.checks.checkOutput(probe.passName, target, before).fault;
  if (fault)
    writeTrailer(reply, encodeFindings(fault->finding));
  return Finished;
}

/// Enough for a small module, and far less than the user's limits.
static Limits impatient(Limits limits) {
  constexpr double kSeconds = 1;
  limits.seconds =
      limits.seconds > 0 ? std::min(limits.seconds, kSeconds) : kSeconds;
  return limits;
}

ProbeResult Probe::run(const ProbeRequest &request) const {
  MLIRContext *context = anchor->getContext();
  std::shared_ptr<StepLog> log = makeShared<StepLog>();
  Limits limits = request.isImpatient ? impatient(checks.options.limits)
                                      : checks.options.limits;
  IsolatedRun run =
      runIsolated(context, limits, Echo::No, [&](raw_ostream &reply) {
        return runPass(*this, request, *log, reply);
      });

  ProbeResult result;
  result.stepCount = log->count;
  result.omittedCount = log->omitted;
  result.diedInStep = log->isInStep;
  if (log->hasStep) {
    Step step{log->pattern.str(),
              log->opName.str(),
              decodeLocation(log->location.str(), context),
              {}};
    std::string types = log->types.str();
    for (StringRef line : llvm::split(types, '\n'))
      if (!line.empty())
        step.types.push_back(line.str());
    // An address may have been freed and used again.
    if (originalOps.contains(log->op) &&
        log->op->getName().getStringRef() == step.opName &&
        encodeLocation(log->op->getLoc()) == log->location.str())
      step.op = log->op;
    result.step = std::move(step);
  }

  if (!log->hasStarted || (run.ending.returned() && run.ending.code == Refused))
    result.wasRefused = true;
  else if (!run.ending.returned())
    result.fault.emplace(anchor->getLoc(), run.ending);
  else
    for (Finding &finding : decodeFindings(Reply(*run.reply).trailer, context))
      result.fault.emplace(std::move(finding));
  return result;
}

bool Probe::reproduces(const Slice &slice, const ProbeResult &original,
                       bool isImpatient) const {
  ProbeRequest request;
  request.slice = &slice;
  request.isImpatient = isImpatient && original.fault->isExhaustion();
  return run(request).signature() == original.signature();
}

} // namespace mlir::guard
