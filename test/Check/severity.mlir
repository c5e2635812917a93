// RUN: %check-rules %s

// CHECK: warning: 'tensor.extract' op has an index out of range: {{.*}} [tensor-index-range]
// CHECK: note: this is a warning because the op may never execute
func.func @undefined_in_a_loop(%x: tensor<4xf32>, %n: index) {
  %four = arith.constant 4 : index
  scf.for %i = %four to %n step %four {
    %r = tensor.extract %x[%four] : tensor<4xf32>
  }
  return
}

// -----

// CHECK: warning: 'tensor.extract' op has an index out of range: {{.*}} [tensor-index-range]
func.func @undefined_in_a_later_block(%x: tensor<4xf32>, %c: i1) {
  %four = arith.constant 4 : index
  cf.cond_br %c, ^read, ^done
^read:
  %r = tensor.extract %x[%four] : tensor<4xf32>
  cf.br ^done
^done:
  return
}

// -----

// CHECK: error: 'tosa.reverse' op changes the element type from f32 to i32 [tosa-reverse-element-type]
func.func @invalid_in_a_branch(%x: tensor<4xf32>, %c: i1) {
  scf.if %c {
    %r = tosa.reverse %x {axis = 0} : (tensor<4xf32>) -> tensor<4xi32>
  }
  return
}
