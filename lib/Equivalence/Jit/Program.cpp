// Compiles with MLIR's execution engine, and supplies what the code calls.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Program.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/TargetSelect.h"

#include <cstring>

namespace mlir::guard::eval {

namespace {

constexpr StringLiteral kPoisonName = "guard_poison";

/// The bytes that an instruction allocates; null if it does not.
llvm::Value *allocatedBytes(llvm::Instruction &instruction,
                            llvm::IRBuilder<> &builder) {
  if (auto *stack = dyn_cast<llvm::AllocaInst>(&instruction))
    return builder.CreateMul(
        builder.CreateZExtOrTrunc(stack->getArraySize(), builder.getInt64Ty()),
        builder.getInt64(stack->getModule()
                             ->getDataLayout()
                             .getTypeAllocSize(stack->getAllocatedType())
                             .getKnownMinValue()));
  auto *call = dyn_cast<llvm::CallInst>(&instruction);
  llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || call->arg_empty() ||
      (callee->getName() != "malloc" && callee->getName() != "aligned_alloc"))
    return nullptr;
  return call->getArgOperand(call->arg_size() - 1);
}

llvm::Error poisonAllocations(llvm::Module *module) {
  llvm::IRBuilder<> builder(module->getContext());
  auto *poison = cast<llvm::GlobalVariable>(
      module->getOrInsertGlobal(kPoisonName, builder.getInt8Ty()));
  poison->setInitializer(builder.getInt8(0));
  for (llvm::Function &function : *module) {
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      if (instruction.isTerminator())
        continue;
      builder.SetInsertPoint(instruction.getNextNode());
      if (llvm::Value *bytes = allocatedBytes(instruction, builder))
        builder.CreateMemSet(&instruction,
                             builder.CreateLoad(builder.getInt8Ty(), poison),
                             bytes, llvm::MaybeAlign());
    }
  }
  return llvm::Error::success();
}

/// The descriptor holds two pointers, an offset, the sizes and the strides.
struct UnrankedMemRef {
  int64_t rank;
  const int64_t *descriptor;

  char *data() const { return reinterpret_cast<char *>(descriptor[1]); }
  int64_t offset() const { return descriptor[2]; }
  ArrayRef<int64_t> sizes() const { return ArrayRef(descriptor + 3, rank); }
  ArrayRef<int64_t> strides() const {
    return ArrayRef(descriptor + 3 + rank, rank);
  }
};

void copyMemRef(int64_t bytes, const UnrankedMemRef *from,
                const UnrankedMemRef *to) {
  std::vector<int64_t> sources;
  forEachOffset(from->sizes(), from->strides(), from->offset(),
                [&](int64_t, int64_t offset) { sources.push_back(offset); });
  forEachOffset(from->sizes(), to->strides(), to->offset(),
                [&](int64_t position, int64_t offset) {
                  std::memcpy(to->data() + (offset * bytes),
                              from->data() + (sources[position] * bytes),
                              bytes);
                });
}

/// Older C runtimes lack this. A bf16 is returned in a float register.
template <typename Real>
float truncateToBFloat(Real value) {
  APFloat rounded(value);
  bool losesInfo = false;
  rounded.convert(APFloat::BFloat(), APFloat::rmNearestTiesToEven, &losesInfo);
  return llvm::bit_cast<float>(
      static_cast<uint32_t>(rounded.bitcastToAPInt().getZExtValue()));
}

llvm::orc::SymbolMap runtimeSymbols(llvm::orc::MangleAndInterner intern) {
  llvm::orc::SymbolMap symbols;
  auto add = [&](StringRef name, auto *function) {
    symbols[intern(name)] = {llvm::orc::ExecutorAddr::fromPtr(function),
                             llvm::JITSymbolFlags::Exported};
  };
  add("memrefCopy", &copyMemRef);
  add("__truncsfbf2", &truncateToBFloat<float>);
  add("__truncdfbf2", &truncateToBFloat<double>);
  return symbols;
}

} // namespace

Program::Program(Program &&) noexcept = default;
Program::~Program() = default;

llvm::Expected<Program> Program::compile(ModuleOp module, Purpose purpose,
                                         Host &host) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  registerBuiltinDialectTranslation(*module.getContext());
  registerLLVMDialectTranslation(*module.getContext());

  std::function<llvm::Error(llvm::Module *)> transform = poisonAllocations;
  if (purpose == Purpose::Timing)
    transform = makeOptimizingTransformer(2, 0, nullptr);
  ExecutionEngineOptions options;
  // An error from here would end the process.
  std::string problem;
  auto prepare = [&](llvm::Module *compiled) {
    problem = llvm::toString(host.connect(*compiled));
    return transform(compiled);
  };
  options.transformer = prepare;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto engine = ExecutionEngine::create(module, options);
  auto cannotCompile = [](llvm::Error error) {
    llvm::consumeError(std::move(error));
    return cannotRun("LLVM cannot compile it");
  };
  if (!engine)
    return cannotCompile(engine.takeError());
  if (!problem.empty())
    return cannotRun(problem);

  Program program;
  program.engine = std::move(*engine);
  program.engine->registerSymbols(runtimeSymbols);
  auto entry = program.engine->lookupPacked(kEntryName);
  if (!entry)
    return cannotCompile(entry.takeError());
  if (llvm::Error error = host.findGlobals(
          [&](StringRef name) { return program.engine->lookup(name); }))
    return cannotCompile(std::move(error));
  program.entry = *entry;
  if (purpose == Purpose::Checking) {
    llvm::Expected<void *> poison = program.engine->lookup(kPoisonName);
    if (!poison)
      return cannotCompile(poison.takeError());
    program.poisonByte = static_cast<uint8_t *>(*poison);
  }
  return program;
}

void Program::call(MutableArrayRef<void *> arguments, uint8_t poison) const {
  if (poisonByte)
    *poisonByte = poison;
  entry(arguments.data());
}

} // namespace mlir::guard::eval
