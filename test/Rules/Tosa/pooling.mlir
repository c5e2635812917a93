// RUN: %check-rules %s

// CHECK: error: 'tosa.max_pool2d' op has a bad stride: stride[1] is 0, but must be at least 1 [tosa-pool-parameters]
func.func @zero_stride(%x: tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], stride = [1, 0]} : (tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32>
  return %r : tensor<1x3x3x2xf32>
}

// -----

// CHECK: error: 'tosa.avg_pool2d' op has a bad kernel: kernel[0] is 0, but must be at least 1 [tosa-pool-parameters]
func.func @zero_kernel(%x: tensor<1x4x4x2xf32>) -> tensor<1x5x3x2xf32> {
  %r = tosa.avg_pool2d %x {kernel = [0, 2]} : (tensor<1x4x4x2xf32>) -> tensor<1x5x3x2xf32>
  return %r : tensor<1x5x3x2xf32>
}

// -----

// CHECK: error: 'tosa.max_pool2d' op has negative padding: pad[2] is -1, but must be at least 0 [tosa-pool-parameters]
func.func @negative_padding(%x: tensor<1x4x4x2xf32>) -> tensor<1x3x2x2xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], pad = [0, 0, -1, 0]} : (tensor<1x4x4x2xf32>) -> tensor<1x3x2x2xf32>
  return %r : tensor<1x3x2x2xf32>
}

// -----

// CHECK: error: 'tosa.avg_pool2d' op has a window that holds nothing but padding: pad[0] is 2, but must be below 2 (kernel[0]) [tosa-pool-parameters]
func.func @first_window_in_padding(%x: tensor<1x4x4x2xf32>) -> tensor<1x5x3x2xf32> {
  %r = tosa.avg_pool2d %x {kernel = [2, 2], pad = [2, 0, 0, 0]} : (tensor<1x4x4x2xf32>) -> tensor<1x5x3x2xf32>
  return %r : tensor<1x5x3x2xf32>
}

// -----

// CHECK: error: 'tosa.max_pool2d' op has a window that holds nothing but padding: pad[3] is 2, but must be below 2 (kernel[1]) [tosa-pool-parameters]
func.func @last_window_in_padding(%x: tensor<1x4x4x2xf32>) -> tensor<1x3x5x2xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], pad = [0, 0, 0, 2]} : (tensor<1x4x4x2xf32>) -> tensor<1x3x5x2xf32>
  return %r : tensor<1x3x5x2xf32>
}

// -----

// CHECK: error: 'tosa.max_pool2d' op has a tensor of the wrong rank: rank(input) is 3, but must be 4 [tosa-pool-parameters]
func.func @input_of_rank_three(%x: tensor<4x4x2xf32>) -> tensor<1x3x3x2xf32> {
  %hidden_x = tensor.cast %x : tensor<4x4x2xf32> to tensor<*xf32>
  %r = tosa.max_pool2d %hidden_x {kernel = [2, 2]} : (tensor<*xf32>) -> tensor<1x3x3x2xf32>
  return %r : tensor<1x3x3x2xf32>
}

// -----

// NEAR-MISS: tosa-pool-parameters tosa-pool-shape
func.func @largest_padding(%x: tensor<1x4x4x2xf32>) -> tensor<1x5x5x2xf32> {
  %r = tosa.avg_pool2d %x {kernel = [2, 2], pad = [1, 1, 1, 1]} : (tensor<1x4x4x2xf32>) -> tensor<1x5x5x2xf32>
  return %r : tensor<1x5x5x2xf32>
}

// -----

// ONLY: 19 20
// NEAR-MISS: tosa-pool-parameters
func.func @last_window_stops_short_of_padding(%x: tensor<1x4x4x2xf32>) -> tensor<1x2x3x2xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], stride = [3, 1], pad = [0, 2, 0, 0]} : (tensor<1x4x4x2xf32>) -> tensor<1x2x3x2xf32>
  return %r : tensor<1x2x3x2xf32>
}

// -----

// CHECK: error: 'tosa.max_pool2d' op changes the element type from f32 to f16 [tosa-pool-element-type]
func.func @narrowed_result(%x: tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf16> {
  %r = tosa.max_pool2d %x {kernel = [2, 2]} : (tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf16>
  return %r : tensor<1x3x3x2xf16>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.avg_pool2d' op accumulates i8 in f32 [tosa-pool-element-type]
func.func @float_accumulator_for_integers(%x: tensor<1x4x4x2xi8>) -> tensor<1x3x3x2xi8> {
  %r = tosa.avg_pool2d %x {kernel = [2, 2], acc_type = f32} : (tensor<1x4x4x2xi8>) -> tensor<1x3x3x2xi8>
  return %r : tensor<1x3x3x2xi8>
}

// -----

// NEAR-MISS: tosa-pool-element-type
func.func @wider_accumulator(%x: tensor<1x4x4x2xf16>) -> tensor<1x1x1x2xf16> {
  %r = tosa.avg_pool2d %x {kernel = [4, 4], acc_type = f32} : (tensor<1x4x4x2xf16>) -> tensor<1x1x1x2xf16>
  return %r : tensor<1x1x1x2xf16>
}

// -----

// CHECK: error: 'tosa.max_pool2d' op has the wrong result shape: result.shape[1] is 3, but must be (5 + 0 + 0 - 2) / 2 + 1 = 2 [tosa-pool-shape]
func.func @result_rounded_up(%x: tensor<1x5x4x2xf32>) -> tensor<1x3x2x2xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], stride = [2, 2]} : (tensor<1x5x4x2xf32>) -> tensor<1x3x2x2xf32>
  return %r : tensor<1x3x2x2xf32>
}

// -----

// CHECK: error: 'tosa.max_pool2d' op has a window larger than its padded input: {{.*}} = 4, but must be at least 5 (kernel[1]) [tosa-pool-shape]
func.func @kernel_too_large(%x: tensor<1x4x4x2xf32>) -> tensor<1x3x?x2xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 5]} : (tensor<1x4x4x2xf32>) -> tensor<1x3x?x2xf32>
  return %r : tensor<1x3x?x2xf32>
}
