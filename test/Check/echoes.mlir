// RUN: %check-rules %s

// CHECK: error: 'tosa.slice' op has the wrong result shape: result.shape[0] is 3, but must be 2 (size[0]) [tosa-slice-shape]
// CHECK: error: 'tosa.reverse' op changes the element type from f32 to i32 [tosa-reverse-element-type]
func.func @independent_faults(%x: tensor<4xf32>) -> tensor<3xi32> {
  %part = tosa.slice %x {start = [0], size = [2]} : (tensor<4xf32>) -> tensor<3xf32>
  %r = tosa.reverse %part {axis = 0} : (tensor<3xf32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// CHECK: error: 'tosa.tile' op changes the element type from f32 to i32 [tosa-tile-element-type]
// CHECK: error: 'tosa.tile' op has the wrong result shape: result.shape[0] is 7, but must be 4 * 2 = 8 [tosa-tile-shape]
func.func @two_faults_in_one_op(%x: tensor<4xf32>) -> tensor<7xi32> {
  %r = tosa.tile %x {multiples = [2]} : (tensor<4xf32>) -> tensor<7xi32>
  return %r : tensor<7xi32>
}

// -----

// CHECK: error: 'tosa.slice' op has the wrong result shape: result.shape[0] is 3, but must be 2 (size[0]) [tosa-slice-shape]
func.func @wrong_shape_is_reported_once(%x: tensor<4xf32>) -> tensor<4xf32> {
  %part = tosa.slice %x {start = [0], size = [2]} : (tensor<4xf32>) -> tensor<3xf32>
  %positive = tosa.abs %part : (tensor<3xf32>) -> tensor<3xf32>
  %r = tosa.tile %positive {multiples = [2]} : (tensor<3xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK: error: 'tosa.reverse' op changes the element type from f32 to i32 [tosa-reverse-element-type]
func.func @wrong_type_is_reported_once(%x: tensor<4xf32>) -> tensor<8xf32> {
  %reversed = tosa.reverse %x {axis = 0} : (tensor<4xf32>) -> tensor<4xi32>
  %r = tosa.tile %reversed {multiples = [2]} : (tensor<4xi32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// CHECK: error: 'tosa.slice' op reads past the end of its input: {{.*}} [tosa-slice-parameters]
func.func @bad_parameters_hide_the_shape(%x: tensor<4xf32>) -> tensor<1xf32> {
  %r = tosa.slice %x {start = [3], size = [2]} : (tensor<4xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
