// RUN: %check-rules %s

// CHECK: error: 'tosa.transpose_conv2d' op has the wrong result shape: result.shape[1] is 4, but must be (3 - 1) * 2 + 2 + 0 + 0 = 6 [tosa-conv-shape]
// CHECK: note: the result should be tensor<1x6x6x5xf32>
func.func @transpose_conv_impossible_result(%x: tensor<1x3x3x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x4x4x5xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b {stride = [2, 2]} : (tensor<1x3x3x2xf32>, tensor<5x2x2x2xf32>, tensor<5xf32>) -> tensor<1x4x4x5xf32>
  return %r : tensor<1x4x4x5xf32>
}

// -----

// STOCK: cse works
// CHECK: error: 'tosa.transpose_conv2d' op has the wrong result shape: result.shape[1] is 4, but must be (3 - 1) * 2 + 2 + 0 + 0 = 6 [tosa-conv-shape]
func.func @transpose_conv_behind_unknown_extents(%x: tensor<1x3x3x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x4x4x5xf32> {
  %hidden_x = tensor.cast %x : tensor<1x3x3x2xf32> to tensor<?x?x?x?xf32>
  %hidden_w = tensor.cast %w : tensor<5x2x2x2xf32> to tensor<?x?x?x?xf32>
  %hidden_b = tensor.cast %b : tensor<5xf32> to tensor<?xf32>
  %r = tosa.transpose_conv2d %hidden_x, %hidden_w, %hidden_b {stride = [2, 2]} : (tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>, tensor<?xf32>) -> tensor<1x4x4x5xf32>
  return %r : tensor<1x4x4x5xf32>
}

// -----

// CHECK: error: 'tosa.transpose_conv2d' op has no possible result shape: {{.*}} is (1 - 1) * 1 + 3 + (-2) + (-2) = -1, but must be at least 0 [tosa-conv-shape]
func.func @transpose_conv_cropped_below_nothing(%x: tensor<1x1x3x2xf32>, %w: tensor<5x3x1x2xf32>, %b: tensor<5xf32>) -> tensor<1x?x3x5xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b {out_pad = [-2, -2, 0, 0]} : (tensor<1x1x3x2xf32>, tensor<5x3x1x2xf32>, tensor<5xf32>) -> tensor<1x?x3x5xf32>
  return %r : tensor<1x?x3x5xf32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.transpose_conv2d' op has an out_shape that contradicts its operands: out_shape[2] is 5, but must be (3 - 1) * 1 + 2 + 0 + 0 = 4 [tosa-conv-shape]
func.func @transpose_conv_out_shape(%x: tensor<1x3x3x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x4x4x5xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b {out_shape = [1, 4, 5, 5]} : (tensor<1x3x3x2xf32>, tensor<5x2x2x2xf32>, tensor<5xf32>) -> tensor<1x4x4x5xf32>
  return %r : tensor<1x4x4x5xf32>
}

// -----

// NEAR-MISS: tosa-conv-parameters tosa-conv-shape
func.func @transpose_conv_largest_crop(%x: tensor<1x3x3x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x3x5x5xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b {out_pad = [-1, 0, 0, 1], out_shape = [1, 3, 5, 5]} : (tensor<1x3x3x2xf32>, tensor<5x2x2x2xf32>, tensor<5xf32>) -> tensor<1x3x5x5xf32>
  return %r : tensor<1x3x5x5xf32>
}

// -----

// CHECK: error: 'tosa.transpose_conv2d' op crops a whole kernel or more: out_pad[3] + weight.shape[2] is (-2) + 2 = 0, but must be above 0 [tosa-conv-parameters]
func.func @transpose_conv_crops_a_kernel(%x: tensor<1x3x3x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x4x2x5xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b {out_pad = [0, 0, 0, -2]} : (tensor<1x3x3x2xf32>, tensor<5x2x2x2xf32>, tensor<5xf32>) -> tensor<1x4x2x5xf32>
  return %r : tensor<1x4x2x5xf32>
}

// -----

// CHECK: error: 'tosa.conv2d' op has a bad stride: stride[0] is 0, but must be at least 1 [tosa-conv-parameters]
func.func @zero_stride(%x: tensor<1x4x4x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x3x3x5xf32> {
  %r = tosa.conv2d %x, %w, %b {stride = [0, 1]} : (tensor<1x4x4x2xf32>, tensor<5x2x2x2xf32>, tensor<5xf32>) -> tensor<1x3x3x5xf32>
  return %r : tensor<1x3x3x5xf32>
}

// -----

// CHECK: error: 'tosa.conv3d' op has a bad dilation: dilation[2] is 0, but must be at least 1 [tosa-conv-parameters]
func.func @zero_dilation(%x: tensor<1x4x4x4x2xf32>, %w: tensor<5x2x2x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x3x3x4x5xf32> {
  %r = tosa.conv3d %x, %w, %b {dilation = [1, 1, 0]} : (tensor<1x4x4x4x2xf32>, tensor<5x2x2x2x2xf32>, tensor<5xf32>) -> tensor<1x3x3x4x5xf32>
  return %r : tensor<1x3x3x4x5xf32>
}

// -----

// CHECK: error: 'tosa.depthwise_conv2d' op has negative padding: pad[1] is -1, but must be at least 0 [tosa-conv-parameters]
func.func @negative_padding(%x: tensor<1x4x4x2xf32>, %w: tensor<2x2x2x3xf32>, %b: tensor<6xf32>) -> tensor<1x2x3x6xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b {pad = [0, -1, 0, 0]} : (tensor<1x4x4x2xf32>, tensor<2x2x2x3xf32>, tensor<6xf32>) -> tensor<1x2x3x6xf32>
  return %r : tensor<1x2x3x6xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.conv2d' op has a tensor of the wrong rank: rank(input) is 3, but must be 4 [tosa-conv-parameters]
func.func @input_of_rank_three(%x: tensor<4x4x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x3x3x5xf32> {
  %hidden_x = tensor.cast %x : tensor<4x4x2xf32> to tensor<*xf32>
  %r = tosa.conv2d %hidden_x, %w, %b : (tensor<*xf32>, tensor<5x2x2x2xf32>, tensor<5xf32>) -> tensor<1x3x3x5xf32>
  return %r : tensor<1x3x3x5xf32>
}

// -----

// CHECK: error: 'tosa.conv2d' op mixes integers and floats: input holds f32, but bias holds i32 [tosa-conv-element-type]
func.func @integer_bias_on_floats(%x: tensor<1x4x4x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<5xi32>) -> tensor<1x3x3x5xf32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x4x4x2xf32>, tensor<5x2x2x2xf32>, tensor<5xi32>) -> tensor<1x3x3x5xf32>
  return %r : tensor<1x3x3x5xf32>
}

// -----

// CHECK: error: 'tosa.conv2d' op mixes element types: bias holds f32, but result holds f16 [tosa-conv-element-type]
func.func @bias_wider_than_result(%x: tensor<1x4x4x2xf16>, %w: tensor<5x2x2x2xf16>, %b: tensor<5xf32>) -> tensor<1x3x3x5xf16> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x4x4x2xf16>, tensor<5x2x2x2xf16>, tensor<5xf32>) -> tensor<1x3x3x5xf16>
  return %r : tensor<1x3x3x5xf16>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.conv2d' op accumulates f32 in i32 [tosa-conv-element-type]
// CHECK: note: set acc_type to i32 for integers, and to f32 for floats
func.func @integer_accumulator_for_floats(%x: tensor<1x4x4x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x3x3x5xf32> {
  %r = tosa.conv2d %x, %w, %b {acc_type = i32} : (tensor<1x4x4x2xf32>, tensor<5x2x2x2xf32>, tensor<5xf32>) -> tensor<1x3x3x5xf32>
  return %r : tensor<1x3x3x5xf32>
}

// -----

// NEAR-MISS: tosa-conv-element-type tosa-conv-channels
func.func @widening_with_one_bias(%x: tensor<1x4x4x2xi8>, %w: tensor<5x2x2x2xi8>, %b: tensor<1xi32>) -> tensor<1x3x3x5xi32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x4x4x2xi8>, tensor<5x2x2x2xi8>, tensor<1xi32>) -> tensor<1x3x3x5xi32>
  return %r : tensor<1x3x3x5xi32>
}

