// What is checked ahead of the pipeline, and around each pass.

// RUN: %spell %s > %t.mlir
// RUN: not guard-opt %t.mlir %faulty --split-input-file --robust=max-work=0 --pass-pipeline='builtin.module(inline{default-pipeline=cse},func.func(faulty-walk),canonicalize)' -o /dev/null 2>&1 | FileCheck %t.mlir --implicit-check-not=error: --implicit-check-not=warning:

// CHECK: error: 'tensor.empty' op has a negative size: {{.*}} [tensor-size]
func.func @illegal_input() -> tensor<?xf32> {
  %size = arith.constant -1 : index
  %r = tensor.empty(%size) : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// Only after inlining is there a constant to fold.
// CHECK: error: 'tosa.mul' op breaks pass 'canonicalize' {{.*}} [hazard-mul-not-widened]
func.func private @square(%x: tensor<2xi8>) -> tensor<2xi32> {
  %r = tosa.mul %x, %x : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @hazard_on_the_real_ir() -> tensor<2xi32> {
  %a = tosa.const dense<50> : tensor<2xi8>
  %b = tosa.identity %a : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.mul %a, %a : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi32>
  %s = func.call @square(%b) : (tensor<2xi8>) -> tensor<2xi32>
  %t = tosa.add %r, %s : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %t : tensor<2xi32>
}

// -----

// The verifier accepts the result; a rule does not.
// CHECK: error: pass 'faulty-walk' left IR that breaks a rule on 'tosa.intdiv' [tosa-division-by-zero]
// CHECK: note: the pass either caused this, or revealed it in the input
// ONLY: 21 22
func.func @rule_after_a_pass(%x: tensor<2xi32>) -> tensor<2xi32> {
  %zero = tosa.const dense<0> : tensor<2xi32>
  %r = tosa.intdiv %zero, %x {fault = "swap-operands"} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// A pass's own diagnostics come out once, and stay what they are.
// CHECK: warning: an ordinary warning
// CHECK: error: an ordinary error
// CHECK: note: reported by pass 'faulty-walk'
func.func @refusal(%x: f32) -> f32 {
  %a = arith.addf %x, %x {fault = "warn"} : f32
  %b = arith.mulf %a, %a {fault = "refuse"} : f32
  return %b : f32
}

// -----

// CHECK: error: pass 'faulty-walk' crashed (SIGSEGV) on function @only_with_threads
// CHECK: note: it did not happen again on one thread
func.func @only_with_threads(%x: f32) -> f32 {
  %a = arith.addf %x, %x {fault = "race"} : f32
  return %a : f32
}
