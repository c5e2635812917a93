// Makes Guard's passes known by name.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "DisabledRules.h"
#include "Lowering/Pipelines.h"
#include "PassDetail.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

#include <mutex>

namespace mlir::guard {

void registerPublicPasses() {
  static std::once_flag once;
  std::call_once(once, [] {
    registerTosaPreverify();
    registerTensorPreverify();
    registerTosaRepair();
    registerGuardRobust();
    registerGuardInsertChecks();
    registerGuardLowerChecks();
    registerPassPipeline(
        "guard-tosa-to-linalg",
        "Lower all of a model's TOSA to linalg, tensor, arith, scf and "
        "ml_program",
        [](OpPassManager &manager, StringRef options,
           function_ref<LogicalResult(const Twine &)> fail) {
          if (!options.empty() &&
              (!options.starts_with("disable=") ||
               options.find_first_of(" {}") != StringRef::npos))
            return fail("guard-tosa-to-linalg takes no option but disable=");
          LogicalResult added =
              parsePassPipeline(lowering::tosaToLinalg(options), manager);
          // In a plugin, nothing else would.
          shareDisabledRules(manager, /*robust=*/nullptr);
          return added;
        },
        [](function_ref<void(const mlir::detail::PassOptions &)>) {});
  });
}

void registerGuardPasses() {
  registerPublicPasses();
  static std::once_flag once;
  std::call_once(once, registerGuardSinglePasses);
}

} // namespace mlir::guard
