// RUN: %spell %s > %t.mlir
// RUN: not mlir-opt %t.mlir --load-pass-plugin=%plugin --pass-pipeline='builtin.module(tosa-preverify)' 2>&1 | FileCheck %s
// RUN: not mlir-opt %t.mlir --load-dialect-plugin=%plugin --load-pass-plugin=%plugin --pass-pipeline='builtin.module(func.func(tosa-preverify))' 2>&1 | FileCheck %s
// RUN: mlir-opt %t.mlir --load-pass-plugin=%plugin --pass-pipeline='builtin.module(tensor-preverify)' | FileCheck %s --check-prefix=IR
// RUN: not mlir-opt %t.mlir --load-pass-plugin=%plugin --pass-pipeline='builtin.module(tosa-preverify{before=tosa-to-linalg-name})' 2>&1 | FileCheck %s --check-prefix=PASS

// A host that reports another release is refused.
// RUN: not env LD_PRELOAD=%lib/OtherRelease.so mlir-opt %t.mlir --load-pass-plugin=%plugin --pass-pipeline='builtin.module(tosa-preverify)' 2>&1 | FileCheck %s --check-prefix=REFUSED

// RUN: rm -rf %t.alone && mkdir %t.alone && cp %plugin %t.alone
// RUN: not mlir-opt %t.mlir --load-pass-plugin=%t.alone/GuardPlugin.so --pass-pipeline='builtin.module(tosa-preverify)' 2>&1 | FileCheck %s --check-prefix=ALONE

// CHECK: error: 'tosa.transpose_conv2d' op has the wrong result shape: result.shape[1] is 2, but must be (3 - 1) * 2 + 3 + 0 + 0 = 7 [tosa-conv-shape]
// IR: tosa.transpose_conv2d
// PASS: did you mean 'tosa-to-linalg-named'?
// REFUSED: error: this GuardPlugin.so is built for MLIR {{[0-9]+}}, and cannot be loaded into MLIR 7
// ALONE: error: GuardPlugin.so cannot load its other half
func.func @impossible_result(%x: tensor<1x3x3x2xf32>, %w: tensor<4x3x3x2xf32>, %b: tensor<4xf32>) -> tensor<1x2x7x4xf32> {
  %loose = tensor.cast %x : tensor<1x3x3x2xf32> to tensor<1x?x3x2xf32>
  %r = tosa.transpose_conv2d %loose, %w, %b {stride = [2, 2]} : (tensor<1x?x3x2xf32>, tensor<4x3x3x2xf32>, tensor<4xf32>) -> tensor<1x2x7x4xf32>
  return %r : tensor<1x2x7x4xf32>
}
