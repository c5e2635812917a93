// The verdict "proved", in each place that gives verdicts.

// RUN: split-file %s %t && cd %t

// RUN: guard-opt exact.mlir --robust='values require-proved' --canonicalize -o folded.mlir 2>&1 | FileCheck %s --check-prefix=ALL
// RUN: guard-wrap --values --require-proved -- mlir-opt exact.mlir --canonicalize -o /dev/null 2>&1 | FileCheck %s --check-prefix=ALL
// RUN: mlir-opt exact.mlir --load-pass-plugin=%plugin --pass-pipeline='builtin.module(guard-robust{pipeline=canonicalize values require-proved})' -o /dev/null 2>&1 | FileCheck %s --check-prefix=ALL
// CASES: remark: function @dynamic is proved for all values, at sampled shapes
// CASES: note: the {{[0-9]+}} sampled case(s): #0 of [3], #1 of [3]; #0 of [0], #1 of [0];
// ALL: remark: values: 2 same, 0 different, 0 not checked; 2 proved
// ALL: note: 1 proved for all inputs
// ALL: note: 1 proved for all values, at sampled shapes

// RUN: guard-opt exact.mlir --compare=folded.mlir 2>&1 | FileCheck %s --check-prefixes=CASES,ALL
// RUN: guard-opt exact.mlir --compare=folded.mlir --diagnostics-format=json 2>&1 | FileCheck %s --check-prefix=JSON
// JSON: "class": "proved"
// JSON-NEXT: "fingerprint"
// JSON-NEXT: "function": "dynamic"
// JSON: "proved": {
// JSON-NEXT: "for all inputs": 1

// RUN: guard-opt tested.mlir --robust=values --convert-complex-to-standard -o /dev/null 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: remark: values: 1 same, 0 different, 0 not checked; 0 proved
// RUN: not guard-opt tested.mlir --robust='values require-proved' --convert-complex-to-standard -o /dev/null 2>&1 | FileCheck %s --check-prefix=REQUIRED
// REQUIRED: tested.mlir:1:1: error: function @magnitude is tested, but not proved: its
// REQUIRED: note: after pass 'convert-complex-to-standard'
// RUN: not guard-wrap --values --require-proved -- mlir-opt tested.mlir --convert-complex-to-standard -o /dev/null 2>&1 | grep 'error: values: 1 same.*0 proved'
// RUN: not guard-opt tested.mlir --robust=require-proved 2>&1 | grep 'require-proved needs values'

// The schema has both classes.
// RUN: guard-opt exact.mlir --compare=folded.mlir --diagnostics-format=json --diagnostics-file=proved.json
// RUN: %python %S/../Report/Inputs/entries.py proved.json | grep "class='proved'"
// RUN: not guard-opt tested.mlir --robust='values require-proved' --convert-complex-to-standard --diagnostics-format=json --diagnostics-file=tested.json
// RUN: %python %S/../Report/Inputs/entries.py tested.json | grep "class='not-proved'"

//--- exact.mlir
func.func @fixed(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %a = arith.addi %x, %one : i32
  %r = arith.addi %a, %one : i32
  return %r : i32
}
func.func @dynamic(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<?xi8> {
  %a = arith.addi %x, %y : tensor<?xi8>
  %r = arith.subi %a, %y : tensor<?xi8>
  return %r : tensor<?xi8>
}

//--- tested.mlir
func.func @magnitude(%z: complex<f32>) -> f32 {
  %r = complex.abs %z : complex<f32>
  return %r : f32
}
