// RUN: %check-rules %s before=tosa-to-linalg

// CHECK: error: 'tosa.reverse' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its result is tensor<*xf32>, and the pass needs a rank [hazard-linalg-unranked]
// STOCK: tosa-to-linalg breaks
func.func @reverse_to_unranked(%x: tensor<5xf32>) -> tensor<*xf32> {
  %r = tosa.reverse %x {axis = 0} : (tensor<5xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-linalg-unranked
// STOCK: tosa-to-linalg works
func.func @ranked_reverse(%x: tensor<5xf32>) -> tensor<5xf32> {
  %r = tosa.reverse %x {axis = 0} : (tensor<5xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// CHECK: error: 'tosa.argmax' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its result is tensor<*xi32>, and the pass needs a rank [hazard-linalg-unranked]
// STOCK: tosa-to-linalg breaks
func.func @argmax_to_unranked(%x: tensor<3x4xf32>) -> tensor<*xi32> {
  %r = tosa.argmax %x {axis = 1} : (tensor<3x4xf32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// -----

// ONLY: 19 22
// CHECK: error: 'tosa.table' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its result is tensor<*xi8>, and the pass needs a rank [hazard-linalg-unranked]
// STOCK: tosa-to-linalg breaks
func.func @table_to_unranked(%x: tensor<4xi8>, %t: tensor<256xi8>) -> tensor<*xi8> {
  %r = tosa.table %x, %t : (tensor<4xi8>, tensor<256xi8>) -> tensor<*xi8>
  return %r : tensor<*xi8>
}

// -----

// CHECK: error: 'tosa.rescale' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its result is tensor<*xi8>, and the pass needs a rank [hazard-linalg-unranked]
// STOCK: tosa-to-linalg breaks
func.func @rescale_to_unranked(%x: tensor<5xi8>) -> tensor<*xi8> {
  %r = tosa.rescale %x {multiplier = [1073741824], shift = [30]} : (tensor<5xi8>) -> tensor<*xi8>
  return %r : tensor<*xi8>
}

// -----

// CHECK: error: 'tosa.argmax' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: the dynamic extents of its result, tensor<?xi32>, are not those that the pass derives from tensor<3x4xf32> [hazard-linalg-dynamic-result]
// STOCK: tosa-to-linalg breaks
func.func @argmax_looser_than_input(%x: tensor<3x4xf32>) -> tensor<?xi32> {
  %r = tosa.argmax %x {axis = 1} : (tensor<3x4xf32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// NEAR-MISS: hazard-linalg-dynamic-result
// STOCK: tosa-to-linalg works
func.func @argmax_over_dynamic_axis(%x: tensor<3x?xf32>) -> tensor<3xi32> {
  %r = tosa.argmax %x {axis = 1} : (tensor<3x?xf32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// CHECK: error: 'tosa.reduce_sum' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: the dynamic extents of its result, tensor<1x4xf32>, are not those that the pass derives from tensor<3x?xf32> [hazard-linalg-dynamic-result]
// STOCK: tosa-to-linalg breaks
func.func @sum_stricter_than_input(%x: tensor<3x?xf32>) -> tensor<1x4xf32> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<3x?xf32>) -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

// -----

// NEAR-MISS: hazard-linalg-dynamic-result
// STOCK: tosa-to-linalg works
func.func @sum_over_dynamic_axis(%x: tensor<?x4xf32>) -> tensor<1x4xf32> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<?x4xf32>) -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

// -----

// CHECK: error: 'tosa.table' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: the dynamic extents of its result, tensor<?xi8>, are not those that the pass derives from tensor<4xi8> [hazard-linalg-dynamic-result]
// STOCK: tosa-to-linalg breaks
func.func @table_looser_than_input(%x: tensor<4xi8>, %t: tensor<256xi8>) -> tensor<?xi8> {
  %r = tosa.table %x, %t : (tensor<4xi8>, tensor<256xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

// -----

// CHECK: error: 'tosa.gather' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: the dynamic extents of its result, tensor<1x?x2xf32>, are not those that the pass derives from tensor<1x4x2xf32> [hazard-linalg-dynamic-result]
// STOCK: tosa-to-linalg breaks
func.func @gather_looser_than_operands(%x: tensor<1x4x2xf32>, %i: tensor<1x3xi32>) -> tensor<1x?x2xf32> {
  %r = tosa.gather %x, %i : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x?x2xf32>
  return %r : tensor<1x?x2xf32>
}

// -----

// NEAR-MISS: hazard-linalg-dynamic-result
// STOCK: tosa-to-linalg works
func.func @gather_from_dynamic_rows(%x: tensor<1x?x2xf32>, %i: tensor<1x3xi32>) -> tensor<1x3x2xf32> {
  %r = tosa.gather %x, %i : (tensor<1x?x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  return %r : tensor<1x3x2xf32>
}

// -----

// CHECK: error: 'tosa.resize' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: the dynamic extents of its result, tensor<1x3x3x1xf32>, are not those that the pass derives from tensor<?x2x2x1xf32> [hazard-linalg-dynamic-result]
// STOCK: tosa-to-linalg breaks
func.func @resize_with_static_batch(%x: tensor<?x2x2x1xf32>) -> tensor<1x3x3x1xf32> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1]} : (tensor<?x2x2x1xf32>) -> tensor<1x3x3x1xf32>
  return %r : tensor<1x3x3x1xf32>
}

// -----

// CHECK: error: 'tosa.reverse' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: the dynamic extents of its result, tensor<?x4xf32>, are not those that the pass derives from tensor<3x4xf32> [hazard-linalg-dynamic-result]
// STOCK: tosa-to-linalg breaks
func.func @reverse_looser_than_input(%x: tensor<3x4xf32>) -> tensor<?x4xf32> {
  %r = tosa.reverse %x {axis = 0} : (tensor<3x4xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// -----

// CHECK: error: 'tosa.rfft2d' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: the dynamic extents of its result, tensor<?x4x3xf32>, are not those that the pass derives from tensor<1x4x4xf32> [hazard-linalg-dynamic-result]
// STOCK: tosa-to-linalg breaks
func.func @transform_looser_than_input(%x: tensor<1x4x4xf32>) -> (tensor<?x4x3xf32>, tensor<?x4x3xf32>) {
  %re, %im = tosa.rfft2d %x : (tensor<1x4x4xf32>) -> (tensor<?x4x3xf32>, tensor<?x4x3xf32>)
  return %re, %im : tensor<?x4x3xf32>, tensor<?x4x3xf32>
}

// -----

// CHECK: error: 'tosa.tile' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: multiples[0] is unknown, and the pass takes it for a number [hazard-tile-dynamic]
// STOCK: tosa-to-linalg breaks
func.func @unknown_multiple_of_unknown_extent(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = tosa.tile %x {multiples = [-1]} : (tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.tile' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is lowered with a reshape to tensor<?x?xf32>, which has several unknown extents [hazard-tile-dynamic]
// STOCK: tosa-to-linalg breaks
func.func @two_unknown_extents(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = tosa.tile %x {multiples = [3, 2]} : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// NEAR-MISS: hazard-tile-dynamic
// STOCK: tosa-to-linalg works
func.func @one_unknown_extent(%x: tensor<?x5xf32>) -> tensor<?x10xf32> {
  %r = tosa.tile %x {multiples = [3, 2]} : (tensor<?x5xf32>) -> tensor<?x10xf32>
  return %r : tensor<?x10xf32>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.sub' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: operand #1 has rank 0, and broadcasting that aborts [hazard-rank-zero-broadcast]
// STOCK: tosa-to-linalg breaks
func.func @scalar_operand(%x: tensor<5xf32>, %y: tensor<f32>) -> tensor<5xf32> {
  %r = tosa.sub %x, %y : (tensor<5xf32>, tensor<f32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// NEAR-MISS: hazard-rank-zero-broadcast
// STOCK: tosa-to-linalg works
func.func @one_element_operand(%x: tensor<5xf32>, %y: tensor<1xf32>) -> tensor<5xf32> {
  %r = tosa.sub %x, %y : (tensor<5xf32>, tensor<1xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// ONLY: 19
// NEAR-MISS: hazard-rank-zero-broadcast
// STOCK: tosa-to-linalg works
func.func @adding_zero_is_folded(%x: tensor<5xi32>) -> tensor<5xi32> {
  %c = tosa.const dense<0> : tensor<i32>
  %r = tosa.add %x, %c : (tensor<5xi32>, tensor<i32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.negate' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: a shift, multiplier or zero point is no constant, which the pass cannot handle for tensor<4xi8> [hazard-runtime-parameter]
// STOCK: tosa-to-linalg breaks
func.func @one_runtime_zero_point(%x: tensor<4xi8>, %zp: tensor<1xi8>) -> tensor<4xi8> {
  %r = tosa.negate %x {input_zp = %zp : tensor<1xi8>} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.rescale' op breaks pass 'tosa-to-linalg' on MLIR 22: a shift, multiplier or zero point is no constant, which the pass cannot handle for tensor<i8> [hazard-runtime-parameter]
// STOCK: tosa-to-linalg breaks
func.func @scalar_with_one_at_run_time(%x: tensor<i8>, %m: tensor<1xi32>, %zp: tensor<1xi8>) -> tensor<i8> {
  %s = tosa.const dense<30> : tensor<1xi8>
  %r = "tosa.rescale"(%x, %m, %s, %zp, %zp) <{input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, scale32 = true}> : (tensor<i8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<i8>
  return %r : tensor<i8>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-runtime-parameter
// STOCK: tosa-to-linalg works
func.func @scalar_with_both_at_run_time(%x: tensor<i8>, %m: tensor<1xi32>, %s: tensor<1xi8>, %zp: tensor<1xi8>) -> tensor<i8> {
  %r = "tosa.rescale"(%x, %m, %s, %zp, %zp) <{input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, scale32 = true}> : (tensor<i8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<i8>
  return %r : tensor<i8>
}

// -----

// ONLY: 20
// NEAR-MISS: hazard-runtime-parameter
// STOCK: tosa-to-linalg works
func.func @runtime_shift_of_floats(%x: tensor<4xf32>, %s: tensor<1xi8>) -> tensor<4xf32> {
  %r = tosa.mul %x, %x {shift = %s : tensor<1xi8>} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-runtime-parameter
// STOCK: tosa-to-linalg works
func.func @two_runtime_zero_points(%x: tensor<4xi8>, %zp: tensor<1xi8>) -> tensor<4xi8> {
  %r = tosa.negate %x {input_zp = %zp : tensor<1xi8>, output_zp = %zp : tensor<1xi8>} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.mul' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: a shift, multiplier or zero point is no constant, which the pass cannot handle for tensor<i32> [hazard-runtime-parameter]
// STOCK: tosa-to-linalg breaks
func.func @runtime_shift_of_scalars(%x: tensor<i32>, %y: tensor<i32>, %s: tensor<1xi8>) -> tensor<i32> {
  %r = tosa.mul %x, %y {shift = %s : tensor<1xi8>} : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// ONLY: 22
// CHECK: warning: 'tosa.mul' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: {{.*}} [hazard-runtime-parameter]
// CHECK: note: in a trial of the op alone, {{.*}} got undefined (shift out of range)
// STOCK: tosa-to-linalg works
func.func @runtime_shift_of_a_row(%x: tensor<1x5xi32>, %y: tensor<1x5xi32>, %s: tensor<1xi8>) -> tensor<1x5xi32> {
  %r = tosa.mul %x, %y {shift = %s : tensor<1xi8>} : (tensor<1x5xi32>, tensor<1x5xi32>) -> tensor<1x5xi32>
  return %r : tensor<1x5xi32>
}

// -----

// ONLY: 20 21 22
// CHECK: {{error|warning}}: 'tosa.mul' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: a shift, multiplier or zero point is no constant, which the pass cannot handle for tensor<5x1xi32> [hazard-runtime-parameter]
func.func @runtime_shift_of_a_column(%x: tensor<5x1xi32>, %y: tensor<5x1xi32>, %s: tensor<1xi8>) -> tensor<5x1xi32> {
  %r = tosa.mul %x, %y {shift = %s : tensor<1xi8>} : (tensor<5x1xi32>, tensor<5x1xi32>) -> tensor<5x1xi32>
  return %r : tensor<5x1xi32>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.rescale' op breaks pass 'tosa-to-linalg' on MLIR 22: {{.*}} [hazard-runtime-parameter]
// STOCK: tosa-to-linalg works
func.func @runtime_multipliers_with_one_shift(%x: tensor<2x2xi32>, %m: tensor<2xi32>, %izp: tensor<1xi32>, %ozp: tensor<1xi8>) -> tensor<2x2xi8> {
  %s = tosa.const dense<32> : tensor<2xi8>
  %r = "tosa.rescale"(%x, %m, %s, %izp, %ozp) <{input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, scale32 = true}> : (tensor<2x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
