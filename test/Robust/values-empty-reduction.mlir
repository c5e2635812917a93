// A pass that initialises a reduction inside its loop is right, except for extent 0.

// RUN: not guard-opt %s %faulty --robust=values --pass-pipeline='builtin.module(func.func(sink-initialization))' 2>&1 | FileCheck %s

// CHECK: error: pass 'sink-initialization' gave a wrong result
// CHECK: note: in function @row_products
// CHECK: extent 0
// CHECK: remark: values: 0 same, 1 different, 0 not checked
func.func @row_products(%x: memref<2x?xi32>) -> memref<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %columns = memref.dim %x, %c1 : memref<2x?xi32>
  %out = memref.alloc() : memref<2xi32>
  scf.for %row = %c0 to %c2 step %c1 {
    memref.store %one, %out[%row] : memref<2xi32>
    scf.for %column = %c0 to %columns step %c1 {
      %sofar = memref.load %out[%row] : memref<2xi32>
      %next = memref.load %x[%row, %column] : memref<2x?xi32>
      %product = arith.muli %sofar, %next : i32
      memref.store %product, %out[%row] : memref<2xi32>
    }
  }
  return %out : memref<2xi32>
}
