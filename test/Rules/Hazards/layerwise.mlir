// RUN: %check-rules %s before=tosa-layerwise-constant-fold

// This pass applies the canonicalization patterns of TOSA too.

// CHECK: error: 'tosa.clamp' op breaks pass 'tosa-layerwise-constant-fold' on MLIR {{[0-9]+}}: operand #0 is tensor<*xf32>, and a clamp without a rank crashes [hazard-clamp-unranked]
// STOCK: tosa-layerwise-constant-fold breaks
func.func @unranked_clamp(%x: tensor<*xf32>) -> tensor<*xf32> {
  %r = tosa.clamp %x {min = 0.0, max = 6.0} : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// CHECK: error: 'tosa.clamp' op breaks pass 'tosa-layerwise-constant-fold' on MLIR {{[0-9]+}}: it is folded to a value of type tensor<2xi8>, but its user needs tensor<?xi8> [hazard-fold-operand-type]
// STOCK: tosa-layerwise-constant-fold breaks
func.func @no_op_clamp_changes_the_type(%x: tensor<2xi8>) -> tensor<?xi8> {
  %r = tosa.clamp %x {min = -128, max = 127} : (tensor<2xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

// -----

// CHECK: error: 'tosa.slice' op breaks pass 'tosa-layerwise-constant-fold' on MLIR {{[0-9]+}}: size[0] is -1, so it is taken from just one input of the concat before it [hazard-slice-of-concat]
// STOCK: tosa-layerwise-constant-fold lacks tosa.concat
func.func @slice_to_the_end_of_a_concat(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<5xf32> {
  %c = tosa.concat %a, %b {axis = 0} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %r = tosa.slice %c {start = [3], size = [-1]} : (tensor<8xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// ONLY: 19
// NEAR-MISS: hazard-fold-dynamic-constant
// STOCK: tosa-layerwise-constant-fold works
func.func @loose_constant_is_reduced() -> tensor<1x2xi32> {
  %c = tosa.const dense<1> : tensor<2x2xi32>
  %v = tosa.reverse %c {axis = 1} : (tensor<2x2xi32>) -> tensor<*xi32>
  %r = tosa.reduce_max %v {axis = 0} : (tensor<*xi32>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}
