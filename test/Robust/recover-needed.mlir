// Recovery finds out by running whether a pass may be left out.
// RUN: not guard-opt %s %faulty --robust=recover --pass-pipeline='builtin.module(func.func(faulty-walk))' 2>&1 | FileCheck %s --check-prefix=BUFFERS
// BUFFERS: error: pass 'faulty-walk' crashed
// BUFFERS: note: cannot recover: what follows depends on this pass

// A pass that is no set of rewrites may be the one that frees this buffer.
func.func @buffers(%x: f32) -> f32 {
  %buffer = memref.alloc() : memref<f32>
  %r = arith.negf %x {fault = "segfault"} : f32
  memref.store %r, %buffer[] : memref<f32>
  return %r : f32
}
