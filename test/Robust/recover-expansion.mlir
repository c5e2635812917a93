// REQUIRES: mlir-19
// Without arith-expand an op would stay that nothing later can lower.
// RUN: not guard-opt %s --robust='values recover' --arith-expand 2>&1 | FileCheck %s

// CHECK: error: pass 'arith-expand' gave a wrong result
// CHECK: note: cannot recover: what follows depends on this pass
func.func @rounded_up(%x: i8, %y: i8) -> i8 {
  %r = arith.ceildivsi %x, %y : i8
  return %r : i8
}
