// An embedding table of 4 rows, of which row 4 is asked for.
func.func @main(%table: tensor<1x4x2xf32>) -> tensor<1x2x2xf32> {
  %ids = "tosa.const"() <{values = dense<[[0, 4]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %rows = tosa.gather %table, %ids : (tensor<1x4x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32> loc("embedding")
  return %rows : tensor<1x2x2xf32>
}
