// RUN: %check-rules %s

// CHECK: error: 'tensor.dim' op asks for a missing dimension: index is 2, but must be below 2 (rank(source)) [tensor-dim-index]
func.func @dim_equals_rank(%x: tensor<?x?xf32>) -> index {
  %i = arith.constant 2 : index
  %r = tensor.dim %x, %i : tensor<?x?xf32>
  return %r : index
}

// -----

// CHECK: error: 'tensor.dim' op asks for a missing dimension: index is -1, but must be at least 0 [tensor-dim-index]
func.func @negative_dim(%x: tensor<*xf32>) -> index {
  %i = arith.constant -1 : index
  %r = tensor.dim %x, %i : tensor<*xf32>
  return %r : index
}

// -----

// NEAR-MISS: tensor-dim-index
func.func @last_dim(%x: tensor<?x?xf32>) -> index {
  %i = arith.constant 1 : index
  %r = tensor.dim %x, %i : tensor<?x?xf32>
  return %r : index
}

// -----

// CHECK: error: 'tensor.extract' op has an index out of range: indices[1] is 3, but must be below 3 (tensor.shape[1]) [tensor-index-range]
func.func @extract_at_extent(%x: tensor<4x3xf32>) -> f32 {
  %i = arith.constant 3 : index
  %r = tensor.extract %x[%i, %i] : tensor<4x3xf32>
  return %r : f32
}

// -----

// CHECK: error: 'tensor.insert' op has an index out of range: indices[0] is -1, but must be at least 0 [tensor-index-range]
func.func @insert_before_start(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %i = arith.constant -1 : index
  %r = tensor.insert %v into %x[%i] : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// NEAR-MISS: tensor-index-range
func.func @extract_last(%x: tensor<4xf32>) -> f32 {
  %i = arith.constant 3 : index
  %r = tensor.extract %x[%i] : tensor<4xf32>
  return %r : f32
}

// -----

// CHECK: error: 'tensor.extract_slice' op has a negative size: sizes[0] is -1, but must be at least 0 [tensor-slice-range]
func.func @negative_size(%x: tensor<8xf32>) -> tensor<?xf32> {
  %n = arith.constant -1 : index
  %r = tensor.extract_slice %x[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tensor.extract_slice' op has a negative offset: offsets[0] is -1, but must be at least 0 [tensor-slice-range]
func.func @negative_offset(%x: tensor<8xf32>) -> tensor<2xf32> {
  %i = arith.constant -1 : index
  %r = tensor.extract_slice %x[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tensor.extract_slice' op reaches outside its tensor: {{.*}} is 2 + (3 - 1) * 3 = 8, but must be below 8 (source.shape[0]) [tensor-slice-range]
func.func @stride_passes_end(%x: tensor<8xf32>) -> tensor<3xf32> {
  %r = tensor.extract_slice %x[2] [3] [3] : tensor<8xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// CHECK: error: 'tensor.extract_slice' op reaches outside its tensor: {{.*}} is 1 + (3 - 1) * (-1) = -1, but must be at least 0 [tensor-slice-range]
func.func @stride_passes_start(%x: tensor<8xf32>) -> tensor<3xf32> {
  %r = tensor.extract_slice %x[1] [3] [-1] : tensor<8xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// CHECK: error: 'tensor.insert_slice' op reaches outside its tensor: sizes[0] is 9, but must be at most 8 (dest.shape[0]) [tensor-slice-range]
func.func @too_large_at_any_offset(%x: tensor<8xf32>, %part: tensor<9xf32>, %i: index) -> tensor<8xf32> {
  %r = tensor.insert_slice %part into %x[%i] [9] [1] : tensor<9xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// CHECK: error: 'tensor.extract_slice' op reaches outside its tensor: offsets[0] is 9, but must be at most 8 (source.shape[0]) [tensor-slice-range]
func.func @too_far_for_any_size(%x: tensor<8xf32>, %n: index) -> tensor<?xf32> {
  %r = tensor.extract_slice %x[9] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tensor.insert_slice' op inserts a tensor of another size: source.shape[0] is 3, but must be 2 (sizes[0]) [tensor-slice-range]
func.func @inserted_size_differs(%x: tensor<8xf32>, %part: tensor<3xf32>) -> tensor<8xf32> {
  %n = arith.constant 2 : index
  %hidden = tensor.cast %part : tensor<3xf32> to tensor<?xf32>
  %r = tensor.insert_slice %hidden into %x[0] [%n] [1] : tensor<?xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// NEAR-MISS: tensor-slice-range
func.func @slices_that_touch_the_ends(%x: tensor<8xf32>) {
  %end = arith.constant 8 : index
  %forwards = tensor.extract_slice %x[1] [3] [3] : tensor<8xf32> to tensor<3xf32>
  %backwards = tensor.extract_slice %x[2] [3] [-1] : tensor<8xf32> to tensor<3xf32>
  %nothing = tensor.extract_slice %x[%end] [0] [1] : tensor<8xf32> to tensor<0xf32>
  return
}

// -----

// CHECK: error: 'tensor.extract_slice' op reaches outside its tensor: (sizes[0] - 1) * strides[0] is (5 - 1) * 3 = 12, but must be below 8 (source.shape[0]) [tensor-slice-range]
func.func @stride_spans_too_much_at_any_offset(%x: tensor<8xf32>, %i: index) -> tensor<5xf32> {
  %r = tensor.extract_slice %x[%i] [5] [3] : tensor<8xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}
