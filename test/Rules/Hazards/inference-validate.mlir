// RUN: %check-rules %s before=tosa-validate

// ONLY: 19
// CHECK: error: 'tosa.rfft2d' op breaks pass 'tosa-validate' on MLIR {{[0-9]+}}: operand #0 is tensor<*xf32>, and reading its extents crashes [hazard-validate-unranked]
// STOCK: tosa-validate breaks
func.func @unranked_transform(%x: tensor<*xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %re, %im = tosa.rfft2d %x : (tensor<*xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>)
  return %re, %im : tensor<?x?x?xf32>, tensor<?x?x?xf32>
}

// -----

// ONLY: 19
// ONLY: 19
// NEAR-MISS: hazard-validate-unranked
// STOCK: tosa-validate works
func.func @dynamic_transform(%x: tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %re, %im = tosa.rfft2d %x : (tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>)
  return %re, %im : tensor<?x?x?xf32>, tensor<?x?x?xf32>
}
