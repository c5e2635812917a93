// One run of mlir-opt's driver on one chunk of input, with its findings kept.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OptRun.h"

#include "Compile/Admission.h"
#include "Diagnostics.h"
#include "Equivalence/UserLowering.h"
#include "EscapingPrinter.h"
#include "Guard/Compat/OpKind.h"
#include "Input/ForeignAttributes.h"
#include "Input/GivenProperties.h"
#include "Input/Input.h"
#include "Input/Parse.h"
#include "Input/SourceLines.h"
#include "Input/TmTensor.h"
#include "Lowering/OwnLowering.h"
#include "Process/MutedErrors.h"
#include "Process/Reply.h"
#include "Robust/Monitor.h"
#include "Support/PassAccess.h"
#include "Support/Text.h"
#include "Upgrade/Upgrade.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::guard {
namespace {

/// Comes ahead of all passes or after them, and counts as part of reading or
/// writing.
struct FilePass : PassWrapper<FilePass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FilePass)
  explicit FilePass(std::function<LogicalResult(Operation *)> body)
      : body(std::move(body)) {}

  StringRef getName() const override { return "GuardFile"; }
  void runOnOperation() override {
    if (failed(body(getOperation())))
      signalPassFailure();
    // This spares a run of the verifier. An upgrade has made its own.
    markAllAnalysesPreserved();
  }

  std::function<LogicalResult(Operation *)> body;
};

/// Whether some op may have a location that is not its place in the file.
bool spellsLocations(llvm::MemoryBufferRef chunk) {
  // On megabytes of weights, this search is many times as fast as StringRef's.
  return !isBytecode(chunk) &&
         std::string_view(chunk.getBuffer()).find("loc(") !=
             std::string_view::npos;
}

/// MLIR's verifier refuses that, though TOSA does not.
bool isComputedPad(Operation *op) {
  return kindOf(op->getName()) == OpKind::Pad && hasComputedShape(op);
}

bool hasComputedPad(llvm::MemoryBufferRef chunk,
                    const DialectRegistry &registry) {
  // Not freed: a module that is not valid may not be fit to take apart.
  auto *context = new MLIRContext(registry, MLIRContext::Threading::DISABLED);
  ModuleOp module = parseQuietly(chunk, *context).release();
  return module && module
                       .walk([](Operation *op) {
                         return WalkResult(failure(isComputedPad(op)));
                       })
                       .wasInterrupted();
}

void lowerComputedPads(Operation *root) {
  root->walk([](Operation *op) {
    if (isComputedPad(op))
      lowerComputedShapes(op);
  });
}

void prepend(std::unique_ptr<Pass> first, OpPassManager &manager) {
  SmallVector<std::unique_ptr<Pass>> passes;
  passes.push_back(std::move(first));
  for (Pass &pass : manager.getPasses())
    passes.push_back(PassAccess::copy(pass));
  manager.clear();
  for (std::unique_ptr<Pass> &pass : passes)
    manager.addPass(std::move(pass));
}

/// Printing a pipeline would show nested passes too, but may crash.
bool hasPassOfGuard(OpPassManager &manager) {
  return llvm::any_of(manager.getPasses(), [](const Pass &pass) {
    return pass.getArgument().starts_with("guard-");
  });
}

void loadDialectsOf(StringRef lowering, MLIRContext &context) {
  DialectRegistry registry;
  // It was checked with the other options.
  llvm::consumeError(addDialectsOfLowering(lowering, registry));
  context.appendDialectRegistry(registry);
  for (StringRef name : registry.getDialectNames())
    context.getOrLoadDialect(name);
}

LogicalResult emitErrors(ArrayRef<Finding> errors) {
  llvm::for_each(errors, emit);
  return success(errors.empty());
}

void emitAsWarnings(std::vector<Finding> findings) {
  for (Finding &finding : findings) {
    finding.severity = DiagnosticSeverity::Warning;
    emit(finding);
  }
}

