// RUN: %check-rules %s

// ONLY: 22
// CHECK: error: 'tosa.cast_to_block_scaled' op needs floats, but its input_data holds i32 [tosa-block-scaled-element-type]
func.func @integers_to_blocks(%x: tensor<2x32xi32>) -> (tensor<2x32xf8E5M2>, tensor<2x1xf8E8M0FNU>) {
  %r, %s = tosa.cast_to_block_scaled %x {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<2x32xi32>) -> (tensor<2x32xf8E5M2>, tensor<2x1xf8E8M0FNU>)
  return %r, %s : tensor<2x32xf8E5M2>, tensor<2x1xf8E8M0FNU>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.matmul_t_block_scaled' op mixes element types: b_data holds f8E4M3FN, but a_data holds f8E5M2 [tosa-block-scaled-element-type]
func.func @product_of_two_formats(%x: tensor<1x2x32xf8E5M2>, %y: tensor<1x2x1xf8E8M0FNU>, %z: tensor<1x3x32xf8E4M3FN>, %w: tensor<1x3x1xf8E8M0FNU>) -> tensor<1x2x3xf32> {
  %r = tosa.matmul_t_block_scaled %x, %y, %z, %w {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<1x2x32xf8E5M2>, tensor<1x2x1xf8E8M0FNU>, tensor<1x3x32xf8E4M3FN>, tensor<1x3x1xf8E8M0FNU>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.cast_to_block_scaled' op has a partial block: input_data.shape[1] is 33, but must be a multiple of 32 (block_size) [tosa-block-scaled-cast-shape]
func.func @partial_block(%x: tensor<2x33xf32>) -> (tensor<2x33xf8E5M2>, tensor<2x1xf8E8M0FNU>) {
  %r, %s = tosa.cast_to_block_scaled %x {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<2x33xf32>) -> (tensor<2x33xf8E5M2>, tensor<2x1xf8E8M0FNU>)
  return %r, %s : tensor<2x33xf8E5M2>, tensor<2x1xf8E8M0FNU>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.cast_from_block_scaled' op has operands that do not go together: input_scale.shape[1] is 1, but must be 64 / 32 = 2 [tosa-block-scaled-cast-shape]
func.func @too_few_scales_given(%x: tensor<2x64xf8E5M2>, %y: tensor<2x1xf8E8M0FNU>) -> tensor<2x64xf32> {
  %r = tosa.cast_from_block_scaled %x, %y {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<2x64xf8E5M2>, tensor<2x1xf8E8M0FNU>) -> tensor<2x64xf32>
  return %r : tensor<2x64xf32>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.cast_to_block_scaled' op has the wrong result shape: result{{.*}}.shape[1] is 1, but must be 64 / 32 = 2 [tosa-block-scaled-cast-shape]
func.func @too_few_scales_made(%x: tensor<2x64xf32>) -> (tensor<2x64xf8E5M2>, tensor<2x1xf8E8M0FNU>) {
  %r, %s = tosa.cast_to_block_scaled %x {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<2x64xf32>) -> (tensor<2x64xf8E5M2>, tensor<2x1xf8E8M0FNU>)
  return %r, %s : tensor<2x64xf8E5M2>, tensor<2x1xf8E8M0FNU>
}

// -----

// ONLY: 22
// NEAR-MISS: tosa-block-scaled-element-type tosa-block-scaled-cast-shape
func.func @one_scale_per_block(%x: tensor<2x64xf8E5M2>, %y: tensor<2x2xf8E8M0FNU>) -> tensor<2x64xf32> {
  %r = tosa.cast_from_block_scaled %x, %y {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<2x64xf8E5M2>, tensor<2x2xf8E8M0FNU>) -> tensor<2x64xf32>
  return %r : tensor<2x64xf32>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.matmul_t_block_scaled' op has operands that do not go together: b_data.shape[0] is 2, but must be 1{{.*}} [tosa-block-scaled-matmul-shape]
func.func @left_batch_does_not_broadcast(%x: tensor<1x2x32xf8E5M2>, %y: tensor<1x2x1xf8E8M0FNU>, %z: tensor<2x3x32xf8E5M2>, %w: tensor<2x3x1xf8E8M0FNU>) -> tensor<2x2x3xf32> {
  %r = tosa.matmul_t_block_scaled %x, %y, %z, %w {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<1x2x32xf8E5M2>, tensor<1x2x1xf8E8M0FNU>, tensor<2x3x32xf8E5M2>, tensor<2x3x1xf8E8M0FNU>) -> tensor<2x2x3xf32>
  return %r : tensor<2x2x3xf32>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.matmul_t_block_scaled' op has operands that do not go together: b_data.shape[2] is 64, but must be 32 (a_data.shape[2]) [tosa-block-scaled-matmul-shape]
func.func @inner_extents(%x: tensor<1x2x32xf8E5M2>, %y: tensor<1x2x1xf8E8M0FNU>, %z: tensor<1x3x64xf8E5M2>, %w: tensor<1x3x2xf8E8M0FNU>) -> tensor<1x2x3xf32> {
  %r = tosa.matmul_t_block_scaled %x, %y, %z, %w {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<1x2x32xf8E5M2>, tensor<1x2x1xf8E8M0FNU>, tensor<1x3x64xf8E5M2>, tensor<1x3x2xf8E8M0FNU>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.matmul_t_block_scaled' op has the wrong result shape: result.shape[2] is 32, but must be 3 (b_data.shape[1]) [tosa-block-scaled-matmul-shape]
func.func @product_result(%x: tensor<1x2x32xf8E5M2>, %y: tensor<1x2x1xf8E8M0FNU>, %z: tensor<1x3x32xf8E5M2>, %w: tensor<1x3x1xf8E8M0FNU>) -> tensor<1x2x32xf32> {
  %r = tosa.matmul_t_block_scaled %x, %y, %z, %w {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<1x2x32xf8E5M2>, tensor<1x2x1xf8E8M0FNU>, tensor<1x3x32xf8E5M2>, tensor<1x3x1xf8E8M0FNU>) -> tensor<1x2x32xf32>
  return %r : tensor<1x2x32xf32>
}

// -----

// ONLY: 22
// NEAR-MISS: tosa-block-scaled-matmul-shape
func.func @right_batch_broadcasts(%x: tensor<2x2x32xf8E5M2>, %y: tensor<2x2x1xf8E8M0FNU>, %z: tensor<1x3x32xf8E5M2>, %w: tensor<1x3x1xf8E8M0FNU>) -> tensor<2x2x3xf32> {
  %r = tosa.matmul_t_block_scaled %x, %y, %z, %w {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<2x2x32xf8E5M2>, tensor<2x2x1xf8E8M0FNU>, tensor<1x3x32xf8E5M2>, tensor<1x3x1xf8E8M0FNU>) -> tensor<2x2x3xf32>
  return %r : tensor<2x2x3xf32>
}
