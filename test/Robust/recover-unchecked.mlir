// REQUIRES: mlir-22
// Without the blamed fold the load is still wrong, but can no longer be run.
// That is no cure.
// RUN: guard-opt %s --robust='values recover' --fold-memref-alias-ops -o %t.mlir 2>&1 | FileCheck %s
// RUN: mlir-opt %t.mlir --canonicalize | guard-opt %s --compare=-

// CHECK: warning: pass 'fold-memref-alias-ops' gave a wrong result
// CHECK: values: 0 same, 1 different, 0 not checked
func.func @tile(%rows: memref<3x8xf32>, %row: index) -> vector<2x3xf32> {
  %first = arith.constant 0 : index
  %tiles = memref.expand_shape %rows [[0], [1, 2]] output_shape [3, 2, 4] : memref<3x8xf32> into memref<3x2x4xf32>
  %r = vector.load %tiles[%row, %first, %first] : memref<3x2x4xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}
