// The entry points that stock mlir-opt reaches through GuardPlugin.so.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Dialect/GuardDialect.h"
#include "Guard/Passes/Passes.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Guard", GUARD_VERSION,
          mlir::guard::registerGuardPasses};
}

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Guard", GUARD_VERSION,
          [](mlir::DialectRegistry *registry) {
            registry->insert<mlir::guard::GuardDialect>();
            mlir::guard::registerGuardPasses();
          }};
}
