// RUN: %check-rules %s before=tosa-optional-decompositions

// ONLY: 19 20
// CHECK: error: 'tosa.conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: its channel count is unknown, so it is rewritten with a reshape that has two extents of -1 [hazard-conv-unknown-channels]
// STOCK: tosa-optional-decompositions breaks
func.func @unknown_input_channels(%x: tensor<1x2x2x?xf32>, %w: tensor<4x1x1x3xf32>, %b: tensor<4xf32>) -> tensor<1x2x2x4xf32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x2x2x?xf32>, tensor<4x1x1x3xf32>, tensor<4xf32>) -> tensor<1x2x2x4xf32>
  return %r : tensor<1x2x2x4xf32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: its channel count is unknown, so it is rewritten with a reshape that has two extents of -1 [hazard-conv-unknown-channels]
// STOCK: tosa-optional-decompositions breaks
func.func @unknown_batch_and_output_channels(%x: tensor<?x2x2x3xf32>, %w: tensor<?x1x1x3xf32>, %b: tensor<4xf32>) -> tensor<?x2x2x?xf32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<?x2x2x3xf32>, tensor<?x1x1x3xf32>, tensor<4xf32>) -> tensor<?x2x2x?xf32>
  return %r : tensor<?x2x2x?xf32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it is rewritten with a reshape, which cannot have an unranked result [hazard-conv-unknown-channels]
// STOCK: tosa-optional-decompositions breaks
func.func @conv_with_unranked_result(%x: tensor<1x2x2x3xf32>, %w: tensor<4x1x1x3xf32>, %b: tensor<4xf32>) -> tensor<*xf32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x2x2x3xf32>, tensor<4x1x1x3xf32>, tensor<4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// ONLY: 21 22
// STOCK: tosa-optional-decompositions prints tosa.conv2d
func.func @conv_is_not_rewritten(%x: tensor<1x2x2x?xf32>, %w: tensor<4x1x1x3xf32>, %b: tensor<4xf32>) -> tensor<1x2x2x4xf32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x2x2x?xf32>, tensor<4x1x1x3xf32>, tensor<4xf32>) -> tensor<1x2x2x4xf32>
  return %r : tensor<1x2x2x4xf32>
}

// -----

// NEAR-MISS: hazard-conv-unknown-channels
// STOCK: tosa-optional-decompositions works
func.func @unknown_batch_only(%x: tensor<?x2x2x3xf32>, %w: tensor<4x1x1x3xf32>, %b: tensor<4xf32>) -> tensor<?x2x2x4xf32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<?x2x2x3xf32>, tensor<4x1x1x3xf32>, tensor<4xf32>) -> tensor<?x2x2x4xf32>
  return %r : tensor<?x2x2x4xf32>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: operand #0 is tensor<*xf32>, and reading its extents crashes [hazard-decompose-unranked]
