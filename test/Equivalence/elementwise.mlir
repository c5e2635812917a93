// Values worked out from the specification.
// RUN: %spell %s > %t
// RUN: guard-eval %t | FileCheck %t

// CHECK: @add_overflows: [2, undefined (overflow)]
func.func @add_overflows() -> tensor<2xi32> {
  %a = tosa.const dense<[1, 2147483647]> : tensor<2xi32>
  %b = tosa.const dense<1> : tensor<1xi32>
  %r = tosa.add %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: @add_f16_ties_to_even: [2048, 2052]
func.func @add_f16_ties_to_even() -> tensor<2xf16> {
  %a = tosa.const dense<[2048.0, 2050.0]> : tensor<2xf16>
  %b = tosa.const dense<1.0> : tensor<2xf16>
  %r = tosa.add %a, %b : (tensor<2xf16>, tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}

// -----

// CHECK: @mul_widens: [10000, 16384]
func.func @mul_widens() -> tensor<2xi32> {
  %a = tosa.const dense<[100, -128]> : tensor<2xi8>
  %b = tosa.const dense<[100, -128]> : tensor<2xi8>
  %r = tosa.mul %a, %b : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: @mul_wraps: [65536]
func.func @mul_wraps() -> tensor<1xi32> {
  %a = tosa.const dense<65537> : tensor<1xi32>
  %b = tosa.const dense<65536> : tensor<1xi32>
  %r = tosa.mul %a, %b : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// CHECK: @mul_rounds_half_up: [2, -1, 3]
func.func @mul_rounds_half_up() -> tensor<3xi32> {
  %a = tosa.const dense<[3, -3, 5]> : tensor<3xi32>
  %b = tosa.const dense<2> : tensor<3xi32>
  %r = tosa.mul %a, %b {shift = 2} : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// CHECK: @intdiv: [-3, undefined (operand out of range), undefined (overflow)]
func.func @intdiv() -> tensor<3xi32> {
  %a = tosa.const dense<[-7, 1, -2147483648]> : tensor<3xi32>
  %b = tosa.const dense<[2, 0, -1]> : tensor<3xi32>
  %r = tosa.intdiv %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// CHECK: @negate_saturates: [127, -2]
func.func @negate_saturates() -> tensor<2xi8> {
  %a = tosa.const dense<[-128, 5]> : tensor<2xi8>
  %r = tosa.negate %a {input_zp = 1, output_zp = 2} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: @right_shift_rounds: [4, -3, 7, undefined (shift out of range)]
func.func @right_shift_rounds() -> tensor<4xi8> {
  %a = tosa.const dense<[7, -7, 7, 7]> : tensor<4xi8>
  %b = tosa.const dense<[1, 1, 0, 8]> : tensor<4xi8>
  %r = tosa.arithmetic_right_shift %a, %b {round = true} : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// CHECK: @logical_right_shift: [64]
func.func @logical_right_shift() -> tensor<1xi8> {
  %a = tosa.const dense<-128> : tensor<1xi8>
  %b = tosa.const dense<1> : tensor<1xi8>
  %r = tosa.logical_right_shift %a, %b : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// CHECK: @clz: [32, 31, 0]
func.func @clz() -> tensor<3xi32> {
  %a = tosa.const dense<[0, 1, -1]> : tensor<3xi32>
  %r = tosa.clz %a : (tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// CHECK: @log: [-inf, nan, 0]
func.func @log() -> tensor<3xf32> {
  %a = tosa.const dense<[0.0, -1.0, 1.0]> : tensor<3xf32>
  %r = tosa.log %a : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// CHECK: @maximum_propagates_nan: [nan, 2]
func.func @maximum_propagates_nan() -> tensor<2xf32> {
  %a = tosa.const dense<[0x7FC00000, 1.0]> : tensor<2xf32>
  %b = tosa.const dense<2.0> : tensor<2xf32>
  %r = tosa.maximum %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 21 22
// CHECK: @clamp_ignores_nan: [1, 6]
func.func @clamp_ignores_nan() -> tensor<2xf32> {
  %a = tosa.const dense<[0x7FC00000, 9.0]> : tensor<2xf32>
  %r = tosa.clamp %a {min = 1.0, max = 6.0, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: @table_i16: [384, 384]
func.func @table_i16() -> tensor<2xi32> {
  %a = tosa.const dense<[-32768, 32767]> : tensor<2xi16>
  %b = tosa.const dense<3> : tensor<513xi16>
  %r = tosa.table %a, %b : (tensor<2xi16>, tensor<513xi16>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
