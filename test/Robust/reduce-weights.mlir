// A constant that the fault needs keeps its type, but not its data.

// RUN: not guard-opt %s %faulty --robust=reproducer=%t.reduced --pass-pipeline='builtin.module(faulty-pattern)'
// RUN: FileCheck %s --input-file=%t.reduced --implicit-check-not=arith.
// RUN: not --crash mlir-opt %faulty --run-reproducer %t.reduced

// CHECK: arith.constant {fault = "abort"} dense<2> : tensor<10xi64>
func.func @model(%x: tensor<10xi64>) -> tensor<10xi64> {
  %weights = arith.constant {fault = "abort"} dense<[3, 1, 4, 1, 5, 9, 2, 6, 5, 3]> : tensor<10xi64>
  %r = arith.muli %x, %weights : tensor<10xi64>
  return %r : tensor<10xi64>
}
