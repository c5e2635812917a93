// Checks survive the stock passes, and stay ahead of the op they protect.

// RUN: %spell %s > %t
// RUN: guard-opt %t --guard-insert-checks -o %t.checked
// RUN: guard-opt %t.checked --canonicalize --cse --loop-invariant-code-motion | FileCheck %t --check-prefixes=CHECK,TOSA
// RUN: guard-opt %t.checked --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith),canonicalize,cse,loop-invariant-code-motion,linalg-fuse-elementwise-ops,canonicalize)' -o %t.linalg
// RUN: FileCheck %t --check-prefixes=CHECK,LINALG < %t.linalg
// RUN: guard-opt %t.linalg --one-shot-bufferize=bufferize-function-boundaries --canonicalize --cse | FileCheck %t --check-prefixes=CHECK,LINALG --implicit-check-not='tensor<'
// RUN: mlir-opt %t.linalg --load-dialect-plugin=%plugin --one-shot-bufferize=bufferize-function-boundaries | FileCheck %t --check-prefixes=CHECK,LINALG --implicit-check-not='tensor<'

// The plugin's pass loads the dialect by itself.
// RUN: mlir-opt %t --load-pass-plugin=%plugin --pass-pipeline='builtin.module(func.func(guard-insert-checks))' | diff - %t.checked

// The matmul is invariant, and without its check it is hoisted.
// RUN: guard-opt %t --loop-invariant-code-motion | FileCheck %t --check-prefix=UNCHECKED
// UNCHECKED: tosa.matmul
// UNCHECKED: scf.for

// CHECK-LABEL: @in_a_loop
// CHECK: scf.for
// CHECK: guard.equal {{.*}} protects "tosa.matmul"
// TOSA: tosa.matmul
// LINALG: linalg.batch_matmul
func.func @in_a_loop(%a: tensor<1x2x?xf32>, %b: tensor<1x4x3xf32>, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
    %p = tosa.matmul %a, %b : (tensor<1x2x?xf32>, tensor<1x4x3xf32>) -> tensor<1x2x3xf32>
    %e = tensor.extract %p[%c0, %c0, %c0] : tensor<1x2x3xf32>
    %next = arith.addf %sum, %e : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// CHECK-LABEL: @op_is_folded
// CHECK-COUNT-2: guard.in_range {{.*}} protects "tensor.extract"
// CHECK-NEXT: return
func.func @op_is_folded(%i: index) -> f32 {
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %r = tensor.extract %ones[%i] : tensor<4xf32>
  return %r : f32
}

// Canonicalize would fold the cast into its producer, and so prove the check
// from the very assumption that it tests.
// CHECK-LABEL: @assumption_stays_behind
// CHECK: guard.equal {{.*}} protects "tensor.cast"
func.func @assumption_stays_behind(%x: tensor<?xf32>, %out: tensor<?xf32>) -> tensor<4xf32> {
  %y = linalg.abs ins(%x : tensor<?xf32>) outs(%out : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.cast %y : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
