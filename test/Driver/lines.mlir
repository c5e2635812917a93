// An exporter's locations hold a name and no line. Findings have both.
// RUN: %spell %s > %t.mlir
// RUN: not guard-opt %t.mlir --split-input-file --tosa-preverify 2>&1 | FileCheck %s
// RUN: not guard-opt %t.mlir --split-input-file --robust --diagnostics-format=json 2>&1 >/dev/null | FileCheck %s --check-prefix=JSON

func.func @rule(%x: tensor<4xi32>) -> tensor<4xi32> {
  %zero = tosa.const dense<0> : tensor<4xi32>
  %a = tosa.intdiv %zero, %x : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32> loc("ratio")
  // CHECK: mlir:[[#@LINE+3]]:{{[0-9]+}}: error: 'tosa.int{{_?}}div' op divides by zero{{.*}} (node "ratio")
  // JSON: "line": [[#@LINE+2]]
  // JSON: "node": "ratio"
  %b = tosa.intdiv %a, %zero : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32> loc("ratio")
  return %b : tensor<4xi32>
}

// -----

func.func @verifier(%x: f32) {
  // CHECK: mlir:[[#@LINE+3]]:{{[0-9]+}}: error: 'arith.addi' op {{.*}} (node "sum")
  // JSON: "line": [[#@LINE+2]]
  // JSON: "node": "sum"
  %a = "arith.addi"(%x, %x) : (f32, f32) -> f32 loc("sum")
  return
}

// -----

// After a warning the output has the locations that the input had.
// RUN: not guard-opt %t.mlir --split-input-file --robust --pass-pipeline='builtin.module(func.func(tosa-to-linalg))' --mlir-print-debuginfo --mlir-print-local-scope > %t.out 2> %t.err
// RUN: FileCheck %s --check-prefix=WARNING < %t.err
// RUN: FileCheck %s --check-prefix=KEPT --implicit-check-not=guard.line < %t.out
// KEPT: linalg.fill {{.*}} loc("peak")
func.func @warning(%x: tensor<4xf32>) -> tensor<1xf32> {
  // WARNING: mlir:[[#@LINE+1]]:{{[0-9]+}}: warning: {{.*}} (node "peak")
  %r = tosa.reduce_max %x {axis = 0} : (tensor<4xf32>) -> tensor<1xf32> loc("peak")
  return %r : tensor<1xf32>
}
