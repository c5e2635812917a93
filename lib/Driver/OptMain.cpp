// The command line of guard-opt, for it and for any tool like it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Release.h"
#include "Compiler.h"
#include "DriverOptions.h"
#include "Guard/Dialect/GuardDialect.h"
#include "Guard/Driver/Driver.h"
#include "Guard/Rules/Rules.h"
#include "Passes/PassDetail.h"
#include "Report/Catalogue.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

namespace mlir::guard {

namespace cl = llvm::cl;

namespace {
enum class ListFormat : uint8_t { Text, Json, Markdown };

struct CatalogueOptions {
  cl::opt<ListFormat> list{
      "list-rules", cl::desc("List Guard's rules and exit"), cl::ValueOptional,
      cl::values(
          clEnumValN(ListFormat::Text, "", "One line per rule"),
          clEnumValN(ListFormat::Json, "json", "Every field of every rule"),
          clEnumValN(ListFormat::Markdown, "markdown",
                     "The catalogue of the docs"))};
  cl::opt<std::string> explain{
      "explain", cl::value_desc("rule"),
      cl::desc("Explain one of Guard's rules and exit")};

  bool isGiven() const {
    return list.getNumOccurrences() != 0 || explain.getNumOccurrences() != 0;
  }

  LogicalResult print() const {
    const RuleRegistry &rules = builtinRules();
    if (list.getNumOccurrences() != 0) {
      (list == ListFormat::Text   ? printRuleList
       : list == ListFormat::Json ? printRuleJson
                                  : printRuleCatalogue)(rules, llvm::outs());
      return success();
    }
    const Rule *rule = rules.lookup(explain);
    if (!rule) {
      llvm::WithColor::error() << rules.describeUnknown(explain) << '\n';
      return failure();
    }
    printRuleExplanation(*rule, llvm::outs());
    return success();
  }
};

struct RunOptions {
  cl::OptionCategory &category = cl::getGeneralCategory();
#include "Flags.inc"
  cl::opt<std::string> robust{
      "robust", cl::ValueOptional, cl::value_desc("options"),
      cl::desc("Turn any crash, hang or invalid IR into a diagnostic. Takes "
               "the options of guard-robust")};
  cl::opt<std::string> compare{
      "compare", cl::value_desc("file"),
      cl::desc("Check that the functions of this file do what the input's do")};
  cl::opt<bool> batch{
      "batch", cl::Hidden,
      cl::desc("For mlir-guard check: take paths, and answer with reports")};
  cl::opt<bool> records{
      "batch-of-records", cl::Hidden,
      cl::desc("For mlir-guard report: the paths are those of records")};
  cl::opt<std::string> diff{
      "diff", cl::Hidden,
      cl::desc("For mlir-guard diff: ask for its compiler's results")};

  DriverOptions get() const {
    DriverOptions options{std::nullopt, diagnosticsFormat, diagnosticsFile,
                          nullptr};
    options.upgrades = tosaUpgrade;
    if (argmaxSkipsNan != cl::BOU_UNSET)
      options.argmaxSkipsNaN = argmaxSkipsNan == cl::BOU_TRUE;
    options.tosaTranslate = tosaTranslate;
    if (tool.getNumOccurrences() != 0) {
      options.tool = {tool};
      llvm::append_range(options.tool, toolArg);
    } else if (!toolArg.empty()) {
      options.optionError = "--tool-arg needs --tool";
    }
    options.isBatch = batch;
    options.readsRecords = records;
    options.diffFolder = diff;
    if (compare.getNumOccurrences() != 0)
      options.compareWith = compare;
    else if (robust.getNumOccurrences() == 0)
      return options;
    llvm::Expected<RobustOptions> parsed = parseRobustOptions(
        options.compareWith &&
                !llvm::is_contained(llvm::split(robust, ' '), "values")
            ? StringRef("values " + robust).trim().str()
            : robust.getValue());
    if (!parsed) {
      options.optionError = "--robust: " + llvm::toString(parsed.takeError());
      return options;
    }
    options.robust = std::move(*parsed);
    if (options.robust->values)
      options.robust->values->executor = &jitExecutor();
    return options;
  }
};
} // namespace

/// --help-hidden is to show all passes.
static bool asksForHelp(StringRef word) {
  return word.consume_front("-") &&
         llvm::is_contained({"h", "help", "help-list"}, word.ltrim('-'));
}

LogicalResult optMain(int argc, char **argv, StringRef toolName,
                      DialectRegistry &registry) {
  registry.insert<GuardDialect>();
  // MLIR's help lists every pass that is registered, and cannot hide one.
  registerPublicPasses();
  if (llvm::none_of(ArrayRef(argv, argc), asksForHelp))
    registerGuardPasses();

  CatalogueOptions catalogue;
  RunOptions run;

  cl::opt<CompileMode> compile{
      "compile", cl::desc("Write a shared object to the file of -o"),
      cl::ValueOptional,
      cl::values(clEnumValN(CompileMode::Checked, "", "With run-time checks"),
                 clEnumValN(CompileMode::Unchecked, "unchecked",
                            "Without; a bad input can crash the caller"))};
  cl::AddExtraVersionPrinter([](raw_ostream &os) {
    os << "Guard " GUARD_VERSION " for MLIR " << kMlirVersion << '\n';
  });
  auto [input, output] =
      registerAndParseCLIOptions(argc, argv, toolName, registry);
  if (catalogue.isGiven())
    return catalogue.print();
  DriverOptions options = run.get();
  if (compile.getNumOccurrences() != 0)
    return runCompiler(argc, argv, input, output, registry, options, compile);
  return runDriver(argc, argv, input, output, registry, options);
}

} // namespace mlir::guard
