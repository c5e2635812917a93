// The registered passes that the fuzzer drives.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TosaPasses.h"

#include "Release.h"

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
    return "tosa-to-linalg-named";
  case OpKind::Concat:
  case OpKind::Pad:
  case OpKind::Reshape:
  case OpKind::Slice:
    return "tosa-to-tensor";
  case OpKind::CondIf:
  case OpKind::Scatter:
  case OpKind::WhileLoop:
    return "tosa-to-scf";
  case OpKind::ApplyScale:
  case OpKind::Const:
    return "tosa-to-arith";
  case OpKind::VariableRead:
  case OpKind::VariableWrite:
    return "tosa-to-mlprogram";
  default:
    return isTosa(kind) ? "tosa-to-linalg" : "";
  }
}

bool isMeantFor(StringRef pass, OpKind kind) {
  if (pass == "tosa-optional-decompositions")
    return kind == OpKind::Conv2D || kind == OpKind::DepthwiseConv2D ||
           kind == OpKind::TransposeConv2D;
  if (pass == "tosa-reduce-transposes")
    return kind == OpKind::Transpose;
  return pass == loweringOf(kind);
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
  SmallVector<StringRef> passes{"tosa-infer-shapes",
                                "tosa-reduce-transposes",
                                "tosa-to-linalg-named",
                                "tosa-to-linalg",
                                "tosa-to-scf",
                                "tosa-to-tensor",
                                "tosa-to-arith{include-apply-rescale=true}",
                                "canonicalize",
                                "tosa-optional-decompositions",
                                "tosa-layerwise-constant-fold",
                                "tosa-make-broadcastable",
                                "tosa-arith-const-to-tosa-const",
                                "tosa-narrow-i64-to-i32",
                                "tosa-narrow-f64-to-f32",
                                "tosa-convert-integer-type-to-signless",
                                "strip-func-quant-types"};
  for (StringRef pass : passes)
    if (PassInfo::lookup(pass.split('{').first))
      pipelines.push_back(pass == "strip-func-quant-types"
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
