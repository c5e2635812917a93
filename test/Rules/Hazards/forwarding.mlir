// RUN: %check-rules %s before=canonicalize

// ONLY: 19 20 21
// CHECK: error: 'tosa.select' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a branch of type tensor<1xf32>, which is not broadcast to tensor<4xf32> [hazard-select-broadcast]
// STOCK: canonicalize prints return %arg0
func.func @small_branch_is_reduced(%a: tensor<1xf32>, %b: tensor<4xf32>) -> tensor<1xf32> {
  %true = tosa.const dense<true> : tensor<4xi1>
  %s = tosa.select %true, %a, %b : (tensor<4xi1>, tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  %r = tosa.reduce_sum %s {axis = 0} : (tensor<4xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.select' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a branch of type tensor<4xf32>, which is not broadcast to tensor<2x4xf32> [hazard-select-broadcast]
// STOCK: canonicalize breaks
func.func @branch_of_lower_rank(%a: tensor<4xf32>, %b: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %true = tosa.const dense<true> : tensor<2x4xi1>
  %r = tosa.select %true, %a, %b : (tensor<2x4xi1>, tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// -----

// ONLY: 22
// STOCK: canonicalize prints tosa.select
func.func @small_branch_stays(%a: tensor<1xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %true = tosa.const dense<true> : tensor<4xi1>
  %r = tosa.select %true, %a, %b : (tensor<4xi1>, tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// NEAR-MISS: hazard-select-broadcast
// STOCK: canonicalize works
func.func @user_broadcasts_it_back(%a: tensor<1xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %true = tosa.const dense<true> : tensor<4xi1>
  %s = tosa.select %true, %a, %b : (tensor<4xi1>, tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  %r = tosa.add %s, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// NEAR-MISS: hazard-select-broadcast
// STOCK: canonicalize lacks tosa.select
func.func @branch_tiled_first(%a: tensor<1xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %true = tosa.const dense<true> : tensor<4xi1>
  %full = tosa.tile %a {multiples = [4]} : (tensor<1xf32>) -> tensor<4xf32>
  %r = tosa.select %true, %full, %b : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK: error: 'tosa.abs' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a value of type tensor<2xf32>, but its user needs tensor<?xf32> [hazard-fold-operand-type]
// CHECK: note: used here
// STOCK: canonicalize breaks
func.func @abs_of_abs_is_returned(%x: tensor<2xf32>) -> tensor<?xf32> {
  %a = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.abs %a : (tensor<2xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.reverse' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a value of type tensor<1xf32>, but its user needs tensor<?xf32> [hazard-fold-operand-type]
// STOCK: canonicalize breaks
func.func @user_needs_identical_types(%x: tensor<1xf32>) -> tensor<?xf32> {
  %a = tosa.reverse %x {axis = 0} : (tensor<1xf32>) -> tensor<?xf32>
  %r = math.absf %a : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.negate' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a value of type tensor<*xf32>, but its user needs tensor<2xf32> [hazard-fold-operand-type]
// STOCK: canonicalize breaks
func.func @user_needs_a_rank(%x: tensor<*xf32>, %i: index) -> f32 {
  %a = tosa.negate %x : (tensor<*xf32>) -> tensor<2xf32>
  %b = tosa.negate %a : (tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.extract %b[%i] : tensor<2xf32>
  return %r : f32
}

// -----

// CHECK: error: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a value of type tensor<2xi8>, but its user needs tensor<?xi8> [hazard-fold-operand-type]
// STOCK: canonicalize breaks
func.func @clamp_without_effect(%x: tensor<2xi8>) -> tensor<?xi8> {
  %r = tosa.clamp %x {min = -128, max = 127} : (tensor<2xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

// -----

// ONLY: 19 20 21
// NEAR-MISS: hazard-fold-operand-type
// STOCK: canonicalize prints tosa.clamp
func.func @clamp_of_an_unknown_extent_stays(%x: tensor<?xi8>) -> tensor<*xi8> {
  %r = tosa.clamp %x {min = -128, max = 127} : (tensor<?xi8>) -> tensor<*xi8>
  return %r : tensor<*xi8>
}

// -----

// CHECK: error: 'tosa.{{int_?div}}' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a value of type tensor<2xi32>, but its user needs tensor<?xi32> [hazard-fold-operand-type]
// STOCK: canonicalize breaks
func.func @division_by_one(%x: tensor<2xi32>) -> tensor<?xi32> {
  %one = tosa.const dense<1> : tensor<2xi32>
  %r = tosa.intdiv %x, %one : (tensor<2xi32>, tensor<2xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// ONLY: 20 21 22
// CHECK: error: 'tosa.transpose' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a value of type tensor<2x3xf32>, but its user needs tensor<?x3xf32> [hazard-fold-operand-type]
// STOCK: canonicalize breaks
func.func @identity_transpose(%x: tensor<2x3xf32>) -> tensor<?x3xf32> {
  %r = tosa.transpose %x {perms = [0, 1]} : (tensor<2x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// -----

// ONLY: 19
// STOCK: canonicalize works
func.func @identity_transpose_checks_the_type(%x: tensor<2x3xf32>) -> tensor<?x3xf32> {
  %r = tosa.transpose %x {perms = [0, 1]} : (tensor<2x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// -----

// NEAR-MISS: hazard-fold-operand-type
// STOCK: canonicalize works
func.func @converted_afterwards(%x: tensor<2xf32>) -> tensor<?xf32> {
  %a = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  %b = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.cast %b : tensor<2xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// NEAR-MISS: hazard-fold-operand-type
// STOCK: canonicalize lacks tosa.reverse
func.func @tosa_user_takes_either_type(%x: tensor<1xf32>) -> tensor<?xf32> {
  %a = tosa.reverse %x {axis = 0} : (tensor<1xf32>) -> tensor<?xf32>
  %r = tosa.tanh %a : (tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: warning: 'tosa.add' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to its other operand, which is then not broadcast to 4 if its dimension 0 is 1 at run time [hazard-neutral-broadcast]
// STOCK: canonicalize lacks tosa.add
func.func @zero_would_broadcast(%x: tensor<?xf32>) -> tensor<?xf32> {
  %zero = tosa.const dense<0.0> : tensor<4xf32>
  %r = tosa.add %x, %zero : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: warning: 'tosa.mul' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to its other operand, which is then not broadcast to 4 if its dimension 1 is 1 at run time [hazard-neutral-broadcast]
// STOCK: canonicalize lacks tosa.mul
func.func @one_on_the_left_would_broadcast(%x: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %one = tosa.const dense<1.0> : tensor<1x4xf32>
  %r = tosa.mul %one, %x : (tensor<1x4xf32>, tensor<2x?xf32>) -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}

// -----

// NEAR-MISS: hazard-neutral-broadcast
// STOCK: canonicalize prints tosa.add
func.func @result_has_the_static_extent(%x: tensor<?xf32>) -> tensor<4xf32> {
  %zero = tosa.const dense<0.0> : tensor<4xf32>
  %r = tosa.add %x, %zero : (tensor<?xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// NEAR-MISS: hazard-neutral-broadcast
// STOCK: canonicalize lacks tosa.sub
func.func @zero_of_one_element(%x: tensor<?xf32>) -> tensor<?xf32> {
  %zero = tosa.const dense<0.0> : tensor<1xf32>
  %r = tosa.sub %x, %zero : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// ONLY: 19 20
// NEAR-MISS: hazard-select-broadcast
// STOCK: canonicalize prints dense<0> : tensor<1x2xi32>
func.func @small_splat_is_reshaped_to_full_size() -> tensor<1x2xi32> {
  %a = tosa.const dense<1> : tensor<2x1xi32>
  %t = tosa.const dense<false> : tensor<2x1xi1>
  %z = tosa.const dense<0> : tensor<1x1xi32>
  %s = tosa.select %t, %a, %z : (tensor<2x1xi1>, tensor<2x1xi32>, tensor<1x1xi32>) -> tensor<2x1xi32>
  %r = tosa.reshape %s {shape = [1, -1]} : (tensor<2x1xi32>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

// -----

// ONLY: 20 21 22
// CHECK: error: 'tosa.transpose' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a value of type tensor<3x2xf32>, but its user needs tensor<*xf32> [hazard-fold-operand-type]
// STOCK: canonicalize breaks
func.func @identity_transpose_folds_before_it_merges(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %a = tosa.transpose %x {perms = [1, 0]} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %r = tosa.transpose %a {perms = [0, 1]} : (tensor<3x2xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// ONLY: 19 20 21
// CHECK: error: 'tosa.select' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a branch of type tensor<1xf32>, which is not broadcast to tensor<2xf32> [hazard-select-broadcast]
// STOCK: canonicalize breaks
func.func @both_addends_become_one_small_branch(%x: tensor<2xf32>, %y: tensor<1xf32>) -> tensor<2xf32> {
  %t = tosa.const dense<false> : tensor<2xi1>
  %a = tosa.select %t, %x, %y : (tensor<2xi1>, tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  %b = tosa.select %t, %x, %y : (tensor<2xi1>, tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  %r = tosa.add %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 19 20 21
// NEAR-MISS: hazard-select-broadcast
// STOCK: canonicalize prints dense<6> : tensor<2xi32>
func.func @small_branch_is_folded_on(%x: tensor<2xi32>) -> tensor<2xi32> {
  %three = tosa.const dense<3> : tensor<1xi32>
  %yes = tosa.const dense<true> : tensor<2xi1>
  %s = tosa.select %yes, %three, %x : (tensor<2xi1>, tensor<1xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r = tosa.add %s, %s : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
