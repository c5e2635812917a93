// RUN: %check-rules %s before=tosa-to-linalg,tosa-to-tensor

// ONLY: 19 20
// CHECK: error: 'tosa.reshape' op breaks pass 'tosa-to-tensor' {{.*}} [hazard-tile-dynamic]
// CHECK: note: an earlier pass made that op from this 'tosa.tile'
// STOCK: tosa-to-linalg,tosa-to-tensor breaks
func.func @static_input_with_dynamic_result(%x: tensor<4x2xf32>) -> tensor<8x?xf32> {
  %r = tosa.tile %x {multiples = [2, 1]} : (tensor<4x2xf32>) -> tensor<8x?xf32>
  return %r : tensor<8x?xf32>
}

// -----

// NEAR-MISS: hazard-tile-dynamic
// STOCK: tosa-to-linalg,tosa-to-tensor works
func.func @static_result(%x: tensor<4x2xf32>) -> tensor<8x2xf32> {
  %r = tosa.tile %x {multiples = [2, 1]} : (tensor<4x2xf32>) -> tensor<8x2xf32>
  return %r : tensor<8x2xf32>
}

// -----

// CHECK: error: 'tosa.tile' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its result is tensor<*xf32>, and the pass needs a rank [hazard-linalg-unranked]
// STOCK: tosa-to-linalg,tosa-to-tensor breaks
func.func @tile_to_unranked(%x: tensor<4x2xf32>) -> tensor<*xf32> {
  %r = tosa.tile %x {multiples = [2, 1]} : (tensor<4x2xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
