// As little as possible is left out: a pattern on one op, else the pass on one function.

// RUN: guard-opt %s %faulty --robust=recover --pass-pipeline='builtin.module(func.func(faulty-pattern))' 2>&1 | FileCheck %s --check-prefix=PATTERN
// RUN: guard-opt %s %faulty --robust=recover --pass-pipeline='builtin.module(func.func(faulty-walk))' 2>&1 | FileCheck %s --check-prefix=WALK

// PATTERN: warning: pass 'faulty-pattern' crashed (SIGABRT) in MarkedOpPattern on 'arith.addf'; left out MarkedOpPattern on 'arith.addf'
// PATTERN: arith.addf %arg0, %arg0 {fault = "abort", unseen}
// PATTERN-NEXT: arith.addf %0, %0 : f32
// WALK: warning: pass 'faulty-walk' crashed (SIGABRT) on 'arith.addf'; left out the pass on function @broken
// WALK: arith.addf %arg0, %arg0 {fault = "abort", unseen}
func.func @broken(%x: f32) -> f32 {
  %a = arith.addf %x, %x {fault = "abort", unseen} : f32
  %b = arith.addf %a, %a {unseen} : f32
  return %b : f32
}

// PATTERN: arith.mulf %arg0, %arg0 : f32
// WALK: arith.mulf %arg0, %arg0 : f32
func.func @sound(%x: f32) -> f32 {
  %a = arith.mulf %x, %x {fault = "harmless"} : f32
  return %a : f32
}
