// Pairs that differ only for rare inputs, each behind a shortcut that a proof must not take.
// REQUIRES: mlir-22
// RUN: guard-eval --pairs --proofs %s | FileCheck %s

// A select on poison is poison, and leaves the other results defined.
// CHECK: @poison_condition: different
func.func @poison_condition(%x: i32, %a: tensor<2xi32>, %b: tensor<2xi32>) -> (tensor<2xi32>, i32) {
  %k = arith.constant 123456789 : i32
  %m = arith.constant 77777 : i32
  %z = arith.constant 0 : i32
  %w = arith.constant 40 : i32
  %h = arith.muli %x, %m : i32
  %e = arith.cmpi eq, %h, %k : i32
  %n = arith.select %e, %w, %z : i32
  %s = arith.shli %x, %n : i32
  %c = arith.cmpi slt, %s, %z : i32
  %r = arith.select %c, %a, %b : tensor<2xi32>
  return %r, %n : tensor<2xi32>, i32
}
func.func @poison_condition.after(%x: i32, %a: tensor<2xi32>, %b: tensor<2xi32>) -> (tensor<2xi32>, i32) {
  %k = arith.constant 123456789 : i32
  %m = arith.constant 77777 : i32
  %z = arith.constant 0 : i32
  %w = arith.constant 40 : i32
  %h = arith.muli %x, %m : i32
  %e = arith.cmpi eq, %h, %k : i32
  %n = arith.select %e, %w, %z : i32
  %s = arith.shli %x, %n : i32
  %c = arith.cmpi slt, %s, %z : i32
  %r = arith.select %c, %a, %b : tensor<2xi32>
  return %r, %z : tensor<2xi32>, i32
}

// So does TOSA's division by zero.
// CHECK: @zero_divisor: different
func.func @zero_divisor(%x: tensor<1xi32>, %y: tensor<1xi32>) -> (tensor<1xi32>, tensor<1xi1>) {
  %k = "tosa.const"() {values = dense<123456789> : tensor<1xi32>} : () -> tensor<1xi32>
  %k2 = "tosa.const"() {values = dense<987654> : tensor<1xi32>} : () -> tensor<1xi32>
  %y2 = tosa.bitwise_xor %y, %k2 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %d = tosa.bitwise_xor %y2, %k : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %q = tosa.intdiv %x, %d : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %e = tosa.equal %y2, %k : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
  return %q, %e : tensor<1xi32>, tensor<1xi1>
}
func.func @zero_divisor.after(%x: tensor<1xi32>, %y: tensor<1xi32>) -> (tensor<1xi32>, tensor<1xi1>) {
  %k = "tosa.const"() {values = dense<123456789> : tensor<1xi32>} : () -> tensor<1xi32>
  %f = "tosa.const"() {values = dense<false> : tensor<1xi1>} : () -> tensor<1xi1>
  %k2 = "tosa.const"() {values = dense<987654> : tensor<1xi32>} : () -> tensor<1xi32>
  %y2 = tosa.bitwise_xor %y, %k2 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %d = tosa.bitwise_xor %y2, %k : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %q = tosa.intdiv %x, %d : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %e = tosa.equal %y2, %k : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
  return %q, %f : tensor<1xi32>, tensor<1xi1>
}

// An op that is left alone may tell the zeros apart.
// CHECK: @sign_of_zero: different
func.func @sign_of_zero(%x: tensor<16384xf32>) -> tensor<16384xf32> {
  %o = arith.constant dense<1.0> : tensor<16384xf32>
  %a = math.absf %x : tensor<16384xf32>
  %r = math.copysign %o, %a : tensor<16384xf32>
  %r1 = arith.mulf %r, %r : tensor<16384xf32>
  %r2 = arith.mulf %r1, %r : tensor<16384xf32>
  return %r2 : tensor<16384xf32>
}
func.func @sign_of_zero.after(%x: tensor<16384xf32>) -> tensor<16384xf32> {
  %z = arith.constant dense<0.0> : tensor<16384xf32>
  %o = arith.constant dense<1.0> : tensor<16384xf32>
  %c = arith.cmpf olt, %x, %z : tensor<16384xf32>
  %n = arith.negf %x : tensor<16384xf32>
  %a = arith.select %c, %n, %x : tensor<16384xi1>, tensor<16384xf32>
  %r = math.copysign %o, %a : tensor<16384xf32>
  %r1 = arith.mulf %r, %r : tensor<16384xf32>
  %r2 = arith.mulf %r1, %r : tensor<16384xf32>
  return %r2 : tensor<16384xf32>
}

