// RUN: %check-rules %s

// CHECK: error: 'tosa.resize' op has a bad scale: scale[1] is 0, but must be at least 1 [tosa-resize-parameters]
func.func @zero_denominator(%x: tensor<1x3x3x2xf32>) -> tensor<1x5x5x2xf32> {
  %r = tosa.resize %x {scale = [2, 0, 2, 1]} : (tensor<1x3x3x2xf32>) -> tensor<1x5x5x2xf32>
  return %r : tensor<1x5x5x2xf32>
}

// -----

// CHECK: error: 'tosa.resize' op has a tensor of the wrong rank: rank(input) is 3, but must be 4 [tosa-resize-parameters]
func.func @input_of_rank_three(%x: tensor<3x3x2xf32>) -> tensor<1x5x5x2xf32> {
  %hidden_x = tensor.cast %x : tensor<3x3x2xf32> to tensor<*xf32>
  %r = tosa.resize %hidden_x {scale = [2, 1, 2, 1]} : (tensor<*xf32>) -> tensor<1x5x5x2xf32>
  return %r : tensor<1x5x5x2xf32>
}

// -----

// CHECK: error: 'tosa.resize' op changes the element type from i8 to i32 [tosa-resize-element-type]
func.func @nearest_widens(%x: tensor<1x3x3x2xi8>) -> tensor<1x5x5x2xi32> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1]} : (tensor<1x3x3x2xi8>) -> tensor<1x5x5x2xi32>
  return %r : tensor<1x5x5x2xi32>
}

// -----

// CHECK: error: 'tosa.resize' op changes the element type from i16 to i8 [tosa-resize-element-type]
func.func @bilinear_narrows(%x: tensor<1x3x3x2xi16>) -> tensor<1x5x5x2xi8> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1], mode = BILINEAR} : (tensor<1x3x3x2xi16>) -> tensor<1x5x5x2xi8>
  return %r : tensor<1x5x5x2xi8>
}

// -----

// NEAR-MISS: tosa-resize-parameters tosa-resize-element-type tosa-resize-shape
func.func @bilinear_widens(%x: tensor<1x3x3x2xi8>) -> tensor<1x5x3x2xi32> {
  %r = tosa.resize %x {scale = [2, 1, 1, 1], mode = BILINEAR} : (tensor<1x3x3x2xi8>) -> tensor<1x5x3x2xi32>
  return %r : tensor<1x5x3x2xi32>
}

// -----

// CHECK: error: 'tosa.resize' op has the wrong result shape: result.shape[1] is 4, but must be ((3 - 1) * 2 - 0 + 0) / 1 + 1 = 5 [tosa-resize-shape]
func.func @result_too_small(%x: tensor<1x3x3x2xf32>) -> tensor<1x4x5x2xf32> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1]} : (tensor<1x3x3x2xf32>) -> tensor<1x4x5x2xf32>
  return %r : tensor<1x4x5x2xf32>
}

// -----

// CHECK: error: 'tosa.resize' op has the wrong result shape: result.shape[2] is 7, but must be ((3 - 1) * 2 - 0 + 0) / 1 + 1 = 5 [tosa-resize-shape]
func.func @samples_beyond_input(%x: tensor<1x3x3x2xf32>) -> tensor<1x5x7x2xf32> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1]} : (tensor<1x3x3x2xf32>) -> tensor<1x5x7x2xf32>
  return %r : tensor<1x5x7x2xf32>
}

// -----

// CHECK: error: 'tosa.resize' op has the wrong result shape: result.shape[3] is 3, but must be 2 (input.shape[3]) [tosa-resize-shape]
func.func @channels_change(%x: tensor<1x3x3x2xf32>) -> tensor<1x5x5x3xf32> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1]} : (tensor<1x3x3x2xf32>) -> tensor<1x5x5x3xf32>
  return %r : tensor<1x5x5x3xf32>
}

// -----

// ONLY: 19 20
// NEAR-MISS: tosa-resize-shape
func.func @border_left_out(%x: tensor<1x3x3x2xf32>) -> tensor<1x6x6x2xf32> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1]} : (tensor<1x3x3x2xf32>) -> tensor<1x6x6x2xf32>
  return %r : tensor<1x6x6x2xf32>
}

// -----

// CHECK: error: 'tosa.resize' op has no possible result shape: ((input.shape[1] - 1) * scale[0] - offset[0] + border[0]) / scale[1] + 1 is ((3 - 1) * 1 - 0 + (-3)) / 1 + 1 = 0, but must be at least 1 [tosa-resize-shape]
func.func @border_leaves_no_rows(%x: tensor<1x3x3x2xf32>) -> tensor<1x?x3x2xf32> {
  %r = tosa.resize %x {scale = [1, 1, 1, 1], border = [-3, 0]} : (tensor<1x3x3x2xf32>) -> tensor<1x?x3x2xf32>
  return %r : tensor<1x?x3x2xf32>
}
