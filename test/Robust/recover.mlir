// Known hazards, and the same faults found by running.

// RUN: %spell %s > %t.mlir
// RUN: guard-opt %t.mlir --robust=recover --canonicalize -o %t.known 2>&1 | FileCheck %s --check-prefix=KNOWN --implicit-check-not=warning:
// RUN: mlir-opt %t.known | FileCheck %s
// RUN: guard-opt %t.mlir --robust='recover disable=*' --canonicalize -o %t.found 2>&1 | FileCheck %s --check-prefix=FOUND --implicit-check-not=warning:
// RUN: mlir-opt %t.found | FileCheck %s

// KNOWN: warning: 'tosa.greater' op breaks pass 'canonicalize' {{.*}}; left out the fold of 'tosa.greater' [hazard-fold-dynamic-constant]
// KNOWN: warning: {{.*}} [hazard-fold-dynamic-constant]
// KNOWN: warning: {{.*}} [hazard-mul-not-widened]
// KNOWN: note: what the pass then gives is proved the same, for all
// FOUND: warning: pass 'canonicalize' crashed (SIGSEGV) in the fold of 'tosa.greater'; left out the fold of 'tosa.greater'
// FOUND: warning: pass 'canonicalize' produced invalid IR in the fold of 'tosa.cast'; left out the fold of 'tosa.cast'
// FOUND: warning: pass 'canonicalize' gave a wrong result in the fold of 'tosa.mul'; left out the fold of 'tosa.mul'

// Each other op of the same kind is still folded.
// CHECK-LABEL: func.func @two_faults
// CHECK-DAG: "tosa.const"() {{.*}} dense<false> : tensor<2xi1>
// CHECK-DAG: "tosa.const"() {{.*}} dense<5.000000e+00> : tensor<2xf32>
// CHECK: tosa.greater {{.*}} -> tensor<*xi1>
// CHECK-NEXT: tosa.cast {{.*}} -> tensor<?xf32>
// CHECK-NEXT: return
func.func @two_faults() -> (tensor<*xi1>, tensor<2xi1>, tensor<?xf32>, tensor<2xf32>) {
  %a = tosa.const dense<5> : tensor<2xi32>
  %crashes = tosa.greater %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<*xi1>
  %folds = tosa.greater %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %breaks = tosa.cast %a : (tensor<2xi32>) -> tensor<?xf32>
  %works = tosa.cast %a : (tensor<2xi32>) -> tensor<2xf32>
  return %crashes, %folds, %breaks, %works : tensor<*xi1>, tensor<2xi1>, tensor<?xf32>, tensor<2xf32>
}

// A resource keeps its name and its data.
// CHECK-LABEL: func.func @wrong_number
// CHECK-DAG: dense_resource<kept>
// CHECK: tosa.mul
// CHECK: kept: "0x0400000007000000"
func.func @wrong_number() -> (tensor<1xi32>, tensor<1xi32>) {
  %a = tosa.const dense<90> : tensor<1xi8>
  %r = tosa.mul %a, %a : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
  %kept = tosa.const dense_resource<kept> : tensor<1xi32>
  return %r, %kept : tensor<1xi32>, tensor<1xi32>
}
{-# dialect_resources: { builtin: { kept: "0x0400000007000000" } } #-}
