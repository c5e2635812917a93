// y = relu(x * w + bias), with a batch size that is known only at run time.
func.func @dense(%x: tensor<1x?x16xf32>, %w: tensor<1x16x4xf32>, %bias: tensor<1x1x4xf32>) -> tensor<1x?x4xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul %x, %w, %zero, %zero : (tensor<1x?x16xf32>, tensor<1x16x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x4xf32>
  %1 = tosa.add %0, %bias : (tensor<1x?x4xf32>, tensor<1x1x4xf32>) -> tensor<1x?x4xf32>
  %2 = tosa.clamp %1 {min_val = 0.0 : f32, max_val = 3.0e38 : f32} : (tensor<1x?x4xf32>) -> tensor<1x?x4xf32>
  return %2 : tensor<1x?x4xf32>
}
