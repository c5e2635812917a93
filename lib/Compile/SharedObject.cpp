// From the LLVM dialect to a shared object.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "SharedObject.h"

#include "Dialect/LowerChecks.h"
#include "Interface.h"
#include "Linker.h"
#include "Outlining.h"
#include "Process/Output.h"
#include "Process/ScratchFolder.h"
#include "Support/Text.h"
#include "Weights.h"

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
  llvm::InitializeNativeTargetAsmParser();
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

void markOutlined(llvm::Function &function) {
  if (function.getName().starts_with(kOutlinedPrefix))
    function.addFnAttr(llvm::Attribute::NoInline);
  if (function.getName().starts_with(kUnaliasedPrefix))
    for (llvm::Argument &argument : function.args())
      if (argument.getType()->isPointerTy())
        argument.addAttr(llvm::Attribute::NoAlias);
}

llvm::Error emitObject(ModuleOp module, const std::string &path) {
  auto machine = createMachine();
  if (!machine)
    return machine.takeError();
  Weights weights;
  if (llvm::Error error = weights.extract(module, path + ".weights"))
    return error;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> code = translateModuleToLLVMIR(module, context);
  if (!code)
    return makeError("the model cannot be lowered all the way to LLVM");
  ExecutionEngine::setupTargetTripleAndDataLayout(code.get(), machine->get());
  for (llvm::Function &function : *code) {
    if (!function.isDeclaration())
      function.setLinkage(llvm::Function::InternalLinkage);
    freezePoison(function);
    markOutlined(function);
  }
  weights.attach(*code);
  addInterface(*code, module);
  useRuntime(*code);
  if (llvm::Error error = makeOptimizingTransformer(
          /*optLevel=*/2, /*sizeLevel=*/0, machine->get())(code.get()))
    return error;

  // With the weights, it is too large to be held once more.
  std::error_code problem;
  llvm::raw_fd_ostream os(path, problem);
  llvm::legacy::PassManager passes;
  if (!problem && (*machine)->addPassesToEmitFile(
                      passes, os, nullptr, llvm::CodeGenFileType::ObjectFile))
    return makeError("this LLVM cannot write object files for this machine");
  passes.run(*code);
  os.flush();
  if (os.has_error())
    problem = os.error();
  os.clear_error();
  return problem ? makeError("cannot write '" + printable(path) +
                             "': " + problem.message())
                 : llvm::Error::success();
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
  return withScratchFolder([&](const std::string &folder) -> llvm::Error {
    std::string object = folder + "/model.o";
    if (llvm::Error error = emitObject(module, object))
      return error;
    auto linked = linkSharedObject(*linker, object, folder);
    return linked ? writeOutput(path, (*linked)->getBuffer())
                  : linked.takeError();
  });
}

} // namespace mlir::guard
