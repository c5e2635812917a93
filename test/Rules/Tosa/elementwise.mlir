// RUN: %check-rules %s

// ONLY: 21 22
// CHECK: error: 'tosa.clamp' op changes the element type from f32 to f16 [tosa-unary-element-type]
func.func @clamp_changes_type(%x: tensor<4xf32>) -> tensor<4xf16> {
  %r = tosa.clamp %x {min = 0.0, max = 6.0} : (tensor<4xf32>) -> tensor<4xf16>
  return %r : tensor<4xf16>
}

// -----

// CHECK: error: 'tosa.identity' op changes the element type from f32 to i32 [tosa-unary-element-type]
func.func @identity_changes_type(%x: tensor<4xf32>) -> tensor<4xi32> {
  %r = tosa.identity %x : (tensor<4xf32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// CHECK: error: 'tosa.cast' op has the wrong result shape: result.shape[1] is 4, but must be 3 (input.shape[1]) [tosa-unary-shape]
func.func @cast_changes_extent(%x: tensor<2x3xf32>) -> tensor<2x4xi32> {
  %hidden_x = tensor.cast %x : tensor<2x3xf32> to tensor<?x?xf32>
  %r = tosa.cast %hidden_x : (tensor<?x?xf32>) -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// -----

// CHECK: error: 'tosa.abs' op has a result of the wrong rank: {{.*}} is 1, but must be 2 [tosa-unary-shape]
func.func @abs_changes_rank(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %hidden_x = tensor.cast %x : tensor<2x3xf32> to tensor<*xf32>
  %r = tosa.abs %hidden_x : (tensor<*xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// NEAR-MISS: tosa-unary-element-type tosa-unary-shape
func.func @result_refines_shape(%x: tensor<?x3xf32>) -> tensor<2x3xf32> {
  %r = tosa.abs %x : (tensor<?x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// -----

// CHECK: error: 'tosa.select' op mixes element types: on_false holds f16, but on_true holds f32 [tosa-binary-element-type]
func.func @select_mixes_types(%x: tensor<4xi1>, %y: tensor<4xf32>, %z: tensor<4xf16>) -> tensor<4xf32> {
  %r = tosa.select %x, %y, %z : (tensor<4xi1>, tensor<4xf32>, tensor<4xf16>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.greater' op mixes element types: input2 holds i32, but input1 holds f32 [tosa-binary-element-type]
func.func @greater_mixes_types(%x: tensor<4xf32>, %y: tensor<4xi32>) -> tensor<4xi1> {
  %r = tosa.greater %x, %y : (tensor<4xf32>, tensor<4xi32>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// CHECK: error: 'tosa.select' op changes the element type from i8 to i32 [tosa-binary-element-type]
func.func @select_changes_type(%x: tensor<4xi1>, %y: tensor<4xi8>, %z: tensor<4xi8>) -> tensor<4xi32> {
  %r = tosa.select %x, %y, %z : (tensor<4xi1>, tensor<4xi8>, tensor<4xi8>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// NEAR-MISS: tosa-binary-element-type
func.func @comparison_gives_booleans(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xi1> {
  %r = tosa.greater %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.mul' op changes the element type from i32 to i16 [tosa-mul-element-type]
func.func @mul_narrows(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi16> {
  %r = tosa.mul %x, %y : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi16>
  return %r : tensor<4xi16>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.mul' op changes the element type from f16 to f32 [tosa-mul-element-type]
func.func @mul_widens_floats(%x: tensor<4xf16>, %y: tensor<4xf16>) -> tensor<4xf32> {
  %r = tosa.mul %x, %y : (tensor<4xf16>, tensor<4xf16>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// NEAR-MISS: tosa-mul-element-type
func.func @mul_widens_integers(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi32> {
  %r = tosa.mul %x, %y : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// CHECK: error: 'tosa.add' op has operands that do not broadcast: input2.shape[1] is 2, but must be 1 or 3 (input1.shape[1]) [tosa-broadcast]
func.func @extents_clash(%x: tensor<4x3xf32>, %y: tensor<4x2xf32>) -> tensor<4x3xf32> {
  %hidden_x = tensor.cast %x : tensor<4x3xf32> to tensor<?x?xf32>
  %hidden_y = tensor.cast %y : tensor<4x2xf32> to tensor<?x?xf32>
  %r = tosa.add %hidden_x, %hidden_y : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}

// -----

// CHECK: error: 'tosa.mul' op has the wrong result shape: result.shape[0] is 4, but must be {{.*}}1{{.*}} [tosa-broadcast]
func.func @result_larger_than_operands(%x: tensor<1x3xf32>, %y: tensor<1x3xf32>) -> tensor<4x3xf32> {
  %hidden_x = tensor.cast %x : tensor<1x3xf32> to tensor<?x?xf32>
  %hidden_y = tensor.cast %y : tensor<1x3xf32> to tensor<?x?xf32>
  %r = tosa.mul %hidden_x, %hidden_y : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}

// -----

// CHECK: error: 'tosa.select' op has operands that do not broadcast: on_true.shape[0] is 3, but must be 1 or 2 (condition.shape[0]) [tosa-broadcast]
func.func @condition_clashes(%x: tensor<2xi1>, %y: tensor<3xf32>, %z: tensor<1xf32>) -> tensor<3xf32> {
  %hidden_x = tensor.cast %x : tensor<2xi1> to tensor<?xi1>
  %hidden_y = tensor.cast %y : tensor<3xf32> to tensor<?xf32>
  %hidden_z = tensor.cast %z : tensor<1xf32> to tensor<?xf32>
  %r = tosa.select %hidden_x, %hidden_y, %hidden_z : (tensor<?xi1>, tensor<?xf32>, tensor<?xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.sub' op has a result of the wrong rank: rank(result) is 1, but must be at least 2 [tosa-broadcast]
func.func @result_rank_below_an_operand(%x: tensor<*xf32>, %y: tensor<2x3xf32>) -> tensor<3xf32> {
  %r = tosa.sub %x, %y : (tensor<*xf32>, tensor<2x3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// NEAR-MISS: tosa-broadcast
func.func @both_sides_broadcast(%x: tensor<4x1x?xf32>, %y: tensor<1x3x2xf32>) -> tensor<4x3x2xf32> {
  %r = tosa.add %x, %y : (tensor<4x1x?xf32>, tensor<1x3x2xf32>) -> tensor<4x3x2xf32>
  return %r : tensor<4x3x2xf32>
}

// -----

// ONLY: 19
// NEAR-MISS: tosa-broadcast
func.func @ranks_differ(%x: tensor<4x3xf32>, %y: tensor<3xf32>) -> tensor<4x3xf32> {
  %r = tosa.add %x, %y : (tensor<4x3xf32>, tensor<3xf32>) -> tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}

// -----

// CHECK: error: 'tosa.bitwise_and' op works on the bits of integers, but its input holds f32 [tosa-integer-operands]
func.func @bitwise_and_of_floats(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.bitwise_and %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK: error: 'tosa.clz' op works on the bits of integers, but its input holds f32 [tosa-integer-operands]
func.func @clz_of_floats(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.clz %x : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// NEAR-MISS: tosa-integer-operands
func.func @bitwise_and_of_booleans(%x: tensor<4xi1>, %y: tensor<4xi1>) -> tensor<4xi1> {
  %r = tosa.bitwise_and %x, %y : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// CHECK: error: 'tosa.clamp' op has an empty range: min is 6, but must be at most 5 (max) [tosa-clamp-bounds]
func.func @integer_bounds_reversed(%x: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.clamp %x {min = 6, max = 5} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// CHECK: error: 'tosa.clamp' op has an empty range: the minimum 1.5{{.*}} is above the maximum 1.0{{.*}} [tosa-clamp-bounds]
func.func @float_bounds_reversed(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.clamp %x {min = 1.5, max = 1.0} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK: error: 'tosa.clamp' op has a bound that is NaN [tosa-clamp-bounds]
func.func @nan_bound(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.clamp %x {min = 0.0, max = 0x7FC00000} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.clamp' op clamps f32 to the bounds 0 : i32 and 6 : i32 [tosa-clamp-bounds]
func.func @integer_bounds_on_floats(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.clamp %x {min = 0 : i32, max = 6 : i32} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// NEAR-MISS: tosa-clamp-bounds
func.func @equal_bounds(%x: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.clamp %x {min = 5, max = 5} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// NEAR-MISS: tosa-clamp-bounds
func.func @unsigned_bound_above_127(%x: tensor<4xui8>) -> tensor<4xui8> {
  %r = tosa.clamp %x {min = 1, max = 200} : (tensor<4xui8>) -> tensor<4xui8>
  return %r : tensor<4xui8>
}

// -----

// CHECK: error: 'tosa.table' op looks up i32, but only i8 and i16 can be looked up [tosa-table-element-type]
func.func @lookup_of_i32(%x: tensor<4xi32>, %y: tensor<256xi8>) -> tensor<4xi8> {
  %r = tosa.table %x, %y : (tensor<4xi32>, tensor<256xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// CHECK: error: 'tosa.table' op mixes element types: table holds i16, but input holds i8 [tosa-table-element-type]
func.func @table_of_another_width(%x: tensor<4xi8>, %y: tensor<256xi16>) -> tensor<4xi8> {
  %r = tosa.table %x, %y : (tensor<4xi8>, tensor<256xi16>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// CHECK: error: 'tosa.table' op gives i32 for an input of i16, but the result holds i16 [tosa-table-element-type]
func.func @interpolation_not_widened(%x: tensor<4xi16>, %y: tensor<513xi16>) -> tensor<4xi16> {
  %r = tosa.table %x, %y : (tensor<4xi16>, tensor<513xi16>) -> tensor<4xi16>
  return %r : tensor<4xi16>
}

// -----

// CHECK: error: 'tosa.table' op has a table of the wrong size: table.shape[0] is 255, but must be 256 [tosa-table-size]
func.func @short_i8_table(%x: tensor<4xi8>, %y: tensor<255xi8>) -> tensor<4xi8> {
  %r = tosa.table %x, %y : (tensor<4xi8>, tensor<255xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// CHECK: error: 'tosa.table' op has a table of the wrong size: table.shape[0] is 512, but must be 513 [tosa-table-size]
func.func @short_i16_table(%x: tensor<4xi16>, %y: tensor<512xi16>) -> tensor<4xi32> {
  %r = tosa.table %x, %y : (tensor<4xi16>, tensor<512xi16>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// NEAR-MISS: tosa-table-element-type tosa-table-size
func.func @i8_table(%x: tensor<4xi8>, %y: tensor<256xi8>) -> tensor<4xi8> {
  %r = tosa.table %x, %y : (tensor<4xi8>, tensor<256xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// NEAR-MISS: tosa-table-element-type tosa-table-size
func.func @i16_table(%x: tensor<4xi16>, %y: tensor<513xi16>) -> tensor<4xi32> {
  %r = tosa.table %x, %y : (tensor<4xi16>, tensor<513xi16>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
