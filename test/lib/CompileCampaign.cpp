// guard-compile-campaign: compiles generated TOSA programs with guard-opt,
// calls them, and compares each result with the evaluator's.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Inspection.h"
#include "Compat/ElementTypes.h"
#include "Compat/Registration.h"
#include "Compile/Entries.h"
#include "Equivalence/Judge.h"
#include "Fuzz/Cases.h"
#include "Fuzz/ProgramBuilder.h"
#include "Fuzz/Sites.h"
#include "Guard/Compat/TosaViews.h"
#include "Guard/Passes/Passes.h"
#include "Guard/Rules/Rules.h"
#include "Lowering/Pipelines.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

#include <cstring>
#include <dlfcn.h>

using namespace mlir;
using namespace mlir::guard;
namespace cl = llvm::cl;

namespace {

struct Flags {
  cl::opt<std::string> compiler{cl::Positional, cl::Required,
                                cl::desc("<guard-opt>")};
  cl::list<std::string> arguments{"arg", cl::desc("For guard-opt")};
  cl::opt<uint64_t> seed{"seed", cl::desc("The first seed")};
  cl::opt<uint64_t> cases{"cases", cl::init(5000), cl::desc("Programs")};
  cl::list<std::string> ops{"ops", cl::CommaSeparated,
                            cl::desc("Globs of the ops (default: tosa.*)")};
  cl::opt<unsigned> batch{"batch", cl::init(50),
                          cl::desc("Programs in one shared object")};
  cl::opt<bool> verbose{"verbose", cl::desc("List all that is not the same")};
  cl::opt<bool> print{"print", cl::desc("Print the programs instead")};
};

enum Fate : uint8_t { NotChecked, Same, Refused, Raised, Different };
constexpr const char *kFates[] = {"not checked", "same", "refused", "raised",
                                  "different"};

struct Case {
  uint64_t seed;
  OwningOpRef<ModuleOp> module;

