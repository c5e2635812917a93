// guard-run-checked: inserts checks, compiles each function, and runs it.
//
// A function with the attribute `runs`, a list of lists of constants, is run on
// those. Any other is run on many small shapes and values, and must stop at a
// check exactly where the reference evaluator finds no meaning in the original.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Chunks.h"
#include "Compat/Registration.h"
#include "Dialect/LowerChecks.h"
#include "Equivalence/Executor.h"
#include "Equivalence/ValueCheck.h"
#include "Guard/Dialect/GuardDialect.h"
#include "Guard/Passes/Passes.h"
#include "Semantics/Seeded.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;
using namespace mlir::guard;
using namespace mlir::guard::eval;
namespace cl = llvm::cl;

namespace {

using Inputs = std::vector<Array>;

struct Options {
  cl::opt<std::string> file{cl::Positional, cl::init("-"), cl::desc("<file>")};
  cl::opt<std::string> insert{"insert", cl::init("guard-insert-checks"),
                              cl::desc("The pipeline that inserts checks")};
  cl::opt<std::string> then{"then", cl::desc("The pipeline that follows")};
  cl::opt<unsigned> trials{"trials", cl::init(48)};
};

OwningOpRef<ModuleOp> runOnCopy(ModuleOp module, StringRef pipeline) {
  OwningOpRef<ModuleOp> copy = module.clone();
  PassManager passes(module.getContext());
  if (failed(parsePassPipeline(pipeline, passes)) || failed(passes.run(*copy)))
    return nullptr;
  return copy;
}

Inputs readInputs(ArrayAttr constants) {
  Inputs inputs;
  for (auto constant : constants.getAsRange<TypedAttr>()) {
    auto type = dyn_cast<ShapedType>(constant.getType());
    inputs.push_back(Array::make(*elementFormatOf(constant.getType()),
                                 type ? type.getShape() : ArrayRef<int64_t>()));
    readPayload(constant, /*seed=*/0, inputs.back());
  }
  return inputs;
}

/// Most extents are one common number, or legal shapes would be rare.
Inputs drawInputs(TypeRange types, Random &random) {
  int64_t common = random.between(0, 4);
  Inputs inputs;
  for (Type type : types) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    Extents shape(tensor ? tensor.getShape() : ArrayRef<int64_t>());
    for (int64_t &extent : shape)
      if (ShapedType::isDynamic(extent))
        extent = random.pick<int64_t>(
            {common, common, common, common, 1, random.between(0, 6)});
    Array array = Array::make(*elementFormatOf(type), shape);
    int64_t lowest = random.pick<int64_t>({-1, 0, 0, 1, 1});
    int64_t highest = random.between(1, 3);
    for (Cell &cell : array.cells()) {
      int64_t number = random.between(lowest, highest);
      cell = array.format.isFloat() ? Cell::ofReal(static_cast<double>(number))
                                    : array.format.wrap(number);
    }
    inputs.push_back(array);
  }
  return inputs;
}

std::string print(ArrayRef<Array> arrays) {
  std::string text;
  for (const Array &array : arrays)
    text += " " + printList(array.shape) + "=" + printCells(array);
  return text;
}

constexpr StringLiteral kStopped = " stopped";

std::string printCompiled(const Outcome &outcome) {
  if (outcome.returned())
    return print(outcome.results);
  return StringRef(outcome.reason).contains("SIGABRT") ? kStopped.str()
                                                       : " " + outcome.reason;
}

std::string printReference(const Outcome &outcome) {
  bool isDefined = llvm::all_of(outcome.results, [](const Array &array) {
    return llvm::all_of(array.cells(), [](Cell c) { return c.isKnown(); });
  });
  if (outcome.kind == Outcome::Kind::Undefined || !isDefined)
    return kStopped.str();
  return outcome.returned() ? print(outcome.results) : " " + outcome.reason;
}

/// The evaluator lets only a static 1 give way to 0, so it is told the shapes.
Outcome evaluateOriginal(FunctionOpInterface function, const Inputs &inputs) {
  OwningOpRef<FunctionOpInterface> copy =
      cast<FunctionOpInterface>(function->clone());
  for (auto [argument, input] : llvm::zip(copy->getArguments(), inputs))
    if (auto type = dyn_cast<RankedTensorType>(argument.getType()))
      argument.setType(type.clone(input.shape));
  return evaluate(*copy, function->getParentOp(), inputs, {});
}

void run(const Options &options, FunctionOpInterface function, ModuleOp checked,
         ModuleOp lowered) {
  StringRef name = function.getName();
  auto given = function->getAttrOfType<ArrayAttr>("runs");
  std::vector<Inputs> runs(given ? given.size() : options.trials);
  Random random(/*seed=*/0);
  for (auto [i, inputs] : llvm::enumerate(runs))
    inputs = given ? readInputs(cast<ArrayAttr>(given[i]))
                   : drawInputs(function.getArgumentTypes(), random);

  ExecutionRequest request;
  request.function = lowered.lookupSymbol(name);
  request.symbols = lowered;
  request.signature = cast<FunctionType>(function.getFunctionType());
  std::vector<Outcome> outcomes;
  // On a slow machine the executor leaves the last runs undone.
  while (outcomes.size() < runs.size()) {
    request.runs.clear();
    for (const auto &inputs : llvm::drop_begin(runs, outcomes.size()))
      request.runs.push_back({inputs});
    for (auto [i, outcome] : llvm::enumerate(jitExecutor().execute(request))) {
      if (i > 0 && outcome.kind == Outcome::Kind::OverBudget)
        break;
      outcomes.push_back(outcome);
    }
  }

  unsigned stopped = 0;
  for (auto [inputs, outcome] : llvm::zip(runs, outcomes)) {
    std::string actual = printCompiled(outcome);
    stopped += actual == kStopped ? 1 : 0;
    if (given) {
      // Compiled code cannot say why it stopped.
      if (actual == kStopped)
        actual +=
            ": " +
            evaluate(checked.lookupSymbol(name), checked, inputs, {}).reason;
      llvm::outs() << '@' << name << ':' << actual << '\n';
    } else if (std::string expected =
                   printReference(evaluateOriginal(function, inputs));
               actual != expected) {
      llvm::outs() << "MISMATCH in @" << name << " on" << print(inputs)
                   << "\n  gave" << actual << "\n  not" << expected << '\n';
    }
  }
  if (!given)
    llvm::outs() << '@' << name << ": " << runs.size() - stopped << " ran, "
                 << stopped << " stopped\n";
}

bool process(const Options &options, ModuleOp module) {
  OwningOpRef<ModuleOp> checked = runOnCopy(module, options.insert);
  OwningOpRef<ModuleOp> lowered =
      checked ? runOnCopy(*checked, options.then) : nullptr;
  if (!lowered || failed(lowerChecks(*lowered, FailureMode::Assert)))
    return false;
  for (auto function : module.getOps<FunctionOpInterface>())
    run(options, function, *checked, *lowered);
  return true;
}

} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerUpstreamDialects(registry);
  registry.insert<GuardDialect>();
  registerUpstreamPasses();
  registerGuardPasses();
  Options options;
  cl::ParseCommandLineOptions(argc, argv);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.loadDialect<cf::ControlFlowDialect>();
  return forEachChunk(options.file, context, [&](ModuleOp module) {
    return process(options, module);
  });
}
