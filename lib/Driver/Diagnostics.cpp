// Where the diagnostics of a run go: to the terminal, to the report, or both.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Diagnostics.h"

#include "EscapingPrinter.h"
#include "Input/Parse.h"
#include "Input/SourceLines.h"
#include "Upgrade/Upgrade.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

namespace mlir::guard {

namespace {
/// A context like the one that MlirOptMain would make for the chunk.
struct ChunkContext {
  ChunkContext(OptRun &run, llvm::MemoryBufferRef chunk)
      : context(run.registry, MLIRContext::Threading::DISABLED) {
    context.allowUnregisteredDialects(
        run.config.shouldAllowUnregisteredDialects());
    context.printOpOnDiagnostic(false);
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(chunk),
                               SMLoc());
  }

  llvm::SourceMgr sources;
  MLIRContext context;
};
} // namespace

bool showsText(const OptRun &run) {
  return run.options.wantsText() || run.config.shouldVerifyDiagnostics();
}

void placeInFile(Finding &finding, llvm::MemoryBufferRef chunk) {
  if (isBytecode(chunk) && !finding.nodeName.empty() &&
      !finding.location->findInstanceOf<FileLineColLoc>())
    finding.location = locationOfFile(chunk, *finding.location.getContext());
  if (!hasLineIn(finding.location, chunk.getBufferIdentifier()))
    return;
  finding.location->walk([&](Location part) {
    auto place = dyn_cast<FileLineColLoc>(part);
    if (!place || hasLineIn(place, chunk.getBufferIdentifier()))
      return WalkResult::advance();
    finding.notes.insert(finding.notes.begin(),
                         {place, "the frontend made the op here"});
    return WalkResult::interrupt();
  });
}

ParserError repeatParseErrors(OptRun &run, llvm::MemoryBufferRef chunk,
                              const OldTosaInput *old, bool printsThem) {
  size_t before = run.report.size();
  std::vector<Finding> findings;
  bool wasSilent = false;
  ChunkContext again(run, chunk);
  {
    FindingRecorder recorder(&again.context);
    (void)parseVerified(chunk, again.context, &wasSilent);
    findings = std::move(recorder.findings);
  }
  if (old) {
    old->restore();
    llvm::for_each(findings, OldTosaInput::unmask);
  }
  SourceMgrDiagnosticHandler handler(again.sources, &again.context);
  EscapingPrinter printer(&again.context, chunk);
  for (Finding &finding : findings) {
    finding.atFault = AtFault::Input;
    placeInFile(finding, chunk);
    if (printsThem || (wasSilent && run.options.wantsText()))
      emit(finding);
    run.report.emplace_back(finding);
  }
  if (run.report.size() == before)
    run.report.emplace_back("the run failed before any pass; leave "
                            "out --diagnostics-format to see why");
  return ParserError::of(findings);
}

LogicalResult OptRun::diagnose(llvm::MemoryBufferRef chunk,
                               function_ref<void(MLIRContext &)> body) {
  ChunkContext fresh(*this, chunk);
  auto collect = [&] {
    Collector collector(&fresh.context, *this, showsText(*this));
    body(fresh.context);
  };
  if (config.shouldVerifyDiagnostics()) {
    SourceMgrDiagnosticVerifierHandler handler(fresh.sources, &fresh.context);
    collect();
    return handler.verify();
  }
  SourceMgrDiagnosticHandler handler(fresh.sources, &fresh.context);
  EscapingPrinter printer(&fresh.context, chunk);
  collect();
  return failure();
}

void OptRun::warn(const Twine &message) {
  if (options.wantsText())
    llvm::WithColor::warning() << message << '\n';
  report.emplace_back(message.str()).severity = "warning";
}

LogicalResult OptRun::fail(const Twine &message) {
  if (options.wantsText())
    llvm::WithColor::error() << message << '\n';
  report.emplace_back(message.str());
  return failure();
}

} // namespace mlir::guard
