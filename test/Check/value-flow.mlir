// RUN: %check-rules %s

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: input2[1] is 0{{.*}} [tosa-division-by-zero]
func.func @reshape_and_casts(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = tosa.const dense<[[3], [0]]> : tensor<2x1xi32>
  %flat = tosa.reshape %c {shape = [2]} : (tensor<2x1xi32>) -> tensor<2xi32>
  %hidden = tensor.cast %flat : tensor<2xi32> to tensor<?xi32>
  %d = tensor.cast %hidden : tensor<?xi32> to tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: an element of input2 is 0{{.*}} [tosa-division-by-zero]
func.func @reverse_loses_positions(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = tosa.const dense<[3, 0]> : tensor<2xi32>
  %d = tosa.reverse %c {axis = 0} : (tensor<2xi32>) -> tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: input2[1] is 0{{.*}} [tosa-division-by-zero]
func.func @slice_keeps_the_zero(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = tosa.const dense<[3, 4, 0]> : tensor<3xi32>
  %d = tosa.slice %c {start = [1], size = [2]} : (tensor<3xi32>) -> tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @slice_drops_the_zero(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = tosa.const dense<[3, 4, 0]> : tensor<3xi32>
  %d = tosa.slice %c {start = [0], size = [2]} : (tensor<3xi32>) -> tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.{{int_?div}}' op divides by zero: input2[1] is 0{{.*}} [tosa-division-by-zero]
func.func @concat_known_in_part(%x: tensor<2xi32>, %y: tensor<1xi32>) -> tensor<2xi32> {
  %c = tosa.const dense<0> : tensor<1xi32>
  %d = tosa.concat %y, %c {axis = 0} : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tensor.extract' op has an index out of range: indices[0] is 4, but must be below 4 (tensor.shape[0]) [tensor-index-range]
func.func @from_elements_and_extract(%x: tensor<4xf32>, %unknown: index) -> f32 {
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %list = tensor.from_elements %unknown, %four : tensor<2xindex>
  %i = tensor.extract %list[%one] : tensor<2xindex>
  %r = tensor.extract %x[%i] : tensor<4xf32>
  return %r : f32
}

// -----

// CHECK: error: 'tensor.extract' op has an index out of range: indices[0] is 5, but must be below 4 (tensor.shape[0]) [tensor-index-range]
func.func @dim_of_sized_empty(%x: tensor<4xf32>) -> f32 {
  %zero = arith.constant 0 : index
  %five = arith.constant 5 : index
  %empty = tensor.empty(%five) : tensor<?xf32>
  %i = tensor.dim %empty, %zero : tensor<?xf32>
  %r = tensor.extract %x[%i] : tensor<4xf32>
  return %r : f32
}

// -----

// CHECK: error: 'tensor.dim' op asks for a missing dimension: index is 1, but must be below 1 (rank(source)) [tensor-dim-index]
func.func @rank_as_dimension(%x: tensor<?xf32>) -> index {
  %i = tensor.rank %x : tensor<?xf32>
  %r = tensor.dim %x, %i : tensor<?xf32>
  return %r : index
}

// -----

// CHECK: error: 'tosa.add' op has operands that do not broadcast: input2.shape[0] is 4, but must be 1 or 6 (input1.shape[0]) [tosa-broadcast]
func.func @inferred_shapes(%x: tensor<3xf32>, %y: tensor<4xf32>) -> tensor<?xf32> {
  %tiled = tosa.tile %x {multiples = [2]} : (tensor<3xf32>) -> tensor<?xf32>
  %positive = tosa.abs %tiled : (tensor<?xf32>) -> tensor<?xf32>
  %r = tosa.add %positive, %y : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.reshape' op changes the element count: size(input) is 12, but must be 5 * 3 = 15 [tosa-reshape-shape]
func.func @shape_ops(%x: tensor<4x3xf32>) -> tensor<?x?xf32> {
  %one = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %three = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %rows = tosa.dim %x {axis = 0 : i32} : (tensor<4x3xf32>) -> !tosa.shape<1>
  %more = tosa.add_shape %rows, %one : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %target = tosa.concat_shape %more, %three : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %r = tosa.reshape %x {shape = %target : !tosa.shape<2>} : (tensor<4x3xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// CHECK: warning: 'tosa.{{int_?div}}' op divides by zero: input2 is 0{{.*}} [tosa-division-by-zero]
func.func @branch_argument(%c: tensor<i1>) -> tensor<2xi32> {
  %zero = tosa.const dense<0> : tensor<2xi32>
  %r = "tosa.cond_if"(%c, %zero) ({
^bb0(%d: tensor<2xi32>):
    %q = tosa.intdiv %d, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    tosa.yield %q : tensor<2xi32>
  }, {
^bb0(%d: tensor<2xi32>):
    tosa.yield %d : tensor<2xi32>
  }) : (tensor<i1>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @loop_argument_is_unknown(%c: tensor<i1>) -> tensor<2xi32> {
  %zero = tosa.const dense<0> : tensor<2xi32>
  %r = "tosa.while_loop"(%zero) ({
^bb0(%d: tensor<2xi32>):
    tosa.yield %c : tensor<i1>
  }, {
^bb0(%d: tensor<2xi32>):
    %q = tosa.intdiv %d, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    tosa.yield %q : tensor<2xi32>
  }) : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
