// Only a product that overflows f16, with a bias that brings it back, shows that
// the decomposition does not compute in f32.
// RUN: %spell %s > %t.mlir
// RUN: guard-eval %t.mlir --step='func.func(tosa-optional-decompositions)' | FileCheck %t.mlir

// CHECK: @half: same
func.func @half(%x: tensor<1x2x2x1xf16>, %w: tensor<1x1x1x1xf16>, %b: tensor<1xf16>) -> tensor<1x2x2x1xf16> {
  %r = tosa.depthwise_conv2d %x, %w, %b {acc_type = f16} : (tensor<1x2x2x1xf16>, tensor<1x1x1x1xf16>, tensor<1xf16>) -> tensor<1x2x2x1xf16>
  return %r : tensor<1x2x2x1xf16>
}

// -----

// ONLY: 20 21 22
// CHECK: @single: different: result #0 differs at [0, 0, 0, 0]: expected 30000, got inf
func.func @single(%x: tensor<1x2x2x1xf16>, %w: tensor<1x1x1x1xf16>, %b: tensor<1xf16>) -> tensor<1x2x2x1xf16> {
  %r = tosa.depthwise_conv2d %x, %w, %b {acc_type = f32} : (tensor<1x2x2x1xf16>, tensor<1x1x1x1xf16>, tensor<1xf16>) -> tensor<1x2x2x1xf16>
  return %r : tensor<1x2x2x1xf16>
}
