// Faults of the parser, the verifier and the printer on the input itself.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Robust/ParseFault.h"

#include "Reduce.h"

#include "Guard/Robust/SourceLines.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::guard {

static OwningOpRef<ModuleOp> parseUnverified(StringRef text, StringRef name,
                                             MLIRContext &context) {
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text, name),
                             SMLoc());
  FallbackAsmResourceMap otherResources;
  return parseSourceFile<ModuleOp>(
      sources,
      ParserConfig(&context, /*verifyAfterParse=*/false, &otherResources));
}

static bool parserDies(StringRef text, MLIRContext &context, Limits limits) {
  return !runIsolated(&context, limits, Echo::No, [&](raw_ostream &) {
            (void)parseUnverified(text, "", context).release();
            return 0;
          }).ending.returned();
}

/// The parser reads from the start, so it dies on a file cut after some line
/// just when that line has been reached.
static Finding describeParserDeath(llvm::MemoryBufferRef input,
                                   MLIRContext &context, Limits limits,
                                   const Ending &ending) {
  StringRef text = input.getBuffer();
  std::vector<size_t> lineEnds;
  for (size_t end = 0; end < text.size() && !isBytecode(input);)
    lineEnds.push_back(end =
                           std::min(text.find('\n', end), text.size() - 1) + 1);
  auto fatal = llvm::partition_point(
      ArrayRef(lineEnds).drop_back(!lineEnds.empty()), [&](size_t end) {
        return !parserDies(text.take_front(end), context, limits);
      });
  unsigned line = lineEnds.empty() ? 0 : fatal - lineEnds.data() + 1;
  // Column 0, so that the line, which may be enormous, is not printed.
  Finding finding =
      Fault(FileLineColLoc::get(&context, input.getBufferIdentifier(), line, 0),
            ending)
          .finding;
  finding.message =
      "the parser " + finding.message + (line ? " on this line" : "");
  return finding;
}

/// The first op that `action` dies on. Nested ops go first, since whatever is
/// done to an op is done to those too.
static std::optional<Finding>
findFatalOp(Operation *root, Limits limits, StringRef actor,
            function_ref<void(Operation *)> action) {
  auto current = makeShared<Operation *>();
  IsolatedRun run =
      runIsolated(root->getContext(), limits, Echo::No, [&](raw_ostream &) {
        ScopedDiagnosticHandler quiet(root->getContext(), [](Diagnostic &) {});
        root->walk([&](Operation *op) { action(*current = op); });
        return 0;
      });
  if (run.ending.returned() || !*current)
    return std::nullopt;
  Finding fault = Fault(root->getLoc(), run.ending).finding;
  Finding finding(*current);
  finding.ruleClass = fault.ruleClass;
  finding.notes = fault.notes;
  finding.message =
      actor.str() + " " + fault.message + " on '" + finding.opName + "'";
  for (const std::string &line : describeTypes(*current))
    finding.note(line);
  return finding;
}

std::optional<Finding> findUnprintable(Operation *root, Limits limits) {
  AsmState state(root);
  return findFatalOp(root, limits, "the printer",
                     [&](Operation *op) { op->print(llvm::nulls(), state); });
}

Finding describeParseFault(llvm::MemoryBufferRef input, MLIRContext &context,
                           PassChecks &checks, const Ending &ending) {
  Limits limits = checks.options.limits;
  if (parserDies(input.getBuffer(), context, limits))
    return describeParserDeath(input, context, limits, ending);

  // Never freed: this process is a child, and about to end.
  ModuleOp module =
      parseUnverified(input.getBuffer(), input.getBufferIdentifier(), context)
          .release();
  if (module)
    attachSourceLines(module, input);
  std::optional<Finding> finding;
  if (module)
    finding = findFatalOp(module, limits, "the verifier", [](Operation *op) {
      (void)verify(op, /*verifyRecursively=*/false);
    });
  Fault fault(FileLineColLoc::get(&context, input.getBufferIdentifier(), 0, 0),
              ending);
  if (!finding) {
    fault.finding.message = "reading the input " + fault.finding.message;
    return fault.finding;
  }
  finding->note("no pass has run; the verifier should have accepted this op, "
                "or rejected it with a message");
  if (!checks.options.reproducer.empty()) {
    ProbeResult faulty;
    faulty.fault = fault;
    finding->note(
        writeReproducer(Probe(checks, module, "", ""), faulty, finding->op));
  }
  return *finding;
}

} // namespace mlir::guard
