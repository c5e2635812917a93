// RUN: %spell %s > %t.mlir
// RUN: guard-opt %t.mlir --guard-tosa-to-linalg 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: mlir-opt %t.mlir --load-pass-plugin=%plugin --pass-pipeline='builtin.module(guard-tosa-to-linalg)' 2>&1 | FileCheck %s
// RUN: guard-opt %t.mlir --tosa-preverify --guard-tosa-to-linalg 2>&1 | FileCheck %s
// CHECK: remark: repaired 'tosa.maximum' op
// CHECK: arith.maxsi {{.*}} : i32

// RUN: guard-opt %t.mlir --guard-tosa-to-linalg=disable=hazard-boolean-order | FileCheck %s --check-prefix=OFF
// OFF: arith.maxsi {{.*}} : i1
func.func @repaired(%x: tensor<4xi1>, %y: tensor<4xi1>) -> tensor<4xi1> {
  %r = tosa.maximum %x, %y : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}
