// A pass pipeline as a flat list.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_PIPELINE_H
#define GUARD_LIB_SUPPORT_PIPELINE_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace mlir::guard {

/// One pass of a pipeline.
struct PassCall {
  /// Reads `name` or `name{options}`.
  static PassCall parse(StringRef text);

  /// `name{options}`
  std::string str() const;
  /// The same inside its anchors: `func.func(name{options})`.
  std::string nested() const;

  std::string name, options;
  /// The ops that it is nested in, from the outside in, without the top one.
  std::vector<std::string> anchors;
};

/// The passes of `manager`, in the order in which an op meets them. Printing
/// the options of some upstream passes crashes, so `needsOptions` can spare
/// that.
std::vector<PassCall>
flatten(OpPassManager &manager,
        function_ref<bool(StringRef)> needsOptions = nullptr);

/// The same for the text of a pipeline on a module, with or without
/// `builtin.module(...)` around it. Registered pipelines are expanded.
llvm::Expected<std::vector<PassCall>> flatten(StringRef pipeline);

/// Takes any text of a pipeline apart, without looking its names up. All its
/// anchors are kept.
std::vector<PassCall> splitPipeline(StringRef text);

/// Adds such a text to `manager`, nesting passes as they need.
llvm::Error parseInto(OpPassManager &manager, StringRef pipeline);

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_PIPELINE_H