// STOCK: tosa-optional-decompositions breaks
func.func @unranked_input(%x: tensor<*xf32>, %w: tensor<3x3x2x1xf32>, %b: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<*xf32>, tensor<3x3x2x1xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.transpose_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: its result is tensor<*xf32>, and reading its extents crashes [hazard-decompose-unranked]
// STOCK: tosa-optional-decompositions breaks
func.func @unranked_result(%x: tensor<1x2x2x1xf32>, %w: tensor<1x2x2x1xf32>, %b: tensor<1xf32>) -> tensor<*xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b : (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-decompose-unranked
// STOCK: tosa-optional-decompositions prints tosa.transpose_conv2d
func.func @unranked_result_of_unknown_height(%x: tensor<1x?x2x1xf32>, %w: tensor<1x2x2x1xf32>, %b: tensor<1xf32>) -> tensor<*xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b : (tensor<1x?x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.transpose_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: a zero point is no constant; the pass never converges, and fails without a message [hazard-transpose-conv-zero-point]
// STOCK: tosa-optional-decompositions breaks
func.func @strided_with_variable_zero_point(%x: tensor<1x2x2x1xi8>, %w: tensor<1x2x2x1xi8>, %b: tensor<1xi32>, %zp: tensor<1xi8>) -> tensor<1x4x4x1xi32> {
  %r = tosa.transpose_conv2d %x, %w, %b {stride = [2, 2], input_zp = %zp : tensor<1xi8>} : (tensor<1x2x2x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>) -> tensor<1x4x4x1xi32>
  return %r : tensor<1x4x4x1xi32>
}

// -----

// ONLY: 21 22
// NEAR-MISS: hazard-transpose-conv-zero-point
// STOCK: tosa-optional-decompositions prints tosa.conv2d
func.func @unit_strides_with_variable_zero_point(%x: tensor<1x2x2x1xi8>, %w: tensor<1x2x2x1xi8>, %b: tensor<1xi32>, %zp: tensor<1xi8>) -> tensor<1x3x3x1xi32> {
  %r = tosa.transpose_conv2d %x, %w, %b {input_zp = %zp : tensor<1xi8>} : (tensor<1x2x2x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>) -> tensor<1x3x3x1xi32>
  return %r : tensor<1x3x3x1xi32>
}

// -----

// CHECK: error: 'tosa.transpose_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it makes a zero of the bias type !quant.uniform<i32:f32, {{.*}}>, which crashes [hazard-decompose-quantized]
// STOCK: tosa-optional-decompositions breaks
func.func @strided_with_quantized_bias(%x: tensor<1x2x2x1x!quant.uniform<i8:f32, 0.5>>, %w: tensor<1x2x2x1x!quant.uniform<i8:f32, 0.5>>, %b: tensor<1x!quant.uniform<i32:f32, 0.25>>) -> tensor<1x4x4x1x!quant.uniform<i32:f32, 0.25>> {
  %r = tosa.transpose_conv2d %x, %w, %b {stride = [2, 2]} : (tensor<1x2x2x1x!quant.uniform<i8:f32, 0.5>>, tensor<1x2x2x1x!quant.uniform<i8:f32, 0.5>>, tensor<1x!quant.uniform<i32:f32, 0.25>>) -> tensor<1x4x4x1x!quant.uniform<i32:f32, 0.25>>
  return %r : tensor<1x4x4x1x!quant.uniform<i32:f32, 0.25>>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it makes a zero point of the result type !quant.uniform<i32:f32, {{.*}}>, which crashes or holds garbage [hazard-decompose-quantized]
// STOCK: tosa-optional-decompositions prints dense<"
func.func @quantized_zero_point_is_garbage(%x: tensor<1x2x2x2x!quant.uniform<i8:f32, 0.5>>, %w: tensor<1x1x2x1x!quant.uniform<i8:f32, 0.5>>, %b: tensor<2x!quant.uniform<i32:f32, 0.25>>) -> tensor<1x2x2x2x!quant.uniform<i32:f32, 0.25>> {
  %r = tosa.depthwise_conv2d %x, %w, %b {input_zp = 2} : (tensor<1x2x2x2x!quant.uniform<i8:f32, 0.5>>, tensor<1x1x2x1x!quant.uniform<i8:f32, 0.5>>, tensor<2x!quant.uniform<i32:f32, 0.25>>) -> tensor<1x2x2x2x!quant.uniform<i32:f32, 0.25>>
  return %r : tensor<1x2x2x2x!quant.uniform<i32:f32, 0.25>>
}

// -----

// ONLY: 20
// CHECK: error: 'tosa.conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it makes padding of the input type {{.*}} [hazard-decompose-quantized]
// STOCK: tosa-optional-decompositions breaks
func.func @quantized_input_is_padded(%x: tensor<1x2x2x4x!quant.uniform<i8:f32, 0.5>>, %w: tensor<3x1x1x4xi8>, %b: tensor<3xi32>) -> tensor<1x4x2x3xi32> {
  %r = tosa.conv2d %x, %w, %b {pad = [0, 2, 0, 0], input_zp = -128} : (tensor<1x2x2x4x!quant.uniform<i8:f32, 0.5>>, tensor<3x1x1x4xi8>, tensor<3xi32>) -> tensor<1x4x2x3xi32>
  return %r : tensor<1x4x2x3xi32>
}

// -----

// ONLY: 20 21 22
// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it makes a zero point of the result type !quant.uniform<i32:f32, {{.*}}>, which crashes or holds garbage [hazard-decompose-quantized]
// STOCK: tosa-optional-decompositions breaks
func.func @quantized_zero_point_crashes(%x: tensor<1x2x2x2xi8>, %w: tensor<1x1x2x1xi8>, %b: tensor<2x!quant.uniform<i32:f32, 0.25>>) -> tensor<1x2x2x2x!quant.uniform<i32:f32, 0.25>> {
  %r = tosa.depthwise_conv2d %x, %w, %b {input_zp = 2} : (tensor<1x2x2x2xi8>, tensor<1x1x2x1xi8>, tensor<2x!quant.uniform<i32:f32, 0.25>>) -> tensor<1x2x2x2x!quant.uniform<i32:f32, 0.25>>
  return %r : tensor<1x2x2x2x!quant.uniform<i32:f32, 0.25>>
}

// -----

// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it makes padding of the result type !quant.uniform<i32:f32, {{.*}}>, which is no plain integer [hazard-decompose-quantized]
// STOCK: tosa-optional-decompositions breaks
func.func @quantized_padding(%x: tensor<1x2x2x2xi8>, %w: tensor<1x1x2x1xi8>, %b: tensor<2x!quant.uniform<i32:f32, 0.25>>) -> tensor<1x3x2x2x!quant.uniform<i32:f32, 0.25>> {
  %r = tosa.depthwise_conv2d %x, %w, %b {pad = [1, 0, 0, 0]} : (tensor<1x2x2x2xi8>, tensor<1x1x2x1xi8>, tensor<2x!quant.uniform<i32:f32, 0.25>>) -> tensor<1x3x2x2x!quant.uniform<i32:f32, 0.25>>
  return %r : tensor<1x3x2x2x!quant.uniform<i32:f32, 0.25>>
}

// -----

// NEAR-MISS: hazard-decompose-quantized
// STOCK: tosa-optional-decompositions lacks tosa.transpose_conv2d
func.func @plain_bias_and_result(%x: tensor<1x2x2x1x!quant.uniform<i8:f32, 0.5>>, %w: tensor<1x2x2x1x!quant.uniform<i8:f32, 0.5>>, %b: tensor<1xi32>) -> tensor<1x4x4x1xi32> {
  %r = tosa.transpose_conv2d %x, %w, %b {stride = [2, 2]} : (tensor<1x2x2x1x!quant.uniform<i8:f32, 0.5>>, tensor<1x2x2x1x!quant.uniform<i8:f32, 0.5>>, tensor<1xi32>) -> tensor<1x4x4x1xi32>
  return %r : tensor<1x4x4x1xi32>
}

// -----

// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it casts a weight that is a dense_resource of one element, which crashes or hangs [hazard-depthwise-resource-weight]
// STOCK: tosa-optional-decompositions breaks
func.func @one_resource_weight(%x: tensor<1x2x2x1xi8>, %b: tensor<1xi32>) -> tensor<1x2x2x1xi32> {
  %w = tosa.const dense_resource<blob> : tensor<1x1x1x1xi8>
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x1xi8>, tensor<1x1x1x1xi8>, tensor<1xi32>) -> tensor<1x2x2x1xi32>
  return %r : tensor<1x2x2x1xi32>
}
{-# dialect_resources: {builtin: {blob: "0x0800000003"}} #-}

// -----

// NEAR-MISS: hazard-depthwise-resource-weight
// STOCK: tosa-optional-decompositions prints tosa.mul
func.func @two_resource_weights(%x: tensor<1x2x2x2xi8>, %b: tensor<2xi32>) -> tensor<1x2x2x2xi32> {
  %w = tosa.const dense_resource<blob> : tensor<1x1x2x1xi8>
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x2xi8>, tensor<1x1x2x1xi8>, tensor<2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}
{-# dialect_resources: {builtin: {blob: "0x080000000304"}} #-}

// -----

// ONLY: 19 20 21
// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: operand #2 is tensor<?xf32>; the pass never converges, and fails without a message [hazard-depthwise-bias-shape]
// STOCK: tosa-optional-decompositions breaks
func.func @dynamic_bias(%x: tensor<1x2x2x2xf32>, %w: tensor<1x1x2x1xf32>, %b: tensor<?xf32>) -> tensor<1x2x2x2xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x2xf32>, tensor<1x1x2x1xf32>, tensor<?xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}

// -----

// ONLY: 22
// STOCK: tosa-optional-decompositions prints tosa.mul
func.func @dynamic_bias_is_taken(%x: tensor<1x2x2x2xf32>, %w: tensor<1x1x2x1xf32>, %b: tensor<?xf32>) -> tensor<1x2x2x2xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x2xf32>, tensor<1x1x2x1xf32>, tensor<?xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}

// -----

// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: operand #2 is tensor<*xf32>; the pass never converges, and fails without a message [hazard-depthwise-bias-shape]
// STOCK: tosa-optional-decompositions breaks
func.func @unranked_bias(%x: tensor<1x2x2x2xf32>, %w: tensor<1x1x2x1xf32>, %b: tensor<*xf32>) -> tensor<1x2x2x2xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x2xf32>, tensor<1x1x2x1xf32>, tensor<*xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}

// -----

// ONLY: 21 22
// NEAR-MISS: hazard-depthwise-bias-shape
// STOCK: tosa-optional-decompositions works
func.func @dynamic_bias_of_one_channel(%x: tensor<1x2x2x1xf32>, %w: tensor<1x1x1x1xf32>, %b: tensor<?xf32>) -> tensor<1x2x2x1xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<?xf32>) -> tensor<1x2x2x1xf32>
  return %r : tensor<1x2x2x1xf32>
}

