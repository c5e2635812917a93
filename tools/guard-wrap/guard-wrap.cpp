// Robust mode around another tool. Registration and command line only.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Driver/ReportFlags.h"

#include "Compat/Registration.h"
#include "Compat/Release.h"
#include "Driver/Wrapper.h"
#include "Guard/Dialect/GuardDialect.h"

#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::guard;
namespace cl = llvm::cl;

namespace {

struct Flags {
  Flags() {
    report.format.addCategory(category);
    report.file.addCategory(category);
  }

  WrapperOptions get() const {
    WrapperOptions options;
    RobustOptions &robust = options.robust;
    robust.limits = {timeout, memory.getNumOccurrences() != 0
                                  ? memory
                                  : defaultMemoryLimit()};
    robust.recover = recover;
    robust.reproducer = reproducer;
    robust.enable.assign(enable.begin(), enable.end());
    robust.disable.assign(disable.begin(), disable.end());
    if (values || requireChecked) {
      robust.values.emplace();
      robust.values->executor = &jitExecutor();
      robust.values->limits.megabytes = robust.limits.megabytes;
      robust.values->requiresChecked = requireChecked;
    }
    options.appliesRules = rules || robust.values || !enable.empty();
    options.optionalPasses.assign(optional.begin(), optional.end());
    options.readsBack = readBack;
    options.format = report.format;
    options.reportFile = report.file;
    return options;
  }

  cl::OptionCategory category{"Options"};
  cl::cat in{category};
  cl::opt<double> timeout{
      "timeout", in, cl::value_desc("seconds"),
      cl::desc("The limit for each run of the tool (default: none)")};
  cl::opt<uint64_t> memory{
      "memory", in, cl::value_desc("megabytes"),
      cl::desc("Likewise (default: three quarters of the machine's)")};
  cl::opt<std::string> reproducer{
      "reproducer", in, cl::value_desc("file"),
      cl::desc("Write the smallest case that shows the fault")};
  cl::opt<bool> recover{"recover", in,
                        cl::desc("Leave out what breaks, warn, and go on")};
  cl::list<std::string> optional{
      "optional", in, cl::CommaSeparated, cl::value_desc("passes"),
      cl::desc("Passes that --recover may leave out without a check")};
  cl::opt<bool> rules{"rules", in,
                      cl::desc("Apply Guard's rules to the input")};
  cl::opt<bool> values{
      "values", in, cl::desc("Do that, and compare results across each pass")};
  cl::opt<bool> requireChecked{
      "require-checked", in,
      cl::desc("Do that, and fail if some could not be compared")};
  cl::opt<bool> readBack{
      "read-back", in, cl::init(true),
      cl::desc("Have the tool read its own output (default: true)")};
  cl::list<std::string> enable{"enable", in, cl::CommaSeparated,
                               cl::desc("Globs of rules to switch on")};
  cl::list<std::string> disable{"disable", in, cl::CommaSeparated,
                                cl::desc("Globs of rules to switch off")};
  ReportFlags report;
};

} // namespace

int main(int argc, char **argv) {
  Flags flags;
  cl::HideUnrelatedOptions(flags.category);
  cl::SetVersionPrinter([](raw_ostream &os) {
    os << "Guard " GUARD_VERSION " for MLIR " << kMlirVersion << '\n';
  });
  char **end = argv + argc;
  char **dashes = std::find(argv, end, StringRef("--"));
  cl::ParseCommandLineOptions(static_cast<int>(dashes - argv), argv,
                              "guard-wrap [options] -- TOOL ARGS\n\nRuns a "
                              "tool like mlir-opt, and names "
                              "the pass and the op behind its fault\n");
  if (!(flags.timeout >= 0)) {
    llvm::WithColor::error() << "--timeout must be 0 or more\n";
    return EXIT_FAILURE;
  }
  DialectRegistry registry;
  registerUpstreamDialects(registry);
  registry.insert<GuardDialect>();
  // They lower what the evaluator cannot run.
  if (flags.values || flags.requireChecked || flags.recover)
    registerUpstreamPasses();
  return runWrapper(std::vector<std::string>(std::min(dashes + 1, end), end),
                    registry, flags.get());
}
