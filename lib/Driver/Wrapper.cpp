// Robust mode from outside, around any tool that is built on MlirOptMain.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Wrapper.h"

#include "EscapingPrinter.h"
#include "Input/Chunks.h"
#include "Input/Input.h"
#include "OptRun.h"
#include "Support/Text.h"
#include "Wrap/Triage.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::guard {
namespace {

using wrap::Tool;

/// Keeps the start of what the tool says, for a report.
class Transcript : public raw_ostream {
public:
  explicit Transcript(bool isShown)
      : raw_ostream(/*unbuffered=*/true), isShown(isShown) {}

  std::string text;

private:
  void write_impl(const char *bytes, size_t size) override {
    constexpr size_t kMaxKept = 1 << 20;
    if (isShown)
      llvm::errs().write(bytes, size);
    text.append(bytes, std::min(size, kMaxKept - text.size()));
  }
  uint64_t current_pos() const override { return text.size(); }

  bool isShown;
};

class Wrapper {
public:
  Wrapper(OptRun &run, Tool &tool, const PassChecks &checks,
          const WrapperOptions &options)
      : run(run), tool(tool), checks(checks), options(options),
        context(MLIRContext::Threading::DISABLED),
        harness(tool, checks, run.registry, context) {
    context.allowUnregisteredDialects();
    context.printOpOnDiagnostic(false);
    harness.reader.values.executor = &jitExecutor();
    // These print nothing that is meant to be read again.
    harness.readsBack =
        options.readsBack && !tool.isGiven("mlir-print-skip-regions") &&
        !tool.isGiven("mlir-pretty-debuginfo") &&
        (tool.splitMarker.empty() || !tool.isGiven("emit-bytecode"));
  }

  int process() {
    if (llvm::Error error = harness.reader.checkLowering())
      return failed(run.fail(llvm::toString(std::move(error))));
    // Triage needs the input again, and a pipe can be read only once.
    bool isPipe = tool.inputPath == "-" ||
                  llvm::sys::fs::get_file_type(tool.inputPath) ==
                      llvm::sys::fs::file_type::fifo_file ||
                  StringRef(tool.inputPath).starts_with("/dev/");
    if (isPipe && failed(readBytes()))
      return 1;
    Transcript said(run.options.wantsText());
    Tool::Run first = tool.runAsGiven(
        isPipe ? std::optional(input->getBuffer()) : std::nullopt, said);
    // They have been shown, and belong in a report too.
    if (run.options.wantsReport())
      for (const Finding &finding : parseDiagnostics(said.text))
        run.report.emplace_back(finding);

    std::optional<Fault> fault;
    if (!first.ending.returned())
      fault.emplace(UnknownLoc::get(&context), first.ending);
    else if (first.works() && harness.readsBack && !first.text().empty())
      fault = readBack(first.text());
    if (!fault && !first.works())
      return passOnRefusal(first, said.text);

    std::string output;
    if (fault || options.appliesRules || checks.options.values) {
      if (failed(readText()))
        return 1;
      bool isChanged = examine(fault, first.text(), output);
      show();
      if (anyError(harness.findings))
        return 1;
      if (!isChanged)
        output.clear();
    }
    run.output.add(output.empty() ? first.text() : output);
    return failed(run.finishOutput(/*hasSucceeded=*/true));
  }

private:
  LogicalResult readBytes() {
    if (llvm::Error error = readFile(tool.inputPath).moveInto(input))
      return run.fail(llvm::toString(std::move(error)));
    return success();
  }

  /// Only the user's own run gets the bytes as they are. What is no text of
  /// MLIR's may still be input to the tool.
  LogicalResult readText() {
    if (!input && failed(readBytes()))
      return failure();
    (void)decodeText(input);
    return success();
  }