// -----

// CHECK: error: 'tosa.conv2d' op has a weight that does not match the input channels: weight.shape[3] is 3, but must be 2 (input.shape[3]) [tosa-conv-channels]
func.func @weight_channels(%x: tensor<1x4x4x2xf32>, %w: tensor<5x2x2x3xf32>, %b: tensor<5xf32>) -> tensor<1x3x3x5xf32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x4x4x2xf32>, tensor<5x2x2x3xf32>, tensor<5xf32>) -> tensor<1x3x3x5xf32>
  return %r : tensor<1x3x3x5xf32>
}

// -----

// CHECK: error: 'tosa.depthwise_conv2d' op has a bias that does not match the output channels: bias.shape[0] is 2, but must be 1 or 2 * 3 = 6 [tosa-conv-channels]
func.func @depthwise_bias_without_multiplier(%x: tensor<1x4x4x2xf32>, %w: tensor<2x2x2x3xf32>, %b: tensor<2xf32>) -> tensor<1x3x3x6xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x4x4x2xf32>, tensor<2x2x2x3xf32>, tensor<2xf32>) -> tensor<1x3x3x6xf32>
  return %r : tensor<1x3x3x6xf32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.fully_connected' op has a weight that does not match the input channels: weight.shape[1] is 4, but must be 3 (input.shape[1]) [tosa-conv-channels]
