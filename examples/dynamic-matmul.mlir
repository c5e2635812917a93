// Only run time can tell whether the inner extents agree.
func.func @main(%a: tensor<1x2x?xf32>, %b: tensor<1x?x3xf32>) -> tensor<1x2x3xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r = tosa.matmul %a, %b, %zero, %zero : (tensor<1x2x?xf32>, tensor<1x?x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}
