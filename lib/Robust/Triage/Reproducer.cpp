// Writes the smallest module that shows a fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reproducer.h"

#include "Compat/Release.h"
#include "Input/Parse.h"
#include "Process/Output.h"
#include "Reduce/Reducer.h"
#include "Support/Shell.h"
#include "Support/Text.h"

#include "mlir/IR/AsmState.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {
namespace {

void printReproducer(const PassRunner &probe, const ProbeResult &faulty,
                     const Slice &slice, raw_ostream &os) {
  os << "// On " << probe.describeTool() << ", "
     << (probe.pipeline.empty() ? "the verifier" : "'" + probe.passName + "'")
     << ' ' << faulty.fault->finding.message << ".\n";
  for (const Finding::Note &note : faulty.fault->finding.notes)
    if (!faulty.fault->isExhaustion())
      os << "// " << printable(note.text, 600) << '\n';
  probe.printForReplay(buildSlice(probe.anchor, slice).release(), os);
}

} // namespace

std::string PassRunner::describeTool() const {
  return "MLIR " + std::string(kMlirVersion);
}

std::string PassRunner::replayCommand(StringRef file) const {
  return "mlir-opt --run-reproducer " + quotePathForShell(file);
}

void PassRunner::printForReplay(ModuleOp slice, raw_ostream &os) const {
  printWithPipeline(slice, slicePipeline(), /*isVerified=*/!pipeline.empty(),
                    os);
}

/// Some ops print a custom form that they cannot parse.
static bool readsBack(ModuleOp module, const OpPrintingFlags &flags) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(os, flags);
  return bool(parseQuietly({text, ""}, *module.getContext()));
}

void printWithPipeline(ModuleOp module, StringRef pipeline, bool isVerified,
                       raw_ostream &os) {
  os << "// To replay: mlir-opt --run-reproducer FILE\n";
  OpPrintingFlags flags;
  flags.enableDebugInfo(false)
      .elideLargeElementsAttrs(INT64_MAX)
      .elideLargeResourceString(INT64_MAX);
  if (!isVerified || !readsBack(module, flags))
    flags.printGenericOpForm().assumeVerified();
  AsmState state(module, flags);
  state.attachResourcePrinter("mlir_reproducer",
                              [&](Operation *, AsmResourceBuilder &builder) {
                                builder.buildString("pipeline", pipeline);
                                builder.buildBool("disable_threading", true);
                                builder.buildBool("verify_each", true);
                              });
  module->print(os, state);
}

std::string writeReproducer(const PassRunner &probe, const ProbeResult &faulty,
                            Operation *seed) {
  const RobustOptions &options = probe.checks.options;
  Slice slice = reduce(probe.anchor, seed, [&](const Slice &part) {
    constexpr size_t kSmall = 100;
    bool isSmall = !part.ops.empty() && part.ops.size() < kSmall;
    return probe.reproduces(part, faulty, isSmall);
  });
  IsolatedRun printed = runIsolated(probe.anchor->getContext(), options.limits,
                                    Echo::No, [&](raw_ostream &os) {
                                      printReproducer(probe, faulty, slice, os);
                                      return 0;
                                    });
  if (!printed.ending.returned())
    return "no reproducer was written: the printer " +
           printed.ending.description;

  if (llvm::Error error =
          writeOutput(options.reproducer, printed.reply->getBuffer()))
    return "no reproducer was written: " + llvm::toString(std::move(error));

  std::string size = slice.ops.empty()
                         ? "that could not be reduced"
                         : llvm::formatv("of {0} op{1}", slice.ops.size(),
                                         slice.ops.size() == 1 ? "" : "s")
                               .str();
  return llvm::formatv("wrote a reproducer {0}; replay it with: {1}", size,
                       probe.replayCommand(options.reproducer));
}

} // namespace mlir::guard