  std::optional<Fault> readBack(StringRef output) {
    wrap::Detector detector{tool, harness.reader, ""};
    if (tool.splitMarker.empty())
      return detector.readBack(output, {});
    // The tool cannot split what starts with a marker, as it does if the first
    // chunk has only an expected error.
    return detector.readBack("\n" + output.str(),
                             {tool.outputMarker == Tool::kDefaultMarker
                                  ? "--split-input-file"
                                  : "--split-input-file=" + tool.outputMarker});
  }

  int passOnRefusal(const Tool::Run &first, StringRef said) {
    auto hasError = [&] {
      return llvm::any_of(run.report, std::mem_fn(&ReportEntry::isError));
    };
    SmallVector<StringRef, 2> node;
    if (run.options.wantsReport() && !hasError() && tool.splitMarker.empty() &&
        llvm::Regex("loc\\(\"([^\"]*)\"").match(said, &node) &&
        succeeded(readText())) {
      StringRef text = input->getBuffer();
      for (Finding &finding :
           parseDiagnostics(harness.askWhyRefused(text, tool.findPasses(text))))
        if (finding.isError() && !hasError()) {
          finding.nodeName = node[1];
          harness.nameTheInput(finding, input->getBufferIdentifier());
          run.report.emplace_back(finding);
        }
    }
    if (!hasError())
      run.report.emplace_back("the tool failed with exit status " +
                              std::to_string(first.ending.code) + ": " +
                              printable(said.ltrim().split('\n').first, 600));
    run.output.add(first.text());
    (void)run.finishOutput(/*hasSucceeded=*/false);
    return first.ending.code;
  }

  /// The tool's errors and warnings that have a line.
  std::vector<Finding> parseDiagnostics(StringRef said) {
    std::vector<Finding> findings;
    llvm::Regex pattern("^(.*):([0-9]+):([0-9]+): (error|warning): (.*)$");
    for (StringRef line : llvm::split(said, '\n')) {
      SmallVector<StringRef, 6> parts;
      unsigned row = 0, column = 0;
      if (!pattern.match(line, &parts) || parts[2].getAsInteger(10, row) ||
          parts[3].getAsInteger(10, column))
        continue;
      Finding &finding = findings.emplace_back(
          FileLineColLoc::get(&context, parts[1], row, column));
      finding.message = parts[5];
      if (parts[4] == "warning")
        finding.severity = DiagnosticSeverity::Warning;
    }
    return findings;
  }

  /// The first run died, so its word on this chunk may never have come.
  void noteRefusal(StringRef text, ArrayRef<PassCall> passes) {
    std::vector<Finding> said =
        parseDiagnostics(harness.askWhyRefused(text, passes));
    if (!anyError(said))
      said.emplace_back(harness.wholeFile()).message =
          "the tool refuses a chunk";
    llvm::append_range(harness.findings, said);
  }

