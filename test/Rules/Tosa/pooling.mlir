// RUN: %check-rules %s

// CHECK: error: 'tosa.max_pool2d' op has a bad stride: stride[1] is 0, but must be at least 1 [tosa-pool-parameters]
func.func @zero_stride(%x: tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], stride = [1, 0]} : (tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32>
  return %r : tensor<1x3x3x2xf32>
}

// -----

// NEAR-MISS: tosa-pool-parameters tosa-pool-shape
func.func @largest_padding(%x: tensor<1x4x4x2xf32>) -> tensor<1x5x5x2xf32> {
  %r = tosa.avg_pool2d %x {kernel = [2, 2], pad = [1, 1, 1, 1]} : (tensor<1x4x4x2xf32>) -> tensor<1x5x5x2xf32>
  return %r : tensor<1x5x5x2xf32>
}
