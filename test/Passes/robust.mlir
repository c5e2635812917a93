// guard-robust in stock mlir-opt, with a pass of another plugin.

// DEFINE: %{stock} = mlir-opt %s --load-pass-plugin=%plugin %faulty

// RUN: %{stock} --pass-pipeline='builtin.module(guard-robust{pipeline=func.func(canonicalize{max-iterations=5},cse)},symbol-dce)' -o %t.guarded
// RUN: %{stock} --pass-pipeline='builtin.module(func.func(canonicalize{max-iterations=5},cse),symbol-dce)' -o %t.plain
// RUN: diff %t.guarded %t.plain

// RUN: not %{stock} --pass-pipeline='builtin.module(guard-robust{pipeline=cse,func.func(faulty-pattern) timeout=60})' 2>&1 | FileCheck %s --implicit-check-not=PLEASE
// RUN: %{stock} --pass-pipeline='builtin.module(guard-robust{pipeline=builtin.module(faulty-pattern) recover})' 2>&1 | FileCheck %s --check-prefix=RECOVER
// RUN: not %{stock} --pass-pipeline='builtin.module(func.func(guard-robust{pipeline=cse}))' 2>&1 | FileCheck %s --check-prefix=NESTED
// RUN: not %{stock} --pass-pipeline='builtin.module(guard-robust{pipeline=no-such-pass})' 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// RECOVER: warning: pass 'faulty-pattern' crashed
// RECOVER: func.func @second
// NESTED: error: guard-robust: it must run on the top-level op
// UNKNOWN: 'no-such-pass' does not refer to a registered pass
func.func @first(%x: f32) -> (f32, tensor<1xi32>) {
  %one = arith.constant 1.0 : f32
  %a = arith.mulf %x, %one : f32
  // CHECK: robust.mlir:[[@LINE+1]]:8: error: pass 'faulty-pattern' crashed (SIGSEGV) in MarkedOpPattern on 'arith.addf'
  %b = arith.addf %a, %a {fault = "segfault"} : f32
  %w = arith.constant dense_resource<weights> : tensor<1xi32>
  return %b, %w : f32, tensor<1xi32>
}

func.func @second() {
  return
}
{-# dialect_resources: { builtin: { weights: "0x0400000007000000" } } #-}
