// RUN: %check-rules %s before=tosa-to-linalg-named,tosa-to-linalg

// CHECK: error: 'tosa.maximum' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: operand #1 is tensor<*xf32>, and the pass needs a rank (node "node_1") [hazard-elementwise-unranked]
// CHECK: note: {{.*}}it is argument #1 of the function: give it a shape in the signature
// STOCK: tosa-to-linalg breaks
func.func @variadic_max(%a: tensor<2xf32>, %b: tensor<*xf32>) -> tensor<*xf32> {
  %0 = tosa.maximum %a, %b : (tensor<2xf32>, tensor<*xf32>) -> tensor<*xf32> loc("node_1")
  %1 = tosa.minimum %0, %a : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32> loc("node_2")
  %r = tosa.add %1, %a : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32> loc("node_3")
  return %r : tensor<*xf32>
}

// -----

// CHECK: error: 'tosa.add' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its result is tensor<*xf32>, and the pass needs a rank [hazard-elementwise-unranked]
// CHECK: note: run tosa-infer-shapes first, or give it the type tensor<2xf32>
// STOCK: tosa-to-linalg breaks
func.func @uninferred_sum(%a: tensor<2xf32>) -> tensor<*xf32> {
  %r = tosa.add %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-elementwise-unranked
// STOCK: tosa-to-linalg works
func.func @dynamic_max(%a: tensor<2xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = tosa.maximum %a, %b : (tensor<2xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.conv2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: operand #1 is tensor<?x2x2x2xf32>, and the pass needs a static shape [hazard-dynamic-extent]
// STOCK: tosa-to-linalg-named breaks
func.func @dynamic_weight(%x: tensor<1x4x4x2xf32>, %w: tensor<?x2x2x2xf32>, %b: tensor<3xf32>) -> tensor<1x3x3x3xf32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x4x4x2xf32>, tensor<?x2x2x2xf32>, tensor<3xf32>) -> tensor<1x3x3x3xf32>
  return %r : tensor<1x3x3x3xf32>
}

// -----

// CHECK: error: 'tosa.avg_pool2d' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: operand #0 is tensor<1x?x4x2xf32>, and the pass needs all extents but the batch size [hazard-dynamic-extent]
// STOCK: tosa-to-linalg-named breaks
func.func @dynamic_image(%x: tensor<1x?x4x2xf32>) -> tensor<1x?x3x2xf32> {
  %r = tosa.avg_pool2d %x {kernel = [2, 2]} : (tensor<1x?x4x2xf32>) -> tensor<1x?x3x2xf32>
  return %r : tensor<1x?x3x2xf32>
}

// -----

// NEAR-MISS: hazard-dynamic-extent
// STOCK: tosa-to-linalg-named works
func.func @dynamic_batch(%x: tensor<?x4x4x2xf32>) -> tensor<?x3x3x2xf32> {
  %r = tosa.avg_pool2d %x {kernel = [2, 2]} : (tensor<?x4x4x2xf32>) -> tensor<?x3x3x2xf32>
  return %r : tensor<?x3x3x2xf32>
}

// -----

// CHECK: error: 'tosa.transpose' op breaks pass 'tosa-to-linalg-named' on MLIR {{[0-9]+}}: its result is tensor<?x2xf32>, but the pass makes one as static as operand #0, tensor<2x3xf32> [hazard-inexact-result]
// STOCK: tosa-to-linalg-named breaks
func.func @looser_transpose(%x: tensor<2x3xf32>) -> tensor<?x2xf32> {
  %r = tosa.transpose %x {perms = [1, 0]} : (tensor<2x3xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// -----

// NEAR-MISS: hazard-inexact-result
// STOCK: tosa-to-linalg-named works
func.func @mirrored_transpose(%x: tensor<2x?xf32>) -> tensor<?x2xf32> {
  %r = tosa.transpose %x {perms = [1, 0]} : (tensor<2x?xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-inexact-result
// STOCK: tosa-to-linalg-named works
func.func @user_takes_the_looser_type(%a: tensor<?x?x3xf32>, %b: tensor<5x1x2xf32>) -> tensor<5x3x2xf32> {
  %t = tosa.transpose %a {perms = [1, 2, 0]} : (tensor<?x?x3xf32>) -> tensor<5x3x1xf32>
  %r = tosa.matmul %t, %b : (tensor<5x3x1xf32>, tensor<5x1x2xf32>) -> tensor<5x3x2xf32>
  return %r : tensor<5x3x2xf32>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-inexact-result
// STOCK: tosa-to-linalg works
func.func @identities_restore_the_type(%x: tensor<2xi32>) -> tensor<2xi32> {
  %u = tosa.identity %x : (tensor<2xi32>) -> tensor<*xi32>
  %r = tosa.identity %u : (tensor<*xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// ONLY: 19 20
// NEAR-MISS: hazard-dynamic-extent
// STOCK: tosa-to-linalg-named works
func.func @fully_connected_takes_a_dynamic_bias(%x: tensor<2x4xf32>, %w: tensor<3x4xf32>, %b: tensor<?xf32>) -> tensor<2x3xf32> {
  %r = tosa.fully_connected %x, %w, %b : (tensor<2x4xf32>, tensor<3x4xf32>, tensor<?xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
