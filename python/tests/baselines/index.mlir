func.func @f(%t: tensor<2xf32>) -> f32 {
  %i = arith.constant 2 : index
  %r = tensor.extract %t[%i] : tensor<2xf32>
  return %r : f32
}
