// RUN: %check-rules %s

// CHECK: error: 'tosa.rescale' op rounds twice, which needs scale32 [tosa-rescale-parameters]
func.func @double_round_without_scale32(%x: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.rescale %x {multiplier = [1], shift = [2], scale32 = false, double_round = true} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// CHECK: error: 'tosa.rescale' op is per_channel without a channel: rank(input) is 0, but must be at least 1 [tosa-rescale-parameters]
func.func @per_channel_of_rank_zero(%x: tensor<i8>) -> tensor<i8> {
  %r = tosa.rescale %x {multiplier = [1], shift = [2], per_channel = true} : (tensor<i8>) -> tensor<i8>
  return %r : tensor<i8>
}

// -----

// CHECK: error: 'tosa.rescale' op has the wrong number of scales: len(multiplier) is 2, but must be {{(1 or )?}}3 (input.shape[1]) [tosa-rescale-parameters]
func.func @too_few_multipliers(%x: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %r = tosa.rescale %x {multiplier = [1, 1], shift = [2, 2], per_channel = true} : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}

// -----

// CHECK: error: 'tosa.rescale' op has the wrong number of scales: len(shift) is 2, but must be 1 [tosa-rescale-parameters]
func.func @too_many_shifts(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.rescale %x {multiplier = [1], shift = [2, 2]} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// NEAR-MISS: tosa-rescale-parameters tosa-rescale-element-type tosa-rescale-scale
func.func @one_scale_per_channel(%x: tensor<3x2xi32>) -> tensor<3x2xi8> {
  %r = tosa.rescale %x {multiplier = [0, 1], shift = [2, 62], per_channel = true, double_round = true} : (tensor<3x2xi32>) -> tensor<3x2xi8>
  return %r : tensor<3x2xi8>
}

// -----

// CHECK: error: 'tosa.rescale' op scales integers, but its input holds f32 [tosa-rescale-element-type]
func.func @float_input(%x: tensor<4xf32>) -> tensor<4xi8> {
  %r = tosa.rescale %x {multiplier = [1], shift = [2]} : (tensor<4xf32>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.rescale' op needs an i32 multiplier when scale32 is true [tosa-rescale-element-type]
func.func @narrow_multiplier(%x: tensor<4xi8>, %multiplier: tensor<1xi16>) -> tensor<4xi8> {
  %r = tosa.rescale %x {multiplier = %multiplier : tensor<1xi16>, shift = [2]} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// CHECK: error: 'tosa.rescale' op has a negative multiplier: multiplier[1] is -1, but must be at least 0 [tosa-rescale-scale]
func.func @negative_multiplier(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.rescale %x {multiplier = [1, -1], shift = [2, 2], per_channel = true} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: error: 'tosa.rescale' op shifts out of range: shift[0] is 1, but must be at least 2 [tosa-rescale-scale]
func.func @shift_of_one(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.rescale %x {multiplier = [1], shift = [1]} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: error: 'tosa.rescale' op shifts out of range: shift[0] is 63, but must be at most 62 [tosa-rescale-scale]
func.func @shift_of_63(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.rescale %x {multiplier = [1], shift = [63]} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: error: 'tosa.apply_scale' op shifts out of range: shift is 63, but must be at most 62 [tosa-rescale-scale]
func.func @apply_scale_shift(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %z = tosa.const dense<63> : tensor<2xi8>
  %r = tosa.apply_scale %x, %y, %z : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.rescale' op has an input too large for its shift: {{.*}} is 7 - (-1) = 8, but must be at most 7 [tosa-rescale-overflow]
func.func @input_exceeds_shift() -> tensor<2xi8> {
  %x = tosa.const dense<[0, 7]> : tensor<2xi8>
  %r = tosa.rescale %x {multiplier = [1], shift = [4], input_zp = -1} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: error: 'tosa.rescale' op overflows i32: {{.*}} = 2147483648, but must be at most 2147483647 [tosa-rescale-overflow]
func.func @scaled_value_exceeds_i32() -> tensor<2xi32> {
  %x = tosa.const dense<1073741824> : tensor<2xi32>
  %r = tosa.rescale %x {multiplier = [8], shift = [2], scale32 = false} : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// NEAR-MISS: tosa-rescale-overflow
func.func @input_just_fits_shift() -> tensor<2xi8> {
  %x = tosa.const dense<[-8, 7]> : tensor<2xi8>
  %r = tosa.rescale %x {multiplier = [1], shift = [4]} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 19 20
// NEAR-MISS: tosa-rescale-parameters
func.func @lone_scale_for_all_channels(%x: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %r = tosa.rescale %x {multiplier = [1073741824], shift = [31], per_channel = true} : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}

// -----

// NEAR-MISS: tosa-rescale-scale
func.func @dead_channel_with_any_shift(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.rescale %x {multiplier = [0, 1], shift = [63, 2], per_channel = true} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: error: 'tosa.rescale' op shifts out of range: shift[1] is 63, but must be at most 62 [tosa-rescale-scale]
func.func @live_channel_beside_a_dead_one(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.rescale %x {multiplier = [0, 1], shift = [63, 63], per_channel = true} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: error: 'tosa.rescale' op has an input too large for its shift: an input element - input_zp is 100 - 0 = 100, but must be at most 7 [tosa-rescale-overflow]
func.func @input_too_large_for_one_channel() -> tensor<2xi8> {
  %x = tosa.const dense<[100, 100]> : tensor<2xi32>
  %r = tosa.rescale %x {multiplier = [1, 1], shift = [20, 4], per_channel = true} : (tensor<2xi32>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// NEAR-MISS: tosa-rescale-overflow
func.func @each_channel_within_its_shift() -> tensor<2x2xi8> {
  %x = tosa.const dense<[[100, 7], [-100, -8]]> : tensor<2x2xi32>
  %r = tosa.rescale %x {multiplier = [1, 1], shift = [20, 4], per_channel = true} : (tensor<2x2xi32>) -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
