// guard-eval: runs the functions of a file, or compares them across passes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Chunks.h"
#include "Compat/Registration.h"
#include "Equivalence/Executor.h"
#include "Equivalence/Judge.h"
#include "Equivalence/ValueCheck.h"
#include "Guard/Compat/OpKind.h"
#include "Semantics/Seeded.h"
#include "TermCheck.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Format.h"

#include <chrono>

using namespace mlir;
using namespace mlir::guard;
namespace cl = llvm::cl;

namespace {

struct Options {
  cl::opt<std::string> file{cl::Positional, cl::init("-"), cl::desc("<file>")};
  cl::list<std::string> steps{
      "step", cl::desc("A pipeline to compare across; may be repeated")};
  cl::opt<bool> pairs{"pairs", cl::desc("Compare each @f with @f.after")};
  cl::opt<bool> compiled{
      "compiled", cl::desc("Compare each function with its compiled code")};
  cl::opt<bool> proofs{
      "proofs", cl::desc("Follow up on \"same\", and say what is proved")};
  cl::opt<bool> terms{
      "terms", cl::desc("Compare each function's terms with its values")};
  cl::opt<bool> timeLoops{"time-loops",
                          cl::desc("Time one run of the plain-loop lowering")};
  cl::opt<bool> timeChecks{"time-checks", cl::desc("Time each comparison")};
  cl::opt<bool> listMissing{
      "list-missing", cl::desc("List the TOSA ops that cannot be evaluated")};
  cl::opt<bool> noExecutor{"no-executor",
                           cl::desc("Behave as the plugin does")};
  cl::list<std::string> inputs{"input", cl::desc("A .npy file per argument")};
  cl::opt<uint64_t> seed{"seed"};
  cl::opt<unsigned> samples{"trials", cl::init(ValueOptions().trials)};
  cl::opt<uint64_t> maxWork{"max-work", cl::init(ValueOptions().maxWork)};

