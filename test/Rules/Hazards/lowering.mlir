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
