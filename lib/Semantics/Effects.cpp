// What the evaluator and compiled code must agree on about effects.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Effects.h"

#include "Reals.h"
#include "Seeded.h"
#include "Support/Text.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/xxhash.h"

namespace mlir::guard::eval {

std::string labelArgument(size_t number) {
  return "argument #" + std::to_string(number);
}

std::string labelGlobal(StringRef name) { return "global @" + printable(name); }

void forEachObserved(const Outcome &outcome,
                     function_ref<void(const Array &)> visit) {
  llvm::for_each(outcome.results, visit);
  for (const Effect &effect :
       llvm::concat<const Effect>(outcome.state, outcome.events))
    visit(effect.value);
}

void recordPrint(const Array &value, Operation *op,
                 std::vector<Effect> &events) {
  Format format = value.format.isFloat() ? value.format : Format();
  for (const Cell &cell : value.cells())
    events.push_back({"a print", Array::scalar(format, cell), {}, op});
}

static bool printsPunctuation(StringRef name) {
  return llvm::is_contained<std::initializer_list<StringRef>>(
      {"printClose", "printComma", "printNewline", "printOpen"}, name);
}

FunctionType printFunctionType(StringRef name, MLIRContext *context) {
  Builder builder(context);
  if (printsPunctuation(name))
    return builder.getFunctionType({}, {});
  Type printed = llvm::StringSwitch<Type>(name)
                     .Case("printI64", builder.getI64Type())
                     .Case(kPrintText, builder.getI64Type())
                     .Case("printU64", builder.getI64Type())
                     .Case("printF16", builder.getF16Type())
                     .Case("printBF16", builder.getBF16Type())
                     .Case("printF32", builder.getF32Type())
                     .Case("printF64", builder.getF64Type())
                     .Default({});
  return printed ? builder.getFunctionType(printed, {}) : nullptr;
}

void recordCall(StringRef callee, ArrayRef<Array> arguments, Operation *op,
                std::vector<Effect> &events) {
  if (printsPunctuation(callee))
    return;
  if (arguments.size() == 1 &&
      llvm::is_contained<std::initializer_list<StringRef>>(
          {"printI64", "printU64", "printF16", "printBF16", "printF32",
           "printF64"},
          callee))
    return recordPrint(arguments.front(), op, events);
  std::string call = "a call to @" + printable(callee);
  if (arguments.empty())
    events.push_back({call, Array::scalar(Format(), Cell()), {}, op});
  for (auto [number, argument] : llvm::enumerate(arguments))
    events.push_back(
        {labelArgument(number) + " of " + call, argument, {}, op, number > 0});
}

void recordText(StringRef text, Operation *op, std::vector<Effect> &events) {
  auto hash = static_cast<int64_t>(llvm::xxh3_64bits(text));
  events.push_back({"a print of \"" + printable(text) + "\"",
                    Array::scalar(Format(), Cell::ofInteger(hash)),
                    {},
                    op});
}

void recordOp(StringRef label, uint64_t identity, ArrayRef<Array> operands,
              Operation *op, std::vector<Effect> &events) {
  events.push_back({label.str(),
                    Array::scalar(Format(), Format().fromBits(identity)),
                    {},
                    op});
  for (auto [number, operand] : llvm::enumerate(operands))
    events.push_back({("operand #" + Twine(number) + " of " + label).str(),
                      operand,
                      {},
                      op,
                      /*continuesCall=*/true});
}

uint64_t nextQuestion(StringRef callee, llvm::StringMap<uint64_t> &calls,
                      const Surroundings &around) {
  return Random(llvm::xxh3_64bits(callee),
                around.ignoresOrder ? 0 : calls[callee]++)
      .next();
}

Array externalResult(const Format &format, ArrayRef<int64_t> shape,
                     uint64_t question, const Surroundings &around) {
  Random random(around.seed, question);
  return seededArray(format, shape, around.style, random);
}

bool isLibraryFunction(StringRef name, FunctionType type) {
  constexpr StringLiteral kRuntime[] = {"abort",  "aligned_alloc", "free",
                                        "malloc", "memrefCopy",    "puts"};
  constexpr StringLiteral kExactMath[] = {"atan2", "ceil",     "fabs", "floor",
                                          "fma",   "fmod",     "pow",  "round",
                                          "trunc", "roundeven"};
  auto isMath = [&](StringRef stem) {
    return llvm::is_contained(kExactMath, stem) ||
           (findApproximated(stem) && stem != "reciprocal" && stem != "rsqrt" &&
            stem != "sigmoid");
  };
  if (llvm::is_contained(kRuntime, name))
    return true;
  bool isOnFloats =
      !type || (type.getNumResults() == 1 &&
                llvm::all_of(type.getInputs(), llvm::IsaPred<FloatType>));
  return isOnFloats &&
         (isMath(name) || (name.consume_back("f") && isMath(name)));
}

} // namespace mlir::guard::eval
