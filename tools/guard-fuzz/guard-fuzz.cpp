// The fuzzer's tool. Registration and command line only.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Registration.h"
#include "Compat/Release.h"
#include "Fuzz/Summary.h"
#include "Fuzz/Sweep.h"
#include "Guard/Dialect/GuardDialect.h"
#include "Guard/Passes/Passes.h"
#include "Process/FileUses.h"
#include "Support/Text.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <unistd.h>

using namespace mlir;
using namespace mlir::guard;
namespace cl = llvm::cl;

namespace {

struct Flags {
  cl::OptionCategory category{"Fuzzer options"};
  cl::list<std::string> inputs{cl::Positional, cl::cat(category),
                               cl::desc("[files to mutate]")};
#include "Flags.inc"
};

llvm::Expected<fuzz::Options> getOptions(const Flags &flags) {
  auto [partText, partsText] = StringRef(flags.shard).split('/');
  uint64_t part = 0;
  uint64_t parts = 0;
  if (partText.getAsInteger(10, part) || partsText.getAsInteger(10, parts) ||
      part == 0 || part > parts)
    return makeError("--shard takes K/N, with K from 1 to N");
  bool isTimeoutSane = flags.timeout > 0 && flags.timeout < 1e6;
  if (flags.maxOps == 0 || flags.trials == 0 || !isTimeoutSane)
    return makeError("--max-ops, --trials and --timeout must be above 0");
  if (flags.passes.getNumOccurrences() != 0 && !flags.passPipeline.empty())
    return makeError("--passes chooses among the built-in pipelines, so it "
                     "does not go with --pass-pipeline");
  if (!flags.ops.empty() && !flags.inputs.empty())
    return makeError("--ops chooses what is generated, so it does not go with "
                     "files to mutate");
  if (flags.print && (!flags.tool.empty() || flags.seconds > 0))
    return makeError("--print does not go with --tool or --seconds");
  // More than any campaign gets through.
  constexpr uint64_t kEndless = 1'000'000'000'000;
  uint64_t cases = flags.seconds > 0 && flags.cases.getNumOccurrences() == 0
                       ? kEndless
                       : flags.cases;
  auto startOf = [&](uint64_t index) {
    return (cases / parts * index) + std::min(index, cases % parts);
  };
  fuzz::Options options;
  options.firstSeed = flags.seed + startOf(part - 1);
  options.caseCount = startOf(part) - startOf(part - 1);
  options.pipelines.assign(flags.passPipeline.begin(),
                           flags.passPipeline.end());
  options.inputFiles.assign(flags.inputs.begin(), flags.inputs.end());
  options.enable.assign(flags.enable.begin(), flags.enable.end());
  options.disable.assign(flags.disable.begin(), flags.disable.end());
  options.passSet = flags.passes;
  options.ops.assign(flags.ops.begin(), flags.ops.end());
  if (flags.tool.getNumOccurrences() != 0) {
    options.tool = {flags.tool};
    llvm::append_range(options.tool, flags.toolArg);
    for (const std::string &path : flags.loadDialectPlugin)
      options.tool.push_back("--load-dialect-plugin=" + path);
    for (const std::string &path : flags.loadPassPlugin)
      options.tool.push_back("--load-pass-plugin=" + path);
  }
  options.maxOps = flags.maxOps;
  options.limits = {flags.timeout, flags.memory};
  options.comparesAllValues = flags.values;
  options.trials = flags.trials;
  options.maxWork = flags.maxWork;
  options.warningsAreErrors = flags.warningsAsErrors;
  options.executor = &jitExecutor();
  options.showsRefusals = flags.refusals;
  return options;
}

llvm::Error loadPlugins(const Flags &flags, DialectRegistry &registry) {
  // They are then the tool's.
  if (flags.tool.getNumOccurrences() != 0)
    return llvm::Error::success();
  for (const std::string &path : flags.loadDialectPlugin) {
    llvm::Expected<DialectPlugin> plugin = DialectPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerDialectRegistryCallbacks(registry);
  }
  for (const std::string &path : flags.loadPassPlugin) {
    llvm::Expected<PassPlugin> plugin = PassPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerPassRegistryCallbacks();
  }
  return llvm::Error::success();
}

/// Starts the tool again with all its symbols bound, since each child would
/// otherwise look up the same ones. A plugin may count on lazy binding.
void bindEagerly(const Flags &flags, char **argv) {
  constexpr uint64_t kWorthIt = 1000;
  if (flags.cases < kWorthIt || !flags.tool.empty() ||
      std::getenv("LD_BIND_NOW") || !flags.loadPassPlugin.empty() ||
      !flags.loadDialectPlugin.empty())
    return;
  std::string self = llvm::sys::fs::getMainExecutable(argv[0], nullptr);
  if (setenv("LD_BIND_NOW", "1", /*overwrite=*/0) == 0)
    execv(self.c_str(), argv);
}

volatile std::sig_atomic_t isInterrupted = 0;

/// One line that is rewritten on a terminal, and one a minute in a log.
llvm::Expected<fuzz::Results> runWithProgress(MLIRContext &context,
                                              const fuzz::Options &options,
                                              double seconds) {
  bool isTerminal = llvm::sys::Process::StandardErrIsDisplayed();
  double shownAt = 0;
  std::signal(SIGINT, [](int) { isInterrupted = 1; });
  auto results =
      fuzz::runCampaign(context, options, [&](const fuzz::Results &now) {
        if (now.seconds - shownAt >= (isTerminal ? 0.2 : 60)) {
          shownAt = now.seconds;
          llvm::errs() << (isTerminal ? "\r\033[K" : "")
                       << fuzz::describeProgress(
                              now, seconds > 0 ? 0 : options.caseCount)
                       << (isTerminal ? "" : "\n");
        }
        return isInterrupted == 0 && (seconds <= 0 || now.seconds < seconds);
      });
  llvm::errs() << (isTerminal ? "\r\033[K" : "");
  return results;
}

bool meetsNeeds(const fuzz::Results &results, const Flags &flags) {
  auto reaches = [](uint64_t part, uint64_t whole, double share) {
    return static_cast<double>(part) >= share * static_cast<double>(whole);
  };
  return results[fuzz::Outcome::FalseAlarm] == 0 &&
         results[fuzz::Outcome::GuardCrash] == 0 &&
         reaches(results.predicted(), results.faults(), flags.needPredicted) &&
         reaches(results.confirmed(), results.hazards(), flags.needConfirmed);
}

/// The names of the reduced cases are not known before the end, so this takes
/// each file of the folder that is named like one.
llvm::Error checkFolder(StringRef folder) {
  FileUses uses = FileUses::ofCommandLine();
  uses.addInput("-");
  llvm::Regex isResult(R"(^(summary\.json|[a-z_-]+-[0-9]+\.mlir)$)");
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error))
    if (isResult.match(llvm::sys::path::filename(entry->path())))
      uses.addOutput("o", entry->path());
  return uses.check();
}

