// RUN: %spell %s > %t.mlir
// RUN: not guard-opt %t.mlir --robust='disable=* reproducer=%t.reduced' --pass-pipeline='builtin.module(cse,func.func(canonicalize))' 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: FileCheck %s --input-file=%t.reduced --implicit-check-not=tosa. --implicit-check-not=secret
// RUN: not --crash mlir-opt --run-reproducer %t.reduced

// A known hazard gets a reproducer too.
// RUN: rm %t.reduced
// RUN: not guard-opt %t.mlir --robust=reproducer=%t.reduced --pass-pipeline='builtin.module(cse,func.func(canonicalize))' 2>&1 | FileCheck %s --check-prefix=HAZARD
// RUN: FileCheck %s --input-file=%t.reduced --implicit-check-not=tosa. --implicit-check-not=secret

// RUN: not guard-opt %t.mlir --robust='disable=* reproducer=%t.missing/r.mlir' --canonicalize 2>&1 | FileCheck %s --check-prefix=UNWRITABLE

// ERROR: error: pass 'canonicalize' crashed (SIGSEGV) in the fold of 'tosa.equal'
// ERROR: note: wrote a reproducer of 5 ops; replay it with: mlir-opt --run-reproducer
// HAZARD: error: {{.*}} [hazard-fold-dynamic-constant]
// HAZARD: note: wrote a reproducer of 5 ops
// UNWRITABLE: error: pass 'canonicalize' crashed
// UNWRITABLE: note: no reproducer was written: cannot write {{.*}}: No such file or directory

// The fault needs the constant, and the fold that passes it on. Nothing else stays.
// CHECK: func.func @model() ->
// CHECK-NEXT: "tosa.const"() {{.*}} dense<7>
// CHECK-NEXT: tosa.cast
// CHECK-NEXT: tosa.equal
// CHECK-NEXT: return
// CHECK: pipeline: "builtin.module(func.func(canonicalize{
func.func @model(%x: tensor<20xf32>) -> (tensor<20xf32>, tensor<*xf32>) attributes {note = "secret"} {
  %weights = tosa.const dense_resource<secret> : tensor<20xf32>
  %scaled = tosa.mul %x, %weights : (tensor<20xf32>, tensor<20xf32>) -> tensor<20xf32>
  %seven = tosa.const dense<7> : tensor<20xi32>
  %float = tosa.cast %seven : (tensor<20xi32>) -> tensor<20xf32>
  %sum = tosa.add %scaled, %float : (tensor<20xf32>, tensor<20xf32>) -> tensor<20xf32>
  %same = tosa.equal %float, %float : (tensor<20xf32>, tensor<20xf32>) -> tensor<*xi1>
  %mask = tosa.cast %same : (tensor<*xi1>) -> tensor<*xf32>
  return %sum, %mask : tensor<20xf32>, tensor<*xf32>
}
func.func private @secret_helper()
{-# dialect_resources: { builtin: { secret: "0x040000000100803F0200803F0300803F0400803F0500803F0600803F0700803F0800803F0900803F0A00803F0B00803F0C00803F0D00803F0E00803F0F00803F1000803F1100803F1200803F1300803F1400803F" } } #-}
