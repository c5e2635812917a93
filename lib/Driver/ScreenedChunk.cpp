// One chunk of input for a pipeline with a preverify pass. Upstream's verifier
// runs while parsing, and may not survive the very op that a rule is about. So
// the run takes place in a child, and only if that dies is the input parsed
// again, without the verifier, to ask the rules.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OptRun.h"

#include "Guard/Robust/ParseFault.h"
#include "Guard/Robust/Wire.h"

#include <csignal>

namespace mlir::guard {

/// Reading takes under a second a megabyte. The limit only decides when the
/// verifier is tried op by op: if none is to blame, the input is read again
/// without one.
static double patienceFor(llvm::MemoryBufferRef chunk) {
  return 2 + (static_cast<double>(chunk.getBufferSize()) / 1e6);
}

LogicalResult runScreenedChunk(OptRun &run, const RuleSelection &rules,
                               llvm::MemoryBufferRef chunk,
                               llvm::raw_fd_ostream &output) {
  std::shared_ptr<bool> isParsed = makeShared<bool>();
  auto attempt = [&](double patience) {
    output.flush();
    return runIsolated(nullptr, {}, Echo::Yes, [&](raw_ostream &reply) {
      run.report.clear();
      limitProcessorTime(patience);
      LogicalResult result = run.runOpt(chunk, output, [&](PassManager &) {
        limitProcessorTime(0);
        *isParsed = true;
        return nullptr;
      });
      output.flush();
      if (output.has_error())
        result =
            run.fail("cannot write the output: " + output.error().message());
      writeTrailer(reply, std::move(run.report));
      return asMainReturnCode(result);
    });
  };

  IsolatedRun child = attempt(patienceFor(chunk));
  if (!child.ending.returned() && !*isParsed) {
    Limits limits{patienceFor(chunk), defaultMemoryLimit()};
    bool wasImpatient = child.ending.kind == Ending::Kind::Timeout;
    bool isExplained = false;
    LogicalResult result = run.diagnose(chunk, [&](MLIRContext &context) {
      std::vector<Finding> findings =
          explainParseFault(chunk, context, limits, rules, child.ending);
      isExplained = !wasImpatient || !findings.front().opName.empty();
      if (isExplained)
        llvm::for_each(findings, emit);
    });
    if (isExplained)
      return result;
    child = attempt(/*patience=*/0);
  }
  // Whoever reads the output has had enough, as `head` does.
  if (child.ending.kind == Ending::Kind::Signal && child.ending.code == SIGPIPE)
    return failure();
  if (!child.ending.returned())
    return run.diagnose(chunk, [&](MLIRContext &context) {
      Finding finding =
          Fault(locationOfFile(chunk, context), child.ending).finding;
      finding.message = "the run " + finding.message;
      finding.note("add --robust to learn the pass and the op");
      emit(finding);
    });
  for (llvm::json::Value &entry : Reply(*child.reply).trailer)
    run.report.push_back(std::move(entry));
  return success(child.ending.code == EXIT_SUCCESS);
}

} // namespace mlir::guard
