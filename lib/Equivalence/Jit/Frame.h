// The arguments and results of one call, laid out as MLIR's lowering to LLVM
// expects: a memref is passed as the fields of its descriptor.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_JIT_FRAME_H
#define GUARD_LIB_EQUIVALENCE_JIT_FRAME_H

#include "Lowering.h"

#include <deque>

namespace mlir::guard::eval {

/// Whether the lowered module's entry takes and gives `signature` that way.
bool followsConvention(ModuleOp lowered, FunctionType signature);

/// How many arguments a value of this type is passed as.
size_t countWords(Type type);

/// Reads a value that is passed as these words. Nothing if its extents are
/// impossible.
std::optional<Array> readWords(Type type, ArrayRef<int64_t> words);

/// The elements at `data`, in row-major order.
Array readDense(const Format &format, ArrayRef<int64_t> shape,
                const void *data);

size_t bytesOf(const Format &format);

class Frame {
public:
  /// Copies the inputs, since the function may write to them. The memory around
  /// each holds bytes of `poison`.
  Frame(FunctionType signature, ArrayRef<Array> inputs,
        const Surroundings &around, uint8_t poison);

  MutableArrayRef<void *> getArguments() { return arguments; }

  /// After the call. Nothing if a result has impossible extents.
  std::optional<std::vector<Array>> readResults() const;
  /// What the memref arguments hold by then.
  std::vector<Effect> readArguments() const;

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

#endif // GUARD_LIB_EQUIVALENCE_JIT_FRAME_H
