// Later verifiers refuse these themselves.
// REQUIRES: mlir-19
// RUN: %spell %s > %t.mlir
// RUN: not guard-opt %t.mlir --split-input-file --tosa-repair 2>&1 | FileCheck %t.mlir --check-prefix=SAFE --implicit-check-not=repaired
// RUN: guard-opt %t.mlir --split-input-file --robust --tosa-repair=unsafe 2>&1 | FileCheck %t.mlir

// SAFE: error: 'tosa.tile' op changes the element type
// SAFE: note: --tosa-repair=unsafe would try this: keep the input's element type
// CHECK: remark: repaired 'tosa.tile' op
// CHECK: note: this is a guess at what was meant
// CHECK: %[[TILED:.*]] = tosa.tile {{.*}} -> tensor<4xf32>
// CHECK: tosa.cast %[[TILED]] : (tensor<4xf32>) -> tensor<4xi32>
func.func @retyped(%x: tensor<4xf32>) -> tensor<4xi32> {
  %r = tosa.tile %x {multiples = [1]} : (tensor<4xf32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// SAFE: error: 'tosa.transpose_conv2d' op has an out_pad of the wrong sign
// SAFE: note: negate out_pad
// CHECK: remark: repaired 'tosa.transpose_conv2d' op: negate out_pad
// CHECK: out_pad = array<i64: 0, -1, 0, -1>
func.func @out_pad(%x: tensor<1x4x4x1xf32>, %w: tensor<1x3x3x1xf32>, %b: tensor<1xf32>) -> tensor<1x8x8x1xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b {out_pad = [0, 1, 0, 1], stride = [2, 2]} : (tensor<1x4x4x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x8x8x1xf32>
  return %r : tensor<1x8x8x1xf32>
}
