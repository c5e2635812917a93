// RUN: %check-rules %s before=tosa-to-linalg

// CHECK: error: 'tosa.reduce_sum' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-reduce-unsigned]
// STOCK: tosa-to-linalg breaks
func.func @unsigned_sum(%x: tensor<4xui8>) -> tensor<1xui8> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<4xui8>) -> tensor<1xui8>
  return %r : tensor<1xui8>
}

// -----

// CHECK: error: 'tosa.reduce_max' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-reduce-unsigned]
// STOCK: tosa-to-linalg breaks
func.func @unsigned_maximum(%x: tensor<4xui8>) -> tensor<1xui8> {
  %r = tosa.reduce_max %x {axis = 0} : (tensor<4xui8>) -> tensor<1xui8>
  return %r : tensor<1xui8>
}

// -----

// NEAR-MISS: hazard-reduce-unsigned
// STOCK: tosa-to-linalg prints linalg.reduce
func.func @widened_first(%x: tensor<4xui8>) -> tensor<1xi32> {
  %wide = tosa.cast %x : (tensor<4xui8>) -> tensor<4xi32>
  %r = tosa.reduce_sum %wide {axis = 0} : (tensor<4xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// NEAR-MISS: hazard-reduce-unsigned
// STOCK: tosa-to-linalg works
func.func @extent_of_one_is_folded(%x: tensor<1xui8>) -> tensor<1xui8> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<1xui8>) -> tensor<1xui8>
  return %r : tensor<1xui8>
}

// -----

// CHECK: error: 'tosa.reduce_sum' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-reduce-unsigned]
// STOCK: tosa-to-linalg breaks
func.func @unused_reduction_is_still_lowered(%x: tensor<4xui8>) -> tensor<4xui8> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<4xui8>) -> tensor<1xui8>
  return %x : tensor<4xui8>
}

// -----

// CHECK: error: 'tosa.mul' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: 20 * 20 is folded to 144 instead of 400, because the product is taken in i8 [hazard-mul-not-widened]
// STOCK: tosa-to-linalg prints dense<144>
func.func @widening_mul_is_folded_first() -> tensor<3xi32> {
  %a = tosa.const dense<20> : tensor<3xi8>
  %r = tosa.mul %a, %a : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// NEAR-MISS: hazard-reshape-constant
// STOCK: tosa-to-linalg prints tosa.reshape
func.func @reshape_is_not_folded() -> tensor<2x2xi32> {
  %a = tosa.const dense<[1, 2, 3, 4]> : tensor<4xi32>
  %r = tosa.reshape %a {shape = [2, -1]} : (tensor<4xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// A conversion does not fold an op by what it has folded its operands to.
// NEAR-MISS: hazard-mul-not-widened
// STOCK: tosa-to-linalg prints arith.muli
func.func @folds_do_not_chain() -> tensor<3xi32> {
  %a = tosa.const dense<10> : tensor<3xi8>
  %b = tosa.add %a, %a : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %r = tosa.mul %b, %b : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