// -----

// NEAR-MISS: hazard-depthwise-bias-shape hazard-decompose-bias-type
// STOCK: tosa-optional-decompositions prints tosa.mul
func.func @static_bias(%x: tensor<1x2x2x2xf32>, %w: tensor<1x1x2x1xf32>, %b: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x2xf32>, tensor<1x1x2x1xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}

// -----

// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it adds a bias of i8 to a result of i32, which fails to verify [hazard-decompose-bias-type]
// STOCK: tosa-optional-decompositions breaks
func.func @depthwise_with_narrow_bias(%x: tensor<1x2x2x2xi8>, %w: tensor<1x1x2x1xi8>, %b: tensor<2xi8>) -> tensor<1x2x2x2xi32> {
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x2xi8>, tensor<1x1x2x1xi8>, tensor<2xi8>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// CHECK: error: 'tosa.transpose_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it adds a bias of i8 to a result of i32, which fails to verify [hazard-decompose-bias-type]
// STOCK: tosa-optional-decompositions breaks
func.func @strided_with_narrow_bias(%x: tensor<1x2x2x1xi8>, %w: tensor<1x2x2x1xi8>, %b: tensor<1xi8>) -> tensor<1x4x4x1xi32> {
  %r = tosa.transpose_conv2d %x, %w, %b {stride = [2, 2]} : (tensor<1x2x2x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi8>) -> tensor<1x4x4x1xi32>
  return %r : tensor<1x4x4x1xi32>
}

// -----

// NEAR-MISS: hazard-decompose-bias-type
// STOCK: tosa-optional-decompositions lacks tosa.add
func.func @narrow_bias_of_zero(%x: tensor<1x2x2x2xi8>, %w: tensor<1x1x2x1xi8>) -> tensor<1x2x2x2xi32> {
  %b = tosa.const dense<0> : tensor<2xi8>
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x2xi8>, tensor<1x1x2x1xi8>, tensor<2xi8>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it pads i32 with a constant of i8, which fails to verify [hazard-depthwise-pad-type]
// STOCK: tosa-optional-decompositions breaks
func.func @padded_and_widening(%x: tensor<1x2x2x2xi8>, %w: tensor<1x1x2x1xi8>, %b: tensor<2xi32>) -> tensor<1x3x2x2xi32> {
  %r = tosa.depthwise_conv2d %x, %w, %b {pad = [1, 0, 0, 0]} : (tensor<1x2x2x2xi8>, tensor<1x1x2x1xi8>, tensor<2xi32>) -> tensor<1x3x2x2xi32>
  return %r : tensor<1x3x2x2xi32>
}

// -----

// ONLY: 19 20
// STOCK: tosa-optional-decompositions prints tosa.pad
func.func @padding_is_widened(%x: tensor<1x2x2x2xi8>, %w: tensor<1x1x2x1xi8>, %b: tensor<2xi32>) -> tensor<1x3x2x2xi32> {
  %r = tosa.depthwise_conv2d %x, %w, %b {pad = [1, 0, 0, 0]} : (tensor<1x2x2x2xi8>, tensor<1x1x2x1xi8>, tensor<2xi32>) -> tensor<1x3x2x2xi32>
  return %r : tensor<1x3x2x2xi32>
}

// -----

// NEAR-MISS: hazard-depthwise-pad-type
// STOCK: tosa-optional-decompositions prints tosa.mul
func.func @padded_beforehand(%x: tensor<1x2x2x2xi8>, %w: tensor<1x1x2x1xi8>, %b: tensor<2xi32>) -> tensor<1x3x2x2xi32> {
  %p = tosa.pad %x {padding = [0, 0, 1, 0, 0, 0, 0, 0]} : (tensor<1x2x2x2xi8>) -> tensor<1x3x2x2xi8>
  %r = tosa.depthwise_conv2d %p, %w, %b : (tensor<1x3x2x2xi8>, tensor<1x1x2x1xi8>, tensor<2xi32>) -> tensor<1x3x2x2xi32>
  return %r : tensor<1x3x2x2xi32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: the zero point 200 is read as -56 [hazard-depthwise-unsigned-zero-point]
// STOCK: tosa-optional-decompositions prints dense<-56>
func.func @input_zero_point_with_top_bit(%x: tensor<1x2x2x2xui8>, %w: tensor<1x1x2x1xui8>, %b: tensor<2xi32>) -> tensor<1x2x2x2xi32> {
  %r = tosa.depthwise_conv2d %x, %w, %b {input_zp = 200} : (tensor<1x2x2x2xui8>, tensor<1x1x2x1xui8>, tensor<2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: the zero point 128 is read as -128 [hazard-depthwise-unsigned-zero-point]
// STOCK: tosa-optional-decompositions prints dense<-128>
func.func @weight_zero_point_with_top_bit(%x: tensor<1x2x2x2xui8>, %w: tensor<1x1x2x1xui8>, %b: tensor<2xi32>) -> tensor<1x2x2x2xi32> {
  %r = tosa.depthwise_conv2d %x, %w, %b {weight_zp = 128} : (tensor<1x2x2x2xui8>, tensor<1x1x2x1xui8>, tensor<2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// NEAR-MISS: hazard-depthwise-unsigned-zero-point
// STOCK: tosa-optional-decompositions prints dense<127>
func.func @zero_point_without_top_bit(%x: tensor<1x2x2x2xui8>, %w: tensor<1x1x2x1xi8>, %b: tensor<2xi32>) -> tensor<1x2x2x2xi32> {
  %r = tosa.depthwise_conv2d %x, %w, %b {input_zp = 127} : (tensor<1x2x2x2xui8>, tensor<1x1x2x1xi8>, tensor<2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.transpose_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it pads a weight of i8 with a constant of i16, which fails to verify [hazard-transpose-conv-weight-type]
// STOCK: tosa-optional-decompositions breaks
func.func @kernel_needs_padding(%x: tensor<1x2x2x1xi16>, %w: tensor<1x3x2x1xi8>, %b: tensor<1xi48>) -> tensor<1x5x4x1xi48> {
  %r = tosa.transpose_conv2d %x, %w, %b {stride = [2, 2]} : (tensor<1x2x2x1xi16>, tensor<1x3x2x1xi8>, tensor<1xi48>) -> tensor<1x5x4x1xi48>
  return %r : tensor<1x5x4x1xi48>
}

// -----

// ONLY: 19 20
// STOCK: tosa-optional-decompositions prints tosa.conv2d
func.func @weight_is_padded_with_its_own_type(%x: tensor<1x2x2x1xi16>, %w: tensor<1x3x2x1xi8>, %b: tensor<1xi48>) -> tensor<1x5x4x1xi48> {
  %r = tosa.transpose_conv2d %x, %w, %b {stride = [2, 2]} : (tensor<1x2x2x1xi16>, tensor<1x3x2x1xi8>, tensor<1xi48>) -> tensor<1x5x4x1xi48>
  return %r : tensor<1x5x4x1xi48>
}

// -----

// NEAR-MISS: hazard-transpose-conv-weight-type
// STOCK: tosa-optional-decompositions prints tosa.conv2d
func.func @kernel_padded_and_result_cropped(%x: tensor<1x2x2x1xi16>, %w: tensor<1x4x2x1xi8>, %b: tensor<1xi48>) -> tensor<1x5x4x1xi48> {
  %r = tosa.transpose_conv2d %x, %w, %b {stride = [2, 2], out_pad = [0, -1, 0, 0]} : (tensor<1x2x2x1xi16>, tensor<1x4x2x1xi8>, tensor<1xi48>) -> tensor<1x5x4x1xi48>
  return %r : tensor<1x5x4x1xi48>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.transpose_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it becomes a conv2d of i8 without quantization_info, which fails to verify [hazard-transpose-conv-quantization-info]
// STOCK: tosa-optional-decompositions breaks
func.func @integers_without_quantization_info(%x: tensor<1x2x2x1xi8>, %w: tensor<1x2x2x1xi8>, %b: tensor<1xi32>) -> tensor<1x3x3x1xi32> {
  %r = "tosa.transpose_conv2d"(%x, %w, %b) {out_pad = array<i64: 0, 0, 0, 0>, out_shape = array<i64: 1, 3, 3, 1>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>) -> tensor<1x3x3x1xi32>
  return %r : tensor<1x3x3x1xi32>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.transpose_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it becomes a conv2d of f32 with quantization_info, which fails to verify [hazard-transpose-conv-quantization-info]
// STOCK: tosa-optional-decompositions breaks
func.func @floats_with_quantization_info(%x: tensor<1x2x2x1xf32>, %w: tensor<1x2x2x1xf32>, %b: tensor<1xf32>) -> tensor<1x3x3x1xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b {input_zp = 0} : (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  return %r : tensor<1x3x3x1xf32>
}

// -----

// NEAR-MISS: hazard-transpose-conv-quantization-info
// STOCK: tosa-optional-decompositions prints tosa.conv2d
func.func @integers_with_zero_points_of_zero(%x: tensor<1x2x2x1xi8>, %w: tensor<1x2x2x1xi8>, %b: tensor<1xi32>) -> tensor<1x3x3x1xi32> {
  %r = tosa.transpose_conv2d %x, %w, %b {input_zp = 0} : (tensor<1x2x2x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>) -> tensor<1x3x3x1xi32>
  return %r : tensor<1x3x3x1xi32>
}

// -----

// ONLY: 19 20
// NEAR-MISS: hazard-decompose-bias-type
// STOCK: tosa-optional-decompositions lacks tosa.depthwise_conv2d
func.func @float_bias_of_zero(%x: tensor<1x2x2x2xf16>, %w: tensor<1x1x2x1xf16>) -> tensor<1x2x2x2xf32> {
  %b = tosa.const dense<0.0> : tensor<2xf16>
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x2xf16>, tensor<1x1x2x1xf16>, tensor<2xf16>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}

// -----

// CHECK: error: 'tosa.transpose_conv2d' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: its weight is padded to a multiple of the stride [2, 4611686018427387904], which has more elements than 64 bits can count [hazard-transpose-conv-stride]
// STOCK: tosa-optional-decompositions breaks
func.func @enormous_stride(%x: tensor<1x2x1x1xf32>, %w: tensor<2x1x1x1xf32>, %b: tensor<2xf32>) -> tensor<1x3x1x2xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b {stride = [2, 4611686018427387904]} : (tensor<1x2x1x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>) -> tensor<1x3x1x2xf32>
  return %r : tensor<1x3x1x2xf32>
}

// -----

// NEAR-MISS: hazard-transpose-conv-stride
// STOCK: tosa-optional-decompositions works
func.func @large_stride(%x: tensor<1x2x1x1xf32>, %w: tensor<2x1x1x1xf32>, %b: tensor<2xf32>) -> tensor<1x3x1x2xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b {stride = [2, 100]} : (tensor<1x2x1x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>) -> tensor<1x3x1x2xf32>
  return %r : tensor<1x3x1x2xf32>
}
