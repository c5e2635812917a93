// RUN: %check-rules %s

// CHECK: error: 'tosa.reduce_sum' op {{.*}}axis is 2, but must be below 2 (rank(input)) [tosa-axis]
func.func @axis_equals_rank(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %hidden_x = tensor.cast %x : tensor<2x3xf32> to tensor<*xf32>
  %r = tosa.reduce_sum %hidden_x {axis = 2} : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.reverse' op {{.*}}axis is -1, but must be at least 0 [tosa-axis]
func.func @negative_axis(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = tosa.reverse %x {axis = -1} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.reduce_max' op {{.*}}axis is 2, but must be below 2 (rank(result)) [tosa-axis]
func.func @axis_beyond_result(%x: tensor<*xf32>) -> tensor<2x1xf32> {
  %r = tosa.reduce_max %x {axis = 2} : (tensor<*xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.argmax' op {{.*}}axis is 0, but must be below 0 (rank(input)) [tosa-axis]
func.func @argmax_of_rank_zero(%x: tensor<f32>) -> tensor<i32> {
  %r = tosa.argmax %x {axis = 0} : (tensor<f32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// NEAR-MISS: tosa-axis tosa-reduce-element-type tosa-reduce-shape
func.func @last_axis(%x: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %r = tosa.reduce_sum %x {axis = 1} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.reduce_sum' op changes the element type from i8 to i32 [tosa-reduce-element-type]
func.func @sum_widens(%x: tensor<3xi8>) -> tensor<1xi32> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<3xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// CHECK: error: 'tosa.reduce_any' op reduces booleans, but its input holds i8 [tosa-reduce-element-type]
func.func @any_of_integers(%x: tensor<3xi8>) -> tensor<1xi8> {
  %r = tosa.reduce_any %x {axis = 0} : (tensor<3xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.argmax' op gives indices, but its result holds f32 [tosa-argmax-element-type]
func.func @float_indices(%x: tensor<2x3xf32>) -> tensor<2xf32> {
  %r = tosa.argmax %x {axis = 1} : (tensor<2x3xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: tosa-argmax-element-type tosa-reduce-shape
func.func @wide_indices(%x: tensor<2x3xf32>) -> tensor<2xi64> {
  %r = tosa.argmax %x {axis = 1} : (tensor<2x3xf32>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// -----

// CHECK: error: 'tosa.reduce_min' op has the wrong result shape: result.shape[0] is 3, but must be 2 (input.shape[0]) [tosa-reduce-shape]
func.func @other_extent_changes(%x: tensor<2x3xf32>) -> tensor<3x1xf32> {
  %hidden_x = tensor.cast %x : tensor<2x3xf32> to tensor<?x?xf32>
  %r = tosa.reduce_min %hidden_x {axis = 1} : (tensor<?x?xf32>) -> tensor<3x1xf32>
  return %r : tensor<3x1xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.reduce_prod{{(uct)?}}' op has the wrong result shape: result.shape[1] is 3, but must be 1 [tosa-reduce-shape]
func.func @axis_not_reduced(%x: tensor<*xf32>) -> tensor<2x3xf32> {
  %r = tosa.reduce_product %x {axis = 1} : (tensor<*xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// -----

// CHECK: error: 'tosa.argmax' op has a result of the wrong rank: rank(result) is 2, but must be 1 [tosa-reduce-shape]
func.func @argmax_keeps_axis(%x: tensor<2x3xf32>) -> tensor<2x1xi32> {
  %hidden_x = tensor.cast %x : tensor<2x3xf32> to tensor<*xf32>
  %r = tosa.argmax %hidden_x {axis = 1} : (tensor<*xf32>) -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}

// -----

// CHECK: error: 'tosa.reduce_sum' op overflows i32: {{.*}} is 1073741824 * 2 = 2147483648, but must be at most 2147483647 [tosa-sum-overflow]
func.func @splat_sum() -> tensor<1xi32> {
  %x = tosa.const dense<1073741824> : tensor<2xi32>
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<2xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// CHECK: error: 'tosa.reduce_sum' op overflows i32: a partial sum is 2147483648, but must be at most 2147483647 [tosa-sum-overflow]
func.func @partial_sum() -> tensor<1xi32> {
  %x = tosa.const dense<[2147483647, 1, -5]> : tensor<3xi32>
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<3xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// NEAR-MISS: tosa-sum-overflow
func.func @large_elements_on_other_axis() -> tensor<1x2xi32> {
  %x = tosa.const dense<[[2147483646, 2], [1, 2]]> : tensor<2x2xi32>
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<2x2xi32>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

// -----

// CHECK: error: 'tosa.argmax' op has indices that its result cannot hold: input.shape[0] - 1 is 300 - 1 = 299, but must be at most 255 [tosa-argmax-element-type]
func.func @index_does_not_fit(%x: tensor<300xf32>) -> tensor<i8> {
  %r = tosa.argmax %x {axis = 0} : (tensor<300xf32>) -> tensor<i8>
  return %r : tensor<i8>
}

// -----

// NEAR-MISS: tosa-argmax-element-type
func.func @index_fits_as_unsigned(%x: tensor<256xf32>) -> tensor<i8> {
  %r = tosa.argmax %x {axis = 0} : (tensor<256xf32>) -> tensor<i8>
  return %r : tensor<i8>
}

// -----

// CHECK: error: 'tosa.argmax' op has no element to choose: input.shape[1] is 0, but must be at least 1 [tosa-argmax-empty]
// CHECK: error: 'tosa.reduce_min' op has no element to choose: input.shape[1] is 0, but must be at least 1 [tosa-reduce-empty]
func.func @nothing_to_choose(%empty: tensor<2x0xf32>) -> (tensor<2xi32>, tensor<2x1xf32>) {
  %x = tensor.cast %empty : tensor<2x0xf32> to tensor<2x?xf32>
  %i = tosa.argmax %x {axis = 1} : (tensor<2x?xf32>) -> tensor<2xi32>
  %m = tosa.reduce_min %x {axis = 1} : (tensor<2x?xf32>) -> tensor<2x1xf32>
  return %i, %m : tensor<2xi32>, tensor<2x1xf32>
}

// -----

// NEAR-MISS: tosa-argmax-empty tosa-reduce-empty
func.func @empty_off_the_axis(%empty: tensor<0x2xf32>) -> (tensor<?xi32>, tensor<?x1xf32>) {
  %x = tensor.cast %empty : tensor<0x2xf32> to tensor<?x2xf32>
  %i = tosa.argmax %x {axis = 1} : (tensor<?x2xf32>) -> tensor<?xi32>
  %m = tosa.reduce_max %x {axis = 1} : (tensor<?x2xf32>) -> tensor<?x1xf32>
  return %i, %m : tensor<?xi32>, tensor<?x1xf32>
}
