// Writes the smallest module that shows a fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reproducer.h"

#include "Compat/Release.h"
#include "Input/Parse.h"
#include "Process/Output.h"
#include "Process/Workers.h"
#include "Reduce/Reducer.h"
#include "Reduce/Structure.h"
#include "Support/Shell.h"
#include "Support/Text.h"

#include "mlir/IR/AsmState.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

static void printHead(const PassRunner &probe, const Fault &fault,
                      raw_ostream &os) {
  os << "// On " << probe.describeTool() << ", "
     << (probe.passName.empty() ? probe.describeWithoutPass()
                                : "'" + probe.passName + "'")
     << ' ' << fault.finding.message << ".\n";
  for (const Finding::Note &note : fault.finding.notes)
    if (!fault.isExhaustion())
      os << "// " << printable(note.text, 600) << '\n';
}

std::string Probe::describeTool() const {
  return "MLIR " + std::string(kMlirVersion);
}

std::string Probe::replayCommand(StringRef file) const {
  return "mlir-opt --run-reproducer " + quotePathForShell(file);
}

void Probe::printForReplay(ModuleOp slice, raw_ostream &os) const {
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
  *probe.checks.isReproducerSettled = true;
  // Runs that exhaust their limits would take each other's time and memory.
  unsigned jobs = faulty.fault->isExhaustion() ? 1 : countCores();
  Slice slice = reduce(
      probe.anchor, seed,
      [&](const Slice &part) {
        return probe.runOn(part, faulty).signature() == faulty.signature();
      },
      jobs);
  OwningOpRef<ModuleOp> module = buildSlice(probe.anchor, slice).module;
  // A message may quote what has since been taken out.
  ProbeResult shown = probe.runOn(slice, faulty);
  Fault bare(module->getLoc(), "", faulty.fault->finding.message);
  IsolatedRun printed =
      runIsolated(probe.anchor->getContext(), options.limits, Echo::No,
                  [&](raw_ostream &os) {
                    printHead(probe, shown.fault.value_or(bare), os);
                    probe.printForReplay(*module, os);
                    return 0;
                  });
  if (!printed.ending.returned())
    return "no reproducer was written: the printer " +
           printed.ending.description;

  if (llvm::Error error =
          writeOutput(options.reproducer, printed.reply->getBuffer()))
    return "no reproducer was written: " + llvm::toString(std::move(error));

  size_t count = countOps(*module);
  return llvm::formatv(
      "wrote a reproducer of {0} op{1}{2}; replay it with: {3}", count,
      count == 1 ? "" : "s",
      shown.fault ? "" : ", which does not fail each time",
      probe.replayCommand(options.reproducer));
}

} // namespace mlir::guard
