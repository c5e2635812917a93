// Stands in for all that compiled code calls or shares outside itself.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Host.h"

#include "Frame.h"
#include "Semantics/Effects.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace mlir::guard::eval {

uint64_t Host::answer(Host *host, uint64_t number, const int64_t *words) {
  constexpr size_t kMaxEvents = 1 << 20;
  auto &[name, type] = host->functions[number];
  if (name == kPrintText && type == printFunctionType(name, host->context)) {
    recordText(reinterpret_cast<const char *>(words[0]), nullptr, host->events);
    return 0;
  }
  std::vector<Array> arguments;
  for (Type input : type.getInputs()) {
    std::optional<Array> argument =
        readWords(input, ArrayRef(words, countWords(input)));
    if (!argument)
      std::abort();
    arguments.push_back(*argument);
    words += countWords(input);
  }
  recordCall(name, arguments, nullptr, host->events);
  if (host->events.size() > kMaxEvents)
    llvm::report_bad_alloc_error("it prints too much");
  if (type.getNumResults() == 0)
    return 0;
  Format format = *elementFormatOf(type.getResult(0));
  return format.toBits(externalResult(
      format, {}, nextQuestion(name, host->calls, host->surroundings),
      host->surroundings)[0]);
}

static bool isWord(llvm::Type *type) {
  return type->isPointerTy() ||
         ((type->isIntegerTy() || type->isFloatingPointTy()) &&
          type->getScalarSizeInBits() <= 64);
}

static bool canStandIn(llvm::Function &function, FunctionType type) {
  size_t words = 0;
  for (Type input : type.getInputs()) {
    if (!elementFormatOf(input) || isa<VectorType>(input))
      return false;
    words += countWords(input);
  }
  llvm::Type *result = function.getReturnType();
  bool hasResult = type.getNumResults() == 1 && Format::of(type.getResult(0)) &&
                   isWord(result) && !result->isPointerTy();
  return function.arg_size() == words &&
         llvm::all_of(function.getFunctionType()->params(), isWord) &&
         (hasResult || (type.getNumResults() == 0 && result->isVoidTy()));
}

/// The body is `return answer(host, number, arguments)`.
static void defineStub(llvm::Function &function,
                       std::array<uint64_t, 3> answerHostAndNumber) {
  function.deleteBody();
  llvm::IRBuilder<> builder(
      llvm::BasicBlock::Create(function.getContext(), "", &function));
  llvm::Type *word = builder.getInt64Ty();
  auto bitsOf = [&](llvm::Type *type) {
    return type->isPointerTy() ? word
                               : builder.getIntNTy(type->getScalarSizeInBits());
  };
  llvm::Value *words =
      builder.CreateAlloca(word, builder.getInt64(function.arg_size() + 1));
  for (llvm::Argument &argument : function.args())
    builder.CreateStore(
        builder.CreateZExt(builder.CreateBitOrPointerCast(
                               &argument, bitsOf(argument.getType())),
                           word),
        builder.CreateConstGEP1_64(word, words, argument.getArgNo()));
  auto [answer, host, number] = answerHostAndNumber;
  llvm::Value *bits = builder.CreateCall(
      llvm::FunctionType::get(word, {word, word, builder.getPtrTy()}, false),
      builder.CreateIntToPtr(builder.getInt64(answer), builder.getPtrTy()),
      {builder.getInt64(host), builder.getInt64(number), words});
  llvm::Type *result = function.getReturnType();
  if (result->isVoidTy())
    builder.CreateRetVoid();
  else
    builder.CreateRet(builder.CreateBitCast(
        builder.CreateTrunc(bits, bitsOf(result)), result));
}

llvm::Error Host::connect(llvm::Module &module) {
  for (llvm::Function &function : module) {
    StringRef name = function.getName();
    auto type = dyn_cast_or_null<FunctionType>(declarations.lookup(name));
    if (FunctionType print = printFunctionType(name, context);
        !type && function.isDeclaration())
      type = print;
    if (!type || isLibraryFunction(name, type) || !canStandIn(function, type))
      continue;
    defineStub(function, {reinterpret_cast<uint64_t>(&answer),
                          reinterpret_cast<uint64_t>(this), functions.size()});
    functions.emplace_back(name, type);
  }
  // IR from a file must not get to call whatever this process has loaded.
  for (llvm::Function &function : module)
    if (function.isDeclaration() && !function.use_empty() &&
        !function.isIntrinsic() && !isLibraryFunction(function.getName()))
      return cannotRun("it needs what an external function returns");

  for (llvm::GlobalVariable &global : module.globals()) {
    auto type =
        dyn_cast_or_null<ShapedType>(declarations.lookup(global.getName()));
    std::optional<Format> format = type ? elementFormatOf(type) : std::nullopt;
    if (global.isDeclaration() && !global.use_empty())
      return cannotRun("it uses a global that is not defined");
    if (!format || !type.hasStaticShape() || global.isConstant() ||
        !boundedCount(type.getShape(), module.getDataLayout().getTypeAllocSize(
                                           global.getValueType()) /
                                           bytesOf(*format)))
      continue;
    global.setLinkage(llvm::GlobalValue::ExternalLinkage);
    globals.push_back({global.getName().str(), type, nullptr});
  }
  return llvm::Error::success();
}

llvm::Error
Host::findGlobals(function_ref<llvm::Expected<void *>(StringRef)> lookUp) {
  for (Global &global : globals)
    if (llvm::Error error = lookUp(global.name).moveInto(global.address))
      return error;
  return llvm::Error::success();
}

std::vector<Effect> Host::readGlobals() const {
  std::vector<Effect> state;
  state.reserve(globals.size());
  for (const Global &global : globals)
    state.push_back({labelGlobal(global.name),
                     readDense(*elementFormatOf(global.type),
                               global.type.getShape(), global.address)});
  return state;
}

} // namespace mlir::guard::eval
