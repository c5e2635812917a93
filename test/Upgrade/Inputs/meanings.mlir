// TOSA of MLIR 19 that would mean something else if it were only respelled.

func.func @stride_leaves_input(%x: tensor<1x5x6x1xf32>) -> tensor<1x2x3x1xf32> {
  %r = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 1>} : (tensor<1x5x6x1xf32>) -> tensor<1x2x3x1xf32> loc("pool")
  return %r : tensor<1x2x3x1xf32>
}

func.func @unsigned_rescale(%x: tensor<8xui8>) -> tensor<8xui8> {
  %a = tosa.rescale %x {input_zp = 128 : i32, output_zp = 0 : i32, multiplier = array<i32: 1073741824>, shift = array<i8: 30>, scale32 = true, double_round = false, per_channel = false} : (tensor<8xui8>) -> tensor<8xi8>
  %r = tosa.rescale %a {input_zp = 0 : i32, output_zp = 200 : i32, multiplier = array<i32: 1073741824>, shift = array<i8: 31>, scale32 = true, double_round = true, per_channel = false} : (tensor<8xi8>) -> tensor<8xui8>
  return %r : tensor<8xui8>
}

func.func @negate_wraps(%x: tensor<8xi8>) -> tensor<8xi8> {
  %r = tosa.negate %x : (tensor<8xi8>) -> tensor<8xi8>
  return %r : tensor<8xi8>
}

func.func @argmax_skips_nan(%x: tensor<4x3xf32>) -> tensor<4xi32> {
  %r = tosa.argmax %x {axis = 1 : i32} : (tensor<4x3xf32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @pad_with_zero_point(%x: tensor<2xi8>) -> tensor<5xi8> {
  %p = "tosa.const"() <{value = dense<[[1, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r = tosa.pad %x, %p {quantization_info = #tosa.pad_quant<input_zp = -7>} : (tensor<2xi8>, tensor<1x2xi32>) -> tensor<5xi8>
  return %r : tensor<5xi8>
}

func.func @clamp_beyond_type(%x: tensor<8xi8>) -> tensor<8xi8> {
  %r = tosa.clamp %x {min_int = 0 : i64, max_int = 255 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<8xi8>) -> tensor<8xi8>
  return %r : tensor<8xi8>
}

func.func @unequal_ranks(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %r = tosa.mul %x, %y {shift = 0 : i8} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @branch(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.cond_if %c -> (tensor<2xf32>) {
    %a = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %a : tensor<2xf32>
  } else {
    tosa.yield %x : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}

func.func @caller(%x: tensor<8xi8>) -> tensor<8xi8> {
  %r = func.call @negate_wraps(%x) : (tensor<8xi8>) -> tensor<8xi8>
  return %r : tensor<8xi8>
}