/// MlirOptMain makes its own context, and a pass manager is the only thing in
/// it that can own something of ours.
class PipelineScope : public PassInstrumentation {
public:
  PipelineScope(MLIRContext *context, OptRun &run, llvm::MemoryBufferRef chunk,
                bool &sawError)
      : printer(run.config.shouldVerifyDiagnostics()
                    ? nullptr
                    : std::make_unique<EscapingPrinter>(context, chunk)),
        collector(context, run, showsText(run)), held(std::in_place, context),
        run(run), chunk(chunk), hasLines(run.attachesLines || run.converted),
        sawError(sawError) {}
  ~PipelineScope() override {
    inner.reset();
    std::vector<Finding> findings = std::move(held->findings);
    held.reset();
    sawError = anyError(findings);
    if (!hasLines &&
        llvm::any_of(findings,
                     [&](const Finding &finding) {
                       return !hasLineIn(finding.location,
                                         chunk.getBufferIdentifier());
                     }) &&
        spellsLocations(chunk))
      leaveChild(NeedsLines);
    for (Finding &finding : findings) {
      if (failedRoot && run.options.addLastPasses)
        explainUnlowered(finding, failedRoot);
      placeInFile(finding, chunk);
      // No test can expect it, as it has no line.
      if (finding.ruleClass != FindingClass::kSummary ||
          !run.config.shouldVerifyDiagnostics()) {
        emit(finding);
        continue;
      }
      run.report.emplace_back(finding);
      if (run.options.wantsText())
        printTextReport(run.report.back(), llvm::errs());
    }
  }

  void runBeforePass(Pass *pass, Operation *op) override {
    if (warnsOfAttributes && std::exchange(warnsOfAttributes, false))
      emitAsWarnings(findIgnoredAttributes(op));
    if (inner && !isa<FilePass>(pass))
      inner->runBeforePass(pass, op);
  }
  void runAfterPass(Pass *pass, Operation *op) override {
    if (inner && !isa<FilePass>(pass))
      inner->runAfterPass(pass, op);
  }
  void runAfterPassFailed(Pass *pass, Operation *op) override {
    if (!op->getParentOp())
      failedRoot = op;
    if (inner && !isa<FilePass>(pass))
      inner->runAfterPassFailed(pass, op);
  }

  std::unique_ptr<EscapingPrinter> printer;
  Collector collector;
  std::optional<FindingRecorder> held;
  OptRun &run;
  llvm::MemoryBufferRef chunk;
  Operation *failedRoot = nullptr;
  bool hasLines;
  bool &sawError;
  bool warnsOfAttributes = false;
  std::unique_ptr<PassInstrumentation> inner;
};

} // namespace

LogicalResult OptRun::runOpt(llvm::MemoryBufferRef chunk, raw_ostream &os,
                             AdaptFn adapt) {
  std::optional<OldTosaInput> old;
  if (options.upgrades || converted || readsUnverified)
    if (llvm::Error error =
            OldTosaInput::open(chunk, registry, options.argmaxSkipsNaN)
                .moveInto(old))
      return fail(llvm::toString(std::move(error)));
  // Whoever lets foreign ops pass wants them back, unless they have to be run.
  bool expands =
      (!config.shouldAllowUnregisteredDialects() || options.addLastPasses ||
       (options.robust && options.robust->values)) &&
      addTmTensorDialect(registry, chunk);
  GivenProperties given(chunk, registry);
  // The verifier's errors would come without their lines, and the parser's
  // would quote what the upgrade has changed.
  bool repeatsErrors =
      options.wantsText() && !config.shouldVerifyDiagnostics() &&
      !config.shouldRunReproducer() && (old || spellsLocations(chunk));
  // Nothing can get between MlirOptMain's parser and standard error, where a
  // report may have to stand alone.
  MutedErrors muted(!showsText(*this) || repeatsErrors);
  bool isParsed = false, sawError = false;
  MlirOptMainConfig wrapped = config;
  wrapped.splitInputFile("").setPassPipelineSetupFn([&](PassManager &manager) {
    muted.restore();
    isParsed = true;
    auto owned = std::make_unique<PipelineScope>(manager.getContext(), *this,
                                                 chunk, sawError);
    PipelineScope &scope = *owned;
    manager.addInstrumentation(std::move(owned));
    // These are the passes of --run-reproducer.
    size_t replayed = manager.size();
    if (failed(config.setupPassPipeline(manager)) ||
        (options.addLastPasses && failed(options.addLastPasses(manager))))
      return failure();
    hoistPreverify(manager, replayed);
    std::optional<RobustOptions> robust = options.robust;
    bool appliesRules =
        connectPreverify(manager, robust ? &*robust : nullptr) || robust;
    bool isGuarded = appliesRules || old || hasPassOfGuard(manager);
    // Otherwise the output and the exit status are those of mlir-opt.
    scope.warnsOfAttributes = !isGuarded && !config.shouldVerifyDiagnostics();
    std::vector<Finding> dropped = given.findDropped(*manager.getContext());
    if (old && !dropped.empty())
      old->restore();
    if (isGuarded && failed(emitErrors(dropped)))
      return failure();
    if (scope.warnsOfAttributes)
      emitAsWarnings(dropped);
    if (robust && robust->values)
      loadDialectsOf(robust->values->lowering, *manager.getContext());
    scope.inner = adapt(manager);
    if (isGuarded && !appliesRules)
      prepend(std::make_unique<FilePass>([](Operation *root) {
                return emitErrors(findIgnoredAttributes(root));
              }),
              manager);
    if (old)
      old->restore();
    if (options.isBatch)
      prepend(std::make_unique<FilePass>([&](Operation *root) {
                reportCoverage(*this, root);
                return success();
              }),
              manager);
    if (expands)
      prepend(std::make_unique<FilePass>([](Operation *root) {
                return failure(failed(emitErrors(expandTmTensor(root))) ||
                               failed(verify(root)));
              }),
              manager);
    if (old || attachesLines)
      prepend(std::make_unique<FilePass>([&](Operation *root) {
                if (old)
                  old->disguise();
                if (attachesLines)
                  attachSourceLines(root, chunk);
                if (old)
                  old->restore();
                if (!old)
                  return success();
                return options.addLastPasses
                           ? old->upgrade(root, lowerComputedPads)
                           : old->upgrade(root);
              }),
              manager);
    if (attachesLines || options.isBatch)
      manager.addPass(std::make_unique<FilePass>([&](Operation *root) {
        // Nobody reads the output of a batch.
        if (options.isBatch && isa<ModuleOp>(root))
          cast<ModuleOp>(root).getBody()->clear();
        detachSourceLines(root);
        return success();
      }));
    return success();
  });
  LogicalResult result = MlirOptMain(
      os, llvm::MemoryBuffer::getMemBuffer(chunk), registry, wrapped);
  muted.restore();
  if (!isParsed && !old && options.addLastPasses &&
      hasComputedPad(chunk, registry)) {
    llvm::SaveAndRestore again(readsUnverified, true);
    return runOpt(chunk, os, adapt);
  }
  ParserError error;
  if (!isParsed && (options.wantsReport() || failed(result)))
    error =
        repeatParseErrors(*this, chunk, old ? &*old : nullptr, repeatsErrors);
  if (old)
    old->restore();
  if (!isParsed && failed(result) && !config.shouldVerifyDiagnostics())
    (void)diagnose(chunk, [&](MLIRContext &context) {
      if (std::optional<Finding> cause =
              explainRefusal(chunk, context, old.has_value(), error))
        return emit(*cause);
      // The ops that an upgrade converts may have any property.
      if (old)
        old->disguise();
      std::vector<Finding> dropped = given.findDropped(context);
      if (old)
        old->restore();
      (void)emitErrors(dropped);
    });
  if (isParsed && failed(result) && !sawError &&
      !config.shouldVerifyDiagnostics())
    return fail("the run failed without a diagnostic, while the passes were "
                "set up or the result was written");
  return result;
}

