// Values worked out from the specification.
// RUN: %spell %s > %t
// RUN: guard-eval %t | FileCheck %t

// CHECK: @conv_pads_with_zero_point: [100, 101, 102, 106]
func.func @conv_pads_with_zero_point() -> tensor<1x2x2x1xi32> {
  %a = tosa.const dense<[[[[1], [2]], [[3], [4]]]]> : tensor<1x2x2x1xi8>
  %b = tosa.const dense<2> : tensor<1x2x2x1xi8>
  %c = tosa.const dense<100> : tensor<1xi32>
  %r = tosa.conv2d %a, %b, %c {pad = [1, 0, 1, 0], input_zp = 1, weight_zp = 1} : (tensor<1x2x2x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>) -> tensor<1x2x2x1xi32>
  return %r : tensor<1x2x2x1xi32>
}

// -----

// CHECK: @conv_i4_weights: [-70]
func.func @conv_i4_weights() -> tensor<1x1x1x1xi32> {
  %a = tosa.const dense<[[[[1], [2]], [[3], [4]]]]> : tensor<1x2x2x1xi8>
  %b = tosa.const dense<-7> : tensor<1x2x2x1xi4>
  %c = tosa.const dense<0> : tensor<1xi32>
  %r = tosa.conv2d %a, %b, %c : (tensor<1x2x2x1xi8>, tensor<1x2x2x1xi4>, tensor<1xi32>) -> tensor<1x1x1x1xi32>
  return %r : tensor<1x1x1x1xi32>
}

// -----

// CHECK: @conv_i48: [4261282816]
func.func @conv_i48() -> tensor<1x1x1x1xi48> {
  %a = tosa.const dense<32767> : tensor<1x1x1x1024xi16>
  %b = tosa.const dense<127> : tensor<1x1x1x1024xi8>
  %c = tosa.const dense<0> : tensor<1xi48>
  %r = tosa.conv2d %a, %b, %c : (tensor<1x1x1x1024xi16>, tensor<1x1x1x1024xi8>, tensor<1xi48>) -> tensor<1x1x1x1xi48>
  return %r : tensor<1x1x1x1xi48>
}

// -----

// CHECK: @depthwise_channel_order: [1.5, 2.5, 30.5, 40.5]
func.func @depthwise_channel_order() -> tensor<1x1x1x4xf32> {
  %a = tosa.const dense<[[[[1.0, 10.0]]]]> : tensor<1x1x1x2xf32>
  %b = tosa.const dense<[[[[1.0, 2.0], [3.0, 4.0]]]]> : tensor<1x1x2x2xf32>
  %c = tosa.const dense<0.5> : tensor<1xf32>
  %r = tosa.depthwise_conv2d %a, %b, %c : (tensor<1x1x1x2xf32>, tensor<1x1x2x2xf32>, tensor<1xf32>) -> tensor<1x1x1x4xf32>
  return %r : tensor<1x1x1x4xf32>
}

// -----

// CHECK: @transpose_conv: [2, 13, 20, 30, 0]
func.func @transpose_conv() -> tensor<1x1x5x1xf32> {
  %a = tosa.const dense<[[[[1.0], [10.0]]]]> : tensor<1x1x2x1xf32>
  %b = tosa.const dense<[[[[1.0], [2.0], [3.0]]]]> : tensor<1x1x3x1xf32>
  %c = tosa.const dense<0.0> : tensor<1xf32>
  %r = tosa.transpose_conv2d %a, %b, %c {stride = [1, 2], out_pad = [0, 0, -1, 1]} : (tensor<1x1x2x1xf32>, tensor<1x1x3x1xf32>, tensor<1xf32>) -> tensor<1x1x5x1xf32>
  return %r : tensor<1x1x5x1xf32>
}

// -----

// CHECK: @average_skips_padding: [1, 2, 2, 3]
func.func @average_skips_padding() -> tensor<1x2x2x1xi8> {
  %a = tosa.const dense<[[[[1], [2]], [[3], [4]]]]> : tensor<1x2x2x1xi8>
  %r = tosa.avg_pool2d %a {kernel = [2, 2], pad = [1, 0, 1, 0]} : (tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi8>
  return %r : tensor<1x2x2x1xi8>
}

// -----

// CHECK: @max_pool: [-1, -2, -3, -4]
func.func @max_pool() -> tensor<1x2x2x1xi8> {
  %a = tosa.const dense<[[[[-1], [-2]], [[-3], [-4]]]]> : tensor<1x2x2x1xi8>
  %r = tosa.max_pool2d %a {kernel = [2, 2], pad = [0, 1, 0, 1]} : (tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi8>
  return %r : tensor<1x2x2x1xi8>
}

// -----

// CHECK: @matmul_overflows: [undefined (overflow)]
func.func @matmul_overflows() -> tensor<1x1x1xi32> {
  %a = tosa.const dense<-128> : tensor<1x1x131072xi8>
  %b = tosa.const dense<-128> : tensor<1x131072x1xi8>
  %r = tosa.matmul %a, %b : (tensor<1x1x131072xi8>, tensor<1x131072x1xi8>) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}

// -----

// CHECK: @rfft: [10, -2, -2] [0, 2, {{0|.*e-1[56]}}]
func.func @rfft() -> (tensor<1x1x3xf32>, tensor<1x1x3xf32>) {
  %a = tosa.const dense<[[[1.0, 2.0, 3.0, 4.0]]]> : tensor<1x1x4xf32>
  %r, %s = tosa.rfft2d %a : (tensor<1x1x4xf32>) -> (tensor<1x1x3xf32>, tensor<1x1x3xf32>)
  return %r, %s : tensor<1x1x3xf32>, tensor<1x1x3xf32>
}

// -----

// CHECK: @bilinear_keeps_both_numerators: [0, 8, 24, 32]
func.func @bilinear_keeps_both_numerators() -> tensor<1x1x4x1xi32> {
  %a = tosa.const dense<[[[[0], [8]]]]> : tensor<1x1x2x1xi8>
  %r = tosa.resize %a {scale = [1, 1, 4, 2], offset = [0, -1], border = [0, 1], mode = BILINEAR} : (tensor<1x1x2x1xi8>) -> tensor<1x1x4x1xi32>
  return %r : tensor<1x1x4x1xi32>
}

// -----

// CHECK: @nearest_rounds_half_up: [0, 8, 8]
func.func @nearest_rounds_half_up() -> tensor<1x1x3x1xi8> {
  %a = tosa.const dense<[[[[0], [8]]]]> : tensor<1x1x2x1xi8>
  %r = tosa.resize %a {scale = [1, 1, 2, 1]} : (tensor<1x1x2x1xi8>) -> tensor<1x1x3x1xi8>
  return %r : tensor<1x1x3x1xi8>
}
