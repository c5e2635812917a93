// Upstream's formulas for complex numbers are within the bounds.
// REQUIRES: mlir-22
// RUN: guard-eval --step=convert-complex-to-standard %s | FileCheck %s
// RUN: sed s/f32/f64/g %s | guard-eval --step=convert-complex-to-standard | FileCheck %s

// CHECK: @abs: same
func.func @abs(%z: complex<f32>) -> f32 {
  %r = complex.abs %z : complex<f32>
  return %r : f32
}

// CHECK: @angle: same
func.func @angle(%z: complex<f32>) -> f32 {
  %r = complex.angle %z : complex<f32>
  return %r : f32
}

// CHECK: @conj: same
func.func @conj(%z: complex<f32>) -> complex<f32> {
  %r = complex.conj %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @cos: same
func.func @cos(%z: complex<f32>) -> complex<f32> {
  %r = complex.cos %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @exp: same
func.func @exp(%z: complex<f32>) -> complex<f32> {
  %r = complex.exp %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @expm1: same
func.func @expm1(%z: complex<f32>) -> complex<f32> {
  %r = complex.expm1 %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @log: same
func.func @log(%z: complex<f32>) -> complex<f32> {
  %r = complex.log %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @log1p: same
func.func @log1p(%z: complex<f32>) -> complex<f32> {
  %r = complex.log1p %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @neg: same
func.func @neg(%z: complex<f32>) -> complex<f32> {
  %r = complex.neg %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @rsqrt: same
func.func @rsqrt(%z: complex<f32>) -> complex<f32> {
  %r = complex.rsqrt %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @sign: same
func.func @sign(%z: complex<f32>) -> complex<f32> {
  %r = complex.sign %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @sin: same
func.func @sin(%z: complex<f32>) -> complex<f32> {
  %r = complex.sin %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @sqrt: same
func.func @sqrt(%z: complex<f32>) -> complex<f32> {
  %r = complex.sqrt %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @tan: same
func.func @tan(%z: complex<f32>) -> complex<f32> {
  %r = complex.tan %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @tanh: same
func.func @tanh(%z: complex<f32>) -> complex<f32> {
  %r = complex.tanh %z : complex<f32>
  return %r : complex<f32>
}

// CHECK: @add: same
func.func @add(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %r = complex.add %z, %w : complex<f32>
  return %r : complex<f32>
}

// CHECK: @sub: same
func.func @sub(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %r = complex.sub %z, %w : complex<f32>
  return %r : complex<f32>
}

// CHECK: @mul: same
func.func @mul(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %r = complex.mul %z, %w : complex<f32>
  return %r : complex<f32>
}

// CHECK: @div: same
func.func @div(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %r = complex.div %z, %w : complex<f32>
  return %r : complex<f32>
}

// CHECK: @pow: same
func.func @pow(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %r = complex.pow %z, %w : complex<f32>
  return %r : complex<f32>
}

// CHECK: @atan2: same
func.func @atan2(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %r = complex.atan2 %z, %w : complex<f32>
  return %r : complex<f32>
}

// CHECK: @eq: same
func.func @eq(%z: complex<f32>, %w: complex<f32>) -> i1 {
  %r = complex.eq %z, %w : complex<f32>
  return %r : i1
}

// CHECK: @neq: same
func.func @neq(%z: complex<f32>, %w: complex<f32>) -> i1 {
  %r = complex.neq %z, %w : complex<f32>
  return %r : i1
}