Ending OptRun::inChild(Limits limits,
                       function_ref<LogicalResult(raw_ostream &)> body) {
  IsolatedRun child =
      runIsolated(nullptr, limits, Echo::Yes, [&](raw_ostream &reply) {
        report.clear();
        bool hasFailed = failed(body(reply));
        std::string entries;
        llvm::raw_string_ostream os(entries);
        for (const ReportEntry &entry : report)
          writeField(os, llvm::formatv("{0}", entry.toJson()).str());
        writeTrailer(reply, entries);
        return hasFailed ? 1 : 0;
      });
  if (!child.ending.returned() || child.ending.code > 1)
    return child.ending;
  Reply reply(*child.reply);
  for (StringRef entries = reply.trailer; !entries.empty();)
    report.emplace_back(
        *llvm::cantFail(llvm::json::parse(readField(entries))).getAsObject());
  output.add(reply.payload, std::move(child.reply));
  return child.ending;
}

/// Whatever is wrong with the pipeline is said when it is built to be run.
static void inspectPipeline(const MlirOptMainConfig &config,
                            function_ref<void(PassManager &)> inspect) {
  MutedErrors muted(/*isMuted=*/true);
  MLIRContext context(MLIRContext::Threading::DISABLED);
  PassManager manager(&context, ModuleOp::getOperationName(),
                      PassManager::Nesting::Implicit);
  if (succeeded(config.setupPassPipeline(manager)))
    inspect(manager);
}

bool OptRun::hasPasses() const {
  bool isEmpty = false;
  inspectPipeline(config,
                  [&](PassManager &manager) { isEmpty = manager.empty(); });
  return !isEmpty;
}

std::optional<PreverifyOptions>
OptRun::findPreverify(RobustOptions *robust) const {
  std::optional<PreverifyOptions> found;
  inspectPipeline(config, [&](PassManager &manager) {
    found = connectPreverify(manager, robust);
  });
  return found;
}

} // namespace mlir::guard
