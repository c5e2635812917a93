// Bufferization of an op that only hands a tensor on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_PASSTHROUGHMODEL_H
#define GUARD_LIB_COMPAT_PASSTHROUGHMODEL_H

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"

namespace mlir::guard {

/// Replaces an `Op`, whose one result is its first operand, by that buffer.
template <typename Op>
struct PassThroughModel : bufferization::BufferizableOpInterface::ExternalModel<
                              PassThroughModel<Op>, Op> {
  bool bufferizesToMemoryRead(Operation *, OpOperand &,
                              const bufferization::AnalysisState &) const {
    return false;
  }
  bool bufferizesToMemoryWrite(Operation *, OpOperand &,
                               const bufferization::AnalysisState &) const {
    return false;
  }
  bufferization::AliasingValueList
  getAliasingValues(Operation *op, OpOperand &,
                    const bufferization::AnalysisState &) const {
    return {{op->getResult(0), bufferization::BufferRelation::Equivalent}};
  }

  /// Newer releases pass a state along.
  template <typename... State>
  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const bufferization::BufferizationOptions &options,
                          State &...state) const {
    FailureOr<Value> buffer = bufferization::getBuffer(
        rewriter, op->getOperand(0), options, state...);
    if (failed(buffer))
      return failure();
    bufferization::replaceOpWithBufferizedValues(rewriter, op, *buffer);
    return success();
  }
};

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_PASSTHROUGHMODEL_H
