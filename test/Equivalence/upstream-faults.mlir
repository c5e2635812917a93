// Where the evaluator and upstream's lowering disagree, and the specification
// sides with the evaluator.
// RUN: %spell %s > %t
// RUN: guard-eval %t --step='func.func(tosa-to-linalg-named,tosa-to-linalg)' | FileCheck %t

// CHECK: @max_starts_finite: different: result #0 differs at [0]: expected -inf, got -3.40282347e+38
func.func @max_starts_finite() -> tensor<1xf32> {
  %x = tosa.const dense<[0xFF800000, 0xFF800000]> : tensor<2xf32>
  %r = tosa.reduce_max %x {axis = 0} : (tensor<2xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// CHECK: @argmax_starts_finite: different: result #0 differs at [0]: expected 1, got 0
func.func @argmax_starts_finite() -> tensor<1xi32> {
  %x = tosa.const dense<[[0xFF800000, 0xFF7FFFFF]]> : tensor<1x2xf32>
  %r = tosa.argmax %x {axis = 1} : (tensor<1x2xf32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// CHECK: @resize_extrapolates: different: result #0 differs at [0, 0, 0, 0]
func.func @resize_extrapolates(%x: tensor<1x3x3x1xi8>) -> tensor<1x12x12x1xi32> {
  %r = tosa.resize %x {scale = [8, 2, 8, 2], offset = [-3, -3], border = [3, 3], mode = BILINEAR} : (tensor<1x3x3x1xi8>) -> tensor<1x12x12x1xi32>
  return %r : tensor<1x12x12x1xi32>
}

// -----

// ONLY: 19 20
// CHECK: @negate_wraps: different: result #0 differs at [0]: expected 32767, got -32768
func.func @negate_wraps(%x: tensor<1xi16>) -> tensor<1xi16> {
  %r = tosa.negate %x : (tensor<1xi16>) -> tensor<1xi16>
  return %r : tensor<1xi16>
}

// CHECK: @rounding_shift_by_zero: different: {{.*}} got undefined (shift out of range)
func.func @rounding_shift_by_zero(%x: tensor<8xi8>, %y: tensor<8xi8>) -> tensor<8xi8> {
  %r = tosa.arithmetic_right_shift %x, %y {round = true} : (tensor<8xi8>, tensor<8xi8>) -> tensor<8xi8>
  return %r : tensor<8xi8>
}

// CHECK: @average_counts_unused_padding: different: result #0 differs at [0, 0, 1, 0]
func.func @average_counts_unused_padding(%x: tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32> {
  %r = tosa.avg_pool2d %x {kernel = [3, 3], pad = [1, 1, 1, 1], stride = [2, 2]} : (tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32>
  return %r : tensor<1x2x2x1xf32>
}
