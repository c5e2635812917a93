// Values worked out from the specification.
// RUN: %spell %s > %t
// RUN: guard-eval %t | FileCheck %t

// CHECK: @float_to_integer: [0, 2, -2, 127, undefined (operand out of range)]
func.func @float_to_integer() -> tensor<5xi8> {
  %a = tosa.const dense<[0.5, 1.5, -2.5, 300.0, 0x7FC00000]> : tensor<5xf32>
  %r = tosa.cast %a : (tensor<5xf32>) -> tensor<5xi8>
  return %r : tensor<5xi8>
}

// -----

// CHECK: @true_is_one: [1, 0]
func.func @true_is_one() -> tensor<2xi16> {
  %a = tosa.const dense<[true, false]> : tensor<2xi1>
  %r = tosa.cast %a : (tensor<2xi1>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// -----

// CHECK: @narrowing_drops_bits: [-128, 127]
func.func @narrowing_drops_bits() -> tensor<2xi8> {
  %a = tosa.const dense<[384, -129]> : tensor<2xi32>
  %r = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: @to_bf16: [256, 260]
func.func @to_bf16() -> tensor<2xbf16> {
  %a = tosa.const dense<[257.0, 259.0]> : tensor<2xf32>
  %r = tosa.cast %a : (tensor<2xf32>) -> tensor<2xbf16>
  return %r : tensor<2xbf16>
}

// -----

// CHECK: @to_f16: [65504, inf, 0]
func.func @to_f16() -> tensor<3xf16> {
  %a = tosa.const dense<[65519.0, 65520.0, 2.0e-8]> : tensor<3xf32>
  %r = tosa.cast %a : (tensor<3xf32>) -> tensor<3xf16>
  return %r : tensor<3xf16>
}

// -----

// CHECK: @to_f8e4m3: [16, 20, 448]
func.func @to_f8e4m3() -> tensor<3xf8E4M3FN> {
  %a = tosa.const dense<[17.0, 19.0, 460.0]> : tensor<3xf32>
  %r = tosa.cast %a : (tensor<3xf32>) -> tensor<3xf8E4M3FN>
  return %r : tensor<3xf8E4M3FN>
}

// -----

// CHECK: @to_f8e5m2: [8, 12]
func.func @to_f8e5m2() -> tensor<2xf8E5M2> {
  %a = tosa.const dense<[9.0, 11.0]> : tensor<2xf32>
  %r = tosa.cast %a : (tensor<2xf32>) -> tensor<2xf8E5M2>
  return %r : tensor<2xf8E5M2>
}

// -----

// CHECK: @rescale_halves: [12, 9, 127]
func.func @rescale_halves() -> tensor<3xi8> {
  %a = tosa.const dense<[3, -3, 1000]> : tensor<3xi32>
  %r = tosa.rescale %a {multiplier = [1073741824], shift = [31], output_zp = 10} : (tensor<3xi32>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// CHECK: @single_round: [0, 0]
func.func @single_round() -> tensor<2xi32> {
  %a = tosa.const dense<[1, -2]> : tensor<2xi32>
  %r = tosa.rescale %a {multiplier = [1073741824], shift = [32]} : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// A quarter is rounded to a half first, and then away from zero.
// CHECK: @double_round: [1, -1]
func.func @double_round() -> tensor<2xi32> {
  %a = tosa.const dense<[1, -2]> : tensor<2xi32>
  %r = tosa.rescale %a {multiplier = [1073741824], shift = [32], double_round = true} : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: @rescale_i48: [268435456, undefined (overflow)]
func.func @rescale_i48() -> tensor<2xi32> {
  %a = tosa.const dense<[17179869184, 140737488355327]> : tensor<2xi48>
  %r = tosa.rescale %a {multiplier = [16384], shift = [20], scale32 = false} : (tensor<2xi48>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// ONLY: 21 22
// The inputs read as 255 and 0, and the zero point as 128.
// CHECK: @rescale_unsigned: [127, -128]
func.func @rescale_unsigned() -> tensor<2xi8> {
  %a = tosa.const dense<[-1, 0]> : tensor<2xi8>
  %r = tosa.rescale %a {multiplier = [1073741824], shift = [30], input_zp = -128, input_unsigned = true} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