  func::FuncOp function() const {
    return cast<func::FuncOp>(module.get().getBody()->back());
  }
};

/// Gives some constants the limits of their types, infinities, NaN and so on.
void sharpenConstants(ModuleOp module, fuzz::Dice &dice) {
  for (Operation *constant : fuzz::Sites(module).constants) {
    ShapedType type = fuzz::payloadOf(constant).getType();
    if (kindOf(constant->getName()) != OpKind::Const || !dice.chance(25))
      continue;
    eval::Format format = *eval::Format::of(type.getElementType());
    eval::Array values =
        eval::seededArray(format, dice.chance(50) ? 1 : type.getNumElements(),
                          eval::Style::Edges, dice);
    SmallVector<APInt> bits;
    for (const eval::Cell &cell : values.cells())
      bits.push_back(APInt(64, format.toBits(cell)).trunc(format.width));
    Type integer = IntegerType::get(module.getContext(), format.width);
    setConstPayload(constant, DenseElementsAttr::get(type.clone(integer), bits)
                                  .bitcast(type.getElementType()));
  }
}

void passZeroPoints(func::FuncOp function, fuzz::Dice &dice) {
  function.walk([&](Operation *op) {
    for (const ZeroPointView &view : viewZeroPoints(op, kindOf(op->getName())))
      if (Value value = view.zeroPoint.getOperand();
          value && !isa<FloatType>(getElementTypeOrSelf(value)) &&
          dice.chance(20))
        op->replaceUsesOfWith(
            value, function.front().addArgument(value.getType(), op->getLoc()));
  });
  fuzz::fitSignature(function);
}

Case generate(const fuzz::Cases &cases, uint64_t seed) {
  Case drawn{seed, cases.soundProgram(seed)};
  fuzz::Dice dice(seed, 2);
  sharpenConstants(*drawn.module, dice);
  passZeroPoints(drawn.function(), dice);
  drawn.function().setName("seed" + std::to_string(seed));
  return drawn;
}

/// Whether it is valid, has a signature that C can call, and is free of the ops
/// that are always refused.
bool isFit(const Case &drawn, const RuleSelection &rules) {
  FunctionType type = drawn.function().getFunctionType();
  auto isCallable = [](Type value) {
    return !isa<UnrankedTensorType>(value) &&
           elementOf(storageTypeOf(getElementTypeOrSelf(value)));
  };
  ModuleOp module = *drawn.module;
  WalkResult walk = module.walk([](Operation *op) -> WalkResult {
    OpKind kind = kindOf(op->getName());
    // A variable would keep its value from one input to the next.
    return success(kind != OpKind::Custom && kind != OpKind::Variable);
  });
  return !walk.wasInterrupted() && type.getNumResults() > 0 &&
         llvm::all_of(type.getInputs(), isCallable) &&
         llvm::all_of(type.getResults(), isCallable) &&
         succeeded(verify(module)) && !anyError(applyRules(module, rules));
}

/// A guess. One that does not is compiled alone, so that its refusal or its
/// repair does not hold up a batch.
bool lowersAsItIs(ModuleOp module) {
  PassManager passes(module.getContext());
  return succeeded(parsePassPipeline(
             "func.func(tosa-infer-shapes),guard-require-ranks,"
             "guard-plain-elements,guard-own-lowering,func.func(" +
                 llvm::join(ArrayRef(lowering::kUsual), ",") +
                 "),cse,guard-require-no-tosa",
             passes)) &&
         succeeded(passes.run(module));
}

size_t bytesOf(const eval::Format &format) {
  return llvm::divideCeil(format.width, 8);
}

eval::Outcome call(void *library, func::FuncOp source,
                   ArrayRef<eval::Array> inputs) {
  const GuardFunction *function = reinterpret_cast<decltype(&guardLookup)>(
      dlsym(library, "guardLookup"))(source.getName().str().c_str());
  std::vector<std::vector<char>> buffers(inputs.size());
  std::vector<GuardTensor> arguments(inputs.size());
  for (auto [i, input, tensor, bytes] :
       llvm::enumerate(inputs, arguments, buffers)) {
    bytes.reserve(1);
    for (const eval::Cell &cell : input.cells())
      for (size_t k = 0; k < bytesOf(input.format); ++k)
        bytes.push_back(static_cast<char>(input.format.toBits(cell) >> 8 * k));
    tensor.data = bytes.data();
    tensor.element = function->arguments[i].element;
    tensor.rank = static_cast<int32_t>(input.rank());
    llvm::copy(input.shape, tensor.shape);
  }
  std::vector<GuardTensor> results(function->numResults);
  GuardFailure failure;
  if (reinterpret_cast<decltype(&guardCall)>(dlsym(library, "guardCall"))(
          function, arguments.data(), results.data(), &failure) != GuardOk)
    return eval::Outcome::stopped(eval::Outcome::Kind::Refused,
                                  Twine(failure.rule) + ": " + failure.message);
  eval::Outcome outcome;
  for (auto [tensor, type] : llvm::zip(results, source.getResultTypes())) {
    eval::Array &array = outcome.results.emplace_back(eval::Array::make(
        *eval::elementFormatOf(type), ArrayRef(tensor.shape, tensor.rank)));
    size_t size = bytesOf(array.format);
    for (auto [i, cell] : llvm::enumerate(array.cells())) {
      uint64_t bits = 0;
      std::memcpy(&bits, static_cast<char *>(tensor.data) + (i * size), size);
      cell = array.format.fromBits(bits);
    }
  }
  return outcome;
}

Fate compare(const Case &drawn, const std::string &path, raw_ostream &why) {
  void *library = dlopen(path.c_str(), RTLD_NOW);
  if (!library) {
    why << dlerror();
    return NotChecked;
  }
  ValueOptions options;
  options.seed = drawn.seed;
  options.maxWork = 20'000'000;
  func::FuncOp function = drawn.function();
  eval::Runner runner(options, {function, *drawn.module}, "");
  eval::Runs reference = runner.runAsReference(function.getFunctionType());
  if (reference.samples.empty()) {
    why << reference.failure;
    return NotChecked;
  }
  std::vector<eval::Outcome> outcomes;
  outcomes.reserve(reference.samples.size());
  for (const eval::Sample &sample : reference.samples)
    outcomes.push_back(call(library, function, sample.inputs));
  ValueVerdict verdict = eval::judge(reference, runner, runner, outcomes, {});
  why << verdict.message;
  if (verdict.kind == ValueVerdict::Kind::Different) {
    for (const std::string &note : verdict.notes)
      why << "\n  " << note;
    return Different;
  }
  if (verdict.kind == ValueVerdict::Kind::Same)
    return Same;
  return llvm::none_of(outcomes, std::mem_fn(&eval::Outcome::returned))
             ? Raised
             : NotChecked;
}

class Campaign {
public:
  Campaign(const Flags &flags, StringRef folder)
      : flags(flags), input(folder.str() + "/programs.mlir"),
        object(folder.str() + "/programs.so"), log(folder.str() + "/log") {}

