// RUN: %spell %s > %t.mlir
// RUN: not guard-opt %t.mlir --split-input-file --robust=recover --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named))' 2>&1 | FileCheck %s --implicit-check-not=func.func

// CHECK: error: {{.*}} [tosa-shift-range]
func.func @illegal_input(%x: tensor<2xi32>) -> tensor<2xi32> {
  %far = tosa.const dense<40> : tensor<2xi32>
  %r = tosa.logical_left_shift %x, %far : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// No repair gives this op the extent that its lowering needs.
// CHECK: error: {{.*}} [hazard-dynamic-extent]
// CHECK: note: the pass says
func.func @lowering(%x: tensor<1x?x4x2xf32>) -> tensor<1x?x3x2xf32> {
  %r = tosa.avg_pool2d %x {kernel = [2, 2]} : (tensor<1x?x4x2xf32>) -> tensor<1x?x3x2xf32>
  return %r : tensor<1x?x3x2xf32>
}
