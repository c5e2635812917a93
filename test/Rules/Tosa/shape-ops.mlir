// RUN: %check-rules %s

// ONLY: 21 22
// CHECK: error: 'tosa.const_shape' op has a shape of the wrong length: len(result) is 3, but must be 2 [tosa-shape-length]
func.func @constant_of_another_length() {
  %r = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<3>
  return
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.dim' op has a shape of the wrong length: len(result) is 2, but must be 1 [tosa-shape-length]
func.func @dim_of_two_entries(%x: tensor<4xf32>) {
  %r = tosa.dim %x {axis = 0 : i32} : (tensor<4xf32>) -> !tosa.shape<2>
  return
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.concat_shape' op has a shape of the wrong length: len(result) is 3, but must be 2 + 2 = 4 [tosa-shape-length]
func.func @concat_too_short() {
  %a = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.concat_shape %a, %a : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<3>
  return
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.add_shape' op has a shape of the wrong length: len(input2) is 1, but must be 2 (len(result)) [tosa-shape-length]
func.func @operands_of_two_lengths() {
  %a = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.add_shape %a, %b : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<2>
  return
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.slice_shape' op reads past the end of its input: {{.*}} is 1 + 2 = 3, but must be at most 2 (len(input)) [tosa-shape-length]
func.func @slice_past_the_end() {
  %a = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %start = tosa.const dense<1> : tensor<1xi32>
  %size = tosa.const dense<2> : tensor<1xi32>
  %r = tosa.slice_shape %a, %start, %size : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}

// -----

// ONLY: 22
// NEAR-MISS: tosa-shape-length
func.func @slice_up_to_the_end() {
  %a = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %one = tosa.const dense<1> : tensor<1xi32>
  %r = tosa.slice_shape %a, %one, %one : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.div_floor_shape' op has a bad divisor: input2[1] is 0, but must be at least 1 [tosa-shape-arithmetic]
func.func @zero_divisor() {
  %a = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.div_floor_shape %a, %a : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.mod_shape' op has a negative dividend: input1[0] is -1, but must be at least 0 [tosa-shape-arithmetic]
func.func @negative_dividend() {
  %a = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %b = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.mod_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  return
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.exp2_shape' op has a bad exponent: input[0] is 63, but must be at most 62 [tosa-shape-arithmetic]
func.func @exponent_of_63() {
  %a = tosa.const_shape {values = dense<[63]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.exp2_shape %a : (!tosa.shape<1>) -> !tosa.shape<1>
  return
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.log2_ceil_shape' op has no logarithm: input[0] is 0, but must be at least 1 [tosa-shape-arithmetic]
func.func @logarithm_of_zero() {
  %a = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.log2_ceil_shape %a : (!tosa.shape<1>) -> !tosa.shape<1>
  return
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.mul_shape' op has no possible result: {{.*}} = 4294967296 * 4294967296 overflows 64 bits [tosa-shape-arithmetic]
func.func @product_overflows() {
  %a = tosa.const_shape {values = dense<[4294967296]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.mul_shape %a, %a : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  return
}

// -----

// ONLY: 22
// NEAR-MISS: tosa-shape-arithmetic
func.func @ends_of_each_domain() {
  %a = tosa.const_shape {values = dense<[0, 62]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %power = tosa.exp2_shape %a : (!tosa.shape<2>) -> !tosa.shape<2>
  %logarithm = tosa.log2_floor_shape %power : (!tosa.shape<2>) -> !tosa.shape<2>
  %r = tosa.div_ceil_shape %a, %power : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}
