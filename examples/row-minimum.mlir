// The minimum of a row of infinities is infinite. Upstream's lowering gives a finite number.
func.func @nearest(%distance: tensor<4x8xf32>) -> tensor<4x1xf32> {
  %r = tosa.reduce_min %distance {axis = 1 : i32} : (tensor<4x8xf32>) -> tensor<4x1xf32>
  return %r : tensor<4x1xf32>
}
