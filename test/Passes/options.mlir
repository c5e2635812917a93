// RUN: %spell %s > %t.mlir
// RUN: not guard-opt %t.mlir --tosa-preverify 2>&1 | FileCheck %s --check-prefixes=TOSA,TENSOR,DEFAULT --implicit-check-not=error:
// RUN: not guard-opt %t.mlir --tensor-preverify 2>&1 | FileCheck %s --check-prefix=TENSOR --implicit-check-not=error:
// RUN: not guard-opt %t.mlir --tosa-preverify=before=cse,canonicalize 2>&1 | FileCheck %s --check-prefixes=TOSA,TENSOR,CANON --implicit-check-not=error:
// RUN: not guard-opt %t.mlir --tosa-preverify=before= 2>&1 | FileCheck %s --check-prefixes=TOSA,TENSOR --implicit-check-not=error:
// RUN: not guard-opt %t.mlir --pass-pipeline='builtin.module(func.func(tosa-preverify{before=cse}))' 2>&1 | FileCheck %s --check-prefixes=TOSA,TENSOR --implicit-check-not=error:

// The glob that spells out more of the id wins, whichever list it is in.
// RUN: not guard-opt %t.mlir --tosa-preverify='disable=* enable=tensor-*' 2>&1 | FileCheck %s --check-prefix=TENSOR --implicit-check-not=error:
// RUN: not guard-opt %t.mlir --tosa-preverify='enable=spec-* disable=spec-element-type,tosa-*,tensor-*,hazard-*' 2>&1 | FileCheck %s --check-prefix=SPEC --implicit-check-not=spec-element-type

// Without errors the IR comes out as stock prints it.
// RUN: guard-opt %t.mlir --tosa-preverify=disable=* -o %t.guard
// RUN: mlir-opt %t.mlir -o %t.stock
// RUN: diff %t.guard %t.stock

// RUN: not guard-opt %t.mlir --tosa-preverify=disable=tosa-brodcast 2>&1 | FileCheck %s --check-prefix=RULE
// RUN: not guard-opt %t.mlir --tosa-preverify=enable=spek-* 2>&1 | FileCheck %s --check-prefix=GLOB
// RUN: not guard-opt %t.mlir --tosa-preverify=before=tosa-infer-shape 2>&1 | FileCheck %s --check-prefix=PASS
// RULE: error: tosa-preverify: unknown rule 'tosa-brodcast'; did you mean 'tosa-broadcast'?
// GLOB: error: tosa-preverify: unknown rule 'spek-*'; did you mean 'spec-
// PASS: error: tosa-preverify: unknown pass 'tosa-infer-shape'; did you mean 'tosa-infer-shapes'?

// TOSA: error: {{.*}} [tosa-division-by-zero]
// TENSOR: error: {{.*}} [tensor-size]
// DEFAULT: error: {{.*}} pass 'tosa-optional-decompositions' {{.*}} [hazard-fold-dynamic-constant]
// CANON: error: {{.*}} pass 'canonicalize' {{.*}} [hazard-fold-dynamic-constant]
// SPEC: error: {{.*}} [spec-static-shape]
func.func @errors(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<?xf32>) {
  %zero = tosa.const dense<0> : tensor<2xi32>
  %quotient = tosa.intdiv %x, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %size = arith.constant -3 : index
  %empty = tensor.empty(%size) : tensor<?xf32>
  return %quotient, %empty : tensor<2xi32>, tensor<?xf32>
}

// A function that breaks a rule is not tried, and the others still are.
func.func @hazard() -> tensor<?xi64> {
  %zero = tosa.const dense<0> : tensor<2xi32>
  %wide = tosa.cast %zero : (tensor<2xi32>) -> tensor<?xi64>
  return %wide : tensor<?xi64>
}
