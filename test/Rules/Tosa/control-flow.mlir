// RUN: %check-rules %s

// CHECK: error: 'tosa.cond_if' op has a condition of more than one element: condition.shape[0] is 2, but must be 1 [tosa-control-flow-signature]
func.func @two_conditions(%c: tensor<2xi1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %r = "tosa.cond_if"(%c) ({
    tosa.yield %x : tensor<4xf32>
  }, {
    tosa.yield %x : tensor<4xf32>
  }) : (tensor<2xi1>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK: error: 'tosa.cond_if' op has 0 region arguments for 1 inputs [tosa-control-flow-signature]
func.func @branch_lacks_argument(%c: tensor<i1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %r = "tosa.cond_if"(%c, %x) ({
^bb0(%a: tensor<4xf32>):
    tosa.yield %a : tensor<4xf32>
  }, {
    tosa.yield %x : tensor<4xf32>
  }) : (tensor<i1>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK: error: 'tosa.while_loop' op has tensors of unequal shape: results[0].shape[0] is 5, but must be 4 (inputs[0].shape[0]) [tosa-control-flow-signature]
// CHECK: note: give each region an argument, and a loop a result, of the type of each input
func.func @loop_result_of_another_shape(%c: tensor<i1>, %x: tensor<4xf32>, %y: tensor<5xf32>) -> tensor<5xf32> {
  %r = "tosa.while_loop"(%x) ({
^bb0(%a: tensor<4xf32>):
    tosa.yield %c : tensor<i1>
  }, {
^bb0(%a: tensor<4xf32>):
    tosa.yield %y : tensor<5xf32>
  }) : (tensor<4xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// CHECK: error: 'tosa.yield' op mixes element types: values[0] holds i32, but results[0] holds f32 [tosa-yield-signature]
func.func @branch_yields_another_type(%c: tensor<i1>, %x: tensor<4xf32>, %y: tensor<4xi32>) -> tensor<4xf32> {
  %r = "tosa.cond_if"(%c) ({
    tosa.yield %x : tensor<4xf32>
  }, {
    tosa.yield %y : tensor<4xi32>
  }) : (tensor<i1>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK: error: 'tosa.yield' op has 2 values for 1 results [tosa-yield-signature]
func.func @branch_yields_too_much(%c: tensor<i1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %r = "tosa.cond_if"(%c) ({
    tosa.yield %x, %x : tensor<4xf32>, tensor<4xf32>
  }, {
    tosa.yield %x : tensor<4xf32>
  }) : (tensor<i1>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK: error: 'tosa.yield' op has a condition that holds i32 [tosa-yield-signature]
func.func @loop_condition_is_no_boolean(%x: tensor<i32>) -> tensor<i32> {
  %r = "tosa.while_loop"(%x) ({
^bb0(%a: tensor<i32>):
    tosa.yield %a : tensor<i32>
  }, {
^bb0(%a: tensor<i32>):
    tosa.yield %a : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// CHECK: error: 'tosa.yield' op gives its loop 2 conditions instead of one [tosa-yield-signature]
func.func @loop_with_two_conditions(%x: tensor<i1>) -> tensor<i1> {
  %r = "tosa.while_loop"(%x) ({
^bb0(%a: tensor<i1>):
    tosa.yield %a, %a : tensor<i1>, tensor<i1>
  }, {
^bb0(%a: tensor<i1>):
    tosa.yield %a : tensor<i1>
  }) : (tensor<i1>) -> tensor<i1>
  return %r : tensor<i1>
}

// -----

// NEAR-MISS: tosa-control-flow-signature tosa-yield-signature
func.func @condition_of_rank_two_and_unknown_extent(%c: tensor<1x1xi1>, %x: tensor<4xf32>) -> tensor<?xf32> {
  %r = "tosa.while_loop"(%x) ({
^bb0(%a: tensor<?xf32>):
    tosa.yield %c : tensor<1x1xi1>
  }, {
^bb0(%a: tensor<?xf32>):
    tosa.yield %a : tensor<?xf32>
  }) : (tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
