// Each @f.after stands for what a pass made of @f.
// RUN: %spell %s > %t
// RUN: guard-eval --pairs %t | FileCheck %t
// RUN: guard-eval --pairs --no-executor %t | FileCheck %t --check-prefix=PLUGIN
// RUN: guard-eval --pairs --max-work=100 %t | FileCheck %t --check-prefix=BUDGET

// CHECK: @reassociated: same
// BUDGET: @reassociated: not checked: it needs more work than allowed
func.func @reassociated(%a: tensor<64xf32>, %b: tensor<64xf32>, %c: tensor<64xf32>) -> tensor<64xf32> {
  %s = arith.addf %a, %b fastmath<reassoc> : tensor<64xf32>
  %r = arith.addf %s, %c fastmath<reassoc> : tensor<64xf32>
  return %r : tensor<64xf32>
}
func.func @reassociated.after(%a: tensor<64xf32>, %b: tensor<64xf32>, %c: tensor<64xf32>) -> tensor<64xf32> {
  %s = arith.addf %b, %c : tensor<64xf32>
  %r = arith.addf %a, %s : tensor<64xf32>
  return %r : tensor<64xf32>
}

// CHECK: @slightly_off: different: result #0 differs at [0]: expected
// CHECK-NEXT: note: input #0 has shape [2] and values [
// CHECK-NEXT: note: 2 of 2 elements differ
// CHECK-NEXT: note: the tolerance for this element is
func.func @slightly_off(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}
func.func @slightly_off.after(%x: tensor<2xf32>) -> tensor<2xf32> {
  %factor = arith.constant dense<1.00001> : tensor<2xf32>
  %r = arith.mulf %x, %factor : tensor<2xf32>
  return %r : tensor<2xf32>
}

// Where TOSA's sum overflows, any answer will do.
// CHECK: @overflow_is_free: same
func.func @overflow_is_free(%x: tensor<32xi32>) -> tensor<32xi32> {
  %r = tosa.abs %x : (tensor<32xi32>) -> tensor<32xi32>
  return %r : tensor<32xi32>
}
func.func @overflow_is_free.after(%x: tensor<32xi32>) -> tensor<32xi32> {
  %low = arith.constant dense<-2147483647> : tensor<32xi32>
  %y = arith.maxsi %x, %low : tensor<32xi32>
  %r = math.absi %y : tensor<32xi32>
  return %r : tensor<32xi32>
}

// CHECK: @all_undefined: not checked: every result is undefined or lost in rounding errors
func.func @all_undefined() -> tensor<2xf32> {
  %r = ub.poison : tensor<2xf32>
  return %r : tensor<2xf32>
}
func.func @all_undefined.after() -> tensor<2xf32> {
  %r = arith.constant dense<1.0> : tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK: @wrong_extent: different: result #0 has shape [3], which does not fit its new type tensor<1xf32>
func.func @wrong_extent(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
func.func @wrong_extent.after(%x: tensor<?xf32>) -> tensor<1xf32> {
  %r = tensor.cast %x : tensor<?xf32> to tensor<1xf32>
  return %r : tensor<1xf32>
}

// CHECK: @initialised_in_loop: different: result #0 differs at [0]: expected 0, got undefined (uninitialised)
// CHECK-NEXT: note: input #0 has shape [0]: extent 0 in dimension 0
func.func @initialised_in_loop(%x: tensor<?xf32>) -> tensor<1xf32> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<?xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
func.func @initialised_in_loop.after(%x: memref<?xf32>) -> memref<1xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %x, %c0 : memref<?xf32>
  %r = memref.alloc() : memref<1xf32>
  scf.for %i = %c0 to %n step %c1 {
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      memref.store %zero, %r[%c0] : memref<1xf32>
    }
    %sum = memref.load %r[%c0] : memref<1xf32>
    %term = memref.load %x[%i] : memref<?xf32>
    %next = arith.addf %sum, %term : f32
    memref.store %next, %r[%c0] : memref<1xf32>
  }
  return %r : memref<1xf32>
}

// CHECK: @uninitialised: different: result #0 differs at []: expected {{[0-9]+}}, got undefined (uninitialised)
func.func @uninitialised(%x: memref<4xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %r = memref.load %x[%c1] : memref<4xi32>
  return %r : i32
}
func.func @uninitialised.after(%x: memref<4xi32>) -> i32 {
  %slot = memref.alloca() : memref<i32>
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// A load out of bounds may give anything.
// CHECK: @out_of_bounds: not checked: it is undefined for every input that was tried
// CHECK-NEXT: note: 'memref.load' reaches outside its memref
func.func @out_of_bounds(%x: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xi32>
  %r = memref.load %x[%n] : memref<?xi32>
  return %r : i32
}
func.func @out_of_bounds.after(%x: memref<?xi32>) -> i32 {
  %r = arith.constant 0 : i32
  return %r : i32
}

// CHECK: @crashes: different: the function no longer gives a result: its compiled code crashed (SIGABRT)
// PLUGIN: @crashes: not checked: 'llvm.intr.bitreverse' cannot be evaluated, and only guard-opt can compile it
func.func @crashes(%x: tensor<2xi8>) -> tensor<2xi8> {
  return %x : tensor<2xi8>
}
func.func @crashes.after(%x: memref<2xi8>) -> memref<2xi8> {
  %false = arith.constant false
  %no = llvm.intr.bitreverse(%false) : (i1) -> i1
  cf.assert %no, "stop"
  return %x : memref<2xi8>
}

// The pass only added an op that must be compiled; upstream lowers this resize wrongly.
// CHECK: @lowering_at_fault: not checked: the results differ, but lowering the remaining TOSA may be the cause
func.func @lowering_at_fault(%x: tensor<1x2x3x1xi8>) -> tensor<1x2x6x1xi32> {
  %r = tosa.resize %x {scale = [1, 1, 4, 2], offset = [0, -1], border = [0, 1], mode = BILINEAR} : (tensor<1x2x3x1xi8>) -> tensor<1x2x6x1xi32>
  return %r : tensor<1x2x6x1xi32>
}
func.func @lowering_at_fault.after(%x: tensor<1x2x3x1xi8>) -> tensor<1x2x6x1xi32> {
  %false = arith.constant false
  %unused = llvm.intr.bitreverse(%false) : (i1) -> i1
  %r = tosa.resize %x {scale = [1, 1, 4, 2], offset = [0, -1], border = [0, 1], mode = BILINEAR} : (tensor<1x2x3x1xi8>) -> tensor<1x2x6x1xi32>
  return %r : tensor<1x2x6x1xi32>
}

// CHECK: @external: not checked: it has come to call the external function @rand
func.func private @rand() -> i32
func.func @external() -> i32 {
  %r = arith.constant 4 : i32
  return %r : i32
}
func.func @external.after() -> i32 {
  %r = func.call @rand() : () -> i32
  return %r : i32
}

// CHECK: @silent: same
func.func @silent() {
  return
}
func.func @silent.after() {
  return
}
