// Says what a check cannot cover in a file.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OptRun.h"
#include "Support/Text.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

void reportCoverage(OptRun &run, Operation *root) {
  *run.isCovered = true;
  bool isEmpty = true, hasKnownWork = false;
  SmallVector<Operation *> unknown;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<ModuleOp>(op))
      return;
    isEmpty = false;
    if (!op->isRegistered())
      unknown.push_back(op);
    else if (!isa<FunctionOpInterface>(op) &&
             !op->hasTrait<OpTrait::IsTerminator>())
      hasKnownWork = true;
  });
  if (isEmpty)
    run.report.emplace_back(kEmptyInput).unchecked = "all";
  if (unknown.empty())
    return;
  ReportEntry &entry = run.report.emplace_back(
      llvm::formatv("{0}: Guard does not know {1} '{2}'; to check the ops of "
                    "another dialect, load its plugin",
                    hasKnownWork ? "some ops were not checked"
                                 : "nothing was checked",
                    unknown.size() == 1
                        ? "the op"
                        : std::to_string(unknown.size()) + " ops, such as",
                    printable(unknown.front()->getName().getStringRef()))
          .str());
  entry.severity = "warning";
  entry.kind = "not-checked";
  entry.unchecked = hasKnownWork ? "some" : "all";
}

} // namespace mlir::guard
