// RUN: %spell %s > %t.mlir
// RUN: not guard-opt %t.mlir --tosa-preverify 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=7654321 --implicit-check-not="current operation"

// Neither the op nor its source line is shown.
// CHECK: error: 'tosa.{{int_?div}}' op {{.*}} [tosa-division-by-zero]
func.func @op_holding_weights(%x: tensor<4xi32>) -> tensor<4xi32> {
  %zero = tosa.const dense<0> : tensor<4xi32>
  %r = tosa.intdiv %x, %zero {weights = array<i64: 7654321, 7654322, 7654323, 7654324, 7654325, 7654326, 7654327, 7654328, 7654329, 7654330, 7654331, 7654332, 7654333, 7654334, 7654335, 7654336, 7654337, 7654338, 7654339, 7654340, 7654341, 7654342, 7654343, 7654344, 7654345, 7654346, 7654347, 7654348, 7654349, 7654350, 7654351, 7654352, 7654353>} : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
