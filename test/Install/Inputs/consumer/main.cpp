// A compiler with Guard inside: a rule of its own, the checks ahead of one
// pass, and robust mode around another.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Guard.h"
#include "NoTanh.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

namespace {

void addOwnRules(guard::RuleRegistry &rules) {
  rules.addInvalid("npu-matmul-rows", guard::Aspect::Rest)
      .on(guard::OpKind::MatMul)
      .summary("The accelerator multiplies at most 64 rows.")
      .fix("split the rows with tosa.slice")
      .check([](guard::OpCheck &c) {
        c.require(c.operand(0, "a").dim(1) <= 64, "is too tall for the NPU");
      });
}

} // namespace

int main(int, char **argv) {
  guard::registerRules(addOwnRules);
  MLIRContext context;
  context.loadDialect<func::FuncDialect, tosa::TosaDialect>();
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler handler(sources, &context);
  OwningOpRef<ModuleOp> module =
      parseSourceFile<ModuleOp>(argv[1], sources, &context);

  PassManager manager(&context);
  llvm::ExitOnError orExit;
  orExit(guard::addChecked(manager, [](OpPassManager &passes) {
    passes.addPass(createCanonicalizerPass());
  }));
  // Not registered, as a compiler's own passes often are not.
  orExit(guard::addRobust(
      manager,
      [](OpPassManager &passes) { passes.addPass(std::make_unique<NoTanh>()); },
      "timeout=60"));
  if (!module || failed(manager.run(*module)))
    return 1;
  module->print(llvm::outs());
  return 0;
}
