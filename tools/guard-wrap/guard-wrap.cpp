// Robust mode around another tool. Registration and command line only.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Registration.h"
#include "Compat/Release.h"
#include "Driver/Wrapper.h"
#include "Guard/Dialect/GuardDialect.h"
#include "Passes/PassOptions.h"
#include "Support/Text.h"

#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::guard;
namespace cl = llvm::cl;

namespace {

struct Flags {
  cl::OptionCategory category{"Options"};
#include "Flags.inc"
};

llvm::Expected<WrapperOptions> getOptions(const Flags &flags) {
  for (const cl::Option *flag : std::initializer_list<const cl::Option *>{
           &flags.recover, &flags.reproducer, std::addressof(flags.optional),
           &flags.rules, std::addressof(flags.enable), &flags.warningsAsErrors,
           &flags.requireChecked, &flags.requireProved,
           &flags.diagnosticsFormat, &flags.diagnosticsFile, &flags.input,
           &flags.error})
    if (isGiven(flags.observe) && isGiven(*flag))
      return makeError("--" + flag->ArgStr +
                       " does not go with --observe, which only compares "
                       "values and leaves the run as it is");
  for (const cl::Option *flag : std::initializer_list<const cl::Option *>{
           &flags.recover, &flags.rules, std::addressof(flags.enable),
           &flags.warningsAsErrors, &flags.values, &flags.requireChecked,
           &flags.requireProved, &flags.lower})
    if (isGiven(flags.input) && isGiven(*flag))
      return makeError("--" + flag->ArgStr +
                       " does not go with --input; it takes a tool like "
                       "mlir-opt, whose passes Guard can run one by one");
  if (isGiven(flags.error) && flags.recover)
    return makeError("--recover does not go with --error");
  if (isGiven(flags.maxWork) && !flags.values)
    return makeError("--max-work needs --values");
  WrapperOptions options;
  options.input = flags.input;
  options.error = flags.error;
  if (llvm::Error error = readRobustOptions(flags).moveInto(options.robust))
    return error;
  if (std::optional<ValueOptions> &values = options.robust.values) {
    values->executor = &jitExecutor();
    // --timeout is for the tool.
    values->limits.seconds = ValueOptions().limits.seconds;
    // A few large functions would take most of a test suite's time.
    constexpr uint64_t kWorkUnderTests = 64'000'000;
    if (isGiven(flags.observe) && !isGiven(flags.maxWork))
      values->maxWork = kWorkUnderTests;
  }
  options.appliesRules = flags.rules || flags.values ||
                         flags.warningsAsErrors || !flags.enable.empty();
  options.optionalPasses.assign(flags.optional.begin(), flags.optional.end());
  options.readsBack = flags.readBack;
  options.format = flags.diagnosticsFormat;
  options.reportFile = flags.diagnosticsFile;
  return options;
}

} // namespace

int main(int argc, char **argv) {
  Flags flags;
  cl::HideUnrelatedOptions(flags.category);
  cl::SetVersionPrinter([](raw_ostream &os) {
    os << "Guard " GUARD_VERSION " for MLIR " << kMlirVersion << '\n';
  });
  char **end = argv + argc;
  char **dashes = std::find(argv, end, StringRef("--"));
  cl::ParseCommandLineOptions(
      static_cast<int>(dashes - argv), argv,
      "guard-wrap [options] -- TOOL ARGS\n\nRuns a "
      "tool like mlir-opt, or with --input any command, and names "
      "the pass and the op behind its fault\n");
  if (flags.requireChecked || flags.requireProved || isGiven(flags.lower) ||
      isGiven(flags.observe))
    flags.values = true;
  llvm::Expected<WrapperOptions> options = getOptions(flags);
  if (!options) {
    llvm::WithColor::error() << llvm::toString(options.takeError()) << '\n';
    return EXIT_FAILURE;
  }
  DialectRegistry registry;
  registerUpstreamDialects(registry);
  registry.insert<GuardDialect>();
  // They lower what the evaluator cannot run.
  if (flags.values || flags.recover)
    registerUpstreamPasses();
  std::vector<std::string> command(std::min(dashes + 1, end), end);
  return isGiven(flags.observe)
             ? runObserved(command, registry, options->robust, flags.observe)
             : runWrapper(command, registry, *options);
}
