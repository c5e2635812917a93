// RUN: %check-rules %s before=tosa-to-linalg-named

// CHECK: error: 'tosa.matmul' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: its result is tensor<*xf32>, and the pass needs a rank [hazard-named-unranked]
// STOCK: tosa-to-linalg-named breaks
func.func @matmul_to_unranked(%a: tensor<1x2x3xf32>, %b: tensor<1x3x2xf32>) -> tensor<*xf32> {
  %r = tosa.matmul %a, %b : (tensor<1x2x3xf32>, tensor<1x3x2xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// ONLY: 20 21
// NEAR-MISS: hazard-named-unranked
// STOCK: tosa-to-linalg-named works
func.func @transpose_gets_its_rank_first(%a: tensor<2x1x2xf32>, %b: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %t = tosa.transpose %a {perms = [1, 0, 2]} : (tensor<2x1x2xf32>) -> tensor<*xf32>
  %r = tosa.matmul %t, %b : (tensor<*xf32>, tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}

// -----

// NEAR-MISS: hazard-named-unranked
// STOCK: tosa-to-linalg-named works
func.func @matmul_to_dynamic(%a: tensor<1x2x3xf32>, %b: tensor<1x3x2xf32>) -> tensor<?x?x?xf32> {
  %r = tosa.matmul %a, %b : (tensor<1x2x3xf32>, tensor<1x3x2xf32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

// -----

// CHECK: error: 'tosa.max_pool2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: its result is tensor<*xf32>, and the pass needs a rank [hazard-named-unranked]
// STOCK: tosa-to-linalg-named breaks
func.func @pool_to_unranked(%x: tensor<1x3x3x1xf32>) -> tensor<*xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2]} : (tensor<1x3x3x1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// CHECK: error: 'tosa.matmul' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-named-signless]
// STOCK: tosa-to-linalg-named breaks
func.func @unsigned_matmul(%a: tensor<1x2x3xui8>, %b: tensor<1x3x2xui8>) -> tensor<1x2x2xi32> {
  %r = tosa.matmul %a, %b : (tensor<1x2x3xui8>, tensor<1x3x2xui8>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}

// -----

// NEAR-MISS: hazard-named-signless
// STOCK: tosa-to-linalg-named works
func.func @signless_matmul(%a: tensor<1x2x3xi8>, %b: tensor<1x3x2xi8>) -> tensor<1x2x2xi32> {
  %r = tosa.matmul %a, %b {a_zp = -128, b_zp = -128} : (tensor<1x2x3xi8>, tensor<1x3x2xi8>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.max_pool2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-named-signless]
// STOCK: tosa-to-linalg-named breaks
func.func @unsigned_max_pool(%x: tensor<1x3x3x1xui8>) -> tensor<1x2x2x1xui8> {
  %r = tosa.max_pool2d %x {kernel = [2, 2]} : (tensor<1x3x3x1xui8>) -> tensor<1x2x2x1xui8>
  return %r : tensor<1x2x2x1xui8>
}

// -----

// ONLY: 21 22
// NEAR-MISS: hazard-named-signless
// STOCK: tosa-to-linalg-named works
func.func @unsigned_max_pool(%x: tensor<1x3x3x1xui8>) -> tensor<1x2x2x1xui8> {
  %r = tosa.max_pool2d %x {kernel = [2, 2]} : (tensor<1x3x3x1xui8>) -> tensor<1x2x2x1xui8>
  return %r : tensor<1x2x2x1xui8>
}

// -----

// CHECK: error: 'tosa.conv2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: it is lowered to arith ops on !quant.uniform<i8:f32, 1.000000e-01>, which take only signless integers [hazard-named-signless]
// STOCK: tosa-to-linalg-named breaks
func.func @quantized_weight(%x: tensor<1x2x2x1xi8>, %w: tensor<1x1x1x1x!quant.uniform<i8:f32, 0.1>>, %b: tensor<1xi32>) -> tensor<1x2x2x1xi32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x2x2x1xi8>, tensor<1x1x1x1x!quant.uniform<i8:f32, 0.1>>, tensor<1xi32>) -> tensor<1x2x2x1xi32>
  return %r : tensor<1x2x2x1xi32>
}

// -----

// CHECK: error: 'tosa.avg_pool2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-named-signless]
// STOCK: tosa-to-linalg-named breaks
func.func @unsigned_avg_pool(%x: tensor<1x3x3x1xui8>) -> tensor<1x2x2x1xui8> {
  %r = tosa.avg_pool2d %x {kernel = [2, 2]} : (tensor<1x3x3x1xui8>) -> tensor<1x2x2x1xui8>
  return %r : tensor<1x2x2x1xui8>
}

// -----

// CHECK: error: 'tosa.matmul' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: its lowering cannot convert bf16 to f16 [hazard-named-width]
// STOCK: tosa-to-linalg-named breaks
func.func @matmul_between_half_floats(%a: tensor<1x2x3xbf16>, %b: tensor<1x3x2xbf16>) -> tensor<1x2x2xf16> {
  %r = tosa.matmul %a, %b : (tensor<1x2x3xbf16>, tensor<1x3x2xbf16>) -> tensor<1x2x2xf16>
  return %r : tensor<1x2x2xf16>
}

// -----

// NEAR-MISS: hazard-named-width
// STOCK: tosa-to-linalg-named works
func.func @widening_matmul(%a: tensor<1x2x3xbf16>, %b: tensor<1x3x2xbf16>) -> tensor<1x2x2xf32> {
  %r = tosa.matmul %a, %b : (tensor<1x2x3xbf16>, tensor<1x3x2xbf16>) -> tensor<1x2x2xf32>
  return %r : tensor<1x2x2xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.conv2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: its lowering cannot convert f64 to f32 [hazard-named-width]
// STOCK: tosa-to-linalg-named breaks
func.func @bias_wider_than_accumulator(%x: tensor<1x2x2x1xf64>, %w: tensor<1x1x1x1xf64>, %b: tensor<1xf64>) -> tensor<1x2x2x1xf64> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x2x2x1xf64>, tensor<1x1x1x1xf64>, tensor<1xf64>) -> tensor<1x2x2x1xf64>
  return %r : tensor<1x2x2x1xf64>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: its lowering cannot convert f16 to f32 [hazard-named-width]
// STOCK: tosa-to-linalg-named breaks
func.func @depthwise_bias_narrower_than_result(%x: tensor<1x2x2x1xf16>, %w: tensor<1x1x1x1xf16>, %b: tensor<1xf16>) -> tensor<1x2x2x1xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x1xf16>, tensor<1x1x1x1xf16>, tensor<1xf16>) -> tensor<1x2x2x1xf32>
  return %r : tensor<1x2x2x1xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.avg_pool2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: its lowering cannot convert f64 to f32 [hazard-named-width]
// STOCK: tosa-to-linalg-named breaks
func.func @pool_wider_than_accumulator(%x: tensor<1x3x3x1xf64>) -> tensor<1x2x2x1xf64> {
  %r = tosa.avg_pool2d %x {kernel = [2, 2]} : (tensor<1x3x3x1xf64>) -> tensor<1x2x2x1xf64>
  return %r : tensor<1x2x2x1xf64>
}

// -----

// CHECK: error: 'tosa.avg_pool2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: the dynamic extents of its result, tensor<2x2x2x1xf32>, are not those that the pass derives from tensor<?x3x3x1xf32> [hazard-named-dynamic-result]
// STOCK: tosa-to-linalg-named breaks
func.func @pool_with_static_batch(%x: tensor<?x3x3x1xf32>) -> tensor<2x2x2x1xf32> {
  %r = tosa.avg_pool2d %x {kernel = [2, 2]} : (tensor<?x3x3x1xf32>) -> tensor<2x2x2x1xf32>
  return %r : tensor<2x2x2x1xf32>
}

// -----

// NEAR-MISS: hazard-named-dynamic-result
// STOCK: tosa-to-linalg-named works
func.func @pool_with_dynamic_batch(%x: tensor<?x3x3x1xf32>) -> tensor<?x2x2x1xf32> {
  %r = tosa.avg_pool2d %x {kernel = [2, 2]} : (tensor<?x3x3x1xf32>) -> tensor<?x2x2x1xf32>
  return %r : tensor<?x2x2x1xf32>
}

// -----

// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: the dynamic extents of its result, tensor<1x2x2x?xf32>, are not those that the pass derives from tensor<1x2x2x2xf32> [hazard-named-dynamic-result]
// STOCK: tosa-to-linalg-named breaks
func.func @depthwise_with_dynamic_channels(%x: tensor<1x2x2x2xf32>, %w: tensor<1x1x2x1xf32>, %b: tensor<2xf32>) -> tensor<1x2x2x?xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x2xf32>, tensor<1x1x2x1xf32>, tensor<2xf32>) -> tensor<1x2x2x?xf32>
  return %r : tensor<1x2x2x?xf32>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.depthwise_conv2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: its one-element bias is not broadcast to 2 channels, which fails to verify [hazard-depthwise-broadcast-bias]
// STOCK: tosa-to-linalg-named breaks
func.func @one_element_bias(%x: tensor<1x2x2x2xf32>, %w: tensor<1x1x2x1xf32>, %b: tensor<1xf32>) -> tensor<1x2x2x2xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x2xf32>, tensor<1x1x2x1xf32>, tensor<1xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}

// -----

// NEAR-MISS: hazard-depthwise-broadcast-bias
// STOCK: tosa-to-linalg-named works
func.func @bias_per_channel(%x: tensor<1x2x2x2xf32>, %w: tensor<1x1x2x1xf32>, %b: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %r = tosa.depthwise_conv2d %x, %w, %b : (tensor<1x2x2x2xf32>, tensor<1x1x2x1xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.avg_pool2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: its last window in dimension 1 stops short of the end of the padding, but is divided as if it did not [hazard-avg-pool-remainder]
// STOCK: tosa-to-linalg-named prints high[0, 1, 0, 0]
func.func @unused_trailing_padding(%x: tensor<1x4x1x1xf32>) -> tensor<1x2x1x1xf32> {
  %r = tosa.avg_pool2d %x {kernel = [3, 1], stride = [2, 1], pad = [1, 1, 0, 0]} : (tensor<1x4x1x1xf32>) -> tensor<1x2x1x1xf32>
  return %r : tensor<1x2x1x1xf32>
}

// -----

// ONLY: 19 20
// NEAR-MISS: hazard-avg-pool-remainder
// STOCK: tosa-to-linalg-named works
func.func @last_window_covers_one_row(%x: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %r = tosa.avg_pool2d %x {kernel = [2, 1], stride = [2, 1], pad = [1, 1, 0, 0]} : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}

// -----

// NEAR-MISS: hazard-avg-pool-remainder
// STOCK: tosa-to-linalg-named prints high[0, 0, 0, 0]
func.func @no_trailing_padding(%x: tensor<1x4x1x1xf32>) -> tensor<1x2x1x1xf32> {
  %r = tosa.avg_pool2d %x {kernel = [3, 1], stride = [2, 1], pad = [1, 0, 0, 0]} : (tensor<1x4x1x1xf32>) -> tensor<1x2x1x1xf32>
  return %r : tensor<1x2x1x1xf32>
}

// -----

// NEAR-MISS: hazard-named-dynamic-result
// STOCK: tosa-to-linalg-named works
func.func @unknown_channels_are_never_read(%x: tensor<1x2x2x4xf32>, %w: tensor<3x1x1x4xf32>, %b: tensor<3xf32>) {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x2x2x4xf32>, tensor<3x1x1x4xf32>, tensor<3xf32>) -> tensor<1x2x2x?xf32>
  return
}

// -----

// CHECK: error: 'tosa.conv2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: {{.*}} [hazard-named-dynamic-result]
// STOCK: tosa-to-linalg-named prints tensor.dim %arg0, %c3
func.func @unknown_output_channels(%x: tensor<1x2x2x4xf32>, %w: tensor<3x1x1x4xf32>, %b: tensor<3xf32>) -> tensor<1x2x2x?xf32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x2x2x4xf32>, tensor<3x1x1x4xf32>, tensor<3xf32>) -> tensor<1x2x2x?xf32>
  return %r : tensor<1x2x2x?xf32>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-named-unranked
// STOCK: tosa-to-linalg-named works
func.func @rank_comes_back_with_the_fold(%a: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %t = tosa.transpose %a {perms = [0, 1, 2]} : (tensor<1x2x2xf32>) -> tensor<*xf32>
  %r = tosa.matmul %t, %a : (tensor<*xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %r : tensor<1x2x2xf32>
}

// -----

// CHECK: error: {{.*}} [hazard-named-signless]
// STOCK: tosa-to-linalg-named breaks
// STOCK: tosa-optional-decompositions,tosa-to-linalg-named breaks
func.func @quantized_1x1(%x: tensor<1x4x4x2x!quant.uniform<i8:f32, 0.5>>, %w: tensor<3x1x1x2x!quant.uniform<i8:f32, 0.5>>, %b: tensor<3xi32>) -> tensor<1x4x4x3x!quant.uniform<i32:f32, 0.25>> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x4x4x2x!quant.uniform<i8:f32, 0.5>>, tensor<3x1x1x2x!quant.uniform<i8:f32, 0.5>>, tensor<3xi32>) -> tensor<1x4x4x3x!quant.uniform<i32:f32, 0.25>>
  return %r : tensor<1x4x4x3x!quant.uniform<i32:f32, 0.25>>
}

