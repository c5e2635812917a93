// From the LLVM dialect to a shared object.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "SharedObject.h"

#include "Dialect/LowerChecks.h"
#include "Interface.h"
#include "Linker.h"
#include "Process/Output.h"
#include "Support/Text.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

namespace mlir::guard {
namespace {

/// For the baseline of this architecture, so that a saved model meets no
/// instruction that another machine lacks.
llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createMachine() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::Triple triple(llvm::sys::getProcessTriple());
  llvm::orc::JITTargetMachineBuilder builder(triple);
  builder.setRelocationModel(llvm::Reloc::PIC_);
  builder.setCodeModel(llvm::CodeModel::Small);
  return builder.createTargetMachine();
}

/// Sends allocations through the runtime, which frees them after a failure.
void useRuntime(llvm::Module &module) {
  if (llvm::Function *allocate = module.getFunction("malloc")) {
    allocate->setName("guardAllocate");
    allocate->setReturnDoesNotAlias();
  }
  if (llvm::Function *release = module.getFunction("free"))
    release->setName("guardFree");
  if (llvm::Function *fail = module.getFunction(kFailFunction)) {
    fail->setDoesNotReturn();
    fail->addFnAttr(llvm::Attribute::Cold);
  }
}

bool mayGivePoison(const llvm::Instruction &instruction) {
  return isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction) ||
         (instruction.isShift() &&
          !isa<llvm::Constant>(instruction.getOperand(1)));
}

/// A NaN converted to an index, say, must be one value for its check and its
/// use.
void freezePoison(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    if (!mayGivePoison(instruction))
      continue;
    llvm::Value *frozen =
        llvm::IRBuilder<>(instruction.getNextNode()).CreateFreeze(&instruction);
    instruction.replaceUsesWithIf(
        frozen, [&](llvm::Use &use) { return use.getUser() != frozen; });
  }
}

llvm::Expected<SmallString<0>> emitObject(ModuleOp module,
                                          ArrayRef<Entry> entries) {
  auto machine = createMachine();
  if (!machine)
    return machine.takeError();
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> code = translateModuleToLLVMIR(module, context);
  if (!code)
    return makeError("the model cannot be lowered all the way to LLVM");
  ExecutionEngine::setupTargetTripleAndDataLayout(code.get(), machine->get());
  for (llvm::Function &function : *code) {
    if (!function.isDeclaration())
      function.setLinkage(llvm::Function::InternalLinkage);
    freezePoison(function);
  }
  addBodies(*code, entries);
  useRuntime(*code);
  if (llvm::Error error = makeOptimizingTransformer(
          /*optLevel=*/2, /*sizeLevel=*/0, machine->get())(code.get()))
    return error;

  SmallString<0> object;
  llvm::raw_svector_ostream os(object);
  llvm::legacy::PassManager passes;
  if ((*machine)->addPassesToEmitFile(passes, os, nullptr,
                                      llvm::CodeGenFileType::ObjectFile))
    return makeError("this LLVM cannot write object files for this machine");
  passes.run(*code);
  return object;
}

} // namespace

void addTranslationsToLLVM(DialectRegistry &registry) {
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
}

llvm::Error writeSharedObject(ModuleOp module, StringRef path) {
  llvm::Expected<Linker> linker = findLinker();
  if (!linker)
    return linker.takeError();
  SmallVector<Entry> entries = entriesOf(module);
  llvm::Expected<SmallString<0>> object = emitObject(module, entries);
  if (!object)
    return object.takeError();
  llvm::Expected<std::string> linked =
      linkSharedObject(*linker, *object, describeInC(entries));
  if (!linked)
    return linked.takeError();
  return writeOutput(path, StringRef(*linked));
}

} // namespace mlir::guard