func.func @fully_connected_channels(%x: tensor<2x3xf32>, %w: tensor<5x4xf32>, %b: tensor<5xf32>) -> tensor<2x5xf32> {
  %r = tosa.fully_connected %x, %w, %b : (tensor<2x3xf32>, tensor<5x4xf32>, tensor<5xf32>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}

// -----

// CHECK: error: 'tosa.conv2d' op has the wrong result shape: result.shape[1] is 3, but must be {{.*}} = 2 [tosa-conv-shape]
func.func @result_rounded_up(%x: tensor<1x6x4x2xf32>, %w: tensor<5x3x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x3x3x5xf32> {
  %r = tosa.conv2d %x, %w, %b {stride = [2, 1]} : (tensor<1x6x4x2xf32>, tensor<5x3x2x2xf32>, tensor<5xf32>) -> tensor<1x3x3x5xf32>
  return %r : tensor<1x3x3x5xf32>
}

// -----

// ONLY: 19 20
// NEAR-MISS: tosa-conv-shape
func.func @result_rounded_down(%x: tensor<1x6x4x2xf32>, %w: tensor<5x3x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x2x3x5xf32> {
  %r = tosa.conv2d %x, %w, %b {stride = [2, 1]} : (tensor<1x6x4x2xf32>, tensor<5x3x2x2xf32>, tensor<5xf32>) -> tensor<1x2x3x5xf32>
  return %r : tensor<1x2x3x5xf32>
}

// -----

// CHECK: error: 'tosa.conv3d' op has the wrong result shape: result.shape[4] is 2, but must be 5 (weight.shape[0]) [tosa-conv-shape]
func.func @result_channels(%x: tensor<1x4x4x4x2xf32>, %w: tensor<5x2x2x2x2xf32>, %b: tensor<1xf32>) -> tensor<1x3x3x3x2xf32> {
  %r = tosa.conv3d %x, %w, %b : (tensor<1x4x4x4x2xf32>, tensor<5x2x2x2x2xf32>, tensor<1xf32>) -> tensor<1x3x3x3x2xf32>
  return %r : tensor<1x3x3x3x2xf32>
}

// -----

// CHECK: error: 'tosa.conv2d' op has a window larger than its padded input: {{.*}} = 4, but must be at least (3 - 1) * 2 + 1 = 5 [tosa-conv-shape]
func.func @dilated_window_too_large(%x: tensor<1x4x4x2xf32>, %w: tensor<5x3x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x?x3x5xf32> {
  %r = tosa.conv2d %x, %w, %b {dilation = [2, 1]} : (tensor<1x4x4x2xf32>, tensor<5x3x2x2xf32>, tensor<5xf32>) -> tensor<1x?x3x5xf32>
  return %r : tensor<1x?x3x5xf32>
}

// -----

// NEAR-MISS: tosa-conv-parameters tosa-conv-shape
func.func @dilated_window_just_fits(%x: tensor<1x4x4x2xf32>, %w: tensor<5x3x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x1x3x5xf32> {
  %r = tosa.conv2d %x, %w, %b {dilation = [2, 1], pad = [0, 1, 0, 0]} : (tensor<1x4x4x2xf32>, tensor<5x3x2x2xf32>, tensor<5xf32>) -> tensor<1x1x3x5xf32>
  return %r : tensor<1x1x3x5xf32>
}

// -----

// CHECK: error: 'tosa.transpose_conv2d' op has no possible result shape: (input.shape[1] - 1) * stride[0] + weight.shape[1] + out_pad[0] + out_pad[1] is (1 - 1) * 1 + 2 + (-1) + (-1) = 0, but must be at least 1 [tosa-conv-shape]
func.func @out_pad_leaves_no_rows(%x: tensor<1x1x3x2xf32>, %w: tensor<5x2x1x2xf32>, %b: tensor<5xf32>) -> tensor<1x?x3x5xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b {out_pad = [-1, -1, 0, 0]} : (tensor<1x1x3x2xf32>, tensor<5x2x1x2xf32>, tensor<5xf32>) -> tensor<1x?x3x5xf32>
  return %r : tensor<1x?x3x5xf32>
}