/// Compilers are run by the Python package, which then asks for --print. That
/// is the one that was installed with this program.
llvm::Error becomeSweep(int argc, char **argv) {
  std::string tools = llvm::sys::path::parent_path(
                          llvm::sys::fs::getMainExecutable(argv[0], nullptr))
                          .str();
  std::string python = tools + "/python3";
  if (const char *chosen = std::getenv("GUARD_PYTHON"))
    python = chosen;
  else if (!llvm::sys::fs::can_execute(python))
    python = "python3";
  std::string flag = "-c";
  std::string script =
      "import sys\n"
      "own = sys.argv[1] + '/../share/guard/python'\n"
      "sys.path[:] = [own, *filter(None, sys.path)]\n"
      "try:\n"
      "    from mlir_guard._cli.sweep import main\n"
      "except ImportError as error:\n"
      "    sys.exit(f'error: --compiler needs the package mlir_guard: "
      "{error};'\n"
      "             ' set GUARD_PYTHON to a Python that has it')\n"
      "sys.exit(main(sys.argv[1], sys.argv[2:]))";
  std::vector<char *> words{python.data(), flag.data(), script.data(),
                            tools.data()};
  words.insert(words.end(), argv + 1, argv + argc + 1);
  execvp(words.front(), words.data());
  return makeError("--compiler needs Python, and '" + printable(python) +
                   "' cannot be run; set GUARD_PYTHON");
}

/// Whether the campaign ran to its end and met the needs.
llvm::Expected<bool> run(const Flags &flags) {
  if (llvm::Error error = checkFolder(flags.folder))
    return error;
  DialectRegistry registry;
  registerUpstreamDialects(registry);
  registry.insert<GuardDialect>();
  if (llvm::Error error = loadPlugins(flags, registry))
    return error;
  llvm::Expected<fuzz::Options> options = getOptions(flags);
  if (!options)
    return options.takeError();
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects(flags.allowUnregisteredDialect);
  context.printOpOnDiagnostic(false);
  if (flags.print) {
    if (llvm::Error error =
            flags.compiler.getNumOccurrences() != 0
                ? fuzz::printSweep(context, options->ops, flags.seed,
                                   llvm::outs())
                : fuzz::printCases(context, *options, llvm::outs()))
      return error;
    return true;
  }
  llvm::Expected<fuzz::Results> results =
      runWithProgress(context, *options, flags.seconds);
  if (!results)
    return results.takeError();
  fuzz::printSummary(*results, llvm::outs());
  if (!flags.folder.empty())
    if (llvm::Error error = fuzz::writeResults(*results, flags.folder))
      return error;
  if (flags.needChanged && !results->whyIdle.empty())
    return makeError("nothing was tested: " + results->whyIdle);
  return isInterrupted == 0 && meetsNeeds(*results, flags);
}

} // namespace

int main(int argc, char **argv) {
  registerUpstreamPasses();
  registerGuardPasses();
  Flags flags;
  cl::HideUnrelatedOptions(flags.category);
  cl::SetVersionPrinter([](raw_ostream &os) {
    os << "Guard " GUARD_VERSION " for MLIR " << kMlirVersion << '\n';
  });
  cl::ParseCommandLineOptions(
      argc, argv, "Tests passes on generated and mutated programs\n");
  bindEagerly(flags, argv);
  llvm::Expected<bool> passed =
      flags.compiler.getNumOccurrences() != 0 && !flags.print
          ? llvm::Expected<bool>(becomeSweep(argc, argv))
          : run(flags);
  if (!passed) {
    llvm::WithColor::error() << llvm::toString(passed.takeError()) << '\n';
    return EXIT_FAILURE;
  }
  return *passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
