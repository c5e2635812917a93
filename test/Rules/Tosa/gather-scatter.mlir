// RUN: %check-rules %s

// CHECK: error: 'tosa.gather' op changes the element type from f32 to i32 [tosa-gather-scatter-element-type]
func.func @gather_changes_type(%x: tensor<1x4x3xf32>, %y: tensor<1x2xi32>) -> tensor<1x2x3xi32> {
  %r = tosa.gather %x, %y : (tensor<1x4x3xf32>, tensor<1x2xi32>) -> tensor<1x2x3xi32>
  return %r : tensor<1x2x3xi32>
}

// -----

// CHECK: error: 'tosa.scatter' op mixes element types: input holds f16, but values holds f32 [tosa-gather-scatter-element-type]
func.func @scatter_mixes_types(%x: tensor<1x4x3xf32>, %y: tensor<1x2xi32>, %z: tensor<1x2x3xf16>) -> tensor<1x4x3xf32> {
  %r = tosa.scatter %x, %y, %z : (tensor<1x4x3xf32>, tensor<1x2xi32>, tensor<1x2x3xf16>) -> tensor<1x4x3xf32>
  return %r : tensor<1x4x3xf32>
}

// -----

// CHECK: error: 'tosa.gather' op has operands that do not go together: indices.shape[0] is 1, but must be 2 (values.shape[0]) [tosa-gather-scatter-shape]
func.func @batches_differ(%x: tensor<2x4x3xf32>, %y: tensor<1x2xi32>) -> tensor<2x2x3xf32> {
  %r = tosa.gather %x, %y : (tensor<2x4x3xf32>, tensor<1x2xi32>) -> tensor<2x2x3xf32>
  return %r : tensor<2x2x3xf32>
}

// -----

// CHECK: error: 'tosa.gather' op has the wrong result shape: result.shape[1] is 4, but must be 2 (indices.shape[1]) [tosa-gather-scatter-shape]
func.func @gather_result(%x: tensor<1x4x3xf32>, %y: tensor<1x2xi32>) -> tensor<1x4x3xf32> {
  %r = tosa.gather %x, %y : (tensor<1x4x3xf32>, tensor<1x2xi32>) -> tensor<1x4x3xf32>
  return %r : tensor<1x4x3xf32>
}

// -----

// CHECK: error: 'tosa.scatter' op has operands that do not go together: input.shape[0] is 2, but must be 1 (values.shape[0]) [tosa-gather-scatter-shape]
func.func @scatter_input_batch(%x: tensor<1x4x3xf32>, %y: tensor<1x2xi32>, %z: tensor<2x2x3xf32>) -> tensor<1x4x3xf32> {
  %r = tosa.scatter %x, %y, %z : (tensor<1x4x3xf32>, tensor<1x2xi32>, tensor<2x2x3xf32>) -> tensor<1x4x3xf32>
  return %r : tensor<1x4x3xf32>
}

// -----

// CHECK: error: 'tosa.scatter' op has operands that do not go together: input.shape[1] is 3, but must be 2 (indices.shape[1]) [tosa-gather-scatter-shape]
func.func @scatter_input_rows(%x: tensor<1x4x3xf32>, %y: tensor<1x2xi32>, %z: tensor<1x3x3xf32>) -> tensor<1x4x3xf32> {
  %r = tosa.scatter %x, %y, %z : (tensor<1x4x3xf32>, tensor<1x2xi32>, tensor<1x3x3xf32>) -> tensor<1x4x3xf32>
  return %r : tensor<1x4x3xf32>
}

// -----

// CHECK: error: 'tosa.scatter' op has operands that do not go together: input.shape[2] is 1, but must be 3 (values.shape[2]) [tosa-gather-scatter-shape]
func.func @scatter_input_channels(%x: tensor<1x4x3xf32>, %y: tensor<1x2xi32>, %z: tensor<1x2x1xf32>) -> tensor<1x4x3xf32> {
  %r = tosa.scatter %x, %y, %z : (tensor<1x4x3xf32>, tensor<1x2xi32>, tensor<1x2x1xf32>) -> tensor<1x4x3xf32>
  return %r : tensor<1x4x3xf32>
}

// -----

