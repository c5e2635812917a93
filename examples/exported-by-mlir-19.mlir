// A dense layer as TensorFlow Lite's exporter writes it: in the TOSA of MLIR 19, with node names.
func.func @main(%x: tensor<1x3xf32>) -> tensor<1x2xf32> {
  %w = "tosa.const"() <{value = dense<[[1.0, 2.0, 3.0], [-1.0, -2.0, -3.0]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %b = "tosa.const"() <{value = dense<0.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %sum = tosa.fully_connected %x, %w, %b : (tensor<1x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<1x2xf32> loc("dense/MatMul")
  %relu = tosa.clamp %sum {min_fp = 0.0 : f32, max_fp = 3.40282347E+38 : f32, min_int = 0 : i64, max_int = 2147483647 : i64} : (tensor<1x2xf32>) -> tensor<1x2xf32> loc("dense/Relu")
  return %relu : tensor<1x2xf32>
}
