// A changed private callee makes its callers changed.
// RUN: not guard-opt %s %faulty --robust=values --pass-pipeline='builtin.module(faulty-walk)' 2>&1 | FileCheck %s

// CHECK: error: pass 'faulty-walk' gave a wrong result
// CHECK: note: in function @main, result #0 differs
func.func private @minus(%x: i32, %y: i32) -> i32 {
  %r = arith.subi %x, %y {fault = "swap-operands"} : i32
  return %r : i32
}

func.func @main(%x: i32) -> i32 {
  %nine = arith.constant 9 : i32
  %r = call @minus(%x, %nine) : (i32, i32) -> i32
  return %r : i32
}
