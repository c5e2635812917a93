// RUN: %check-rules %s

// CHECK: error: 'tosa.conv2d' op {{.*}} overflows 64 bits [tosa-conv-shape]
func.func @largest_padding(%x: tensor<1x4x4x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x3x3x5xf32> {
  %r = tosa.conv2d %x, %w, %b {pad = [9223372036854775807, 9223372036854775807, 0, 0]} : (tensor<1x4x4x2xf32>, tensor<5x2x2x2xf32>, tensor<5xf32>) -> tensor<1x3x3x5xf32>
  return %r : tensor<1x3x3x5xf32>
}

// -----

// CHECK: error: 'tosa.conv2d' op {{.*}} overflows 64 bits [tosa-conv-shape]
func.func @largest_dilation(%x: tensor<1x4x4x2xf32>, %w: tensor<5x3x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x3x3x5xf32> {
  %r = tosa.conv2d %x, %w, %b {dilation = [9223372036854775807, 1]} : (tensor<1x4x4x2xf32>, tensor<5x3x2x2xf32>, tensor<5xf32>) -> tensor<1x3x3x5xf32>
  return %r : tensor<1x3x3x5xf32>
}

// -----

// CHECK: error: 'tosa.transpose_conv2d' op {{.*}} overflows 64 bits [tosa-conv-shape]
func.func @largest_transposed_stride(%x: tensor<1x3x3x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<5xf32>) -> tensor<1x?x4x5xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b {stride = [9223372036854775807, 1]} : (tensor<1x3x3x2xf32>, tensor<5x2x2x2xf32>, tensor<5xf32>) -> tensor<1x?x4x5xf32>
  return %r : tensor<1x?x4x5xf32>
}

// -----

// CHECK: error: 'tosa.max_pool2d' op has a bad stride: stride[0] is -9223372036854775808, but must be at least 1 [tosa-pool-parameters]
func.func @lowest_stride(%x: tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], stride = [-9223372036854775808, 1]} : (tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32>
  return %r : tensor<1x3x3x2xf32>
}

// -----

// CHECK: error: 'tosa.slice' op reads past the end of its input: start[0] + size[0] = 9223372036854775807 + 2 overflows 64 bits [tosa-slice-parameters]
func.func @largest_start(%x: tensor<4xf32>) -> tensor<2xf32> {
  %r = tosa.slice %x {start = [9223372036854775807], size = [2]} : (tensor<4xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.slice' op starts before its input: start[0] is -9223372036854775808, but must be at least 0 [tosa-slice-parameters]
func.func @lowest_start(%x: tensor<4xf32>) -> tensor<2xf32> {
  %r = tosa.slice %x {start = [-9223372036854775808], size = [2]} : (tensor<4xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.tile' op has no possible result shape: {{.*}} = 4 * 9223372036854775807 overflows 64 bits [tosa-tile-shape]
func.func @largest_multiple(%x: tensor<4xf32>) -> tensor<?xf32> {
  %r = tosa.tile %x {multiples = [9223372036854775807]} : (tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.resize' op has no possible result shape: {{.*}} overflows 64 bits [tosa-resize-shape]
func.func @lowest_offset(%x: tensor<1x3x3x2xf32>) -> tensor<1x?x5x2xf32> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1], offset = [-9223372036854775808, 0]} : (tensor<1x3x3x2xf32>) -> tensor<1x?x5x2xf32>
  return %r : tensor<1x?x5x2xf32>
}

// -----

// CHECK: error: 'tosa.reverse' op {{.*}}axis is 2147483647, but must be below 1 (rank(input)) [tosa-axis]
func.func @largest_axis(%x: tensor<4xf32>) -> tensor<*xf32> {
  %hidden_x = tensor.cast %x : tensor<4xf32> to tensor<*xf32>
  %r = tosa.reverse %hidden_x {axis = 2147483647} : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

func.func @overflowing_quotient_is_unknown() -> tensor<?xf32> {
  %lowest = arith.constant -9223372036854775808 : index
  %minus_one = arith.constant -1 : index
  %n = arith.divsi %lowest, %minus_one : index
  %r = tensor.empty(%n) : tensor<?xf32>
  return %r : tensor<?xf32>
}
