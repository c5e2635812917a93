// Recovery finds out by running whether a pass may be left out.
// RUN: split-file %s %t
// DEFINE: %{passes} = %faulty --robust=recover --pass-pipeline='builtin.module(func.func(faulty-walk))'
// RUN: not guard-opt %t/buffer.mlir %{passes} 2>&1 | FileCheck %s --check-prefix=NEEDED
// NEEDED: error: pass 'faulty-walk' crashed
// NEEDED: note: cannot recover: what follows depends on this pass
// RUN: guard-opt %t/other.mlir %{passes} 2>&1 | FileCheck %s --check-prefix=OPTIONAL
// OPTIONAL: warning: pass 'faulty-walk' crashed {{.*}}; left out the pass on function @buffers

//--- buffer.mlir
// A pass that is no set of rewrites may be the one that frees this buffer.
func.func @buffers(%x: f32) -> f32 {
  %buffer = memref.alloc() {fault = "segfault"} : memref<f32>
  memref.store %x, %buffer[] : memref<f32>
  return %x : f32
}

//--- other.mlir
// Without the op that it breaks on, it is seen to leave the buffer alone.
func.func @buffers(%x: f32) -> f32 {
  %buffer = memref.alloc() : memref<f32>
  %r = arith.negf %x {fault = "segfault"} : f32
  memref.store %r, %buffer[] : memref<f32>
  return %r : f32
}
