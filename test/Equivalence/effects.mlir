// All that a program does is compared, whether it is evaluated or compiled.
// RUN: %python %S/Inputs/rewrite.py %s > %t.in
// RUN: %spell %t.in > %t
// RUN: guard-eval --pairs %t | FileCheck %s
// RUN: sed 's/^  return/  %%compiled = llvm.mlir.constant(false) : i1\n&/' %t > %t.compiled
// RUN: guard-eval --pairs %t.compiled | FileCheck %s

memref.global "private" @total : memref<i32> = dense<5>
func.func private @log(memref<*xi32>, f32)
func.func private @clock() -> f64

// CHECK: @argument: different: argument #0 differs at [1]
// AFTER: %m[1] => %m[2]
func.func @argument(%m: memref<4xi32, strided<[2], offset: 3>>) {
  %big = arith.constant 900 : i32
  affine.store %big, %m[1] : memref<4xi32, strided<[2], offset: 3>>
  return
}

// CHECK: @global: different: global @total differs at []: expected 900, got 5
// AFTER: memref.get_global @total => memref.alloca()
func.func @global() {
  %big = arith.constant 900 : i32
  %total = memref.get_global @total : memref<i32>
  memref.store %big, %total[] : memref<i32>
  return
}

// CHECK: @print: different: a print differs at []: expected -2, got -3
// AFTER: [1, -2] => [1, -3]
func.func @print() {
  %v = arith.constant dense<[1, -2]> : vector<2xi8>
  vector.print %v : vector<2xi8>
  return
}

// CHECK: @lost_print: different: after 1 printed or passed value(s), expected a print, got no more
// AFTER: vector.print %y : f32 =>
func.func @lost_print(%x: f32, %y: f32) {
  vector.print %x : f32
  vector.print %y : f32
  return
}

// CHECK: @call: different: argument #0 of a call to @log differs at [0]
// AFTER: arith.constant 7 => arith.constant 8
func.func @call(%x: f32) {
  %value = arith.constant 7 : i32
  %m = memref.alloc() : memref<3xi32>
  linalg.fill ins(%value : i32) outs(%m : memref<3xi32>)
  %any = memref.cast %m : memref<3xi32> to memref<*xi32>
  call @log(%any, %x) : (memref<*xi32>, f32) -> ()
  return
}

// CHECK: @external_result: same
// AFTER: arith.addf %now, %x => arith.addf %x, %now
func.func @external_result(%x: f64) -> f64 {
  %now = call @clock() : () -> f64
  %r = arith.addf %now, %x : f64
  return %r : f64
}

// A fault that takes more than a tile of 32 to show.
// CHECK: @large_extent: different: argument #0 differs at [32]
// AFTER: to %n => to min affine_map<()[n] -> (n, 32)>()[%n]
func.func @large_extent(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %big = arith.constant 900 : i32
  %n = memref.dim %m, %c0 : memref<?xi32>
  affine.for %i = 0 to %n {
    affine.store %big, %m[%i] : memref<?xi32>
  }
  return
}

// CHECK: @negative_byte: different
// AFTER: extsi => extui
func.func @negative_byte(%m: memref<8xi8>) -> i32 {
  %byte = affine.load %m[0] : memref<8xi8>
  %r = arith.extsi %byte : i8 to i32
  return %r : i32
}
