// REQUIRES: mlir-22
// A pass may set out to compute in 32 bits. Another file has no such excuse.
// RUN: %spell %s > %t.mlir
// RUN: guard-opt %t.mlir --robust=values --tosa-narrow-f64-to-f32=aggressive-rewrite -o %t.narrow 2>&1 | FileCheck %s
// RUN: not guard-opt %t.mlir --compare=%t.narrow 2>&1 | grep '1 different'

// CHECK: values: 1 same, 0 different
func.func @sum(%x: tensor<8xf64>, %y: tensor<8xf64>) -> tensor<8xf64> {
  %r = tosa.add %x, %y : (tensor<8xf64>, tensor<8xf64>) -> tensor<8xf64>
  return %r : tensor<8xf64>
}
