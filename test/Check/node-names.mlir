// RUN: %check-rules %s

// CHECK: error: 'tosa.reverse' op changes the element type from f32 to i32 (node "encoder/flip") [tosa-reverse-element-type]
func.func @named(%x: tensor<4xf32>) {
  %r = tosa.reverse %x {axis = 0} : (tensor<4xf32>) -> tensor<4xi32> loc("encoder/flip"("model.py":7:3))
  return
}

// -----

// CHECK: error: 'tosa.reverse' op changes the element type from f32 to i32 (node "decoder/flip") [tosa-reverse-element-type]
func.func @node_type_comes_first(%x: tensor<4xf32>) {
  %r = tosa.reverse %x {axis = 0} : (tensor<4xf32>) -> tensor<4xi32> loc(fused["ReverseV2:", "decoder/flip"("model.py":7:3)])
  return
}

// -----

// CHECK: error: 'tosa.reverse' op changes the element type from f32 to i32 (node "a\0Ab\1B[31m") [tosa-reverse-element-type]
func.func @control_characters(%x: tensor<4xf32>) {
  %r = tosa.reverse %x {axis = 0} : (tensor<4xf32>) -> tensor<4xi32> loc("a\0Ab\1B[31m"("model.py":7:3))
  return
}