  /// Linking takes longer than all else, so programs share a shared object.
  void run(std::vector<const Case *> batch) {
    while (!batch.empty()) {
      std::vector<size_t> lastLines = write(batch);
      if (compile())
        break;
      std::map<size_t, std::string> errors = readErrors(lastLines);
      if (errors.empty() && batch.size() > 1) {
        auto middle = batch.begin() + static_cast<ptrdiff_t>(batch.size() / 2);
        run({batch.begin(), middle});
        return run({middle, batch.end()});
      }
      if (errors.empty())
        errors[0] = readLog();
      for (const auto &[position, message] : llvm::reverse(errors)) {
        count(*batch[position], Refused, message);
        batch.erase(batch.begin() + static_cast<ptrdiff_t>(position));
      }
    }
    for (const Case *drawn : batch) {
      IsolatedRun child = runIsolated(
          nullptr, {/*seconds=*/120, /*megabytes=*/0}, Echo::No,
          [&](raw_ostream &why) { return compare(*drawn, object, why); });
      if (child.ending.returned())
        count(*drawn, static_cast<Fate>(child.ending.code),
              child.reply->getBuffer());
      else
        count(*drawn, Different, "its run " + child.ending.description);
    }
  }

  std::array<uint64_t, std::size(kFates)> tally{};

private:
  /// Gives the last line of each function.
  std::vector<size_t> write(ArrayRef<const Case *> batch) const {
    OwningOpRef<ModuleOp> module =
        ModuleOp::create(batch.front()->function().getLoc());
    for (const Case *drawn : batch)
      module->push_back(drawn->function().clone());
    AsmState::LocationMap places;
    AsmState state(*module, OpPrintingFlags().printGenericOpForm(), &places);
    std::error_code ignored;
    llvm::raw_fd_ostream file(input, ignored);
    module->print(file, state);
    std::vector<size_t> lastLines;
    for (func::FuncOp function : module->getOps<func::FuncOp>())
      lastLines.push_back(places.lookup(&function.front().back()).first + 1);
    return lastLines;
  }

  bool compile() const {
    SmallVector<StringRef> command{flags.compiler, input, "--compile", "-o",
                                   object};
    llvm::append_range(command, flags.arguments);
    std::ignore = llvm::sys::fs::remove(log);
    return llvm::sys::ExecuteAndWait(
               flags.compiler, command, std::nullopt,
               {StringRef(), StringRef(), StringRef(log)}) == 0;
  }

  std::string readLog() const {
    auto buffer = llvm::MemoryBuffer::getFile(log);
    return buffer ? (*buffer)->getBuffer().str() : "guard-opt did not start";
  }

