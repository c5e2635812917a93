// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %spell %s > 'modèle #1.mlir'
// DEFINE: %{sarif} = --diagnostics-format=sarif --diagnostics-file=out.sarif -o /dev/null
// DEFINE: %{show} = %python %S/Inputs/check_sarif.py out.sarif | FileCheck %s
// RUN: not guard-opt '%t/modèle #1.mlir' --tosa-preverify %{sarif}
// RUN: %{show}
// CHECK: results: 2
// CHECK-NEXT: error tosa-division-by-zero mod%C3%A8le%20%231.mlir [[#@LINE+20]]
// CHECK-NEXT: op divides by zero
// CHECK: help: tosa-division-by-zero (undefined)
// CHECK: Fix: replace the zeros
// A node's name makes neither a link nor a placeholder.
// CHECK: error tosa-division-by-zero mod%C3%A8le%20%231.mlir [[#@LINE+16]]
// CHECK-NEXT{LITERAL}: (node "\[click\](here){{0}}")

// RUN: guard-opt 'modèle #1.mlir' --tosa-preverify=disable=* %{sarif}
// RUN: %{show} --check-prefix=CLEAN
// CLEAN: results: 0

// RUN: not guard-opt absent.mlir %{sarif}
// RUN: %{show} --check-prefix=ABSENT
// ABSENT: error mlir absent.mlir 1
// ABSENT-NEXT: cannot open input file

func.func @main(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %zero = tosa.const dense<0> : tensor<2xi32>

  %0 = tosa.intdiv %x, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.intdiv %x, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32> loc("[click](here){0}")
  return %0, %1 : tensor<2xi32>, tensor<2xi32>
}
