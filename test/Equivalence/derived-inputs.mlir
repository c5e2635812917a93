// Differences that only an input from the programs themselves shows.
// RUN: guard-eval --pairs --proofs %s | FileCheck %s

// The solver knows nothing of the sum.
// CHECK: @threshold: different: result #0 differs at []: expected false, got true
// CHECK-NEXT: values [-35.25]
func.func @threshold(%x: f32) -> i1 {
  %offset = arith.constant 40.5 : f32
  %limit = arith.constant 5.25 : f32
  %s = arith.addf %x, %offset : f32
  %r = arith.cmpf ogt, %s, %limit : f32
  return %r : i1
}
func.func @threshold.after(%x: f32) -> i1 {
  %offset = arith.constant 40.5 : f32
  %limit = arith.constant 5.25 : f32
  %s = arith.addf %x, %offset : f32
  %r = arith.cmpf oge, %s, %limit : f32
  return %r : i1
}

// CHECK: @neighbours: different
func.func @neighbours(%x: i64, %y: i64) -> i1 {
  %a = arith.sitofp %x : i64 to f16
  %b = arith.sitofp %y : i64 to f16
  %r = arith.cmpf oeq, %a, %b : f16
  return %r : i1
}
func.func @neighbours.after(%x: i64, %y: i64) -> i1 {
  %r = arith.cmpi eq, %x, %y : i64
  return %r : i1
}

// CHECK: @bound_of_a_loop: different
// CHECK-NEXT: input #0 has shape [301]
func.func @bound_of_a_loop(%x: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i8
  %n = memref.dim %x, %c0 : memref<?xi8>
  affine.for %i = 0 to %n {
    affine.store %zero, %x[%i] : memref<?xi8>
  }
  return
}
func.func @bound_of_a_loop.after(%x: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %most = arith.constant 300 : index
  %zero = arith.constant 0 : i8
  %n = memref.dim %x, %c0 : memref<?xi8>
  %end = arith.minsi %n, %most : index
  scf.for %i = %c0 to %end step %c1 {
    memref.store %zero, %x[%i] : memref<?xi8>
  }
  return
}

// One term of many is within the tolerance, until all the others are 0.
// CHECK: @lost_term: different: result #0 differs at []: expected 1, got 0
func.func @lost_term(%x: memref<3000xf16>, %y: memref<3000xf16>) -> f16 {
  %zero = arith.constant 0.0 : f16
  %r = affine.for %i = 0 to 3000 iter_args(%sum = %zero) -> f16 {
    %a = affine.load %x[%i] : memref<3000xf16>
    %b = affine.load %y[%i] : memref<3000xf16>
    %p = arith.mulf %a, %b : f16
    %s = arith.addf %sum, %p : f16
    affine.yield %s : f16
  }
  return %r : f16
}
func.func @lost_term.after(%x: memref<3000xf16>, %y: memref<3000xf16>) -> f16 {
  %zero = arith.constant 0.0 : f16
  %skipped = arith.constant 1717 : index
  %r = affine.for %i = 0 to 3000 iter_args(%sum = %zero) -> f16 {
    %a = affine.load %x[%i] : memref<3000xf16>
    %b = affine.load %y[%i] : memref<3000xf16>
    %p = arith.mulf %a, %b : f16
    %s = arith.addf %sum, %p : f16
    %skips = arith.cmpi eq, %i, %skipped : index
    %next = arith.select %skips, %sum, %s : f16
    affine.yield %next : f16
  }
  return %r : f16
}
