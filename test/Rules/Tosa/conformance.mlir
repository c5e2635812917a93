// RUN: %check-rules %s enable=spec-*

// CHECK: error: 'tosa.abs' op has a tensor with no elements: operands[0] is tensor<0x3xf32> [tosa-zero-extent]
func.func @empty_argument(%x: tensor<0x3xf32>) -> tensor<0x3xf32> {
  %r = tosa.abs %x : (tensor<0x3xf32>) -> tensor<0x3xf32>
  return %r : tensor<0x3xf32>
}

// -----

// NEAR-MISS: tosa-zero-extent spec-element-type spec-static-shape
func.func @extent_of_one(%x: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %r = tosa.abs %x : (tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// -----

// CHECK: error: 'tosa.add' op takes f64 to f64, which the specification does not list [spec-element-type]
func.func @sum_of_f64(%x: tensor<2xf64>, %y: tensor<2xf64>) -> tensor<2xf64> {
  %r = tosa.add %x, %y : (tensor<2xf64>, tensor<2xf64>) -> tensor<2xf64>
  return %r : tensor<2xf64>
}

// -----

// CHECK: error: 'tosa.add' op takes i16 to i16, which the specification does not list [spec-element-type]
func.func @sum_of_i16(%x: tensor<2xi16>, %y: tensor<2xi16>) -> tensor<2xi16> {
  %r = tosa.add %x, %y : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// -----

// CHECK: error: 'tosa.cast' op takes f32 to f32, which the specification does not list [spec-element-type]
func.func @cast_to_same_type(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.reverse' op takes ui8 to ui8, which the specification does not list [spec-element-type]
func.func @unsigned_outside_rescale(%x: tensor<2xui8>) -> tensor<2xui8> {
  %r = tosa.reverse %x {axis = 0} : (tensor<2xui8>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}

// -----

// CHECK: error: 'tosa.abs' op has a shape that is not fully known: operands[0] is tensor<?xf32> [spec-static-shape]
func.func @unknown_extent(%x: tensor<?xf32>) -> tensor<2xf32> {
  %r = tosa.abs %x : (tensor<?xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.abs' op has a shape that is not fully known: result is tensor<*xf32> [spec-static-shape]
func.func @unknown_rank(%x: tensor<2xf32>) -> tensor<*xf32> {
  %r = tosa.abs %x : (tensor<2xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// CHECK: error: 'tosa.conv2d' op leaves part of its input unused: {{.*}} = 3, but must be a multiple of 2 (stride[0]) [spec-conv-exact-stride]
func.func @conv_leaves_a_row(%x: tensor<1x6x4x2xf32>, %w: tensor<5x3x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x2x3x5xf32> {
  %r = tosa.conv2d %x, %w, %b {stride = [2, 1]} : (tensor<1x6x4x2xf32>, tensor<5x3x2x2xf32>, tensor<5xf32>) -> tensor<1x2x3x5xf32>
  return %r : tensor<1x2x3x5xf32>
}

// -----

// NEAR-MISS: spec-conv-exact-stride
func.func @conv_divides_exactly(%x: tensor<1x5x4x2xf32>, %w: tensor<5x3x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x2x3x5xf32> {
  %r = tosa.conv2d %x, %w, %b {stride = [2, 1]} : (tensor<1x5x4x2xf32>, tensor<5x3x2x2xf32>, tensor<5xf32>) -> tensor<1x2x3x5xf32>
  return %r : tensor<1x2x3x5xf32>
}

// -----

// CHECK: error: 'tosa.max_pool2d' op leaves part of its input unused: {{.*}} = 3, but must be a multiple of 2 (stride[1]) [spec-pool-exact-stride]
func.func @pool_leaves_a_column(%x: tensor<1x4x5x2xf32>) -> tensor<1x2x2x2xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], stride = [2, 2]} : (tensor<1x4x5x2xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}

// -----

// NEAR-MISS: spec-pool-exact-stride
func.func @pool_divides_exactly(%x: tensor<1x4x5x2xf32>) -> tensor<1x2x3x2xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], stride = [2, 2], pad = [0, 0, 0, 1]} : (tensor<1x4x5x2xf32>) -> tensor<1x2x3x2xf32>
  return %r : tensor<1x2x3x2xf32>
}

// -----

// CHECK: error: 'tosa.rfft2d' op transforms an extent that is no power of two: input_real.shape[2] is 6 [spec-fft-power-of-two]
func.func @transform_of_six(%x: tensor<1x4x6xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>) {
  %r, %s = tosa.rfft2d %x : (tensor<1x4x6xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
  return %r, %s : tensor<1x4x4xf32>, tensor<1x4x4xf32>
}

// -----

// NEAR-MISS: spec-fft-power-of-two
func.func @batch_is_free(%x: tensor<3x1x8xf32>) -> (tensor<3x1x5xf32>, tensor<3x1x5xf32>) {
  %r, %s = tosa.rfft2d %x : (tensor<3x1x8xf32>) -> (tensor<3x1x5xf32>, tensor<3x1x5xf32>)
  return %r, %s : tensor<3x1x5xf32>, tensor<3x1x5xf32>
}

// -----

// CHECK: error: 'tosa.negate' op has a zero point on a type other than i8: input_zp is 1, but must be 0 [spec-zero-point]
func.func @zero_point_on_i16(%x: tensor<2xi16>) -> tensor<2xi16> {
  %r = tosa.negate %x {input_zp = 1} : (tensor<2xi16>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// -----

// NEAR-MISS: spec-zero-point
func.func @zero_point_on_i8(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.negate %x {input_zp = 1} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 21 22
// NEAR-MISS: spec-zero-point spec-rescale-mode
func.func @half_range_of_unsigned_i16(%x: tensor<2xi16>) -> tensor<2xi16> {
  %r = tosa.rescale %x {multiplier = [1], shift = [2], input_zp = -32768, input_unsigned = true} : (tensor<2xi16>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// -----

// CHECK: error: 'tosa.add' op has operands of unequal rank: rank(input2) is 1, but must be 2 (rank(input1)) [spec-broadcast-rank]
func.func @ranks_differ(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %r = tosa.add %x, %y : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// -----

// NEAR-MISS: spec-broadcast-rank
func.func @leading_one(%x: tensor<2x3xf32>, %y: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r = tosa.add %x, %y : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.pow' op has a base that is negative, infinite or NaN [spec-pow-domain]
func.func @negative_base(%y: tensor<2xf32>) -> tensor<2xf32> {
  %x = tosa.const dense<[1.0, -1.0]> : tensor<2xf32>
  %r = tosa.pow %x, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.pow' op raises 0 to a power that is not positive [spec-pow-domain]
func.func @zero_to_the_zero() -> tensor<2xf32> {
  %x = tosa.const dense<[1.0, 0.0]> : tensor<2xf32>
  %y = tosa.const dense<0.0> : tensor<2xf32>
  %r = tosa.pow %x, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.pow' op has an exponent that is infinite or NaN [spec-pow-domain]
func.func @infinite_exponent(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = tosa.const dense<0x7F800000> : tensor<2xf32>
  %r = tosa.pow %x, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: spec-pow-domain
func.func @zero_to_a_positive_power() -> tensor<2xf32> {
  %x = tosa.const dense<[1.0, 0.0]> : tensor<2xf32>
  %y = tosa.const dense<0.5> : tensor<2xf32>
  %r = tosa.pow %x, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.mul' op shifts a product of integers other than i32: shift is 1, but must be 0 [spec-mul-shift]
func.func @shift_on_i16(%x: tensor<2xi16>, %y: tensor<2xi16>) -> tensor<2xi32> {
  %r = tosa.mul %x, %y {shift = 1} : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// NEAR-MISS: spec-mul-shift
func.func @shift_on_i32(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.mul %x, %y {shift = 1} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.resize' op exceeds what the specification allows: input.shape[1] is 16384, but must be at most 16383 [spec-resize-parameters]
func.func @resize_input_too_high(%x: tensor<1x16384x2x1xf32>) -> tensor<1x5462x2x1xf32> {
  %r = tosa.resize %x {scale = [1, 3, 1, 1]} : (tensor<1x16384x2x1xf32>) -> tensor<1x5462x2x1xf32>
  return %r : tensor<1x5462x2x1xf32>
}

// -----

// CHECK: error: 'tosa.resize' op exceeds what the specification allows: scale[0] is 2049, but must be at most 2048 [spec-resize-parameters]
func.func @resize_numerator(%x: tensor<1x2x2x1xf32>) -> tensor<1x2050x2x1xf32> {
  %r = tosa.resize %x {scale = [2049, 1, 1, 1]} : (tensor<1x2x2x1xf32>) -> tensor<1x2050x2x1xf32>
  return %r : tensor<1x2050x2x1xf32>
}

// -----

// CHECK: error: 'tosa.resize' op exceeds what the specification allows: scale[1] is 16, but must be below 16 * 1 = 16 [spec-resize-parameters]
func.func @resize_denominator(%x: tensor<1x17x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %r = tosa.resize %x {scale = [1, 16, 1, 1]} : (tensor<1x17x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %r : tensor<1x2x2x1xf32>
}

// -----

// CHECK: error: 'tosa.resize' op exceeds what the specification allows: offset[0] is -3, but must be at least {{.*}}-2 [spec-resize-parameters]
func.func @resize_offset(%x: tensor<1x2x2x1xf32>) -> tensor<1x6x2x1xf32> {
  %r = tosa.resize %x {scale = [2, 1, 1, 1], offset = [-3, 0]} : (tensor<1x2x2x1xf32>) -> tensor<1x6x2x1xf32>
  return %r : tensor<1x6x2x1xf32>
}

// -----

// CHECK: error: 'tosa.resize' op exceeds what the specification allows: border[0] is 2, but must be at most 2 - 1 = 1 [spec-resize-parameters]
func.func @resize_border(%x: tensor<1x2x2x1xf32>) -> tensor<1x5x2x1xf32> {
  %r = tosa.resize %x {scale = [2, 1, 1, 1], border = [2, 0]} : (tensor<1x2x2x1xf32>) -> tensor<1x5x2x1xf32>
  return %r : tensor<1x5x2x1xf32>
}

// -----

// CHECK: error: 'tosa.resize' op does not divide exactly: {{.*}} = 3, but must be a multiple of 2 (scale[1]) [spec-resize-parameters]
func.func @resize_remainder(%x: tensor<1x4x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %r = tosa.resize %x {scale = [1, 2, 1, 1]} : (tensor<1x4x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %r : tensor<1x2x2x1xf32>
}

// -----

// CHECK: error: 'tosa.resize' op repeats the edge of its input: result.shape[1] is 4, but must be {{.*}} = 3 [spec-resize-parameters]
func.func @resize_without_border(%x: tensor<1x2x2x1xf32>) -> tensor<1x4x2x1xf32> {
  %r = tosa.resize %x {scale = [2, 1, 1, 1]} : (tensor<1x2x2x1xf32>) -> tensor<1x4x2x1xf32>
  return %r : tensor<1x4x2x1xf32>
}

// -----

// NEAR-MISS: spec-resize-parameters
func.func @resize_at_the_limits(%x: tensor<1x2x16x1xf32>) -> tensor<1x6144x2x1xf32> {
  %r = tosa.resize %x {scale = [2048, 1, 1, 15], offset = [-2048, 0], border = [2047, 0]} : (tensor<1x2x16x1xf32>) -> tensor<1x6144x2x1xf32>
  return %r : tensor<1x6144x2x1xf32>
}

// -----

// CHECK: error: 'tosa.rescale' op scales i48 with scale32 [spec-rescale-mode]
func.func @i48_with_scale32(%x: tensor<2xi48>) -> tensor<2xi8> {
  %r = tosa.rescale %x {multiplier = [1], shift = [2]} : (tensor<2xi48>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.rescale' op has a multiplier that needs scale32: multiplier[0] is 32768, but must be at most 32767 [spec-rescale-mode]
func.func @multiplier_above_i16(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.rescale %x {multiplier = [32768], shift = [2], scale32 = false} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.rescale' op is unsigned on both sides [spec-rescale-mode]
func.func @unsigned_on_both_sides(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.rescale %x {multiplier = [1], shift = [2], input_unsigned = true, output_unsigned = true} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: error: 'tosa.rescale' op converts between unsigned and an integer wider than 16 bits [spec-rescale-mode]
func.func @unsigned_i16_to_i32(%x: tensor<2xui16>) -> tensor<2xi32> {
  %r = tosa.rescale %x {multiplier = [1], shift = [2]} : (tensor<2xui16>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// NEAR-MISS: spec-rescale-mode
func.func @i48_without_scale32(%x: tensor<2xi48>) -> tensor<2xi8> {
  %r = tosa.rescale %x {multiplier = [32767], shift = [2], scale32 = false} : (tensor<2xi48>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// The table of MLIR 22 has the extension for 64 bits.
// ONLY: 22
// NEAR-MISS: spec-element-type
func.func @sum_of_i64(%x: tensor<2xi64>) -> tensor<2xi64> {
  %r = tosa.add %x, %x : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// -----

// ONLY: 19 20 21
// CHECK: error: 'tosa.add' op takes i64 to i64, which the specification does not list [spec-element-type]
func.func @sum_of_i64(%x: tensor<2xi64>) -> tensor<2xi64> {
  %r = tosa.add %x, %x : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}
