// The closing remark of values is shown, and is not an unexpected diagnostic.
// RUN: guard-opt %s --canonicalize --verify-diagnostics --robust=values 2>&1 | FileCheck %s
// CHECK: remark: values: 1 same, 0 different, 0 not checked

// A difference still is one.
// RUN: not guard-opt %s %faulty --pass-pipeline='builtin.module(faulty-walk)' --verify-diagnostics --robust=values 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: unexpected error: pass 'faulty-walk' gave a wrong result

func.func @f(%a: i32, %b: i32) -> i32 {
  %zero = arith.subi %a, %a : i32
  %r = arith.subi %b, %zero {fault = "swap-operands"} : i32
  return %r : i32
}
