// RUN: %spell %s > %t.mlir
// RUN: guard-opt %t.mlir --split-input-file --tosa-preverify --verify-diagnostics -o /dev/null
// RUN: sed -e '/^.. -----$/,$d' -e '/expected-/d' %t.mlir > %t.first.mlir
// RUN: not guard-opt %t.first.mlir --tosa-preverify=warnings-as-errors 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not guard-opt %t.first.mlir --robust=warnings-as-errors --canonicalize 2>&1 | FileCheck %s --implicit-check-not=error:
// CHECK: error: 'tosa.mul' op {{.*}} [hazard-mul-float-zero]
// CHECK: note: warnings-as-errors makes this warning an error

func.func @on_an_op(%x: tensor<2xf32>, %y: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = tosa.const dense<0.0> : tensor<2xf32>
  %0 = tosa.mul %x, %zero {guard.allow = "hazard-mul-float-zero"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  // expected-warning @+3 {{[hazard-mul-float-zero]}}
  // expected-note @+2 {{expected nan, got 0}}
  // expected-note @+1 {{keep the fold from happening}}
  %1 = tosa.mul %y, %zero {guard.allow = "tosa-*"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

func.func @on_a_function(%x: tensor<2xi32>) -> tensor<2xi32> attributes {guard.allow = ["spec-*", "tosa-division-*"]} {
  %zero = tosa.const dense<0> : tensor<2xi32>
  %r = tosa.intdiv %x, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// expected-error @+1 {{needs a rule id in quotes, or an array of them, for 'guard.allow'}}
func.func private @malformed() attributes {guard.allow = [1]}
