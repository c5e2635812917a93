// The specification's table of element types, where MLIR installs it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compliance.h"

#if __has_include("mlir/Dialect/Tosa/IR/TosaProfileCompliance.h")

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/IR/TosaProfileCompliance.h"

#include <thread>

std::optional<bool> mlir::guard::hasListedElementTypes(Operation *op) {
  static TosaProfileCompliance compliance;
  // It answers with an error. Those of other threads must get through.
  ScopedDiagnosticHandler quiet(
      op->getContext(), [own = std::this_thread::get_id()](Diagnostic &) {
        return success(std::this_thread::get_id() == own);
      });
  return succeeded(compliance.checkInvalid(op));
}

#else

std::optional<bool> mlir::guard::hasListedElementTypes(Operation *) {
  return std::nullopt;
}

#endif
