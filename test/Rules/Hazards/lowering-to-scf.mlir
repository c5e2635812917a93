// RUN: %check-rules %s before=tosa-to-scf

// CHECK: error: 'tosa.scatter' op breaks pass 'tosa-to-scf' on MLIR {{[0-9]+}}: operand #2 is tensor<*xf32>, and the pass needs a rank [hazard-scatter-unranked]
// STOCK: tosa-to-scf breaks
func.func @unranked_input(%v: tensor<1x5x2xf32>, %i: tensor<1x2xi32>, %x: tensor<*xf32>) -> tensor<1x5x2xf32> {
  %r = tosa.scatter %v, %i, %x : (tensor<1x5x2xf32>, tensor<1x2xi32>, tensor<*xf32>) -> tensor<1x5x2xf32>
  return %r : tensor<1x5x2xf32>
}

// -----

// NEAR-MISS: hazard-scatter-unranked
// STOCK: tosa-to-scf works
func.func @dynamic_input(%v: tensor<1x5x2xf32>, %i: tensor<1x2xi32>, %x: tensor<?x?x?xf32>) -> tensor<1x5x2xf32> {
  %r = tosa.scatter %v, %i, %x : (tensor<1x5x2xf32>, tensor<1x2xi32>, tensor<?x?x?xf32>) -> tensor<1x5x2xf32>
  return %r : tensor<1x5x2xf32>
}

// -----

// CHECK: error: 'tosa.cond_if' op breaks pass 'tosa-to-scf' on MLIR {{[0-9]+}}: its condition is tensor<1xi1>, and the pass can read only rank 0 [hazard-control-flow-types]
// STOCK: tosa-to-scf breaks
func.func @condition_of_rank_one(%c: tensor<1xi1>, %a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = "tosa.cond_if"(%c) ({
    tosa.yield %a : tensor<2xf32>
  }, {
    tosa.yield %b : tensor<2xf32>
  }) : (tensor<1xi1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.cond_if' op breaks pass 'tosa-to-scf' on MLIR {{[0-9]+}}: the types that it passes on are compatible, but scf needs them equal [hazard-control-flow-types]
// STOCK: tosa-to-scf breaks
func.func @result_looser_than_yield(%c: tensor<i1>, %a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<?xf32> {
  %r = "tosa.cond_if"(%c) ({
    tosa.yield %a : tensor<2xf32>
  }, {
    tosa.yield %b : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// NEAR-MISS: hazard-control-flow-types
// STOCK: tosa-to-scf works
func.func @equal_types(%c: tensor<i1>, %a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = "tosa.cond_if"(%c) ({
    tosa.yield %a : tensor<?xf32>
  }, {
    tosa.yield %b : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