  ValueOptions forChecker() const {
    ValueOptions options;
    options.seed = seed;
    options.trials = samples;
    options.proves = proofs;
    options.maxWork = maxWork;
    options.inputFiles = {inputs.begin(), inputs.end()};
    options.executor = noExecutor ? nullptr : &jitExecutor();
    return options;
  }
};

SmallVector<FunctionOpInterface> functionsOf(ModuleOp module) {
  SmallVector<FunctionOpInterface> functions;
  module.walk([&](FunctionOpInterface function) {
    if (!function.isExternal())
      functions.push_back(function);
  });
  return functions;
}

void printResults(FunctionOpInterface function, uint64_t seed) {
  eval::EvaluationOptions options;
  options.seed = seed;
  eval::Outcome outcome =
      eval::evaluate(function, function->getParentOp(), {}, options);
  llvm::outs() << '@' << function.getName() << ':';
  if (!outcome.returned())
    llvm::outs() << " stopped: " << outcome.reason;
  for (const eval::Array &result : outcome.results)
    llvm::outs() << ' ' << eval::printCells(result);
  llvm::outs() << '\n';
}

void timeLoops(FunctionOpInterface function) {
  auto signature = dyn_cast<FunctionType>(function.getFunctionType());
  std::vector<eval::Array> inputs;
  eval::Random random(0);
  for (Type type : function.getArgumentTypes()) {
    auto shaped = dyn_cast<ShapedType>(type);
    std::optional<eval::Format> format = eval::elementFormatOf(type);
    if (shaped && shaped.hasStaticShape() && format)
      inputs.push_back(eval::seededArray(*format, shaped.getShape(),
                                         eval::Style::Tame, random));
  }
  std::optional<double> seconds;
  if (signature && inputs.size() == signature.getNumInputs())
    seconds = jitExecutor().time(
        {function, function->getParentOp(), signature, {{inputs}}, 0, {}});
  llvm::outs() << '@' << function.getName() << ": ";
  if (seconds)
    llvm::outs() << llvm::format("one run takes %.3f s\n", *seconds);
  else
    llvm::outs() << "cannot be timed\n";
}

void printVerdict(FunctionOpInterface function, const ValueVerdict &verdict) {
  constexpr const char *kKinds[] = {"not checked: ", "same", "different: "};
  llvm::outs() << '@' << function.getName() << ": "
               << kKinds[static_cast<size_t>(verdict.kind)] << verdict.message
               << '\n';
  for (const std::string &note : verdict.notes)
    llvm::outs() << "  note: " << note << '\n';
}

void compareWithCompiled(const ValueOptions &options,
                         FunctionOpInterface function) {
  auto signature = cast<FunctionType>(function.getFunctionType());
  eval::Runner runner(options, {function, function->getParentOp()}, "");
  eval::Runs runs = runner.runAsReference(signature);
  if (runs.samples.empty())
    return printVerdict(function,
                        eval::notChecked(runs.failure, runs.failureNotes));
  ExecutionRequest request{function,     function->getParentOp(), signature, {},
                           options.seed, options.limits};
  for (const eval::Sample &sample : runs.samples)
    request.runs.push_back({sample.inputs, sample.surroundings});
  std::vector<eval::Outcome> outcomes = jitExecutor().execute(request);
  printVerdict(function, eval::judge(runs, runner, runner, outcomes, {}));
}

void compare(const Options &options, ValueChecker &checker,
             FunctionOpInterface before, Operation *after) {
  auto start = std::chrono::steady_clock::now();
  ValueVerdict verdict = checker.compare({before, before->getParentOp()},
                                         {after, after->getParentOp()});
  std::chrono::duration<double> taken =
      std::chrono::steady_clock::now() - start;
  printVerdict(before, verdict);
  if (options.proofs && verdict.kind == ValueVerdict::Kind::Same)
    llvm::outs() << (verdict.proof
                         ? "  proved " + Proof::describe(verdict.proof->limits)
                         : "  not proved: " + verdict.whyNotProved)
                 << '\n';
  if (options.timeChecks)
    llvm::outs() << llvm::format("  took %.4f s\n", taken.count());
}

bool compareAcross(const Options &options, ValueChecker &checker,
                   ModuleOp module, StringRef pipeline) {
  OwningOpRef<ModuleOp> old = module.clone();
  PassManager passes(module.getContext(), ModuleOp::getOperationName(),
                     PassManager::Nesting::Implicit);
  if (failed(parsePassPipeline(pipeline, passes)) || failed(passes.run(module)))
    return false;
  for (FunctionOpInterface after : functionsOf(module))
    if (auto before = old->lookupSymbol<FunctionOpInterface>(after.getName()))
      compare(options, checker, before, after);
  return true;
}

bool process(const Options &options, ModuleOp module) {
  ValueChecker checker(options.forChecker());
  eval::Solver solver;
  for (FunctionOpInterface function : functionsOf(module)) {
    if (options.terms)
      llvm::outs() << '@' << function.getName() << ": "
                   << eval::checkTerms(function, solver) << '\n';
    if (options.timeLoops)
      timeLoops(function);
    if (options.compiled)
      compareWithCompiled(options.forChecker(), function);
    if (Operation *after =
            module.lookupSymbol(function.getName().str() + ".after");
        after && options.pairs)
      compare(options, checker, function, after);
    if (!options.timeLoops && !options.pairs && options.steps.empty() &&
        function.getNumArguments() == 0)
      printResults(function, options.seed);
  }
  return llvm::all_of(options.steps, [&](const std::string &pipeline) {
    return compareAcross(options, checker, module, pipeline);
  });
}

void listMissing(MLIRContext &context) {
  context.getOrLoadDialect("tosa");
  for (RegisteredOperationName name : context.getRegisteredOperations())
    if (name.getDialectNamespace() == "tosa" && !eval::canEvaluate(name))
      llvm::outs() << "missing: " << name << '\n';
}

} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerUpstreamDialects(registry);
  registerUpstreamPasses();
  Options options;
  cl::ParseCommandLineOptions(argc, argv);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  if (options.listMissing) {
    listMissing(context);
    return 0;
  }
  if (llvm::Error error = checkInputFiles(options.forChecker().inputFiles)) {
    llvm::errs() << "error: " << llvm::toString(std::move(error)) << '\n';
    return 1;
  }
  return forEachChunk(options.file, context, [&](ModuleOp module) {
    return process(options, module);
  });
}
