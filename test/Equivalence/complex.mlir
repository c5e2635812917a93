// RUN: guard-eval %s | FileCheck %s --check-prefix=VALUE
// Each @f.after stands for what a pass made of @f.
// RUN: guard-eval --pairs %s | FileCheck %s

// VALUE: @arithmetic: [-5, 10] [2.20000005, -0.400000006] [-2, -2] [3, -4] [5] [false]
func.func @arithmetic() -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, f32, i1) {
  %a = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %b = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %product = complex.mul %a, %b : complex<f32>
  %quotient = complex.div %b, %a : complex<f32>
  %difference = complex.sub %a, %b : complex<f32>
  %conjugate = complex.conj %b : complex<f32>
  %length = complex.abs %b : complex<f32>
  %same = complex.eq %b, %conjugate : complex<f32>
  return %product, %quotient, %difference, %conjugate, %length, %same : complex<f32>, complex<f32>, complex<f32>, complex<f32>, f32, i1
}

// VALUE: @constants: [1, 2, 3, 4] [5, 6, 5, 6]
func.func @constants() -> (tensor<2xcomplex<f32>>, tensor<2xcomplex<f16>>) {
  %list = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  %splat = arith.constant dense<(5.0, 6.0)> : tensor<2xcomplex<f16>>
  return %list, %splat : tensor<2xcomplex<f32>>, tensor<2xcomplex<f16>>
}

// VALUE: @bits: [1073757184] [1, 2]
func.func @bits() -> (i32, complex<f16>) {
  %z = complex.constant [1.0 : f16, 2.0 : f16] : complex<f16>
  %bits = complex.bitcast %z : complex<f16> to i32
  %back = complex.bitcast %bits : i32 to complex<f16>
  return %bits, %back : i32, complex<f16>
}

// CHECK: @exp_of_log: same
func.func @exp_of_log(%z: complex<f32>) -> complex<f32> {
  %t = complex.log %z : complex<f32>
  %r = complex.exp %t : complex<f32>
  return %r : complex<f32>
}
func.func @exp_of_log.after(%z: complex<f32>) -> complex<f32> {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %r = complex.create %re, %im : complex<f32>
  return %r : complex<f32>
}

// The angle comes back within pi.
// CHECK: @log_of_exp: different
func.func @log_of_exp(%z: complex<f32>) -> complex<f32> {
  %t = complex.exp %z : complex<f32>
  %r = complex.log %t : complex<f32>
  return %r : complex<f32>
}
func.func @log_of_exp.after(%z: complex<f32>) -> complex<f32> {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %r = complex.create %re, %im : complex<f32>
  return %r : complex<f32>
}

// CHECK: @square_of_root: same
func.func @square_of_root(%z: complex<f32>) -> complex<f32> {
  %t = complex.sqrt %z : complex<f32>
  %r = complex.mul %t, %t : complex<f32>
  return %r : complex<f32>
}
func.func @square_of_root.after(%z: complex<f32>) -> complex<f32> {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %r = complex.create %re, %im : complex<f32>
  return %r : complex<f32>
}

// CHECK: @root_of_square: different
func.func @root_of_square(%z: complex<f32>) -> complex<f32> {
  %t = complex.mul %z, %z : complex<f32>
  %r = complex.sqrt %t : complex<f32>
  return %r : complex<f32>
}
func.func @root_of_square.after(%z: complex<f32>) -> complex<f32> {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %r = complex.create %re, %im : complex<f32>
  return %r : complex<f32>
}

// CHECK: @commuted: same
func.func @commuted(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %r = complex.mul %z, %w : complex<f32>
  return %r : complex<f32>
}
func.func @commuted.after(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %r = complex.mul %w, %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @conjugated: different
func.func @conjugated(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %r = complex.mul %z, %w : complex<f32>
  return %r : complex<f32>
}
func.func @conjugated.after(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %c = complex.conj %w : complex<f32>
  %r = complex.mul %z, %c : complex<f32>
  return %r : complex<f32>
}
