// guard-opt --compile.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compiler.h"

#include "Passes/TosaToLinalg.h"

#include "Compile/Admission.h"
#include "Compile/SharedObject.h"
#include "Lowering/Pipelines.h"
#include "Passes/PassDetail.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::guard {
namespace {

std::string pipelineFor(CompileMode mode, const RobustOptions &options) {
  std::string disabled = options.disable.empty()
                             ? ""
                             : "disable=" + llvm::join(options.disable, ",");
  bool isChecked = mode == CompileMode::Checked;
  std::string checks = "guard-insert-checks{" + disabled +
                       "},guard-branch-on-selects,"
                       "convert-elementwise-to-linalg,guard-check-poison";
  SmallVector<std::string> steps = {
      "symbol-dce,tosa-preverify{" + disabled + " before=}",
      tosaToLinalgPipeline(disabled, isChecked ? checks : ""),
      repairsBefore("canonicalize", disabled),
      "canonicalize,guard-prepare-entries,reconcile-unrealized-casts,cse",
      "guard-branch-on-selects",
      eval::toBuffers("function-boundary-type-conversion=identity-layout-map"),
      "guard-copy-strided-casts,buffer-deallocation-pipeline,lower-affine",
      isChecked ? "guard-check-bounds,cse" : "",
      "guard-lower-checks,memref-expand",
      eval::kToLoops.str(),
      "convert-complex-to-standard,guard-lower-arithmetic",
      eval::kToLLVM.str()};
  llvm::erase(steps, "");
  return llvm::join(steps, ",");
}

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
  options.addLastPasses = [&](OpPassManager &passes) {
    if (failed(parsePassPipeline(pipelineFor(mode, *options.robust), passes)))
      return failure();
    passes.addPass(std::make_unique<WriteSharedObject>(outputFile));
    return success();
  };
  return runDriver(argc, argv, inputFile, "/dev/null", registry, options);
}

} // namespace mlir::guard
