// Faults of the parser, the verifier and the printer on the input itself.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ParseFault.h"

#include "Check/Inspection.h"
#include "Input/Input.h"
#include "Input/SourceLines.h"
#include "Reproducer.h"
#include "Robust/Run/Run.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Verifier.h"

namespace mlir::guard {

static bool parserDies(llvm::MemoryBufferRef input, MLIRContext &context,
                       Limits limits) {
  return !runIsolated(&context, limits, Echo::No, [&](raw_ostream &) {
            (void)parseQuietly(input, context).release();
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
        return !parserDies({text.take_front(end).str(), ""}, context, limits);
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
        root->walk([&](Operation *op) {
          restartClock();
          action(*current = op);
        });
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

std::optional<Finding> findUnverifiable(Operation *root, Limits limits) {
  return findFatalOp(root, limits, "the verifier", [](Operation *op) {
    (void)verify(op, /*verifyRecursively=*/false);
  });
}

/// The findings of the rules, if one is an error at `fatal` or at what feeds
/// it. They run in a child, since they count on what the verifier establishes.
static std::vector<Finding> askRules(ModuleOp module, Operation *fatal,
                                     const RuleSelection &rules,
                                     Limits limits) {
  auto ask = [&] {
    std::vector<Finding> findings = applyRules(module, rules);
    if (llvm::none_of(findings, [&](const Finding &finding) {
          return finding.isError() &&
                 (finding.op == fatal ||
                  llvm::is_contained(finding.op->getUsers(), fatal));
        }))
      findings.clear();
    return findings;
  };
  return runInChild(module.getContext(), limits, ask).findings;
}

std::vector<Finding> explainParseFault(llvm::MemoryBufferRef input,
                                       MLIRContext &context, Limits limits,
                                       const RuleSelection &rules,
                                       const Ending &ending,
                                       const PassChecks *checks) {
  if (parserDies(input, context, limits)) {
    if (std::optional<Finding> newer = explainNewerBytecode(input, context))
      return {*newer};
    return {describeParserDeath(input, context, limits, ending)};
  }

  // Never freed: what has not been verified may not be fit to take apart.
  ModuleOp module = parseQuietly(input, context).release();
  std::optional<Finding> finding;
  if (module) {
    attachSourceLines(module, input);
    finding = findUnverifiable(module, limits);
  }
  Fault fault(locationOfFile(input, context), ending);
  if (!finding) {
    fault.finding.message = "reading the input " + fault.finding.message;
    return {fault.finding};
  }

  std::vector<Finding> findings = askRules(module, finding->op, rules, limits);
  if (findings.empty()) {
    finding->note("no pass has run; the verifier should have accepted this op, "
                  "or rejected it with a message");
    findings.push_back(*finding);
  }
  if (checks && !checks->options.reproducer.empty()) {
    ProbeResult faulty;
    faulty.fault = fault;
    findings.back().note(
        writeReproducer(Probe(*checks, module, "", ""), faulty, finding->op));
  }
  return findings;
}

} // namespace mlir::guard
