// RUN: %check-rules %s

// CHECK: error: 'tosa.matmul' op mixes element types: b holds i8, but a holds f32 [tosa-matmul-element-type]
func.func @integers_times_floats(%x: tensor<1x2x3xf32>, %y: tensor<1x3x4xi8>) -> tensor<1x2x4xf32> {
  %r = tosa.matmul %x, %y : (tensor<1x2x3xf32>, tensor<1x3x4xi8>) -> tensor<1x2x4xf32>
  return %r : tensor<1x2x4xf32>
}

// -----

// CHECK: error: 'tosa.matmul' op changes the element type from f32 to i32 [tosa-matmul-element-type]
func.func @integer_result_of_floats(%x: tensor<1x2x3xf32>, %y: tensor<1x3x4xf32>) -> tensor<1x2x4xi32> {
  %r = tosa.matmul %x, %y : (tensor<1x2x3xf32>, tensor<1x3x4xf32>) -> tensor<1x2x4xi32>
  return %r : tensor<1x2x4xi32>
}

// -----

// NEAR-MISS: tosa-matmul-element-type tosa-matmul-shape
func.func @widening(%x: tensor<?x2x3xf16>, %y: tensor<2x3x4xf16>) -> tensor<2x2x4xf32> {
  %r = tosa.matmul %x, %y : (tensor<?x2x3xf16>, tensor<2x3x4xf16>) -> tensor<2x2x4xf32>
  return %r : tensor<2x2x4xf32>
}

// -----

// CHECK: error: 'tosa.matmul' op has unequal batch sizes: b.shape[0] is 1, but must be 2 (a.shape[0]) [tosa-matmul-shape]
func.func @batch_does_not_broadcast(%x: tensor<2x2x3xf32>, %y: tensor<1x3x4xf32>) -> tensor<2x2x4xf32> {
  %r = tosa.matmul %x, %y : (tensor<2x2x3xf32>, tensor<1x3x4xf32>) -> tensor<2x2x4xf32>
  return %r : tensor<2x2x4xf32>
}

// -----

// CHECK: error: 'tosa.matmul' op has unequal inner extents: b.shape[1] is 4, but must be 3 (a.shape[2]) [tosa-matmul-shape]
func.func @inner_extents(%x: tensor<1x2x3xf32>, %y: tensor<1x4x3xf32>) -> tensor<1x2x3xf32> {
  %r = tosa.matmul %x, %y : (tensor<1x2x3xf32>, tensor<1x4x3xf32>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}

// -----

// CHECK: error: 'tosa.matmul' op has the wrong result shape: result.shape[2] is 3, but must be 4 (b.shape[2]) [tosa-matmul-shape]
func.func @result_columns(%x: tensor<1x2x3xf32>, %y: tensor<1x3x4xf32>) -> tensor<1x2x3xf32> {
  %r = tosa.matmul %x, %y : (tensor<1x2x3xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}

// -----

// CHECK: error: 'tosa.matmul' op has a tensor of the wrong rank: rank(a) is 2, but must be 3 [tosa-matmul-shape]
func.func @matrix_without_batch(%x: tensor<2x3xf32>, %y: tensor<1x3x4xf32>) -> tensor<1x2x4xf32> {
  %hidden_x = tensor.cast %x : tensor<2x3xf32> to tensor<*xf32>
  %r = tosa.matmul %hidden_x, %y : (tensor<*xf32>, tensor<1x3x4xf32>) -> tensor<1x2x4xf32>
  return %r : tensor<1x2x4xf32>
}

// -----

// CHECK: error: 'tosa.rfft2d' op needs floats, but input_real holds i32 [tosa-fft-element-type]
func.func @transform_of_integers(%x: tensor<1x4x8xi32>) -> (tensor<1x4x5xi32>, tensor<1x4x5xi32>) {
  %r, %s = tosa.rfft2d %x : (tensor<1x4x8xi32>) -> (tensor<1x4x5xi32>, tensor<1x4x5xi32>)
  return %r, %s : tensor<1x4x5xi32>, tensor<1x4x5xi32>
}

// -----

// CHECK: error: 'tosa.fft2d' op mixes element types: input_imag holds f16, but input_real holds f32 [tosa-fft-element-type]
func.func @parts_of_two_types(%x: tensor<1x4x8xf32>, %y: tensor<1x4x8xf16>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>) {
  %r, %s = tosa.fft2d %x, %y {inverse = false} : (tensor<1x4x8xf32>, tensor<1x4x8xf16>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>)
  return %r, %s : tensor<1x4x8xf32>, tensor<1x4x8xf32>
}

// -----

// CHECK: error: 'tosa.rfft2d' op changes the element type from f32 to f16 [tosa-fft-element-type]
func.func @second_result_narrowed(%x: tensor<1x4x8xf32>) -> (tensor<1x4x5xf32>, tensor<1x4x5xf16>) {
  %r, %s = tosa.rfft2d %x : (tensor<1x4x8xf32>) -> (tensor<1x4x5xf32>, tensor<1x4x5xf16>)
  return %r, %s : tensor<1x4x5xf32>, tensor<1x4x5xf16>
}

// -----

// CHECK: error: 'tosa.fft2d' op has inputs of unequal shape: input_imag.shape[2] is 4, but must be 8 (input_real.shape[2]) [tosa-fft-shape]
func.func @parts_of_two_shapes(%x: tensor<1x4x8xf32>, %y: tensor<1x4x4xf32>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>) {
  %hidden_x = tensor.cast %x : tensor<1x4x8xf32> to tensor<?x?x?xf32>
  %hidden_y = tensor.cast %y : tensor<1x4x4xf32> to tensor<?x?x?xf32>
  %r, %s = tosa.fft2d %hidden_x, %hidden_y {inverse = false} : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>)
  return %r, %s : tensor<1x4x8xf32>, tensor<1x4x8xf32>
}

// -----

// CHECK: error: 'tosa.rfft2d' op has the wrong result shape: result{{.*}}.shape[2] is 4, but must be 8 / 2 + 1 = 5 [tosa-fft-shape]
func.func @real_transform_drops_last_bin(%x: tensor<1x4x8xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>) {
  %hidden_x = tensor.cast %x : tensor<1x4x8xf32> to tensor<?x?x?xf32>
  %r, %s = tosa.rfft2d %hidden_x : (tensor<?x?x?xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
  return %r, %s : tensor<1x4x4xf32>, tensor<1x4x4xf32>
}

// -----

// NEAR-MISS: tosa-fft-element-type tosa-fft-shape
func.func @real_transform(%x: tensor<1x4x8xf32>) -> (tensor<1x4x5xf32>, tensor<1x4x5xf32>) {
  %r, %s = tosa.rfft2d %x : (tensor<1x4x8xf32>) -> (tensor<1x4x5xf32>, tensor<1x4x5xf32>)
  return %r, %s : tensor<1x4x5xf32>, tensor<1x4x5xf32>
}

// -----

// CHECK: error: 'tosa.rfft2d' op has the wrong result shape: results[0].shape[2] is 4, but must be 4 / 2 + 1 = 3 [tosa-fft-shape]
// CHECK: note: it also has the wrong result shape: results[1].shape[2] is 4
func.func @each_result_has_its_own_label(%x: tensor<1x4x4xf32>) {
  %a, %b = tosa.rfft2d %x : (tensor<1x4x4xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
  return
}
