// The arguments and results of one call, laid out as MLIR's lowering to LLVM
// expects: a memref is passed as the fields of its descriptor.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EVAL_EXECUTION_FRAME_H
#define GUARD_LIB_EVAL_EXECUTION_FRAME_H

#include "Lowering.h"

#include <deque>

namespace mlir::guard::eval {

/// Whether the lowered module's entry takes and gives `signature` that way.
bool followsConvention(ModuleOp lowered, FunctionType signature);

class Frame {
public:
  /// Copies the inputs, since the function may write to them. The memory around
  /// each holds bytes of `poison`.
  Frame(FunctionType signature, ArrayRef<Array> inputs, uint8_t poison);

  MutableArrayRef<void *> getArguments() { return arguments; }

  /// After the call. Nothing if a result has impossible extents.
  std::optional<std::vector<Array>> readResults() const;

private:
  void pass(uint64_t word) { arguments.push_back(&words.emplace_back(word)); }

  FunctionType signature;
  std::deque<uint64_t> words;
  std::vector<std::vector<uint8_t>> buffers;
  std::vector<void *> arguments;
  /// Aligned for any result.
  std::vector<uint64_t> returned;
};

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EVAL_EXECUTION_FRAME_H
