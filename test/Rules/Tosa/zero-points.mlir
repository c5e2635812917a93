// RUN: %check-rules %s

// CHECK: error: 'tosa.matmul' op has a zero point on floats: a_zp is {{1, but must be|not}} 0 [tosa-zero-point]
func.func @on_floats(%x: tensor<1x2x3xf32>, %y: tensor<1x3x4xf32>) -> tensor<1x2x4xf32> {
  %r = tosa.matmul %x, %y {a_zp = 1} : (tensor<1x2x3xf32>, tensor<1x3x4xf32>) -> tensor<1x2x4xf32>
  return %r : tensor<1x2x4xf32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.negate' op has a zero point that its element type cannot hold: input_zp is 128, but must be at most 127 [tosa-zero-point]
func.func @above_i8(%x: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.negate %x {input_zp = 128} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.conv2d' op has a zero point that its element type cannot hold: weight_zp is -129, but must be at least -128 [tosa-zero-point]
func.func @below_i8(%x: tensor<1x4x4x2xi8>, %w: tensor<5x2x2x2xi8>, %b: tensor<5xi32>) -> tensor<1x3x3x5xi32> {
  %r = tosa.conv2d %x, %w, %b {weight_zp = -129} : (tensor<1x4x4x2xi8>, tensor<5x2x2x2xi8>, tensor<5xi32>) -> tensor<1x3x3x5xi32>
  return %r : tensor<1x3x3x5xi32>
}

// -----

// NEAR-MISS: tosa-zero-point
func.func @ends_of_i8(%x: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.negate %x {input_zp = -128, output_zp = 127} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// NEAR-MISS: tosa-zero-point
func.func @rescale_reads_signless_as_unsigned(%x: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.rescale %x {multiplier = [1], shift = [2], input_zp = 255} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.negate' op has more than one zero point: size(input_zp) is 2, but must be 1 [tosa-zero-point]
func.func @two_zero_points(%x: tensor<4xi8>, %zp: tensor<2xi8>) -> tensor<4xi8> {
  %r = tosa.negate %x {input_zp = %zp : tensor<2xi8>} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.matmul' op has a zero point of the wrong type: b_zp holds i32, but b holds i8 [tosa-zero-point]
func.func @wider_than_its_tensor(%x: tensor<1x2x3xi8>, %y: tensor<1x3x4xi8>, %zp: tensor<1xi32>) -> tensor<1x2x4xi32> {
  %r = tosa.matmul %x, %y {b_zp = %zp : tensor<1xi32>} : (tensor<1x2x3xi8>, tensor<1x3x4xi8>) -> tensor<1x2x4xi32>
  return %r : tensor<1x2x4xi32>
}
