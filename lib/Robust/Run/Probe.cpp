// Runs one pass again, in a child of its own, under a finer checker.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Probe.h"

#include "Compat/RewriteHooks.h"
#include "Process/Reply.h"
#include "Run.h"
#include "Support/Hashing.h"
#include "Support/PassAccess.h"
#include "Support/Pipeline.h"
#include "Support/Text.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::guard {

std::string Rewrite::describe() const {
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
  return llvm::any_of(rewrites, [&](const Rewrite &rewrite) {
    return rewrite.pattern == pattern &&
           rewrite.opName == op->getName().getStringRef() &&
           (rewrite.op ? rewrite.op == op : rewrite.location == op->getLoc());
  });
}

std::string ProbeResult::signature() const {
  if (!fault)
    return {};
  bool isInRewrite = diedInRewrite && rewrite && !fault->isExhaustion();
  return fault->signature() + fault->cause +
         (isInRewrite ? rewrite->describe() : "");
}

namespace {

/// Written ahead of each rewrite, since the child may not return from it.
struct RewriteLog {
  uint64_t count, omitted;
  bool isInRewrite, hasStarted, hasRewrite, sawFolds, wasRefused, wasLowered,
      keptEveryName, checkedAllValues;
  Operation *op;
  SharedText<512> pattern;
  SharedText<128> opName;
  SharedText<256> proof;
  SharedText<4096> location, types;
};

class RewriteLogger {
public:
  RewriteLogger(RewriteLog &log, const ProbeRequest &request)
      : log(log), request(request) {}

  void around(Operation *op, StringRef pattern, function_ref<void()> apply) {
    // What a rewrite sets off is part of it.
    if (log.isInRewrite)
      return apply();
    if (request.omissions && request.omissions->covers(op, pattern)) {
      ++log.omitted;
      return;
    }
    if (request.rewriteLimit && log.count >= *request.rewriteLimit)
      return;
    ++log.count;
    if (request.watched ? op == request.watched
                        : log.count == request.rewriteLimit.value_or(log.count))
      record(op, pattern);
    llvm::SaveAndRestore inRewrite(log.isInRewrite, true);
    apply();
  }

private:
  void record(Operation *op, StringRef pattern) {
    log.hasRewrite = true;
    log.op = op;
    log.pattern = pattern;
    log.opName = op->getName().getStringRef();
    // Printing is what costs, and most ops repeat another's types.
    std::string &location = locations[op->getLoc()];
    if (location.empty())
      location = encodeLocation(op->getLoc());
    log.location = location;
    auto [types, isNew] = signatures.try_emplace(OpHash().addOp(op).get());
    if (isNew)
      types->second = llvm::join(describeTypes(op), "\n");
    log.types = types->second;
  }

  RewriteLog &log;
  const ProbeRequest &request;
  llvm::DenseMap<Location, std::string> locations;
  llvm::DenseMap<size_t, std::string> signatures;
};

/// What IR is made of.
struct OpInventory {
  explicit OpInventory(Operation *root) {
    root->walk([&](Operation *op) {
      // What a faulty pass leaves may lack operands and types.
      hasBuffers |= llvm::any_of(op->getOperands(), [](Value operand) {
        return operand && isa_and_present<BaseMemRefType>(operand.getType());
      });
      names.insert(op->getName());
      frees += op->getName().getStringRef().contains("dealloc");
      if (auto function = dyn_cast<FunctionOpInterface>(op);
          function && function.isPublic())
        signatures.insert(function.getFunctionType());
      // Any pass may fold the last op of a dialect to a constant of another.
      if (!op->hasTrait<OpTrait::ConstantLike>())
        dialects.insert(op->getDialect());
    });
  }

  bool isLoweredFrom(const OpInventory &before) const {
    return (hasBuffers && !before.hasBuffers) || frees > before.frees ||
           !llvm::set_is_subset(before.signatures, signatures) ||
           (!llvm::set_is_subset(before.dialects, dialects) &&
            !llvm::set_is_subset(dialects, before.dialects));
  }

  llvm::DenseSet<OperationName> names;
  llvm::DenseSet<Type> signatures;
  llvm::SmallPtrSet<Dialect *, 8> dialects;
  bool hasBuffers = false;
  size_t frees = 0;
};

} // namespace

Probe::Probe(const PassChecks &checks, Operation *anchor, std::string passName,
             std::string pipeline)
    : PassRunner(checks, anchor, std::move(passName), std::move(pipeline)) {
  anchor->walk([&](Operation *op) { originalOps.insert(op); });
}

Probe::Probe(const PassChecks &checks, Operation *anchor, const Pass &pass,
             PassChecker *checker)
    : Probe(checks, anchor, nameOf(pass).str(), nameOf(pass).str()) {
  prototype = &pass;
  this->checker = checker;
}

std::string Probe::slicePipeline() const {
  std::string call = prototype ? "" : pipeline;
  if (llvm::raw_string_ostream os(call); prototype)
    const_cast<Pass *>(prototype)->printAsTextualPipeline(os);
  for (Operation *op = anchor; op && !isa<ModuleOp>(op); op = op->getParentOp())
    call = (op->getName().getStringRef() + "(" + call + ")").str();
  return "builtin.module(" + call + ")";
}

