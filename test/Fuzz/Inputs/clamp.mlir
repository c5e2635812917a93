func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.exp %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = tosa.clamp %0 {min = 0.0, max = 6.0} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = tosa.floor %1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}
