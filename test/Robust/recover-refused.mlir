// RUN: %spell %s > %t.mlir
// RUN: not guard-opt %t.mlir --split-input-file --robust=recover --pass-pipeline='builtin.module(func.func(tosa-to-linalg))' 2>&1 | FileCheck %s --implicit-check-not=func.func

// CHECK: error: {{.*}} [tosa-shift-range]
func.func @illegal_input(%x: tensor<2xi32>) -> tensor<2xi32> {
  %far = tosa.const dense<40> : tensor<2xi32>
  %r = tosa.logical_left_shift %x, %far : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: {{.*}} [hazard-reduce-unsigned]
// CHECK: note: cannot recover: what follows depends on this pass
func.func @lowering(%x: tensor<4xui8>) -> tensor<1xui8> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<4xui8>) -> tensor<1xui8>
  return %r : tensor<1xui8>
}