LogicalResult Probe::addPassTo(OpPassManager &manager) const {
  if (!prototype)
    return failure(llvm::errorToBool(parseInto(manager, pipeline)));
  manager.addPass(PassAccess::copy(*prototype));
  return success();
}

/// In the child. Gives the fault or the refusal, if there is one.
static std::vector<Finding>
runLogged(const Probe &probe, PassChecker &checker, const ProbeRequest &request,
          RewriteLog &log,
          function_ref<LogicalResult(OpPassManager &)> addPass) {
  MLIRContext *context = probe.anchor->getContext();
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  log.wasRefused = true;
  Operation *target = probe.anchor;
  if (request.slice) {
    // Never freed: the child ends without tearing down what may be corrupt.
    BuiltSlice built = buildSlice(probe.anchor, *request.slice);
    ModuleOp module = built.module.release();
    target = built.anchor;
    if (request.slice->addsUsers)
      context->allowUnregisteredDialects();
    log.hasStarted = probe.pipeline.empty();
    if (failed(verify(module)) ||
        (!probe.pipeline.empty() && anyError(checker.checkInput(module))))
      return {};
  }
  PassManager manager(context, target->getName().getStringRef());
  if (failed(addPass(manager)))
    return {};

  OpInventory before(target);
  RewriteLogger logger(log, request);
  RewriteHooks hooks;
  hooks.aroundRewrite = [&](auto... arguments) { logger.around(arguments...); };
  log.sawFolds = installRewriteHooks(context, hooks);
  log.hasStarted = true;
  PassVerdict verdict = runPass(checker, manager, probe.passName, target,
                                [&] { installRewriteHooks(context, {}); });
  log.wasRefused = verdict.refusal.has_value();
  log.checkedAllValues = verdict.tally.notChecked.empty();
  log.proof = verdict.tally.describeProofs();
  if (verdict.refusal)
    return {*verdict.refusal};
  if (verdict.fault &&
      verdict.fault->finding.ruleClass == FindingClass::kFailure)
    return {verdict.fault->finding};
  OpInventory after(target);
  log.wasLowered = after.isLoweredFrom(before);
  log.keptEveryName = llvm::set_is_subset(before.names, after.names);
  if (verdict.fault)
    return {verdict.fault->finding};
  return {};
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
  std::shared_ptr<RewriteLog> log = makeShared<RewriteLog>();
  Limits limits = request.isImpatient ? impatient(checks.options.limits)
                                      : checks.options.limits;
  constexpr double kShareOfKnownHang = 0.1;
  if (knownHang && !request.isImpatient)
    limits.seconds *= kShareOfKnownHang;
  ChildRun run = runInChild(context, limits, [&] {
    // The user's own inputs do not fit a part of a function.
    PassChecks own = checks;
    if (request.slice && own.options.values)
      own.options.values->inputFiles.clear();
    PassChecker fresh(own);
    return runLogged(
        *this, checker && !request.slice ? *checker : fresh, request, *log,
        [&](OpPassManager &manager) { return addPassTo(manager); });
  });

  ProbeResult result;
  result.rewriteCount = log->count;
  result.omittedCount = log->omitted;
  result.diedInRewrite = log->isInRewrite;
  result.wasLowered = log->wasLowered;
  result.keptEveryName = log->keptEveryName;
  result.sawFolds = log->sawFolds;
  result.hasUncheckedValues = !log->checkedAllValues;
  result.proof = log->proof.str();
  if (log->hasRewrite) {
    Rewrite rewrite{log->pattern.str(),
                    log->opName.str(),
                    decodeLocation(log->location.str(), context),
                    {}};
    std::string types = log->types.str();
    for (StringRef line : llvm::split(types, '\n'))
      if (!line.empty())
        rewrite.types.push_back(line.str());
    // An address may have been freed and used again.
    if (originalOps.contains(log->op) &&
        log->op->getName().getStringRef() == rewrite.opName &&
        encodeLocation(log->op->getLoc()) == log->location.str())
      rewrite.op = log->op;
    result.rewrite = std::move(rewrite);
  }

  result.wasRefused =
      !log->hasStarted || (run.ending.returned() && log->wasRefused);
  if (result.wasRefused && !run.findings.empty() && !request.slice)
    result.refusal = run.findings.front();
  if (result.wasRefused)
    return result;
  if (knownHang && run.ending.kind == Ending::Kind::Timeout)
    result.fault = knownHang;
  else if (!run.ending.returned())
    result.fault.emplace(anchor->getLoc(), run.ending);
  else if (!run.findings.empty())
    result.fault.emplace(run.findings.front());
  return result;
}

ProbeResult PassRunner::runOn(const Slice &slice,
                              const ProbeResult &original) const {
  constexpr size_t kSmall = 100;
  ProbeRequest request;
  request.slice = &slice;
  request.isImpatient = original.fault->isExhaustion() &&
                        buildSlice(anchor, slice).kept.size() < kSmall;
  return run(request);
}

} // namespace mlir::guard
