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
// NEAR-MISS: hazard-validate-unranked
// STOCK: tosa-validate works
func.func @dynamic_transform(%x: tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %re, %im = tosa.rfft2d %x : (tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>)
  return %re, %im : tensor<?x?x?xf32>, tensor<?x?x?xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.variable' op breaks pass 'tosa-validate' on MLIR {{[0-9]+}}: it declares {{.*}}, and working out the size of that crashes [hazard-validate-quantized-variable]
// STOCK: tosa-validate breaks
tosa.variable @quantized : tensor<2x!quant.uniform<i8:f32, 0.5>>

// -----

// ONLY: 21 22
// NEAR-MISS: hazard-validate-quantized-variable
tosa.variable @plain : tensor<2xi8>
