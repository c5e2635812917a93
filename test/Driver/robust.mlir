// DEFINE: %{pipeline} = %faulty --split-input-file --pass-pipeline='builtin.module(func.func(faulty-walk))'

// One chunk's crash does not stop the others.
// RUN: not guard-opt %{pipeline} --robust < %s 2> %t.errors | FileCheck %s
// RUN: FileCheck %s --input-file=%t.errors --check-prefix=ERRORS
// RUN: guard-opt %s %{pipeline} --robust --verify-diagnostics

// A failed run leaves the output file as it was.
// RUN: echo precious > %t.out
// RUN: not guard-opt %s %{pipeline} --robust -o %t.out
// RUN: grep -x precious %t.out

// A run without faults gives what stock gives, in text and in bytecode.
// RUN: guard-opt %s --split-input-file --robust --canonicalize -o %t.out
// RUN: mlir-opt %s --split-input-file --canonicalize | diff - %t.out
// RUN: guard-opt %s --robust --cse --emit-bytecode -o %t.out
// RUN: mlir-opt %s --cse --emit-bytecode -o %t.stock
// RUN: cmp %t.stock %t.out

// RUN: not guard-opt %s --robust=timeout=-1 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// RUN: not guard-opt %s --robust=recovr 2>&1 | FileCheck %s --check-prefix=OPTION
// RUN: not guard-opt %s --robust=disable=tosa-axes 2>&1 | FileCheck %s --check-prefix=RULE
// NEGATIVE: error: --robust: timeout= and memory= must be 0 or more
// OPTION: no such option recovr
// RULE: error: --robust: unknown rule 'tosa-axes'; did you mean 'tosa-axis'?

// CHECK: func.func @before
func.func @before(%x: f32) -> f32 {
  // expected-warning @below {{an ordinary warning}}
  %r = arith.addf %x, %x {fault = "warn"} : f32
  return %r : f32
}

// -----

// CHECK-NOT: @crashes
func.func @crashes(%x: f32) -> f32 {
  // expected-warning @below {{an ordinary warning}}
  %r = arith.addf %x, %x {fault = "warn"} : f32
  return %r : f32
}
func.func @crashes_too(%x: f32) -> f32 {
  // ERRORS: <stdin>:[[@LINE+6]]:8: error: pass 'faulty-walk' crashed (SIGABRT) on 'arith.negf'
  // expected-error @below {{pass 'faulty-walk' crashed (SIGABRT) on 'arith.negf'}}
  // expected-note @below {{operand #0 is f32}}
  // expected-note @below {{result #0 is f32}}
  // expected-note @below {{the pass is at fault}}
  // expected-note @below {{add reproducer=FILE}}
  %r = arith.negf %x {fault = "abort"} : f32
  return %r : f32
}

// -----

// CHECK: func.func @after
func.func @after() {
  return
}