  /// Goes through the chunks, of which the user's command has made `made`.
  /// Returns whether `output` is that of a recovery.
  bool examine(const std::optional<Fault> &fault, StringRef made,
               std::string &output) {
    std::vector<InputChunk> chunks = tool.split(*input);
    SmallVector<StringRef> results{made};
    if (!tool.splitMarker.empty() && !tool.outputMarker.empty())
      results = llvm::to_vector(llvm::split(made, tool.outputMarker));
    bool hasResults = !fault && results.size() == chunks.size();
    if (!fault && !hasResults)
      ++validator.tally.notChecked["the tool's output has not one chunk for "
                                   "each of its input"];
    // Each chunk of a reproducer brings its own passes.
    bool isReplay = tool.isGiven("run-reproducer");
    std::vector<PassCall> passes = tool.findPasses(chunks.front().text);
    std::vector<wrap::Course> courses;
    if (checks.options.values && hasResults && !isReplay && chunks.size() > 1) {
      courses = validator.follow(chunks, passes);
      validator.isReproduced = validator.reproduces(chunks, passes, results);
    }
    bool isExplained = false;
    for (auto [number, chunk] : llvm::enumerate(chunks)) {
      std::string text = chunk.padded();
      if (number > 0 && isReplay)
        passes = tool.findPasses(chunk.text);
      std::optional<wrap::PipelineFault> own;
      if (fault)
        own = {*fault};
      std::string printed;
      if (chunks.size() > 1 && (fault || checks.options.recover)) {
        wrap::Detector::Detection seen = harness.finish(text, passes);
        own.reset();
        if (seen.fault)
          own = {*seen.fault};
        printed = seen.run.text();
        if (!own && !seen.run.works() && !tool.isGiven("verify-diagnostics")) {
          noteRefusal(text, passes);
          continue;
        }
      }
      wrap::Course course;
      if (!courses.empty())
        course = std::move(courses[number]);
      else if (!own && checks.options.values && !anyError(harness.findings))
        course = std::move(validator.follow(chunk, passes).front());
      if (!own && options.appliesRules)
        harness.checkRules(text, course.first);
      if (!own && checks.options.values && !anyError(harness.findings))
        own = validator.judge(text, passes, course,
                              hasResults ? std::optional(results[number])
                                         : std::nullopt);
      if (own && checks.options.recover)
        printed =
            triage
                .recover(text, passes, *own, validator, options.optionalPasses)
                .value_or("");
      else if (own)
        triage.explain(text, passes, *own);
      isExplained |= own.has_value();
      output += (number == 0 ? "" : tool.outputMarker + "\n") + printed;
    }
    if (fault && !isExplained) {
      Finding &finding = harness.findings.emplace_back(fault->finding);
      finding.location = harness.wholeFile();
      finding.message = "the tool " + finding.message;
      finding.note("it does not happen on any one chunk alone");
    }
    if (checks.options.values && !anyError(harness.findings))
      validator.summarize();
    return isExplained;
  }

  void show() {
    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(*input),
                               SMLoc());
    SourceMgrDiagnosticHandler handler(sources, &context);
    EscapingPrinter printer(&context, *input);
    for (Finding &finding : harness.findings) {
      harness.nameTheInput(finding, input->getBufferIdentifier());
      if (run.options.wantsText())
        emit(finding);
      run.report.emplace_back(finding);
    }
  }

  OptRun &run;
  Tool &tool;
  const PassChecks &checks;
  const WrapperOptions &options;
  MLIRContext context;
  wrap::Harness harness;
  wrap::Triage triage{harness};
  wrap::Validator validator{harness};
  std::unique_ptr<llvm::MemoryBuffer> &input = run.input;
};

} // namespace

int runWrapper(ArrayRef<std::string> command, const DialectRegistry &registry,
               const WrapperOptions &options) {
  prepareProcess();
  llvm::Expected<Tool> tool = Tool::open(command, options.robust.limits);
  DriverOptions reporting{
      options.robust, options.format, options.reportFile, {}};
  FileUses uses = FileUses::ofCommandLine();
  uses.addInput(tool ? tool->inputPath : "-");
  if (tool) {
    uses.addOutput("o", tool->outputPath);
    uses.allowRewriting(tool->inputPath);
  }
  refuseOverwriting(std::move(uses), reporting);
  DialectRegistry dialects;
  registry.appendTo(dialects);
  OptRun run{dialects,
             {},
             reporting,
             {},
             HeldOutput(tool ? StringRef(tool->outputPath) : "-")};
  int status = 1;
  if (!tool)
    (void)run.fail(llvm::toString(tool.takeError()));
  else if (!reporting.optionError.empty())
    (void)run.fail(reporting.optionError);
  else if (auto checks = PassChecks::create(options.robust); !checks)
    (void)run.fail(llvm::toString(checks.takeError()));
  else
    status = Wrapper(run, *tool, *checks, options).process();
  return failed(run.writeReport(tool ? StringRef(tool->inputPath) : "-"))
             ? 1
             : status;
}

} // namespace mlir::guard
