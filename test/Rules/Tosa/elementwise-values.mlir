// RUN: %check-rules %s

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: input2[1] is 0 [tosa-division-by-zero]
func.func @one_zero_divisor(%x: tensor<3xi32>) -> tensor<3xi32> {
  %y = tosa.const dense<[-1, 0, 1]> : tensor<3xi32>
  %r = tosa.intdiv %x, %y : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// NEAR-MISS: tosa-division-by-zero
func.func @divisors_around_zero() -> tensor<2xi32> {
  %x = tosa.const dense<0> : tensor<2xi32>
  %y = tosa.const dense<[-1, 1]> : tensor<2xi32>
  %r = tosa.intdiv %x, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.arithmetic_right_shift' op shifts out of range: input2[1] is 8, but must be at most 7 [tosa-shift-range]
func.func @shift_by_the_width(%x: tensor<2xi8>) -> tensor<2xi8> {
  %y = tosa.const dense<[0, 8]> : tensor<2xi8>
  %r = tosa.arithmetic_right_shift %x, %y {round = false} : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: error: 'tosa.logical_left_shift' op shifts out of range: input2 is -1, but must be at least 0 [tosa-shift-range]
func.func @negative_shift(%x: tensor<2xi32>) -> tensor<2xi32> {
  %y = tosa.const dense<-1> : tensor<2xi32>
  %r = tosa.logical_left_shift %x, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.logical_right_shift' op shifts out of range: input2 is 16, but must be at most 15 [tosa-shift-range]
func.func @logical_shift_by_the_width(%x: tensor<2xi16>) -> tensor<2xi16> {
  %y = tosa.const dense<16> : tensor<2xi16>
  %r = tosa.logical_right_shift %x, %y : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// -----

// ONLY: 19 20
// NEAR-MISS: tosa-shift-range
func.func @logical_shift_up_to_31(%x: tensor<2xi16>) -> tensor<2xi16> {
  %y = tosa.const dense<31> : tensor<2xi16>
  %r = tosa.logical_right_shift %x, %y : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// -----

// NEAR-MISS: tosa-shift-range
func.func @smallest_and_largest_shift(%x: tensor<2xi8>) -> tensor<2xi8> {
  %y = tosa.const dense<[0, 7]> : tensor<2xi8>
  %r = tosa.arithmetic_right_shift %x, %y {round = false} : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: error: 'tosa.mul' op shifts out of range: shift is 64, but must be at most 63 [tosa-mul-shift]
func.func @mul_shift_of_64(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.mul %x, %y {shift = 64} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.mul' op shifts out of range: shift is -1, but must be at least 0 [tosa-mul-shift]
func.func @negative_mul_shift(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.mul %x, %y {shift = -1} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.mul' op shifts a product of floats: shift is 1, but must be 0 [tosa-mul-shift]
func.func @mul_shift_on_floats(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.mul %x, %y {shift = 1} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: tosa-mul-shift
func.func @mul_shift_of_63(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.mul %x, %y {shift = 63} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.add' op overflows i32: input1[1] + input2[1] is 2147483646 + 2 = 2147483648, but must be at most 2147483647 [tosa-integer-overflow]
func.func @sum_too_high() -> tensor<2xi32> {
  %x = tosa.const dense<[0, 2147483646]> : tensor<2xi32>
  %y = tosa.const dense<[1, 2]> : tensor<2xi32>
  %r = tosa.add %x, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.sub' op overflows i32: {{.*}} = -2147483649, but must be at least -2147483648 [tosa-integer-overflow]
func.func @difference_too_low() -> tensor<2xi32> {
  %x = tosa.const dense<[0, -2147483648]> : tensor<2xi32>
  %y = tosa.const dense<1> : tensor<1xi32>
  %r = tosa.sub %x, %y : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.{{int_?div}}' op overflows i32: the quotient is 2147483648, but must be at most 2147483647 [tosa-integer-overflow]
func.func @lowest_over_minus_one() -> tensor<2xi32> {
  %x = tosa.const dense<-2147483648> : tensor<2xi32>
  %y = tosa.const dense<-1> : tensor<2xi32>
  %r = tosa.intdiv %x, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.mul' op overflows i32: {{.*}} = 2147483648, but must be at most 2147483647 [tosa-integer-overflow]
func.func @shifted_product() -> tensor<2xi32> {
  %x = tosa.const dense<65536> : tensor<2xi32>
  %y = tosa.const dense<65536> : tensor<2xi32>
  %r = tosa.mul %x, %y {shift = 1} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.abs' op overflows i32: input[1] is -2147483648{{.*}} [tosa-integer-overflow]
func.func @abs_of_lowest() -> tensor<2xi32> {
  %x = tosa.const dense<[0, -2147483648]> : tensor<2xi32>
  %r = tosa.abs %x : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.negate' op overflows i32: input is -2147483648{{.*}} [tosa-integer-overflow]
func.func @negate_of_lowest() -> tensor<2xi32> {
  %x = tosa.const dense<-2147483648> : tensor<2xi32>
  %r = tosa.negate %x : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// NEAR-MISS: tosa-integer-overflow
func.func @large_elements_never_meet() -> tensor<2xi32> {
  %x = tosa.const dense<[2147483646, 1]> : tensor<2xi32>
  %y = tosa.const dense<[1, 2147483646]> : tensor<2xi32>
  %r = tosa.add %x, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// NEAR-MISS: tosa-integer-overflow
func.func @unshifted_product_wraps() -> tensor<2xi32> {
  %x = tosa.const dense<65536> : tensor<2xi32>
  %y = tosa.const dense<65536> : tensor<2xi32>
  %r = tosa.mul %x, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// NEAR-MISS: tosa-integer-overflow
func.func @narrow_negate_saturates() -> tensor<2xi8> {
  %x = tosa.const dense<-128> : tensor<2xi8>
  %r = tosa.negate %x : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: error: 'tosa.cast' op converts NaN to i32: input[1] is NaN [tosa-cast-nan]
func.func @nan_to_integer() -> tensor<2xi32> {
  %x = tosa.const dense<[1.0, 0x7FC00000]> : tensor<2xf32>
  %r = tosa.cast %x : (tensor<2xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// NEAR-MISS: tosa-cast-nan
func.func @infinity_saturates() -> tensor<2xi32> {
  %x = tosa.const dense<[1.0, 0x7F800000]> : tensor<2xf32>
  %r = tosa.cast %x : (tensor<2xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// NEAR-MISS: tosa-cast-nan
func.func @nan_to_float() -> tensor<2xf16> {
  %x = tosa.const dense<[1.0, 0x7FC00000]> : tensor<2xf32>
  %r = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}

// -----

// CHECK: error: 'tosa.table' op interpolates between entries too far apart: table[1] - table[0] is 32767 - (-1) = 32768, but must be at most 32767 [tosa-table-slope]
func.func @steep_table() -> tensor<1xi32> {
  %x = tosa.const dense<-32641> : tensor<1xi16>
  %table = tosa.const dense<[-1, 32767, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]> : tensor<513xi16>
  %r = tosa.table %x, %table : (tensor<1xi16>, tensor<513xi16>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// NEAR-MISS: tosa-table-slope
func.func @steep_entries_not_used() -> tensor<1xi32> {
  %x = tosa.const dense<-32640> : tensor<1xi16>
  %table = tosa.const dense<[-1, 32767, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]> : tensor<513xi16>
  %r = tosa.table %x, %table : (tensor<1xi16>, tensor<513xi16>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// ONLY: 20
// CHECK: error: 'tosa.mul' op has its shift as an attribute, as in MLIR 19, and this release ignores that [tosa-mul-shift]
func.func @shift_of_an_earlier_release(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r = "tosa.mul"(%x, %x) {shift = 3 : i8} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
