// Legal, since a frontend need not know every rank. Stock --canonicalize dies of it.
func.func @main(%x: tensor<*xf32>, %bias: tensor<4xf32>) -> (tensor<*xf32>, tensor<4xf32>) {
  %magnitude = tosa.abs %x : (tensor<*xf32>) -> tensor<*xf32>
  %relu6 = tosa.clamp %magnitude {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<*xf32>) -> tensor<*xf32>
  %same = tosa.cast %bias : (tensor<4xf32>) -> tensor<4xf32>
  return %relu6, %same : tensor<*xf32>, tensor<4xf32>
}
