!q = !quant.uniform<u8:f32, 0.25:200>
func.func @pad(%x: tensor<2x!q>) -> tensor<3x!q> {
  %p = "tosa.const"() <{value = dense<[[0, 1]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r = tosa.pad %x, %p {quantization_info = #tosa.pad_quant<input_zp = 200>} : (tensor<2x!q>, tensor<1x2xi32>) -> tensor<3x!q>
  return %r : tensor<3x!q>
}
func.func @pad_with_value(%x: tensor<2x!q>) -> tensor<3x!q> {
  %p = "tosa.const"() <{value = dense<[[0, 1]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %v = "tosa.const"() <{value = dense<-6> : tensor<i8>}> : () -> tensor<!q>
  %r = tosa.pad %x, %p, %v : (tensor<2x!q>, tensor<1x2xi32>, tensor<!q>) -> tensor<3x!q>
  return %r : tensor<3x!q>
}
func.func @constant() -> tensor<2x!q> {
  %r = "tosa.const"() <{value = dense<[3, 250]> : tensor<2xui8>}> : () -> tensor<2x!q>
  return %r : tensor<2x!q>
}
func.func @negate(%x: tensor<2x!q>) -> tensor<2x!q> {
  %r = tosa.negate %x {quantization_info = #tosa.unary_quant<input_zp = 200, output_zp = 200>} : (tensor<2x!q>) -> tensor<2x!q>
  return %r : tensor<2x!q>
}
func.func @clamp(%x: tensor<2x!q>) -> tensor<2x!q> {
  %r = tosa.clamp %x {min_int = 120 : i64, max_int = 210 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<2x!q>) -> tensor<2x!q>
  return %r : tensor<2x!q>
}
func.func @rescale(%x: tensor<2x!q>) -> tensor<2xi8> {
  %r = tosa.rescale %x {double_round = false, input_zp = 200 : i32, multiplier = array<i32: 1073741824>, output_zp = 0 : i32, per_channel = false, scale32 = true, shift = array<i8: 30>} : (tensor<2x!q>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
func.func @pool(%x: tensor<1x1x2x1x!q>) -> tensor<1x1x1x1x!q> {
  %r = tosa.avg_pool2d %x {acc_type = i32, kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, quantization_info = #tosa.unary_quant<input_zp = 200, output_zp = 200>} : (tensor<1x1x2x1x!q>) -> tensor<1x1x1x1x!q>
  return %r : tensor<1x1x1x1x!q>
}
func.func @matmul(%x: tensor<1x1x2x!q>) -> tensor<1x1x1xi32> {
  %w = "tosa.const"() <{value = dense<[[[-55], [-53]]]> : tensor<1x2x1xi8>}> : () -> tensor<1x2x1x!q>
  %r = tosa.matmul %x, %w {quantization_info = #tosa.matmul_quant<a_zp = 200, b_zp = 200>} : (tensor<1x1x2x!q>, tensor<1x2x1x!q>) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}
func.func @dense(%x: tensor<1x2x!q>) -> tensor<1x1xi32> {
  %w = "tosa.const"() <{value = dense<[[201, 203]]> : tensor<1x2xui8>}> : () -> tensor<1x2x!q>
  %b = "tosa.const"() <{value = dense<7> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r = tosa.fully_connected %x, %w, %b {quantization_info = #tosa.conv_quant<input_zp = 200, weight_zp = 200>} : (tensor<1x2x!q>, tensor<1x2x!q>, tensor<1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}
