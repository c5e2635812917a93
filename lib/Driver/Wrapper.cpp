// Robust mode from outside, around another project's tool or any command.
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
#include "llvm/Support/Program.h"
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
    if (tool.readsNoInput())
      return answerQuestion();
    if (llvm::Error error = harness.reader.checkLowering())
      return failed(run.fail(llvm::toString(std::move(error))));
    // Triage needs the input again, and a pipe can be read only once.
    bool isPipe = tool.inputPath == "-" ||
                  llvm::sys::fs::get_file_type(tool.inputPath) ==
                      llvm::sys::fs::file_type::fifo_file ||
                  StringRef(tool.inputPath).starts_with("/dev/");
    if (tool.isCommand && isPipe)
      return failed(run.fail("--input: it must be a file, since the command "
                             "reads it many times"));
    // A command may write over its input.
    if ((isPipe || tool.isCommand) && failed(readBytes()))
      return 1;
    if (tool.isCommand)
      input = llvm::MemoryBuffer::getMemBufferCopy(
          input->getBuffer(), input->getBufferIdentifier());
    if (isPipe)
      piped = input->getBuffer().str();
    Transcript said(run.options.wantsText());
    Tool::Run first = tool.runAsGiven(piped, said);
    // They have been shown, and belong in a report too.
    if (run.options.wantsReport())
      for (const Finding &finding : parseDiagnostics(said.text))
        run.report.emplace_back(finding);

    std::optional<Fault> fault = findFault(first, said.text);
    if (!fault && !first.works()) {
      excuseReproducer("the tool neither died nor left invalid IR; to reduce "
                       "an error of its own, add --error=REGEX");
      return passOnRefusal(first, said.text);
    }

    std::string output;
    if (fault || options.appliesRules || checks.options.values) {
      if (failed(readText()))
        return 1;
      bool isChanged = false;
      if (tool.isCommand)
        triage.explain(input->getBuffer(), {}, {*fault});
      else
        isChanged = examine(fault, findResult(first), output);
      show();
      if (anyError(harness.findings)) {
        excuseReproducer("no pass was seen to go wrong");
        return 1;
      }
      if (!isChanged)
        output.clear();
    }
    if (tool.soughtError)
      excuseReproducer("the tool said nothing that --error matches");
    run.output.add(output.empty() ? first.text() : output);
    return failed(run.finishOutput(/*hasSucceeded=*/true));
  }

private:
  int answerQuestion() {
    Tool::Run answer = tool.runAsGiven("", llvm::errs());
    run.output.add(answer.text());
    return failed(run.finishOutput(/*hasSucceeded=*/false)) || !answer.works();
  }

  void excuseReproducer(const Twine &reason) {
    if (!checks.options.reproducer.empty() && !*checks.isReproducerSettled)
      run.warn("no reproducer was written: " + reason);
  }

  /// `first` is the user's own run, which has `said` that.
  std::optional<Fault> findFault(const Tool::Run &first, StringRef said) {
    // It is now known to be a loop, so later runs need not wait as long.
    constexpr size_t kRepeatsOfKnownLoop = 200;
    if (first.ending.repeatsItself)
      tool.maxRepeats = kRepeatsOfKnownLoop;
    if (!first.ending.returned())
      return Fault(UnknownLoc::get(&context), first.ending);
    wrap::Detector detector{tool, harness.reader, ""};
    if (std::optional<Fault> fault = detector.findSoughtError(said))
      return fault;
    if (tool.isCommand)
      return std::nullopt;
    if (!first.works())
      return said.contains(": error: ") && succeeded(readText())
                 ? detector.findInvalidIR(input->getBuffer(),
                                          tool.argumentsAsGiven(), said)
                 : std::nullopt;
    if (!harness.readsBack || first.text().empty())
      return std::nullopt;
    std::optional<Fault> fault = readBack(first.text());
    isAllResult = !fault;
    if (fault && findResult(first) != first.text())
      return findResult(first).empty() ? std::nullopt
                                       : readBack(findResult(first));
    return fault;
  }

  /// The IR in the output of `first`. A pass may print to standard output too.
  StringRef findResult(const Tool::Run &first) {
    if (isAllResult || tool.outputPath != "-" || !first.works())
      return first.text();
    if (!result.output)
      result = tool.runForOutput(piped);
    return result.works() ? result.text() : first.text();
  }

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
        !tool.isCommand &&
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
  /// What the command would have read from a pipe.
  std::optional<std::string> piped;
  /// Whether the output of the user's run is known to be nothing but IR. If
  /// not, `result` is a run whose output is.
  bool isAllResult = false;
  Tool::Run result;
};

llvm::Expected<Tool> openTool(ArrayRef<std::string> command,
                              const WrapperOptions &options) {
  llvm::Expected<Tool> tool =
      options.input.empty()
          ? Tool::open(command, options.robust.limits)
          : Tool::openCommand(command, options.input, options.robust.limits);
  if (!tool && options.input.empty() && !command.empty() &&
      llvm::sys::findProgramByName(command.front()))
    return makeError(
        llvm::toString(tool.takeError()) +
        "; for any other command, name its input with --input=FILE");
  if (!tool || options.error.empty())
    return tool;
  tool->soughtError = std::make_shared<llvm::Regex>(options.error);
  if (std::string problem; !tool->soughtError->isValid(problem))
    return makeError("--error: " + problem + " in the regular expression '" +
                     printable(options.error) + "'");
  return tool;
}

} // namespace

int runWrapper(ArrayRef<std::string> command, const DialectRegistry &registry,
               const WrapperOptions &options) {
  prepareProcess();
  llvm::Expected<Tool> tool = openTool(command, options);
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
