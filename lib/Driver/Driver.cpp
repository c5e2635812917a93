// mlir-opt's driver, with robust mode and reports around it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/OptTool.h"
#include "DriverOptions.h"
#include "Guard/Rules/Rules.h"
#include "Input/Chunks.h"
#include "Input/Conversion.h"
#include "Input/Input.h"
#include "OptRun.h"
#include "Process/Output.h"
#include "Report/Record.h"
#include "Report/SourceText.h"
#include "Robust/Run/PassChecks.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <fcntl.h>
#include <iostream>
#include <sys/prctl.h>
#include <unistd.h>

namespace mlir::guard {

static LogicalResult runChunks(OptRun &run, const PassChecks &checks) {
  const MlirOptMainConfig &config = run.config;
  StringRef marker = config.inputSplitMarker();
  const llvm::MemoryBuffer &file = run.converted ? *run.converted : *run.input;
  if (marker.empty())
    return runChunk(run, checks, file);
  bool works = true;
  for (auto [number, chunk] : llvm::enumerate(splitIntoChunks(file, marker))) {
    if (number > 0) {
      run.output.add(config.outputSplitMarker());
      run.output.add("\n");
    }
    works &= succeeded(
        runChunk(run, checks, {chunk.padded(), file.getBufferIdentifier()}));
  }
  return success(works);
}

/// Generous, since a user who has set no limit must not meet one by chance.
static double defaultTimeoutFor(const llvm::MemoryBuffer &input) {
  double kilobytes = static_cast<double>(input.getBufferSize()) / 1e3;
  return std::round(std::min(20 + kilobytes, 300.0) + (kilobytes / 1e3));
}

/// The modes differ only in what is checked around each pass.
static llvm::Expected<PassChecks>
chooseChecks(const OptRun &run, const llvm::MemoryBuffer &input) {
  RobustOptions options = run.options.robust.value_or(RobustOptions());
  std::optional<PreverifyOptions> preverify = run.findPreverify(&options);
  if (run.options.robust)
    return PassChecks::create(options);

  SelectionOptions noRules{/*enable=*/{}, /*disable=*/{"*"}, /*before=*/{}};
  // The pass itself reports what is wrong with its options.
  std::optional<RuleSelection> rules;
  if (preverify) {
    options.limits = {preverify->timeout.value_or(defaultTimeoutFor(input)),
                      preverify->megabytes.value_or(defaultMemoryLimit())};
    options.warningsAreErrors = preverify->selection.warningsAreErrors;
    rules = llvm::expectedToStdOptional(
        RuleSelection::create(builtinRules(), preverify->selection));
  }
  if (!rules)
    rules = llvm::cantFail(RuleSelection::create(builtinRules(), noRules));
  return PassChecks{options, std::move(*rules),
                    preverify ? PassChecks::Depth::Structure
                              : PassChecks::Depth::None};
}

static LogicalResult processFile(OptRun &run, StringRef inputFile) {
  if (inputFile == "-" && llvm::sys::Process::StandardInIsUserInput())
    llvm::errs() << "(reading standard input; end it with Ctrl-D)\n";

  if (llvm::Error error =
          readInput(inputFile, !run.options.tosaTranslate.empty())
              .moveInto(run.input))
    return run.fail(llvm::toString(std::move(error)));
  if (run.options.compareWith)
    return runComparison(run, *run.input);
  if (!run.options.diffFolder.empty())
    return runDiff(run, *run.input);
  auto checks = chooseChecks(run, *run.input);
  if (!checks)
    return run.fail("--robust: " + llvm::toString(checks.takeError()));
  if (!run.options.isBatch && run.input->getBuffer().ltrim().empty()) {
    if (const RobustOptions &given = checks->options;
        given.warningsAreErrors ||
        (given.values && given.values->requiresChecked))
      return run.fail(kEmptyInput);
    run.warn(kEmptyInput);
  }

  if (llvm::Error error = run.convert(*run.input, checks->options.limits)
                              .moveInto(run.converted))
    return run.fail(llvm::toString(std::move(error)));

  LogicalResult result = runChunks(run, *checks);
  return failed(run.finishOutput(succeeded(result))) ? failure() : result;
}

Converted OptRun::convert(llvm::MemoryBufferRef file, Limits limits) const {
  if (isTosaFlatbuffer(file.getBuffer()))
    return translateTosa(file, options.tosaTranslate, limits);
  if (options.tool.empty())
    return nullptr;
  std::vector<std::string> command = options.tool;
  if (config.shouldAllowUnregisteredDialects())
    command.emplace_back("--allow-unregistered-dialect");
  if (StringRef marker = config.inputSplitMarker(); !marker.empty())
    for (StringRef flag : {"--split-input-file=", "--output-split-marker="})
      command.push_back((flag + marker).str());
  return printWithTool(file, std::move(command), limits);
}

LogicalResult OptRun::finishOutput(bool hasSucceeded) {
  llvm::Error problem = output.finish(hasSucceeded);
  LogicalResult result = failure(bool(problem));
  llvm::handleAllErrors(
      std::move(problem), [&](const llvm::ErrorInfoBase &error) {
        // A reader that has had enough needs no message.
        if (error.convertToErrorCode() != std::errc::broken_pipe)
          (void)fail(error.message());
      });
  return result;
}

void OptRun::printReport(StringRef inputFile, ReportFormat format,
                         raw_ostream &os, unsigned indent) {
  llvm::MemoryBufferRef file =
      input ? input->getMemBufferRef() : llvm::MemoryBufferRef("", inputFile);
  SourceText(file).addFingerprints(report);
  // The reader of a batch merges the reports, and cuts the whole short.
  if (format == ReportFormat::Sarif)
    printSarifReport(report, builtinRules(), file, os, indent,
                     options.isBatch ? SIZE_MAX : kMaxSarifResults);
  else if (format == ReportFormat::Json)
    printJsonReport(report, os, indent);
  else
    printTextReport(report, os);
}

LogicalResult OptRun::writeReport(StringRef inputFile) {
  if (!options.wantsReport())
    return success();
  std::string text;
  llvm::raw_string_ostream os(text);
  printReport(inputFile, options.format, os, /*indent=*/2);
  if (options.reportFile.empty()) {
    llvm::errs() << text;
    return success();
  }
  llvm::Error error = writeOutput(options.reportFile, StringRef(text));
  if (!error)
    return success();
  llvm::WithColor::error() << llvm::toString(std::move(error)) << '\n';
  return failure();
}

void prepareProcess() {
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  // No file that is opened later may take the number of a closed standard
  // stream. What is put there fails on a write, as the closed one would have.
  for (int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", stream == STDOUT_FILENO ? O_RDONLY : O_RDWR);

  pid_t parent = 0;
  if (StringRef(std::getenv("GUARD_PARENT")).getAsInteger(10, parent))
    return;
  unsetenv("GUARD_PARENT");
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (kill(parent, 0) != 0)
    raise(SIGTERM);
}

void refuseOverwriting(FileUses uses, DriverOptions &options) {
  uses.addOutput("diagnostics-file", options.reportFile);
  if (options.compareWith)
    uses.addInput(*options.compareWith);
  if (options.robust)
    uses.addOutput("reproducer", options.robust->reproducer);
  if (options.robust && options.robust->values)
    for (const std::string &path : options.robust->values->inputFiles)
      uses.addInput(path);
  if (llvm::Error error = uses.check()) {
    options.optionError = llvm::toString(std::move(error));
    if (!std::exchange(options.reportFile, "").empty())
      options.format = ReportFormat::Text;
  }
}

static LogicalResult process(OptRun &run, StringRef inputFile) {
  return run.options.optionError.empty() ? processFile(run, inputFile)
                                         : run.fail(run.options.optionError);
}

static LogicalResult readRecord(OptRun &run, StringRef path) {
  std::unique_ptr<llvm::MemoryBuffer> record;
  llvm::Error error = readFile(path).moveInto(record);
  if (!error)
    error = Record::readFindings(record->getBuffer(), run.report)
                .moveInto(run.input);
  *run.isCovered = !error;
  return error ? run.fail(llvm::toString(std::move(error))) : success();
}

static LogicalResult processBatch(const OptRun &model) {
  // What a pass prints must not get between the reports.
  llvm::raw_fd_ostream answers(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0),
                               /*shouldClose=*/true);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  for (std::string path;
       !answers.has_error() && std::getline(std::cin, path, '\0');) {
    OptRun run{model.registry,
               model.config,
               model.options,
               {},
               HeldOutput("/dev/null")};
    run.isCovered = makeShared<bool>();
    (void)(run.options.readsRecords ? readRecord(run, path)
                                    : process(run, path));
    run.printReport(path, ReportFormat::Json, answers, /*indent=*/0);
    if (run.options.format == ReportFormat::Sarif)
      run.printReport(path, ReportFormat::Sarif, answers, /*indent=*/0);
    answers << (*run.isCovered ? "true\n" : "false\n");
    answers.flush();
  }
  answers.clear_error();
  return success();
}

LogicalResult runDriver(int argc, char **argv, StringRef inputFile,
                        StringRef outputFile, DialectRegistry &registry,
                        const DriverOptions &options) {
  FileUses uses = FileUses::ofCommandLine();
  uses.addInput(inputFile);
  if (!options.compareWith)
    uses.addOutput("o", outputFile);
  // The compiler's last pass writes the file of -o, and has no IR to put there.
  if (outputFile != "/dev/null")
    uses.allowRewriting(inputFile);
  DriverOptions safeOptions = options;
  refuseOverwriting(std::move(uses), safeOptions);

  OptRun run{registry,
             MlirOptMainConfig::createFromCLOptions(),
             safeOptions,
             {},
             HeldOutput(outputFile)};
  if (onlyPrintsList(run.config))
    return MlirOptMain(argc, argv, inputFile, outputFile, registry);

  prepareProcess();
  if (options.isBatch)
    return processBatch(run);
  LogicalResult result = process(run, inputFile);
  return failed(run.writeReport(inputFile)) ? failure() : result;
}

} // namespace mlir::guard
