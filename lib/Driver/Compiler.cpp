// guard-opt --compile.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compiler.h"

#include "Compile/Admission.h"
#include "Compile/SharedObject.h"
#include "Lowering/Pipelines.h"
#include "Passes/PassDetail.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

namespace mlir::guard {
namespace {

class WriteSharedObject
    : public PassWrapper<WriteSharedObject, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WriteSharedObject)

  explicit WriteSharedObject(StringRef path) : path(path) {}

  StringRef getArgument() const override { return "guard-write-shared-object"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    addTranslationsToLLVM(registry);
  }
  void runOnOperation() override {
    if (failed(requireLowered(getOperation())))
      return signalPassFailure();
    if (llvm::Error error = writeSharedObject(getOperation(), path)) {
      emitError(UnknownLoc::get(&getContext()))
          << llvm::toString(std::move(error));
      return signalPassFailure();
    }
    // The driver goes on to print the module, weights and all, for nobody.
    getOperation().getBody()->clear();
  }

private:
  std::string path;
};

} // namespace

LogicalResult runCompiler(int argc, char **argv, StringRef inputFile,
                          StringRef outputFile, DialectRegistry &registry,
                          DriverOptions options, CompileMode mode) {
  StringRef problem;
  if (outputFile == "-" || outputFile.empty())
    problem = "name the shared object with -o";
  else if (options.compareWith)
    problem = "it cannot go with --compare";
  else if (options.robust && options.robust->recover)
    problem = "'recover' could leave out the checks; recover in a run before";
  else if (!MlirOptMainConfig::createFromCLOptions().inputSplitMarker().empty())
    problem = "one shared object holds one module; drop --split-input-file";
  if (!problem.empty() && options.optionError.empty())
    options.optionError = "--compile: " + problem.str();

  if (!options.robust)
    options.robust = llvm::cantFail(parseRobustOptions(""));
  // That would compare across Guard's own lowering, and say so each time.
  options.robust->valueBudget = 0;
  options.addLastPasses = [&](OpPassManager &passes) {
    if (failed(parsePassPipeline(
            lowering::compile(mode == CompileMode::Checked), passes)))
      return failure();
    passes.addPass(std::make_unique<WriteSharedObject>(outputFile));
    return success();
  };
  return runDriver(argc, argv, inputFile, "/dev/null", registry, options);
}

} // namespace mlir::guard
