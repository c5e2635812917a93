// The pipelines that test the passes after TOSA.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_LATERPASSES_H
#define GUARD_LIB_FUZZ_LATERPASSES_H

#include "Support/Pipeline.h"

#include "mlir/IR/MLIRContext.h"

namespace mlir::guard::fuzz {

struct LaterPipeline {
  /// Takes TOSA to linalg on tensors.
  std::vector<PassCall> lowering;
  /// The pass under test, after those that make the IR that it works on.
  std::vector<PassCall> passes;
};

/// Those whose passes are all registered, and take their options.
std::vector<LaterPipeline> findLaterPipelines(MLIRContext &context);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_LATERPASSES_H
