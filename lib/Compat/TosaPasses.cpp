// Upstream's passes, by command-line name.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Compat/TosaPasses.h"

#include "llvm/Support/CommandLine.h"

namespace mlir::guard {

static StringRef loweringOf(OpKind kind) {
  switch (kind) {
  case OpKind::AvgPool2D:
  case OpKind::Conv2D:
  case OpKind::Conv3D:
  case OpKind::DepthwiseConv2D:
  case OpKind::FullyConnected:
  case OpKind::MatMul:
  case OpKind::MaxPool2D:
  case OpKind::Transpose:
    return kToLinalgNamedPass;
  case OpKind::Concat:
  case OpKind::Pad:
  case OpKind::Reshape:
  case OpKind::Slice:
    return kToTensorPass;
  case OpKind::CondIf:
  case OpKind::Scatter:
  case OpKind::WhileLoop:
    return kToScfPass;
  case OpKind::Const:
    return "tosa-to-arith";
  default:
    return isTosa(kind) ? kToLinalgPass : StringLiteral("");
  }
}

bool lowersAway(StringRef pass, OpKind kind) {
  return !pass.empty() && pass == loweringOf(kind);
}

bool visits(StringRef pass, OpKind kind) {
  return (pass != kToLinalgPass && pass != kToLinalgNamedPass) ||
         lowersAway(pass, kind);
}

bool removesDeadOps(StringRef pass) {
  return pass == "cse" || llvm::is_contained(kGreedyPasses, pass);
}

SmallVector<StringRef> commandLineFlags() {
  SmallVector<StringRef> flags;
  for (const auto &option : llvm::cl::getRegisteredOptions()) {
#if LLVM_VERSION_MAJOR >= 22
    flags.push_back(option.first);
#else
    flags.push_back(option.getKey());
#endif
  }
  return flags;
}

} // namespace mlir::guard