// -----

// CHECK: warning: 'tosa.max_pool2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: it starts from the lowest finite value, which is wrong where every element is infinite [hazard-infinite-extreme]
// STOCK: tosa-to-linalg-named prints -3.40282347E+38
func.func @pooled_argument(%x: tensor<1x2x2x1xf32>) -> tensor<1x1x1x1xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], pad = [0, 0, 0, 0], stride = [1, 1]} : (tensor<1x2x2x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}

// -----

// ONLY: 22
// CHECK: warning: 'tosa.depthwise_conv2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: its sum is rounded to f16 before the bias is added, and may overflow there [hazard-depthwise-accumulator]
// STOCK: tosa-to-linalg-named prints tosa.cast
func.func @half_sum(%x: tensor<1x2x2x1xf16>, %w: tensor<2x2x1x1xf16>, %b: tensor<1xf16>) -> tensor<1x1x1x1xf16> {
  %r = tosa.depthwise_conv2d %x, %w, %b {acc_type = f32} : (tensor<1x2x2x1xf16>, tensor<2x2x1x1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  return %r : tensor<1x1x1x1xf16>
}

// -----

// NEAR-MISS: hazard-depthwise-accumulator
// STOCK: tosa-to-linalg-named lacks tosa.cast
func.func @half_accumulator(%x: tensor<1x2x2x1xf16>, %w: tensor<2x2x1x1xf16>, %b: tensor<1xf16>) -> tensor<1x1x1x1xf16> {
  %r = tosa.depthwise_conv2d %x, %w, %b {acc_type = f16} : (tensor<1x2x2x1xf16>, tensor<2x2x1x1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  return %r : tensor<1x1x1x1xf16>
}
