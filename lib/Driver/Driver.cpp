// mlir-opt's driver, with robust mode and reports around it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Driver/Driver.h"

#include "Input.h"
#include "OptRun.h"

#include "Guard/Compat/OptTool.h"
#include "Guard/Report/Json.h"
#include "Guard/Report/Sarif.h"
#include "Guard/Robust/PassChecks.h"
#include "Guard/Rules/Rules.h"

#include "mlir/Support/FileUtilities.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/Support/WithColor.h"

namespace mlir::guard {

/// Calls `process` on each chunk. Blank lines ahead of a chunk give it the line
/// numbers that it has in the file.
static LogicalResult
forEachChunk(std::unique_ptr<llvm::MemoryBuffer> input,
             const MlirOptMainConfig &config, raw_ostream &output,
             function_ref<LogicalResult(llvm::MemoryBufferRef)> process) {
  if (config.inputSplitMarker().empty())
    return process(*input);
  StringRef unread = input->getBuffer();
  // MLIR's splitter leaves the tail of a marker that starts the file, as in a
  // dump.
  unread.consume_front(config.inputSplitMarker());
  size_t linesRead = 0;
  auto processChunk = [&](std::unique_ptr<llvm::MemoryBuffer> chunk,
                          raw_ostream &) {
    StringRef text = chunk->getBuffer();
    size_t start = std::min(unread.find(text), unread.size());
    linesRead += unread.take_front(start).count('\n');
    std::string padded = std::string(linesRead, '\n') + text.str();
    linesRead += text.count('\n');
    unread = unread.substr(start + text.size());
    return process({padded, input->getBufferIdentifier()});
  };
  return splitAndProcessBuffer(
      llvm::MemoryBuffer::getMemBuffer(unread, input->getBufferIdentifier()),
      processChunk, output, config.inputSplitMarker(),
      config.outputSplitMarker());
}

/// Writes in place: a temporary file would be left behind by a kill.
static std::string writeFile(StringRef path,
                             function_ref<void(raw_ostream &)> write) {
  std::error_code error;
  llvm::raw_fd_ostream file(path, error);
  if (!error) {
    write(file);
    file.flush();
    error = file.error();
    file.clear_error();
  }
  return error ? "cannot write '" + path.str() + "': " + error.message() : "";
}

/// The file is written only once the whole run has succeeded.
static LogicalResult processRobustly(OptRun &run,
                                     std::unique_ptr<llvm::MemoryBuffer> input,
                                     StringRef outputFile) {
  auto checks = PassChecks::create(*run.options.robust);
  if (!checks)
    return run.fail("--robust: " + llvm::toString(checks.takeError()));
  std::string held;
  llvm::raw_string_ostream holder(held);
  raw_ostream &output =
      outputFile == "-" ? static_cast<raw_ostream &>(llvm::outs()) : holder;
  LogicalResult result = forEachChunk(
      std::move(input), run.config, output, [&](llvm::MemoryBufferRef chunk) {
        return runRobustChunk(run, **checks, chunk, output);
      });
  if (failed(result) || outputFile == "-")
    return result;
  std::string problem =
      writeFile(outputFile, [&](raw_ostream &file) { file << held; });
  return problem.empty() ? success() : run.fail(problem);
}

/// As in mlir-opt, the file is written as the run goes, and removed if it
/// fails.
static LogicalResult processPlainly(OptRun &run,
                                    std::unique_ptr<llvm::MemoryBuffer> input,
                                    StringRef outputFile) {
  // The pass itself reports what is wrong with its options.
  std::optional<RuleSelection> rules;
  if (std::optional<SelectionOptions> preverify = run.findPreverify())
    rules = llvm::expectedToStdOptional(
        RuleSelection::create(builtinRules(), *preverify));
  std::string problem;
  std::unique_ptr<llvm::ToolOutputFile> file =
      openOutputFile(outputFile, &problem);
  if (!file)
    return run.fail(problem);
  llvm::raw_fd_ostream &output = file->os();
  LogicalResult result = forEachChunk(
      std::move(input), run.config, output, [&](llvm::MemoryBufferRef chunk) {
        if (rules)
          return runScreenedChunk(run, *rules, chunk, output);
        return run.runOpt(chunk, output, [](PassManager &) { return nullptr; });
      });
  if (succeeded(result))
    file->keep();
  return result;
}

static LogicalResult processFile(OptRun &run, StringRef inputFile,
                                 StringRef outputFile) {
  if (inputFile == "-" && llvm::sys::Process::StandardInIsUserInput())
    llvm::errs() << "(reading standard input; end it with Ctrl-D)\n";
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> input =
      readInput(inputFile);
  if (!input)
    return run.fail(llvm::toString(input.takeError()));
  return (run.options.robust ? processRobustly : processPlainly)(
      run, std::move(*input), outputFile);
}

static LogicalResult writeReport(const OptRun &run, StringRef inputFile) {
  auto print = [&](raw_ostream &os) {
    if (run.options.format == ReportFormat::Sarif)
      printSarifReport(run.report, builtinRules(), inputFile, os);
    else if (run.options.format == ReportFormat::Json)
      printJsonReport(run.report, os);
    else
      printTextReport(run.report, os);
  };
  llvm::outs().flush();
  if (run.options.reportFile.empty()) {
    print(llvm::errs());
    return success();
  }
  std::string problem = writeFile(run.options.reportFile, print);
  if (!problem.empty())
    llvm::WithColor::error() << problem << '\n';
  return success(problem.empty());
}

LogicalResult runDriver(int argc, char **argv, StringRef inputFile,
                        StringRef outputFile, DialectRegistry &registry,
                        const DriverOptions &options) {
  OptRun run{registry, MlirOptMainConfig::createFromCLOptions(), options, {}};
  if (onlyPrintsList(run.config))
    return MlirOptMain(argc, argv, inputFile, outputFile, registry);

  // Robust mode has no use for LLVM's crash handlers.
  std::optional<llvm::InitLLVM> handlers;
  if (!options.robust)
    handlers.emplace(argc, argv);
  LogicalResult result = processFile(run, inputFile, outputFile);
  if (options.wantsReport() && failed(writeReport(run, inputFile)))
    return failure();
  return result;
}

} // namespace mlir::guard
