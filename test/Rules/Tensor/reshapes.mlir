// RUN: %check-rules %s

// CHECK: error: 'tensor.cast' op contradicts what is known of its source: result.shape[0] is 5, but must be 4 (source.shape[0]) [tensor-cast-shape]
func.func @cast_to_another_extent(%x: tensor<4xf32>) -> tensor<5xf32> {
  %hidden = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %r = tensor.cast %hidden : tensor<?xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// CHECK: error: 'tensor.cast' op contradicts what is known of its source: rank(result) is 2, but must be 1 (rank(source)) [tensor-cast-shape]
func.func @cast_to_another_rank(%x: tensor<4xf32>) -> tensor<?x?xf32> {
  %hidden = tensor.cast %x : tensor<4xf32> to tensor<*xf32>
  %r = tensor.cast %hidden : tensor<*xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// NEAR-MISS: tensor-cast-shape
func.func @cast_back(%x: tensor<4x?xf32>) -> tensor<4x5xf32> {
  %hidden = tensor.cast %x : tensor<4x?xf32> to tensor<*xf32>
  %r = tensor.cast %hidden : tensor<*xf32> to tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}

// -----

// CHECK: error: 'tensor.reshape' op changes the element count: size(source) is 6, but must be 2 * 4 = 8 [tensor-reshape-count]
func.func @reshape_adds_elements(%x: tensor<6xf32>) -> tensor<?x?xf32> {
  %shape = arith.constant dense<[2, 4]> : tensor<2xindex>
  %r = tensor.reshape %x(%shape) : (tensor<6xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// CHECK: error: 'tensor.reshape' op has a negative size: shape[0] is -1, but must be at least 0 [tensor-reshape-count]
func.func @reshape_to_minus_one(%x: tensor<6xf32>) -> tensor<?x?xf32> {
  %shape = arith.constant dense<[-1, 3]> : tensor<2xindex>
  %r = tensor.reshape %x(%shape) : (tensor<6xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// CHECK: error: 'tensor.reshape' op has the wrong result shape: result.shape[0] is 3, but must be 2 (shape[0]) [tensor-reshape-count]
func.func @reshape_misses_target(%x: tensor<6xf32>) -> tensor<3x2xf32> {
  %shape = arith.constant dense<[2, 3]> : tensor<2xindex>
  %r = tensor.reshape %x(%shape) : (tensor<6xf32>, tensor<2xindex>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// -----

// NEAR-MISS: tensor-reshape-count
func.func @reshape_keeps_count(%x: tensor<6xf32>) -> tensor<?x3xf32> {
  %shape = arith.constant dense<[2, 3]> : tensor<2xindex>
  %r = tensor.reshape %x(%shape) : (tensor<6xf32>, tensor<2xindex>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// -----

// CHECK: error: 'tensor.expand_shape' op changes the element count: source.shape[0] is 6, but must be a multiple of 4{{.*}} [tensor-expand-count]
func.func @expand_leaves_remainder(%x: tensor<6xf32>, %n: index) -> tensor<?x4xf32> {
  %hidden = tensor.cast %x : tensor<6xf32> to tensor<?xf32>
  %r = tensor.expand_shape %hidden [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// -----

// NEAR-MISS: tensor-expand-count
func.func @expand_keeps_count(%x: tensor<8xf32>) -> tensor<?x4xf32> {
  %n = arith.constant 2 : index
  %hidden = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %r = tensor.expand_shape %hidden [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tensor.collapse_shape' op has the wrong result shape: result.shape[0] is 7, but must be 2 * 3 = 6 [tensor-collapse-count]
func.func @collapse_to_another_extent(%x: tensor<2x3xf32>) -> tensor<7xf32> {
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<7xf32>
  return %r : tensor<7xf32>
}

// -----

// CHECK: error: 'tensor.collapse_shape' op changes the element count: size(source) is 2, but must be 1 [tensor-collapse-count]
func.func @collapse_two_to_rank_zero(%x: tensor<2xf32>) -> tensor<f32> {
  %r = tensor.collapse_shape %x [] : tensor<2xf32> into tensor<f32>
  return %r : tensor<f32>
}

// -----

// CHECK: error: 'tensor.collapse_shape' op changes the element count: source.shape[2] is 3, but must be 1 [tensor-collapse-count]
func.func @collapse_three_or_more_to_rank_zero(%x: tensor<?x1x3xf32>) -> tensor<f32> {
  %r = tensor.collapse_shape %x [] : tensor<?x1x3xf32> into tensor<f32>
  return %r : tensor<f32>
}

// -----

// NEAR-MISS: tensor-collapse-count
func.func @collapse_maybe_one_to_rank_zero(%x: tensor<?x1x1xf32>) -> tensor<f32> {
  %r = tensor.collapse_shape %x [] : tensor<?x1x1xf32> into tensor<f32>
  return %r : tensor<f32>
}

// -----

// NEAR-MISS: tensor-collapse-count
func.func @collapse_keeps_count(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// CHECK: error: 'tensor.concat' op has the wrong result shape: result.shape[0] is 5, but must be 2 + 2 = 4 [tensor-concat-shape]
func.func @concat_sum(%x: tensor<2xf32>) -> tensor<5xf32> {
  %hidden = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %r = tensor.concat dim(0) %hidden, %x : (tensor<?xf32>, tensor<2xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// NEAR-MISS: tensor-concat-shape
func.func @concat_of_unknown_extent(%x: tensor<?xf32>, %y: tensor<2xf32>) -> tensor<5xf32> {
  %r = tensor.concat dim(0) %x, %y : (tensor<?xf32>, tensor<2xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
