// A release that Guard has no name for loses no hazard.
// RUN: %spell %s > %t.mlir
// RUN: not env GUARD_ASSUME_RELEASE=99 guard-opt %t.mlir --split-input-file --tosa-preverify --canonicalize 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK: error: 'tosa.mul' op breaks pass 'canonicalize' on MLIR 99: {{.*}} [hazard-mul-not-widened]
func.func @confirmed_by_its_value() -> tensor<1xi32> {
  %a = tosa.const dense<120> : tensor<1xi8>
  %r = tosa.mul %a, %a : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// CHECK: error: 'tosa.greater' op breaks pass 'canonicalize' on MLIR 99: {{.*}} [hazard-fold-dynamic-constant]
func.func @confirmed_by_a_crash() -> tensor<*xi1> {
  %a = tosa.const dense<2.0> : tensor<2xf32>
  %r = tosa.greater %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xi1>
  return %r : tensor<*xi1>
}

// -----

// CHECK: error: 'tosa.cast' op breaks pass 'canonicalize' on MLIR 99: {{.*}} [hazard-fold-resource]
func.func @undefined_behaviour() -> tensor<1xf32> {
  %a = tosa.const dense_resource<one> : tensor<1xi32>
  %r = tosa.cast %a : (tensor<1xi32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
{-# dialect_resources: { builtin: { one: "0x0400000001000000" } } #-}
