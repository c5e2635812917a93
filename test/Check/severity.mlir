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

// -----

// CHECK: warning: 'tosa.add' op has operands that do not broadcast: input2.shape[0] is 3, but must be 1 or 2 (input1.shape[0]) [tosa-broadcast]
// CHECK: note: this is a warning because the op may never execute
func.func @branch_tests_the_shape(%w: tensor<2xf32>, %y: tensor<3xf32>) {
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : index
  %hidden = tensor.cast %w : tensor<2xf32> to tensor<?xf32>
  %extent = tensor.dim %hidden, %zero : tensor<?xf32>
  %fits = arith.cmpi eq, %extent, %three : index
  scf.if %fits {
    %r = tosa.add %hidden, %y : (tensor<?xf32>, tensor<3xf32>) -> tensor<3xf32>
  }
  return
}
