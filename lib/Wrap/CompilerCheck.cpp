// Compares what a compiler's code gives with what the evaluator does.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CompilerCheck.h"

#include "Equivalence/DerivedSamples.h"
#include "Equivalence/Judge.h"
#include "Process/Output.h"
#include "Reduce/Reducer.h"
#include "Semantics/Variants.h"
#include "Support/Text.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"

#include <cmath>

namespace mlir::guard::wrap {

using namespace eval;

namespace {

using Task = RemoteCompiler::Task;

bool isDifferent(const ValueVerdict &verdict) {
  return verdict.kind == ValueVerdict::Kind::Different;
}

bool holdsUndefined(const Outcome &outcome) {
  return llvm::any_of(outcome.results, [](const Array &result) {
    return llvm::any_of(result.cells(), std::mem_fn(&Cell::isUndefined));
  });
}

/// What the reference runs. A whole compiler is free in more than a pass is: it
/// may flush denormals, and has its own approximations of math functions.
OwningOpRef<ModuleOp> copyWithFreedoms(func::FuncOp function) {
  OwningOpRef<ModuleOp> copy = function->getParentOfType<ModuleOp>().clone();
  MLIRContext *context = function.getContext();
  copy.get()->setAttr(kMayFlushAttrName, UnitAttr::get(context));
  copy->walk([&](arith::ArithFastMathInterface op) {
    if (op->getName().getDialectNamespace() == "math")
      op->setAttr(op.getFastMathAttrName(),
                  arith::FastMathFlagsAttr::get(
                      context, op.getFastMathFlagsAttr().getValue() |
                                   arith::FastMathFlags::afn));
  });
  return copy;
}

/// One function, run by the evaluator and by the compiler.
class CompiledFunction {
public:
  CompiledFunction(func::FuncOp function, RemoteCompiler &compiler,
                   const Task &task, ValueOptions options)
      : function(function), compiler(compiler), task(task),
        options(std::move(options)), copy(copyWithFreedoms(function)),
        runner(this->options, {copy->lookupSymbol(function.getName()), *copy},
               "") {}

  /// Stops at the first input that shows a difference, which is then `last`.
  ValueVerdict tryAll() {
    for (Type type : llvm::concat<const Type>(function.getArgumentTypes(),
                                              function.getResultTypes()))
      if (!RemoteCompiler::canPass(type))
        return notChecked(
            "no .npy file can hold one of its arguments or results");
    if (function.getNumResults() == 0)
      return notChecked("it has no result");
    runs = runner.runAsReference(function.getFunctionType());
    if (runs.samples.empty()) {
      ValueVerdict verdict = notChecked(runs.failure, runs.failureNotes);
      verdict.op = runs.obstacle;
      return verdict;
    }
    if (!runs.opaqueOps.empty() || runs.samples.front().outcome.hasAsked)
      return notChecked(
          "it needs an op or a function that cannot be evaluated");
    bool isGiven = !options.inputFiles.empty();
    if (const Outcome &first = runs.samples.front().outcome;
        isGiven && (first.mayFault || holdsUndefined(first)))
      return notChecked("it is undefined for this input");
    if (!isGiven)
      addDerivedSamples();
    if (!compiler.compile(function))
      return notChecked("the compiler refuses it");

    std::vector<Outcome> outcomes;
    for (Sample &sample : std::exchange(runs.samples, {})) {
      // The compiled code could do anything, even hang.
      if (sample.outcome.mayFault)
        continue;
      last = sample;
      Outcome found = runLast();
      if (!found.returned() && !isGiven &&
          (found.kind == Outcome::Kind::Refused ||
           holdsUndefined(last.outcome)))
        continue;
      if (ValueVerdict verdict = weigh(found); isDifferent(verdict))
        return verdict;
      runs.samples.push_back(std::move(sample));
      outcomes.push_back(std::move(found));
    }
    if (outcomes.empty())
      return notChecked("it is undefined for every input that was tried");
    return judge(runs, runner, runner, outcomes, {});
  }

  /// The number of the first result that differs for the inputs of `sample`.
  std::optional<size_t> findFirst(const Sample &sample, ValueVerdict &verdict) {
    last = sample;
    last.outcome = runner.evaluateAgain(sample, [](EvaluationOptions &) {});
    if (!last.outcome.returned() || !compiler.compile(function))
      return std::nullopt;
    const Outcome found = runLast();
    auto weighUpTo = [&](size_t number) {
      Outcome part = last.outcome;
      llvm::copy(ArrayRef(found.results).take_front(number + 1),
                 part.results.begin());
      return weigh(part);
    };
    auto numbers = llvm::to_vector(llvm::seq(found.results.size()));
    const size_t *first = llvm::partition_point(numbers, [&](size_t number) {
      return !isDifferent(weighUpTo(number));
    });
    if (first == numbers.end())
      return std::nullopt;
    verdict = weighUpTo(*first);
    return *first;
  }

