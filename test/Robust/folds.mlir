// Plain --robust checks a constant that a plugin's own code folds.
// RUN: not guard-opt %s %faulty --robust=disable=* --pass-pipeline='builtin.module(func.func(faulty-walk))' 2>&1 | FileCheck %s --implicit-check-not=error:

func.func @right() -> i32 {
  %six = arith.constant 6 : i32
  %r = arith.addi %six, %six {folded = 12 : i32} : i32
  return %r : i32
}

func.func @wrong(%x: i32) -> i32 {
  %six = arith.constant 6 : i32
  // CHECK: :[[@LINE+2]]:8: error: pass 'faulty-walk' gave a wrong result on 'arith.muli'
  // CHECK: note: it is folded to 12 instead of 36
  %r = arith.muli %six, %six {folded = 12 : i32} : i32
  %sum = arith.subi %x, %r : i32
  return %sum : i32
}