// TOSA's power is undefined where C's is not.
// CHECK: @power_of_zero: same
// CHECK-NEXT: note:
// CHECK-NEXT: not proved
func.func @power_of_zero(%x: tensor<1xi32>, %y: tensor<1xf32>) -> tensor<1xf32> {
  %k = arith.constant dense<123456789> : tensor<1xi32>
  %m = arith.constant dense<77777> : tensor<1xi32>
  %h = arith.muli %x, %m : tensor<1xi32>
  %e = arith.cmpi eq, %h, %k : tensor<1xi32>
  %p = arith.constant dense<2.0> : tensor<1xf32>
  %n = arith.constant dense<0.0> : tensor<1xf32>
  %b = arith.select %e, %n, %p : tensor<1xi1>, tensor<1xf32>
  %r = math.powf %b, %b : tensor<1xf32>
  return %r : tensor<1xf32>
}
func.func @power_of_zero.after(%x: tensor<1xi32>, %y: tensor<1xf32>) -> tensor<1xf32> {
  %k = arith.constant dense<123456789> : tensor<1xi32>
  %m = arith.constant dense<77777> : tensor<1xi32>
  %h = arith.muli %x, %m : tensor<1xi32>
  %e = arith.cmpi eq, %h, %k : tensor<1xi32>
  %p = arith.constant dense<2.0> : tensor<1xf32>
  %n = arith.constant dense<0.0> : tensor<1xf32>
  %b = arith.select %e, %n, %p : tensor<1xi1>, tensor<1xf32>
  %r = tosa.pow %b, %b : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -1 has one residue at any width.
// CHECK: @minus_one: different
func.func @minus_one(%x: i32, %a: i8, %b: i16) -> i32 {
  %k = arith.constant 123456789 : i32
  %m = arith.constant 77777 : i32
  %h = arith.muli %x, %m : i32
  %e = arith.cmpi eq, %h, %k : i32
  %o = arith.constant 1 : i8
  %p = arith.addi %a, %o : i8
  %d = arith.subi %a, %p : i8
  %w = arith.extui %d : i8 to i32
  %r = arith.select %e, %w, %x : i32
  return %r : i32
}
func.func @minus_one.after(%x: i32, %a: i8, %b: i16) -> i32 {
  %k = arith.constant 123456789 : i32
  %m = arith.constant 77777 : i32
  %h = arith.muli %x, %m : i32
  %e = arith.cmpi eq, %h, %k : i32
  %o = arith.constant 1 : i16
  %p = arith.addi %b, %o : i16
  %d = arith.subi %b, %p : i16
  %w = arith.extui %d : i16 to i32
  %r = arith.select %e, %w, %x : i32
  return %r : i32
}

// The old function does not name the global.
// CHECK: @new_store: different
memref.global @g : memref<i32> = dense<0>
func.func @new_store(%x: i32) -> i32 {
  return %x : i32
}
func.func @new_store.after(%x: i32) -> i32 {
  %z = arith.constant 5 : i32
  %g = memref.get_global @g : memref<i32>
  memref.store %z, %g[] : memref<i32>
  return %x : i32
}

// 2^64 is 59 modulo the greatest prime of 64 bits.
// CHECK: @shifted_out: different
func.func @shifted_out(%x: i32, %y: i64) -> i64 {
  %k = arith.constant 123456789 : i32
  %m = arith.constant 77777 : i32
  %h = arith.muli %x, %m : i32
  %e = arith.cmpi eq, %h, %k : i32
  %c = arith.constant 59 : i64
  %v = arith.muli %y, %c : i64
  %r = arith.select %e, %v, %y : i64
  return %r : i64
}
func.func @shifted_out.after(%x: i32, %y: i64) -> i64 {
  %k = arith.constant 123456789 : i32
  %m = arith.constant 77777 : i32
  %h = arith.muli %x, %m : i32
  %e = arith.cmpi eq, %h, %k : i32
  %c = arith.constant 32 : i64
  %t = arith.shli %y, %c : i64
  %v = arith.shli %t, %c : i64
  %r = arith.select %e, %v, %y : i64
  return %r : i64
}

// Each elided resource may hold anything.
// CHECK: @other_resource: different
func.func @other_resource(%x: i32) -> vector<2xi32> {
  %k = arith.constant 123456789 : i32
  %m = arith.constant 77777 : i32
  %h = arith.muli %x, %m : i32
  %e = arith.cmpi eq, %h, %k : i32
  %a = llvm.mlir.constant(dense_resource<ra> : vector<2xi32>) : vector<2xi32>
  %r = arith.select %e, %a, %a : vector<2xi32>
  return %r : vector<2xi32>
}
func.func @other_resource.after(%x: i32) -> vector<2xi32> {
  %k = arith.constant 123456789 : i32
  %m = arith.constant 77777 : i32
  %h = arith.muli %x, %m : i32
  %e = arith.cmpi eq, %h, %k : i32
  %a = llvm.mlir.constant(dense_resource<ra> : vector<2xi32>) : vector<2xi32>
  %b = llvm.mlir.constant(dense_resource<rb> : vector<2xi32>) : vector<2xi32>
  %r = arith.select %e, %b, %a : vector<2xi32>
  return %r : vector<2xi32>
}