  /// By the position of the function that they stand in.
  std::map<size_t, std::string> readErrors(ArrayRef<size_t> lastLines) const {
    llvm::Regex pattern("programs.mlir:([0-9]+):[0-9]+: error: (.*)");
    std::map<size_t, std::string> errors;
    std::string text = readLog();
    for (StringRef row : llvm::split(text, '\n')) {
      SmallVector<StringRef> parts;
      size_t line = 0;
      if (!pattern.match(row, &parts) || parts[1].getAsInteger(10, line) ||
          line <= 1 || line > lastLines.back())
        continue;
      errors.emplace(llvm::lower_bound(lastLines, line) - lastLines.begin(),
                     parts[2]);
    }
    return errors;
  }

  void count(const Case &drawn, Fate fate, StringRef why) {
    ++tally[fate];
    if (fate == Different || (flags.verbose && fate != Same))
      llvm::outs() << "seed " << drawn.seed << ": " << kFates[fate] << ": "
                   << why << '\n';
    llvm::outs().flush();
  }

  const Flags &flags;
  std::string input, object, log;
};

} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerUpstreamDialects(registry);
  registerUpstreamPasses();
  registerGuardPasses();
  Flags flags;
  cl::ParseCommandLineOptions(argc, argv);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  llvm::ExitOnError orExit("error: ");

  fuzz::Options options;
  options.maxOps = 8;
  options.pipelines = {"cse"};
  options.ops.assign(flags.ops.begin(), flags.ops.end());
  if (options.ops.empty())
    options.ops = {"tosa.*"};
  fuzz::Cases cases = orExit(fuzz::Cases::create(context, options));
  RuleSelection rules = orExit(RuleSelection::create(builtinRules(), {}));
  SmallString<128> folder;
  orExit(llvm::errorCodeToError(
      llvm::sys::fs::createUniqueDirectory("guard-campaign", folder)));

  Campaign campaign(flags, folder);
  struct Search {
    uint64_t seed;
    bool isFit;
  };
  auto progress = makeShared<Search>();
  uint64_t seed = flags.seed;
  for (uint64_t done = 0; done < flags.cases;) {
    std::vector<Case> batch;
    for (; batch.size() < std::max(1U, flags.batch.getValue()) &&
           done < flags.cases;
         ++seed) {
      // The verifier and the passes may crash.
      IsolatedRun child =
          runIsolated(nullptr, {/*seconds=*/5, /*megabytes=*/0}, Echo::No,
                      [&](raw_ostream &) {
                        for (*progress = {seed, false};; ++progress->seed) {
                          Case drawn = generate(cases, progress->seed);
                          progress->isFit = isFit(drawn, rules);
                          if (progress->isFit)
                            return lowersAsItIs(*drawn.module) ? 0 : 1;
                        }
                      });
      seed = progress->seed;
      if (!progress->isFit)
        continue;
      ++done;
      Case drawn = generate(cases, seed);
      if (flags.print)
        (llvm::outs() << *drawn.module << '\n').flush();
      else if (child.ending.returned() && child.ending.code == 0)
        batch.push_back(std::move(drawn));
      else
        campaign.run({&drawn});
    }
    std::vector<const Case *> members;
    members.reserve(batch.size());
    for (const Case &drawn : batch)
      members.push_back(&drawn);
    campaign.run(members);
  }
  std::ignore = llvm::sys::fs::remove_directories(folder);
  if (flags.print)
    return EXIT_SUCCESS;

  llvm::outs() << flags.cases << " programs from " << seed - flags.seed
               << " seeds";
  for (Fate fate : {Same, Different, Refused, Raised, NotChecked})
    llvm::outs() << (fate == Same ? ": " : ", ") << campaign.tally[fate] << ' '
                 << kFates[fate];
  llvm::outs() << '\n';
  // Refusing everything would show no difference either.
  return campaign.tally[Different] == 0 &&
                 campaign.tally[Same] * 2 > flags.cases
             ? EXIT_SUCCESS
             : EXIT_FAILURE;
}
