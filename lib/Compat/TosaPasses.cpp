// Upstream's passes, by command-line name.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Compat/TosaPasses.h"

#include "Guard/Compat/Release.h"

#include "mlir/Pass/PassRegistry.h"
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
    return kToArithPass;
  case OpKind::ApplyScale: // Only with an option.
    return "";
  case OpKind::VariableRead:
  case OpKind::VariableWrite:
    return kToMLProgramPass;
  default:
    return isTosa(kind) ? kToLinalgPass : StringLiteral("");
  }
}

bool lowersAway(StringRef pass, OpKind kind) {
  return !pass.empty() && pass == loweringOf(kind);
}

bool visits(StringRef pass, OpKind kind) {
  if (pass == kToLinalgPass || pass == kToLinalgNamedPass || pass == kToScfPass)
    return lowersAway(pass, kind);
  return pass != kToTensorPass || isTosa(kind);
}

bool removesDeadOps(StringRef pass) {
  return pass == "cse" || llvm::is_contained(kGreedyPasses, pass);
}

bool isMeantFor(StringRef pass, OpKind kind) {
  if (pass == kDecompositionsPass)
    return kind == OpKind::Conv2D || kind == OpKind::DepthwiseConv2D ||
           kind == OpKind::TransposeConv2D;
  if (pass == kReduceTransposesPass)
    return kind == OpKind::Transpose;
  return lowersAway(pass, kind) ||
         (pass == kToArithPass && kind == OpKind::ApplyScale);
}

std::vector<std::string> tosaPipelines() {
  std::vector<std::string> pipelines{
      kMlirRelease >= 22
          ? "tosa-attach-target{profiles=pro_int,pro_fp},tosa-validate"
          : "tosa-validate",
      "tosa-to-mlprogram",
      "func.func(tosa-optional-decompositions,canonicalize)",
      "func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,"
      "tosa-to-tensor,tosa-to-scf)"};
  SmallVector<StringRef> passes{kInferShapesPass,
                                kReduceTransposesPass,
                                kToLinalgNamedPass,
                                kToLinalgPass,
                                kToScfPass,
                                kToTensorPass,
                                "tosa-to-arith{include-apply-rescale=true}"};
  llvm::append_range(passes, kGreedyPasses);
  llvm::append_range(passes, kRetypingPasses);
  for (StringRef pass : passes)
    if (PassInfo::lookup(pass.split('{').first))
      pipelines.push_back(pass == kStripQuantPass
                              ? pass.str()
                              : ("func.func(" + pass + ")").str());
  return pipelines;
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
