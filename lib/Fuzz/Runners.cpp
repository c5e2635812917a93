// Runs of a pass that spare the fuzzer a fork.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runners.h"

#include "Robust/Run/Run.h"

#include "Compat/RewriteHooks.h"

#include "mlir/IR/Verifier.h"

#include <csignal>

namespace mlir::guard::fuzz {

static std::vector<Operation *> listOps(Operation *root) {
  std::vector<Operation *> ops;
  root->walk([&](Operation *op) { ops.push_back(op); });
  return ops;
}

ProbeResult RewriteTrace::read(ModuleOp input) const {
  ProbeResult result;
  result.rewriteCount = rewrites.count;
  result.omittedCount = rewrites.omitted;
  result.diedInRewrite = rewrites.isInRewrite;
  if (!hasRewrite)
    return result;
  std::vector<Operation *> ops = listOps(input);
  Location elsewhere =
      NameLoc::get(StringAttr::get(input.getContext(), "made by the pass"));
  result.rewrite = {pattern.str(),
                    opName.str(),
                    place && *place < ops.size() ? ops[*place]->getLoc()
                                                 : elsewhere,
                    {},
                    op && *op < ops.size() ? ops[*op] : nullptr};
  return result;
}

void KnownHangs::learn(const RewriteTrace &trace) {
  // After many rewrites, the time may have run out in an innocent one.
  constexpr uint64_t kFewRewrites = 200;
  if (trace.rewrites.isInRewrite && trace.rewrites.count <= kFewRewrites)
    patternsByOp[trace.opName.str()].insert(trace.pattern.str());
}

bool KnownHangs::contains(Operation *op, StringRef pattern) const {
  auto patterns = patternsByOp.find(op->getName().getStringRef());
  return patterns != patternsByOp.end() && patterns->second.contains(pattern);
}

RewriteTracer::RewriteTracer(RewriteTrace &trace, ModuleOp input,
                             TimeLimit limit, ProbeRequest request)
    : trace(trace), context(input.getContext()), limit(limit),
      request(request) {
  trace = {};
  for (auto [position, op] : llvm::enumerate(listOps(input))) {
    originals.try_emplace(op, Original{static_cast<unsigned>(position),
                                       op->getName(), op->getLoc()});
    places.try_emplace(op->getLoc(), position);
  }
  RewriteHooks hooks;
  hooks.aroundRewrite = [this](auto... arguments) { around(arguments...); };
  installRewriteHooks(context, hooks);
}

void RewriteTracer::stop() {
  installRewriteHooks(context, {});
  context->registerActionHandler(nullptr);
}

void RewriteTracer::around(Operation *op, StringRef pattern,
                           function_ref<void()> apply) {
  bool isCutShort = !trace.rewrites.isInRewrite && limit.hangs &&
                    limit.hangs->contains(op, pattern);
  if (isCutShort) {
    start = start ? start : std::clock();
    limitProcessorTime(KnownHangs::kShare * limit.seconds);
  }
  trace.rewrites.around(request, op, pattern, apply,
                        [&] { record(op, pattern); });
  if (!isCutShort)
    return;
  // A loop that keeps coming by here must still run out of time.
  double spent = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  if (spent >= limit.seconds)
    std::raise(SIGPROF);
  limitProcessorTime(limit.seconds - spent);
}

void RewriteTracer::record(Operation *op, StringRef pattern) {
  trace.hasRewrite = true;
  trace.pattern = pattern;
  trace.opName = op->getName().getStringRef();
  trace.op = trace.place = std::nullopt;
  if (auto place = places.find(op->getLoc()); place != places.end())
    trace.place = place->second;
  // An address may have been freed and used again.
  if (auto found = originals.find(op); found != originals.end() &&
                                       found->second.name == op->getName() &&
                                       found->second.location == op->getLoc())
    trace.op = found->second.position;
}

/// Makes a request about the ops of `original` one about those of its copy.
static void redirect(ProbeRequest &request, Omissions &omissions,
                     Operation *original, Operation *copy) {
  llvm::DenseMap<Operation *, Operation *> copies;
  for (auto [from, to] : llvm::zip(listOps(original), listOps(copy)))
    copies[from] = to;
  request.watched = copies.lookup(request.watched);
  if (!request.omissions)
    return;
  omissions.rewrites = request.omissions->rewrites;
  for (Rewrite &rewrite : omissions.rewrites)
    rewrite.op = copies.lookup(rewrite.op);
  for (Operation *op : request.omissions->ops)
    omissions.ops.insert(copies.lookup(op));
  for (Operation *op : request.omissions->scopes)
    omissions.scopes.insert(copies.lookup(op));
  request.omissions = &omissions;
}

ProbeResult InPlaceRunner::run(const ProbeRequest &request) const {
  limitProcessorTime(limit.seconds);
  ProbeRequest onCopy = request;
  Omissions omissions;
  // Never freed: the pass may leave it unfit to take apart.
  ModuleOp copy =
      buildSlice(anchor, request.slice ? *request.slice : Slice()).release();
  if (!request.slice) {
    redirect(onCopy, omissions, anchor, copy);
  } else if (failed(verify(copy)) || anyError(checks.checkInput(copy))) {
    ProbeResult invalid;
    invalid.wasRefused = true;
    return invalid;
  }

  RewriteTrace trace;
  RewriteTracer tracer(trace, copy, limit, onCopy);
  PassVerdict verdict =
      runPass(checks, manager, passName, copy, [&] { tracer.stop(); });
  if (request.slice)
    trace.op = trace.place = std::nullopt;
  ProbeResult result = trace.read(cast<ModuleOp>(anchor));
  result.fault = verdict.fault;
  result.wasRefused = verdict.refusal.has_value();
  if (!request.slice)
    result.refusal = verdict.refusal;
  return result;
}

ProbeResult InformedProbe::run(const ProbeRequest &request) const {
  bool isPlain = !request.slice && !request.rewriteLimit && !request.watched &&
                 (!request.omissions || request.omissions->isEmpty());
  return isPlain ? plain : Probe::run(request);
}

} // namespace mlir::guard::fuzz
