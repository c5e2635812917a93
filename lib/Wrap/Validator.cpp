// Checks that a foreign tool's passes keep the results of a program.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Validator.h"

#include "mlir/Bytecode/BytecodeReader.h"

namespace mlir::guard::wrap {

/// Guard's own reading of each comes first: the tool may change what it prints.
Reader::Comparison Validator::compareEnds(StringRef input,
                                          StringRef output) const {
  auto readable = [&](StringRef text) {
    if (reader.areIdentical(text, ""))
      return std::optional(text.str());
    return tool.hasPassesOfItsOwn() ? std::nullopt
                                    : harness.stateAfter(text, {});
  };
  std::optional<std::string> before = readable(input), after = readable(output);
  if (before && after)
    return reader.compare(*before, *after);
  return {0, std::nullopt,
          "Guard cannot read the tool's input and output as they are"};
}

void Validator::record(const Reader::Comparison &ends, StringRef what) {
  if (!ends.difference) {
    ++(ends.whyNotChecked.empty() ? tally.same
                                  : tally.notChecked[ends.whyNotChecked]);
    return;
  }
  ++tally.different;
  Finding &finding = harness.findings.emplace_back(harness.wholeFile());
  finding.ruleClass = FindingClass::kWrongValue;
  finding.atFault = AtFault::Pass;
  finding.message = (what + " gave a wrong result").str();
  finding.notes = ends.difference->notes;
}

bool Validator::reproduces(ArrayRef<InputChunk> chunks,
                           ArrayRef<PassCall> passes,
                           ArrayRef<StringRef> outputs) const {
  Words arguments = tool.argumentsFor(passes);
  llvm::append_range(arguments, tool.printing);
  return llvm::all_of_zip(tool.runOnEach(chunks, arguments).outputs, outputs,
                          [](StringRef one, StringRef other) {
                            return one.trim() == other.trim();
                          });
}

/// Whether the course is all that the user's command does.
bool Validator::accountsFor(StringRef text, const Course &course,
                            ArrayRef<PassCall> passes, StringRef output) const {
  // The parser drops nothing but properties, which only generic ops can have.
  bool isReadWhole =
      !passes.empty() && !text.contains("<{") && !isBytecode({text, ""});
  std::optional<bool> startsAlike =
      isReadWhole ? std::nullopt : reader.areIdentical(text, course.first);
  if (startsAlike ? !*startsAlike : tool.hasPassesOfItsOwn())
    return false;
  if (isReproduced)
    return true;
  std::optional<bool> endsAlike = reader.areIdentical(course.last, output);
  // Guard may be unable to read the output, or some of it has been elided.
  if (endsAlike == true || reproduces(InputChunk{text}, passes, output))
    return true;
  std::optional<std::string> state = harness.stateAfter(output, {});
  return !endsAlike && state &&
         reader.areIdentical(course.last, *state) == true;
}

/// As a script around it may. The last pass would get the blame.
bool Validator::altersWhatItPrints(StringRef text, const Course &course) const {
  std::optional<std::string> printed = harness.stateAfter(text, {});
  return printed && reader.areIdentical(course.first, *printed) == false;
}

std::vector<Course> Validator::follow(ArrayRef<InputChunk> given,
                                      ArrayRef<PassCall> passes) const {
  std::vector<Course> courses(given.size());
  std::vector<InputChunk> chunks(given.begin(), given.end());
  Words marked(given.size());
  size_t size = 1;
  for (auto [chunk, text] : llvm::zip(chunks, marked)) {
    text = harness.markLines(chunk.padded()).substr(chunk.linesAhead);
    chunk.text = text;
    size += text.size();
  }
  // Each state has all the weights, so a large model goes a few passes at a
  // time.
  constexpr size_t kMaxBytes = 1 << 28;
  size_t length = std::max<size_t>(1, kMaxBytes / size);
  for (size_t start = 0; start == 0 || start < passes.size(); start += length) {
    ArrayRef<PassCall> some = passes.drop_front(start).take_front(length);
    std::vector<Trace> traces = tracePasses(tool, chunks, some);
    std::vector<TraceVerdict> verdicts = checkTraces(reader, traces, some);
    for (auto [course, chunk, trace, verdict] :
         llvm::zip_equal(courses, chunks, traces, verdicts)) {
      if (start > 0 && course.last.empty())
        continue;
      if (trace.states.empty()) {
        course.first = course.last = "";
        course.death = trace.death;
      } else {
        if (start == 0)
          course.first = trace.states.front();
        course.last = std::move(trace.states.back());
      }
      chunk = {course.last};
      course.verdict.tally.add(verdict.tally);
      if (course.verdict.differences.empty())
        course.verdict.passes = {start + verdict.passes.first,
                                 start + verdict.passes.second};
      llvm::append_range(course.verdict.differences, verdict.differences);
    }
  }
  return courses;
}

std::optional<PipelineFault> Validator::judge(StringRef text,
                                              ArrayRef<PassCall> passes,
                                              const Course &course,
                                              std::optional<StringRef> output) {
  bool isThrough = !course.last.empty();
  sawOps = sawOps || !isThrough || !reader.isEmpty(course.first);
  const TraceVerdict &verdict = course.verdict;
  bool differs = !verdict.differences.empty();
  if (differs && !(output && altersWhatItPrints(text, course))) {
    // Recovery follows the later passes again.
    ++tally.different;
    return PipelineFault{Fault(verdict.differences.front().location,
                               FindingClass::kWrongValue,
                               "gave a wrong result"),
                         verdict.passes};
  }
  // A chunk with an expected error has no output.
  if (!isThrough && (!output || output->trim().empty())) {
    ++tally.notChecked["the tool " +
                       (course.death.empty() ? "refuses it" : course.death)];
  } else if (!output || (isThrough && !differs &&
                         accountsFor(text, course, passes, *output))) {
    tally.add(verdict.tally);
  } else {
    Reader::Comparison ends = compareEnds(text, *output);
    record(ends, "the tool");
    if (ends.difference)
      harness.findings.back().note(
          "no pass is blamed: it does not happen in those "
          "that Guard can run one by one");
  }
  return std::nullopt;
}

void Validator::summarize() {
  llvm::append_range(harness.findings, tally.findings);
  Finding &summary =
      harness.findings.emplace_back(tally.summarize(harness.wholeFile()));
  bool isEmpty = !sawOps && tally.same == 0;
  if (isEmpty)
    summary.note("the input is empty, so nothing was checked");
  const ValueOptions &options = *harness.checks.options.values;
  if ((options.requiresChecked && (isEmpty || !tally.notChecked.empty())) ||
      (options.requiresProved && tally.countProved() < tally.same))
    summary.severity = DiagnosticSeverity::Error;
}

} // namespace mlir::guard::wrap