  Sample last;

private:
  /// Each run may start a process, so these are far fewer than for a pass.
  void addDerivedSamples() {
    constexpr uint64_t kWorkPerTrial = 10'000;
    std::vector<Sample> more =
        DerivedSamples(runs, runner, runner, options.seed,
                       kWorkPerTrial * options.trials)
            .varyValues();
    more.resize(std::min<size_t>(more.size(), options.trials));
    llvm::append_range(runs.samples, more);
  }

  /// What a float is taken for. Code that reads a denormal as 0 may pass it on.
  double excuse(double found, const Cell &expected,
                const Format &format) const {
    if (expected.isKnown() &&
        std::abs(found - expected.real) <=
            task.atol + (task.rtol * std::abs(expected.real)) &&
        std::isfinite(expected.real))
      return expected.real;
    double leastNormal = std::ldexp(1.0, format.minExponent);
    return std::abs(found) < leastNormal &&
                   std::abs(expected.real) >= leastNormal
               ? 0
               : found;
  }

  /// Only results can be seen from outside, so the rest is taken to agree.
  Outcome runLast() {
    const Sample &sample = last;
    Outcome found = compiler.run(sample.inputs, sample.outcome.results);
    found.state = sample.outcome.state;
    found.events = sample.outcome.events;
    for (auto [now, old] : llvm::zip(found.results, sample.outcome.results))
      if (now.shape == old.shape && old.format.isFloat())
        for (auto [a, b] : llvm::zip(now.cells(), old.cells()))
          a.real = excuse(a.real, b, old.format);
    if (found.returned() && isDifferent(weigh(found)))
      excuseFlushedPoles(found);
    return found;
  }

  /// An operand that is flushed to 0 may leave an element without any one
  /// value.
  void excuseFlushedPoles(const Outcome &found) const {
    Outcome flushed = runner.evaluateAgain(
        last, [](EvaluationOptions &own) { own.takesOtherChoices = true; });
    for (auto [now, old, other] :
         llvm::zip(found.results, last.outcome.results, flushed.results))
      if (now.shape == old.shape && other.shape == old.shape)
        for (auto [a, b, c] :
             llvm::zip(now.cells(), old.cells(), other.cells()))
          a = c.isKnown() ? a : b;
  }

  ValueVerdict weigh(Outcome found) const {
    Runs one = runs.withoutSamples();
    one.samples = {last};
    if (!found.returned())
      found.kind = Outcome::Kind::Undefined;
    return judge(one, runner, runner, found, {});
  }

  func::FuncOp function;
  RemoteCompiler &compiler;
  const Task &task;
  ValueOptions options;
  OwningOpRef<ModuleOp> copy;
  Runner runner;
  Runs runs;
};

func::FuncOp chooseFunction(ModuleOp module, StringRef name) {
  auto all = llvm::to_vector(llvm::make_filter_range(
      module.getOps<func::FuncOp>(),
      [](func::FuncOp one) { return one.isPublic() && !one.isExternal(); }));
  for (func::FuncOp function : all)
    if (name.empty() ? all.size() == 1 || function.getName() == "main"
                     : function.getName() == name)
      return function;
  return nullptr;
}

void dropOtherFunctions(ModuleOp module, func::FuncOp function) {
  for (bool isChanged = true; std::exchange(isChanged, false);)
    for (auto other :
         llvm::make_early_inc_range(module.getOps<func::FuncOp>())) {
      if (other == function)
        continue;
      other.setPrivate();
      if (other.symbolKnownUseEmpty(module)) {
        other.erase();
        isChanged = true;
      }
    }
}

class CompilerCheck {
public:
  CompilerCheck(func::FuncOp function, RemoteCompiler &compiler, Task task,
                ValueOptions options)
      : module(function->getParentOfType<ModuleOp>()), function(function),
        compiler(compiler), task(std::move(task)), options(std::move(options)) {
  }