// CHECK: error: 'tosa.scatter' op has the wrong result shape: result.shape[1] is 2, but must be 4 (values.shape[1]) [tosa-gather-scatter-shape]
func.func @scatter_result(%x: tensor<1x4x3xf32>, %y: tensor<1x2xi32>, %z: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %r = tosa.scatter %x, %y, %z : (tensor<1x4x3xf32>, tensor<1x2xi32>, tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}

// -----

// CHECK: error: 'tosa.gather' op has an index out of range: indices[0, 1] is 4, but must be below 4 (values.shape[1]) [tosa-index-range]
func.func @index_equals_extent(%x: tensor<1x4x3xf32>) -> tensor<1x2x3xf32> {
  %y = tosa.const dense<[[0, 4]]> : tensor<1x2xi32>
  %r = tosa.gather %x, %y : (tensor<1x4x3xf32>, tensor<1x2xi32>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}

// -----

// CHECK: error: 'tosa.scatter' op has an index out of range: indices[0, 0] is -1, but must be at least 0 [tosa-index-range]
func.func @negative_index(%x: tensor<1x4x3xf32>, %z: tensor<1x2x3xf32>) -> tensor<1x4x3xf32> {
  %y = tosa.const dense<[[-1, 0]]> : tensor<1x2xi32>
  %r = tosa.scatter %x, %y, %z : (tensor<1x4x3xf32>, tensor<1x2xi32>, tensor<1x2x3xf32>) -> tensor<1x4x3xf32>
  return %r : tensor<1x4x3xf32>
}

// -----

// NEAR-MISS: tosa-gather-scatter-element-type tosa-gather-scatter-shape tosa-index-range
func.func @gather_repeats_first_and_last(%x: tensor<1x2x3xf32>) -> tensor<1x3x3xf32> {
  %y = tosa.const dense<[[0, 1, 1]]> : tensor<1x3xi32>
  %r = tosa.gather %x, %y : (tensor<1x2x3xf32>, tensor<1x3xi32>) -> tensor<1x3x3xf32>
  return %r : tensor<1x3x3xf32>
}

// -----

// CHECK: error: 'tosa.scatter' op writes to one place twice: indices[1, 0] and indices[1, 1] are both 2 [tosa-scatter-repeated-index]
func.func @repeated_index(%x: tensor<2x4x3xf32>, %z: tensor<2x2x3xf32>) -> tensor<2x4x3xf32> {
  %y = tosa.const dense<[[0, 1], [2, 2]]> : tensor<2x2xi32>
  %r = tosa.scatter %x, %y, %z : (tensor<2x4x3xf32>, tensor<2x2xi32>, tensor<2x2x3xf32>) -> tensor<2x4x3xf32>
  return %r : tensor<2x4x3xf32>
}

// -----

// CHECK: error: 'tosa.scatter' op writes to one place twice: every index is 1 [tosa-scatter-repeated-index]
func.func @splat_indices(%x: tensor<1x4x3xf32>, %z: tensor<1x2x3xf32>) -> tensor<1x4x3xf32> {
  %y = tosa.const dense<1> : tensor<1x2xi32>
  %r = tosa.scatter %x, %y, %z : (tensor<1x4x3xf32>, tensor<1x2xi32>, tensor<1x2x3xf32>) -> tensor<1x4x3xf32>
  return %r : tensor<1x4x3xf32>
}

// -----

// CHECK: error: 'tosa.scatter' op has more indices than places, so one must repeat: indices.shape[1] is 3, but must be at most 2 (values.shape[1]) [tosa-scatter-repeated-index]
func.func @more_indices_than_places(%x: tensor<1x2x3xf32>, %y: tensor<1x3xi32>, %z: tensor<1x3x3xf32>) -> tensor<1x2x3xf32> {
  %r = tosa.scatter %x, %y, %z : (tensor<1x2x3xf32>, tensor<1x3xi32>, tensor<1x3x3xf32>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}

// -----

// NEAR-MISS: tosa-scatter-repeated-index
func.func @repeats_only_across_batches(%x: tensor<2x2x3xf32>, %z: tensor<2x2x3xf32>) -> tensor<2x2x3xf32> {
  %y = tosa.const dense<[[0, 1], [1, 0]]> : tensor<2x2xi32>
  %r = tosa.scatter %x, %y, %z : (tensor<2x2x3xf32>, tensor<2x2xi32>, tensor<2x2x3xf32>) -> tensor<2x2x3xf32>
  return %r : tensor<2x2x3xf32>
}
