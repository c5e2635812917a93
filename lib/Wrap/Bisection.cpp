// Finds the pass behind a foreign tool's fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Bisection.h"

namespace mlir::guard::wrap {

/// 0 if it takes no pass. Sets `before` to the IR ahead of the last of them, if
/// that comes free.
static size_t countPassesToFault(StringRef text, ArrayRef<PassCall> passes,
                                 const Detector &detector,
                                 std::string &before) {
  const Tool &tool = detector.tool;
  // Only the custom syntax may show that output cannot be read.
  bool keepsState = detector.faultClass != FindingClass::kInvalidIR;
  return *llvm::partition_point(
      llvm::seq(passes.size() + 1), [&](size_t count) {
        if (count == passes.size())
          return false;
        Words arguments = tool.argumentsFor(passes.take_front(count));
        if (keepsState)
          arguments = inGenericForm(arguments);
        Detector::Detection seen =
            detector.detect(text, arguments, tool.limits);
        if (!seen.fault && keepsState)
          before = seen.run.text();
        return !seen.fault;
      });
}

/// For a command, or a tool that dies as it reads.
static FailingRun findWithoutPasses(const Harness &harness, StringRef text,
                                    const Fault &fault) {
  Detector detector = harness.detectorFor(fault);
  FailingRun failing;
  failing.module = std::make_unique<ForeignModule>("", harness.reader.context);
  harness.guessGenericForm(text, [&](std::string state) {
    auto module =
        std::make_unique<ForeignModule>(state, harness.reader.context);
    if (!module->get())
      return false;
    ProbeResult result =
        ToolRunner(harness.checks, detector, *module, {}).run();
    if (result.fault && result.fault->signature() == fault.signature())
      failing.result = result;
    failing.text = std::move(state);
    failing.module = std::move(module);
    return failing.result.fault.has_value();
  });
  return failing;
}

FailingRun findFailingRun(const Harness &harness, StringRef text,
                          ArrayRef<PassCall> passes,
                          const PipelineFault &known) {
  if (harness.tool.isCommand)
    return findWithoutPasses(harness, text, known.fault);
  Detector detector = harness.detectorFor(known.fault);
  FailingRun failing;
  size_t length = 1;
  if (known.passes) {
    failing.end = known.passes->second;
    length = failing.end - known.passes->first;
  } else {
    failing.end = countPassesToFault(text, passes, detector, failing.text);
  }
  auto shows = [&](const std::vector<PassCall> &calls) {
    ProbeResult result =
        ToolRunner(harness.checks, detector, *failing.module, calls).run();
    if (result.fault)
      std::tie(failing.passes, failing.result) = std::tie(calls, result);
    return result.fault.has_value();
  };
  // The fault may need something that an earlier pass leaves and no text holds.
  for (;; length *= 2, failing.text.clear()) {
    size_t start = failing.end - std::min(length, failing.end);
    if (failing.text.empty())
      failing.text =
          harness.stateAfter(text, passes.take_front(start)).value_or("");
    failing.module =
        std::make_unique<ForeignModule>(failing.text, harness.reader.context);
    if (!failing.text.empty() && failing.module->get() &&
        shows(passes.slice(start, failing.end - start)))
      break;
    if (failing.end == 0 && failing.text.empty())
      return findWithoutPasses(harness, text, known.fault);
    if (start == 0)
      return failing;
  }
  for (size_t i = failing.passes.size();
       i-- > 0 && failing.passes.size() > 1;) {
    std::vector<PassCall> fewer = failing.passes;
    fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(i));
    shows(fewer);
  }
  return failing;
}

} // namespace mlir::guard::wrap
