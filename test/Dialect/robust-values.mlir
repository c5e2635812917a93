// Values are compared across insertion, and across later passes. An input that
// a check turns away is no wrong result.

// RUN: guard-opt %s --robust=values --guard-insert-checks --cse -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK: remark: values: {{[1-9]}} same, 0 different, 0 not checked
func.func @shift(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.logical_right_shift %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
