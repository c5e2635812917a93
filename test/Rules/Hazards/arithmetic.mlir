// RUN: %check-rules %s before=canonicalize

// CHECK: error: 'tosa.mul' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to 88 instead of 600, because the product is taken in i8 [hazard-mul-not-widened]
// STOCK: canonicalize prints dense<88>
func.func @product_needs_the_wide_type() -> tensor<3xi32> {
  %a = tosa.const dense<20> : tensor<3xi8>
  %b = tosa.const dense<30> : tensor<3xi8>
  %r = tosa.mul %a, %b : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// CHECK: error: 'tosa.mul' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to 65530 instead of -6, because the product is taken in i16 [hazard-mul-not-widened]
// STOCK: canonicalize prints dense<65530>
func.func @negative_product_is_zero_extended() -> tensor<3xi32> {
  %a = tosa.const dense<-2> : tensor<3xi16>
  %b = tosa.const dense<3> : tensor<3xi16>
  %r = tosa.mul %a, %b : (tensor<3xi16>, tensor<3xi16>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// NEAR-MISS: hazard-mul-not-widened
// STOCK: canonicalize prints dense<225>
func.func @product_fits_eight_bits() -> tensor<3xi32> {
  %a = tosa.const dense<15> : tensor<3xi8>
  %r = tosa.mul %a, %a : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// NEAR-MISS: hazard-mul-not-widened
// STOCK: canonicalize prints dense<400>
func.func @operands_widened_first() -> tensor<3xi32> {
  %a = tosa.const dense<20> : tensor<3xi8>
  %w = tosa.cast %a : (tensor<3xi8>) -> tensor<3xi32>
  %r = tosa.mul %w, %w : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.mul' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to 4 instead of 5, because the shift is not rounded [hazard-mul-shift-rounding]
// STOCK: canonicalize prints dense<4>
func.func @shift_should_round_up() -> tensor<2xi32> {
  %a = tosa.const dense<3> : tensor<2xi32>
  %r = tosa.mul %a, %a {shift = 1} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// ONLY: 21 22
// STOCK: canonicalize prints dense<5>
func.func @shift_rounds_up() -> tensor<2xi32> {
  %a = tosa.const dense<3> : tensor<2xi32>
  %r = tosa.mul %a, %a {shift = 1} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// NEAR-MISS: hazard-mul-shift-rounding
// STOCK: canonicalize prints dense<2>
func.func @shift_should_round_down() -> tensor<2xi32> {
  %a = tosa.const dense<3> : tensor<2xi32>
  %r = tosa.mul %a, %a {shift = 2} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: warning: 'tosa.mul' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: x * 0 is folded to 0, which hides the NaN that an infinite or NaN x gives [hazard-mul-float-zero]
// STOCK: canonicalize lacks tosa.mul
func.func @float_times_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = tosa.const dense<0.0> : tensor<2xf32>
  %r = tosa.mul %x, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: hazard-mul-float-zero
// STOCK: canonicalize prints tosa.mul
func.func @zero_behind_identity(%x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = tosa.const dense<0.0> : tensor<2xf32>
  %kept = tosa.identity %zero : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.mul %x, %kept : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: hazard-mul-float-zero
// STOCK: canonicalize lacks tosa.mul
func.func @integer_times_zero(%x: tensor<2xi32>) -> tensor<2xi32> {
  %zero = tosa.const dense<0> : tensor<2xi32>
  %r = tosa.mul %x, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.greater' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to false instead of true, because constants of ui8 are compared as signed [hazard-compare-unsigned]
// STOCK: canonicalize prints dense<false>
func.func @one_top_bit_set() -> tensor<2xi1> {
  %a = tosa.const dense<200> : tensor<2xui8>
  %b = tosa.const dense<1> : tensor<2xui8>
  %r = tosa.greater %a, %b : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// CHECK: error: 'tosa.greater_equal' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to false instead of true, because constants of ui64 are compared as signed [hazard-compare-unsigned]
// STOCK: canonicalize prints dense<false>
func.func @top_bit_of_64() -> tensor<2xi1> {
  %a = tosa.const dense<9223372036854775808> : tensor<2xui64>
  %b = tosa.const dense<1> : tensor<2xui64>
  %r = tosa.greater_equal %a, %b : (tensor<2xui64>, tensor<2xui64>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// CHECK: error: 'tosa.greater' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to false instead of true, because constants of i1 are compared as signed [hazard-compare-unsigned]
// STOCK: canonicalize prints dense<false>
func.func @true_greater_than_false() -> tensor<2xi1> {
  %a = tosa.const dense<true> : tensor<2xi1>
  %b = tosa.const dense<false> : tensor<2xi1>
  %r = tosa.greater %a, %b : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// NEAR-MISS: hazard-compare-unsigned
// STOCK: canonicalize prints dense<true>
func.func @both_top_bits_set() -> tensor<2xi1> {
  %a = tosa.const dense<200> : tensor<2xui8>
  %b = tosa.const dense<130> : tensor<2xui8>
  %r = tosa.greater %a, %b : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// NEAR-MISS: hazard-compare-unsigned
// STOCK: canonicalize prints dense<true>
func.func @compared_in_a_wider_type() -> tensor<2xi1> {
  %a = tosa.const dense<200> : tensor<2xui8>
  %b = tosa.const dense<1> : tensor<2xi32>
  %w = tosa.cast %a : (tensor<2xui8>) -> tensor<2xi32>
  %r = tosa.greater %w, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// CHECK: warning: 'tosa.negate' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: two negates are folded away, though the lowest i8 saturates on the way [hazard-double-negate]
// STOCK: canonicalize lacks tosa.negate
func.func @negates_saturate(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.negate %x : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.negate %a : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.negate' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: two negates are folded away, though their zero points add 5 [hazard-double-negate]
// STOCK: canonicalize lacks tosa.negate
func.func @negates_ignore_zero_points(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.negate %x : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.negate %a {output_zp = 5} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 21 22
// STOCK: canonicalize prints tosa.negate
func.func @zero_points_keep_the_negates(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.negate %x : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.negate %a {output_zp = 5} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// NEAR-MISS: hazard-double-negate
// STOCK: canonicalize prints tosa.negate
func.func @identity_between_negates(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.negate %x : (tensor<2xi8>) -> tensor<2xi8>
  %kept = tosa.identity %a : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.negate %kept : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// NEAR-MISS: hazard-double-negate
// STOCK: canonicalize lacks tosa.negate
func.func @float_negates(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = tosa.negate %x : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.negate %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 19 20 21
// CHECK: warning: 'tosa.exp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: exp(log(x)) is folded to x, which hides the NaN that a negative x gives [hazard-exp-of-log]
// STOCK: canonicalize lacks tosa.log
func.func @exp_of_log(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = tosa.log %x : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.exp %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 19 20 21
// CHECK: warning: 'tosa.log' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: log(exp(x)) is folded to x, which hides the infinity that an overflow or underflow gives [hazard-exp-of-log]
// STOCK: canonicalize lacks tosa.exp
func.func @log_of_exp(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.log %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 22
// STOCK: canonicalize prints tosa.log
func.func @exp_of_log_stays(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = tosa.log %x : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.exp %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: hazard-exp-of-log
// STOCK: canonicalize prints tosa.log
func.func @identity_between_log_and_exp(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = tosa.log %x : (tensor<2xf32>) -> tensor<2xf32>
  %kept = tosa.identity %a : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.exp %kept : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: hazard-mul-float-zero
// STOCK: canonicalize lacks tosa.mul
func.func @finite_constant_times_zero() -> tensor<2xf32> {
  %a = tosa.const dense<[1.0, 2.0]> : tensor<2xf32>
  %z = tosa.const dense<0.0> : tensor<2xf32>
  %r = tosa.mul %a, %z : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.mul' op {{.*}} [hazard-mul-float-zero]
// CHECK: note: {{.*}} its element [1] is folded to 0 instead of nan
// STOCK: canonicalize prints dense<0.000000e+00>
func.func @infinite_constant_times_zero() -> tensor<2xf32> {
  %a = tosa.const dense<[1.0, 0x7F800000]> : tensor<2xf32>
  %zero = tosa.const dense<0.0> : tensor<2xf32>
  %r = tosa.mul %a, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
