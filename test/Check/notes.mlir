// RUN: %check-rules %s

// CHECK: error: 'tosa.tile' op has the wrong result shape: result.shape[0] is 7, but must be 4 * 2 = 8 [tosa-tile-shape]
// CHECK: note: 8 is input.shape[0] * multiples[0]
// CHECK: note: operand #0 is tensor<?xf32>, which is known to be tensor<4xf32>
// CHECK: note: the result should be tensor<8xf32>
func.func @formula_operands_and_fix(%x: tensor<4xf32>) -> tensor<7xf32> {
  %hidden_x = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %r = tosa.tile %hidden_x {multiples = [2]} : (tensor<?xf32>) -> tensor<7xf32>
  return %r : tensor<7xf32>
}

// -----

// CHECK: error: 'tosa.max_pool2d' op has a bad stride: stride[0] is 0, but must be at least 1 [tosa-pool-parameters]
// CHECK: note: it also has a bad stride: stride[1] is -1, but must be at least 1
// CHECK: note: keep kernel and stride at 1 or more
func.func @further_violations_and_default_fix(%x: tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], stride = [0, -1]} : (tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32>
  return %r : tensor<1x3x3x2xf32>
}
