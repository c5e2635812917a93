// REQUIRES: mlir-22
// docs/known-faults.md is made from the lines below.
// DEFINE: %{passes} = --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith),one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-affine-loops,func.func(affine-loop-fusion))'
// RUN: %spell %s | not guard-opt --split-input-file --robust=values %{passes} 2>&1 | FileCheck %s

// TITLE: affine-loop-fusion on a padded pool or convolution
// TEXT: The loop that fills the padded buffer is fused past the copy of the input into it, so the input is lost.
// TEXT: Leave the pass out, or pad in the caller.

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: pass 'affine-loop-fusion' gave a wrong result
func.func @pool(%x: tensor<1x6x6x2xi8>) -> tensor<1x3x3x2xi8> {
  %r = tosa.max_pool2d %x {kernel = [3, 3], stride = [2, 2], pad = [0, 1, 0, 1]} : (tensor<1x6x6x2xi8>) -> tensor<1x3x3x2xi8>
  return %r : tensor<1x3x3x2xi8>
}

// -----

// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: pass 'affine-loop-fusion' gave a wrong result
func.func @convolution(%x: tensor<1x4x4x2xf32>, %w: tensor<3x3x2x1xf32>, %b: tensor<2xf32>) -> tensor<1x4x4x2xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b {pad = [1, 1, 1, 1]} : (tensor<1x4x4x2xf32>, tensor<3x3x2x1xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  return %r : tensor<1x4x4x2xf32>
}
