// RUN: %check-rules %s before=tosa-optional-decompositions

// Unlike canonicalize, this pass folds an op before the ops that feed it.

// NEAR-MISS: hazard-reshape-constant
// STOCK: tosa-optional-decompositions works
func.func @reshape_merged_into_its_user() -> tensor<?x1xi32> {
  %a = tosa.const dense<[1, 2, 3, 4]> : tensor<4xi32>
  %b = tosa.reshape %a {shape = [2, -1]} : (tensor<4xi32>) -> tensor<2x2xi32>
  %r = tosa.reshape %b {shape = [4, 1]} : (tensor<2x2xi32>) -> tensor<?x1xi32>
  return %r : tensor<?x1xi32>
}

// -----

// NEAR-MISS: hazard-reshape-constant
// STOCK: tosa-optional-decompositions lacks tosa.reshape
func.func @reshape_merged_with_its_producer() -> tensor<4xi32> {
  %a = tosa.const dense<[1, 2, 3, 4]> : tensor<4xi32>
  %b = tosa.reshape %a {shape = [2, 2]} : (tensor<4xi32>) -> tensor<2x2xi32>
  %r = tosa.reshape %b {shape = [-1]} : (tensor<2x2xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// NEAR-MISS: hazard-fold-dynamic-constant
// STOCK: tosa-optional-decompositions lacks tosa.reverse
func.func @reverse_is_forwarded_before_its_operand_folds() -> tensor<1x1xi32> {
  %a = tosa.const dense<1> : tensor<1x1xi32>
  %b = tosa.slice %a {start = [0, 0], size = [1, 1]} : (tensor<1x1xi32>) -> tensor<1x1xi32>
  %c = tosa.reverse %b {axis = 1} : (tensor<1x1xi32>) -> tensor<*xi32>
  %r = tosa.abs %c : (tensor<*xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}

// -----

// CHECK: error: 'tosa.reverse' op breaks pass 'tosa-optional-decompositions' on MLIR {{[0-9]+}}: it is folded to a value of type tensor<1xf32>, but its user needs tensor<?xf32> [hazard-fold-operand-type]
// STOCK: tosa-optional-decompositions breaks
func.func @no_op_cast_hands_the_value_on(%x: tensor<1xf32>) -> tensor<?xf32> {
  %a = tosa.reverse %x {axis = 0} : (tensor<1xf32>) -> tensor<?xf32>
  %r = tensor.cast %a : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// Two reshapes are merged into one, which still has its -1.
// CHECK: error: 'tosa.reshape' op breaks pass 'tosa-optional-decompositions' {{.*}} [hazard-reshape-constant]
// STOCK: tosa-optional-decompositions breaks
func.func @merged_reshapes() -> tensor<1x6xi32> {
  %a = tosa.const dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
  %b = tosa.reshape %a {shape = [2, 3]} : (tensor<6xi32>) -> tensor<2x3xi32>
  %r = tosa.reshape %b {shape = [1, -1]} : (tensor<2x3xi32>) -> tensor<1x6xi32>
  return %r : tensor<1x6xi32>
}

// -----

// NEAR-MISS: hazard-mul-not-widened
// STOCK: tosa-optional-decompositions prints arith.constant 1
func.func @only_the_rank_is_read() -> index {
  %c = tosa.const dense<100> : tensor<2xi8>
  %p = tosa.mul %c, %c : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi32>
  %r = tensor.rank %p : tensor<2xi32>
  return %r : index
}

// -----

// NEAR-MISS: hazard-mul-not-widened
// STOCK: tosa-optional-decompositions prints return %arg0
func.func @branch_that_is_never_selected(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = tosa.const dense<100> : tensor<2xi8>
  %p = tosa.mul %c, %c : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi32>
  %yes = tosa.const dense<true> : tensor<2xi1>
  %r = tosa.select %yes, %x, %p : (tensor<2xi1>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
