// After a preverify pass, a crash that no rule foresaw is an error and no signal.
// RUN: not guard-opt %s %faulty --pass-pipeline='builtin.module(tosa-preverify,func.func(faulty-walk))' -o %t.out 2>&1 | FileCheck %s
// RUN: not ls %t.out
// CHECK: error: the run crashed (SIGSEGV)
// CHECK: note: add --robust to learn the pass and the op

// RUN: not guard-opt %s --tosa-preverify -o /dev/full 2>&1 | FileCheck %s --check-prefix=FULL
// FULL: error: cannot write the output: No space left on device

func.func @main(%x: f32) -> f32 {
  %r = arith.negf %x {fault = "segfault"} : f32
  return %r : f32
}
