// Legal TOSA. Stock --canonicalize turns the result into 64, and exits 0.
func.func @area() -> tensor<1xi32> {
  %side = "tosa.const"() <{values = dense<120> : tensor<1xi8>}> : () -> tensor<1xi8>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %area = tosa.mul %side, %side, %shift : (tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
  return %area : tensor<1xi32>
}