  Finding run(StringRef reproducer) {
    CompiledFunction compiled(function, compiler, task, options);
    ValueVerdict verdict = compiled.tryAll();
    Operation *op =
        isDifferent(verdict) ? locate(compiled.last, verdict) : nullptr;
    Operation *place = op ? op : function;
    Finding finding(verdict.op ? verdict.op : place);
    finding.function = printable(function.getName());
    std::string title = "function @" + finding.function;
    if (isDifferent(verdict)) {
      finding.ruleClass = FindingClass::kWrongValue;
      finding.atFault = AtFault::Pass;
      finding.pass = task.name;
      finding.message = describe(op, verdict);
      finding.note("the compiler, " + task.name + ", is at fault");
    } else if (verdict.kind == ValueVerdict::Kind::Same) {
      finding.severity = DiagnosticSeverity::Remark;
      finding.ruleClass = FindingClass::kSummary;
      finding.message = title + " agrees with the evaluator";
    } else {
      finding.ruleClass = FindingClass::kNotChecked;
      finding.message = title + " is not checked: " + verdict.message;
    }
    for (const std::string &note : verdict.notes)
      finding.note(note);
    if (isDifferent(verdict) && !reproducer.empty())
      if (llvm::Error error = writeReproducer(op, reproducer))
        finding.note(llvm::toString(std::move(error)));
    return finding;
  }

private:
  static std::string describe(Operation *op, const ValueVerdict &verdict) {
    auto [label, detail] = StringRef(verdict.message).split(" differs");
    if (!op || detail.empty())
      return verdict.message;
    return ("'" + printable(op->getName().getStringRef()) +
            "' op is the first that differs," + detail)
        .str();
  }

  /// Makes the values of the function's own ops its results. Null if they then
  /// agree, as after a wrong fusion.
  Operation *locate(const Sample &sample, ValueVerdict &verdict) {
    if (!function.getBody().hasOneBlock())
      return nullptr;
    SmallVector<Value> values;
    for (Operation &op : function.front())
      for (Value result : op.getResults())
        if (RemoteCompiler::canPass(result.getType()) && !result.use_empty() &&
            op.getNumOperands() + op.getNumRegions() > 0)
          values.push_back(result);
    if (values.size() == 1 &&
        llvm::equal(values, function.front().back().getOperands()))
      return values.front().getDefiningOp();

    IRMapping copies;
    OwningOpRef<Operation *> copy = module->clone(copies);
    auto exposed = cast<func::FuncOp>(copies.lookup(function.getOperation()));
    Operation &exit = exposed.front().back();
    exit.setOperands(llvm::map_to_vector(
        values, [&](Value value) { return copies.lookup(value); }));
    exposed.removeResAttrsAttr();
    exposed.setType(FunctionType::get(module.getContext(),
                                      exposed.getArgumentTypes(),
                                      exit.getOperandTypes()));
    std::optional<size_t> first =
        values.empty() ? std::nullopt
                       : CompiledFunction(exposed, compiler, task, options)
                             .findFirst(sample, verdict);
    return first ? values[*first].getDefiningOp() : nullptr;
  }

  /// On the user's inputs as long as they fit, and on Guard's own.
  ValueVerdict tryPart(ModuleOp part) {
    ScopedDiagnosticHandler muted(part.getContext(), [](Diagnostic &) {});
    auto smaller = part.lookupSymbol<func::FuncOp>(function.getName());
    if (!smaller || smaller.isExternal() || failed(verify(part)))
      return {};
    ValueOptions own = options;
    ValueVerdict verdict =
        CompiledFunction(smaller, compiler, task, own).tryAll();
    if (isDifferent(verdict) || std::exchange(own.inputFiles, {}).empty())
      return verdict;
    return CompiledFunction(smaller, compiler, task, own).tryAll();
  }

  llvm::Error writeReproducer(Operation *seed, StringRef path) {
    auto keepsFault = [&](const Slice &slice) {
      return isDifferent(tryPart(*buildSlice(module, slice).module));
    };
    // The compiler takes one request at a time.
    BuiltSlice least =
        buildSlice(module, reduce(module, seed, keepsFault, /*jobs=*/1));
    ValueVerdict verdict = tryPart(*least.module);
    if (!isDifferent(verdict))
      return makeError("the difference did not show again");
    std::string text;
    llvm::raw_string_ostream os(text);
    os << "// With " << task.name << ", " << verdict.message << '\n';
    for (const std::string &note : verdict.notes)
      os << "// " << note << '\n';
    least.module->print(os);
    return writeOutput(path, {text, "\n"});
  }

  ModuleOp module;
  func::FuncOp function;
  RemoteCompiler &compiler;
  Task task;
  ValueOptions options;
};

} // namespace

Finding checkCompiler(ModuleOp module, RemoteCompiler &compiler,
                      ValueOptions options, StringRef reproducer) {
  Task task = compiler.askForTask();
  func::FuncOp function = chooseFunction(module, task.function);
  if (!function) {
    Finding finding(module.getLoc());
    finding.message =
        "the module has no public function '" +
        printable(task.function.empty() ? "main" : task.function) +
        "'; name one with --function";
    return finding;
  }
  dropOtherFunctions(module, function);
  if (llvm::all_of(function.getArgumentTypes(), RemoteCompiler::canPass))
    options.inputFiles = compiler.askForInputs(function);
  return CompilerCheck(function, compiler, std::move(task), std::move(options))
      .run(reproducer);
}

} // namespace mlir::guard::wrap
