// RUN: %check-rules %s before=tosa-validate

// A STOCK claim cannot name a pass on modules, so these lines run it on each chunk.
// RUN: %if mlir-19 %{ %spell %s | sed '/^.. -----$/,$d' | not --crash mlir-opt --tosa-validate %}
// RUN: %spell %s | sed '1,/^.. -----$/d' | mlir-opt --tosa-validate

// ONLY: 19
// CHECK: error: 'tosa.rfft2d' op breaks pass 'tosa-validate' on MLIR {{[0-9]+}}: operand #0 is tensor<*xf32>, and reading its extents crashes [hazard-validate-unranked]
func.func @unranked_transform(%x: tensor<*xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %re, %im = tosa.rfft2d %x : (tensor<*xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>)
  return %re, %im : tensor<?x?x?xf32>, tensor<?x?x?xf32>
}

// -----

// ONLY: 19
// NEAR-MISS: hazard-validate-unranked
func.func @dynamic_transform(%x: tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %re, %im = tosa.rfft2d %x : (tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>)
  return %re, %im : tensor<?x?x?xf32>, tensor<?x?x?xf32>
}
