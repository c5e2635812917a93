func.func @square() -> tensor<1xi32> {
  %side = tosa.const dense<120> : tensor<1xi8>
  %area = tosa.mul %side, %side : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
  return %area : tensor<1xi32>
}
