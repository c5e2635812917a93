// RUN: %check-rules %s before=tosa-infer-shapes,tosa-make-broadcastable,tosa-to-linalg

// NEAR-MISS: hazard-linalg-unranked
// STOCK: tosa-infer-shapes,tosa-make-broadcastable,tosa-to-linalg works
func.func @result_gets_a_rank(%x: tensor<5xf32>) -> tensor<*xf32> {
  %r = tosa.reverse %x {axis = 0} : (tensor<5xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-linalg-dynamic-result
// STOCK: tosa-infer-shapes,tosa-make-broadcastable,tosa-to-linalg works
func.func @result_gets_its_extents(%x: tensor<3x4xf32>) -> tensor<?xi32> {
  %r = tosa.argmax %x {axis = 1} : (tensor<3x4xf32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// CHECK: error: 'tosa.reduce_sum' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: the dynamic extents of its result, tensor<1x4xf32>, are not those that the pass derives from tensor<3x?xf32> [hazard-linalg-dynamic-result]
// STOCK: tosa-infer-shapes,tosa-make-broadcastable,tosa-to-linalg breaks
func.func @stricter_result_stays(%x: tensor<3x?xf32>) -> tensor<1x4xf32> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<3x?xf32>) -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

// -----

// ONLY: 19
// NEAR-MISS: hazard-rank-zero-broadcast
// STOCK: tosa-infer-shapes,tosa-make-broadcastable,tosa-to-linalg works
func.func @ranks_are_made_equal(%x: tensor<5xf32>, %y: tensor<f32>) -> tensor<5xf32> {
  %r = tosa.sub %x, %y : (tensor<5xf32>, tensor<f32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
