// RUN: %check-rules %s before=tosa-infer-shapes

// CHECK: warning: 'tosa.conv2d' op breaks pass 'tosa-infer-shapes' {{.*}}: its one-element bias is taken for the channel count{{.*}} [hazard-infer-broadcast-bias]
// STOCK: tosa-infer-shapes prints tensor<1x2x2x1xf32>
func.func @unknown_channels(%x: tensor<1x3x3x2xf32>, %w: tensor<?x2x2x2xf32>, %b: tensor<1xf32>) -> tensor<1x2x2x?xf32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x3x3x2xf32>, tensor<?x2x2x2xf32>, tensor<1xf32>) -> tensor<1x2x2x?xf32>
  return %r : tensor<1x2x2x?xf32>
}

// -----

// NEAR-MISS: hazard-infer-broadcast-bias
// STOCK: tosa-infer-shapes prints tensor<1x2x2x5xf32>
func.func @known_channels(%x: tensor<1x3x3x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<1xf32>) -> tensor<1x2x2x?xf32> {
  %r = tosa.conv2d %x, %w, %b : (tensor<1x3x3x2xf32>, tensor<5x2x2x2xf32>, tensor<1xf32>) -> tensor<1x2x2x?xf32>
  return %r : tensor<1x2x2x?xf32>
}

// -----

// CHECK: error: 'tosa.max_pool2d' op breaks pass 'tosa-infer-shapes' on MLIR {{[0-9]+}}: operand #0 is tensor<*xf32>, and reading its extents crashes [hazard-infer-unranked-pool]
// STOCK: tosa-infer-shapes breaks
func.func @unranked_pool(%x: tensor<*xf32>) -> tensor<*xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2]} : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-infer-unranked-pool
// STOCK: tosa-infer-shapes works
func.func @dynamic_pool(%x: tensor<?x?x?x?xf32>) -> tensor<*xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2]} : (tensor<?x?x?x?xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-infer-unranked-pool
// STOCK: tosa-infer-shapes works
func.func @rank_is_inferred_first(%x: tensor<1x3x3x1xf32>) -> tensor<*xf32> {
  %y = tosa.abs %x : (tensor<1x3x3x1xf32>) -> tensor<*xf32>
  %r = tosa.max_pool2d %y {kernel = [2, 2]} : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.max_pool2d' op breaks pass 'tosa-infer-shapes' on MLIR {{[0-9]+}}: its window travels 3 in dimension 1, which the stride 2 does not divide; with its shapes inferred, that fails to verify [hazard-infer-inexact-stride]
// STOCK: tosa-infer-shapes breaks
func.func @stride_leaves_a_row(%x: tensor<1x5x4x1xf32>) -> tensor<*xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], stride = [2, 2]} : (tensor<1x5x4x1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-infer-inexact-stride
// STOCK: tosa-infer-shapes prints tensor<1x3x2x1xf32>
func.func @stride_divides(%x: tensor<1x6x4x1xf32>) -> tensor<*xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], stride = [2, 2]} : (tensor<1x6x4x1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// CHECK: error: 'tosa.conv3d' op breaks pass 'tosa-infer-shapes' on MLIR {{[0-9]+}}: dimension 1 is inferred in 32 bits, which a padded extent of 2147483649 overflows [hazard-infer-conv3d-overflow]
// STOCK: tosa-infer-shapes breaks
func.func @depth_beyond_32_bits(%x: tensor<1x2x1x1x1xf32>, %w: tensor<1x1x1x1x1xf32>, %b: tensor<1xf32>) -> tensor<1x?x1x1x1xf32> {
  %r = tosa.conv3d %x, %w, %b {pad = [2147483647, 0, 0, 0, 0, 0]} : (tensor<1x2x1x1x1xf32>, tensor<1x1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x?x1x1x1xf32>
  return %r : tensor<1x?x1x1x1xf32>
}

// -----

// NEAR-MISS: hazard-infer-conv3d-overflow
// STOCK: tosa-infer-shapes prints tensor<1x2147483647x1x1x1xf32>
func.func @depth_within_32_bits(%x: tensor<1x2x1x1x1xf32>, %w: tensor<1x1x1x1x1xf32>, %b: tensor<1xf32>) -> tensor<1x?x1x1x1xf32> {
  %r = tosa.conv3d %x, %w, %b {pad = [2147483645, 0, 0, 0, 0, 0]} : (tensor<1x2x1x1x1xf32>, tensor<1x1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x?x1x1x1xf32>
  return %r : tensor<1x?x1x1x1xf32>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.transpose_conv2d' op breaks pass 'tosa-infer-shapes' on MLIR {{[0-9]+}}: its channel count is unknown, and the batch size 3 is taken for it [hazard-infer-batch-as-channels]
// STOCK: tosa-infer-shapes breaks
func.func @batch_of_three(%x: tensor<3x2x2x1xf32>, %w: tensor<?x1x1x1xf32>, %b: tensor<4xf32>) -> tensor<3x2x2x?xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b : (tensor<3x2x2x1xf32>, tensor<?x1x1x1xf32>, tensor<4xf32>) -> tensor<3x2x2x?xf32>
  return %r : tensor<3x2x2x?xf32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.transpose_conv2d' op breaks pass 'tosa-infer-shapes' on MLIR {{[0-9]+}}: its channel count is unknown, and the batch size 3 is taken for it [hazard-infer-batch-as-channels]
// STOCK: tosa-infer-shapes prints tensor<3x2x2x3xf32>
func.func @batch_of_three(%x: tensor<3x2x2x1xf32>, %w: tensor<?x1x1x1xf32>, %b: tensor<4xf32>) -> tensor<3x2x2x?xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b : (tensor<3x2x2x1xf32>, tensor<?x1x1x1xf32>, tensor<4xf32>) -> tensor<3x2x2x?xf32>
  return %r : tensor<3x2x2x?xf32>
}

// -----

// NEAR-MISS: hazard-infer-batch-as-channels
// STOCK: tosa-infer-shapes lacks x3xf32>
func.func @stated_channels(%x: tensor<3x2x2x1xf32>, %w: tensor<?x1x1x1xf32>, %b: tensor<4xf32>) -> tensor<?x?x?x4xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b : (tensor<3x2x2x1xf32>, tensor<?x1x1x1xf32>, tensor<4xf32>) -> tensor<?x?x?x4xf32>
  return %r : tensor<?x?x?x4xf32>
}

// -----

// ONLY: 20 21 22
// CHECK: error: 'tosa.add' op breaks pass 'tosa-infer-shapes' on MLIR {{[0-9]+}}: its operands turn out to be tensor<2xf32> and tensor<f32>, whose unequal ranks fail to verify [hazard-revealed-rank]
// STOCK: tosa-infer-shapes breaks
func.func @revealed_rank(%x: tensor<2xf32>, %y: tensor<f32>) -> tensor<*xf32> {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<*xf32>
  %r = tosa.add %0, %y : (tensor<*xf32>, tensor<f32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-revealed-rank
// STOCK: tosa-infer-shapes works
func.func @revealed_equal_rank(%x: tensor<2xf32>, %y: tensor<1xf32>) -> tensor<*xf32> {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<*xf32>
  %r = tosa.add %0, %y : (tensor<*xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// CHECK: error: 'tensor.insert' op breaks pass 'tosa-infer-shapes' on MLIR {{[0-9]+}}: its destination is refined to tensor<2xf32>, but its result stays tensor<?xf32>, which fails to verify [hazard-infer-destination]
// STOCK: tosa-infer-shapes breaks
func.func @refined_destination(%x: tensor<2xf32>, %v: f32, %i: index) -> tensor<?xf32> {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<?xf32>
  %r = tensor.insert %v into %0[%i] : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// NEAR-MISS: hazard-infer-destination
// STOCK: tosa-infer-shapes works
func.func @exact_destination(%x: tensor<?xf32>, %v: f32, %i: index) -> tensor<?xf32> {
  %0 = tosa.abs %x : (tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert %v into %0[%i] : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.tile' op breaks pass 'tosa-infer-shapes' on MLIR {{[0-9]+}}: multiples[0] is -1, so that extent is inferred to be -3 [hazard-infer-tile]
// STOCK: tosa-infer-shapes breaks
func.func @unknown_multiple(%x: tensor<3xf32>) -> tensor<?xf32> {
  %r = tosa.tile %x {multiples = [-1]} : (tensor<3xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// NEAR-MISS: hazard-infer-tile
// STOCK: tosa-infer-shapes prints tensor<6xf32>
func.func @known_multiple(%x: tensor<3xf32>) -> tensor<?xf32> {
  %r = tosa.tile %x {multiples = [2]} : (tensor<3xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// ONLY: 20
// CHECK: error: 'tosa.mul' op breaks pass 'tosa-infer-shapes' on MLIR {{[0-9]+}}: its shift is broadcast like a factor, so its result is given rank 1 [hazard-infer-mul-shift]
// STOCK: tosa-infer-shapes breaks
func.func @shifted_scalars(%x: tensor<i32>) -> tensor<*xi32> {
  %r = tosa.mul %x, %x : (tensor<i32>, tensor<i32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// -----

// NEAR-MISS: hazard-infer-mul-shift
// STOCK: tosa-infer-shapes works
func.func @shifted_scalars_with_a_rank(%x: tensor<i32>) -> tensor<i32> {
  %r = tosa.mul %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// NEAR-MISS: hazard-infer-mul-shift
// STOCK: tosa-infer-shapes works
func.func @shifted_vectors(%x: tensor<2xi32>) -> tensor<*xi32> {
  %r = tosa.mul %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-infer-destination
// STOCK: tosa-infer-shapes works
func.func @destination_has_a_computed_shape(%x: tensor<6xf32>, %e: f32, %i: index) -> tensor<?x?xf32> {
  %a = tosa.const_shape {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s = tosa.sub_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %d = "tosa.reshape"(%x, %s) : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  %r = tensor.insert %e into %d[%i, %i] : tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// ONLY: 19
// NEAR-MISS: hazard-infer-destination
// STOCK: tosa-infer-shapes works
func.func @destination_broadcasts_a_dynamic_extent(%a: tensor<3xi32>, %b: tensor<?xi32>, %e: i32, %i: index) -> tensor<?xi32> {
  %d = tosa.add %a, %b : (tensor<3xi32>, tensor<?xi32>) -> tensor<?xi32>
  %r = tensor.insert %e into %d[%i] : tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.conv2d' op breaks pass 'tosa-infer-shapes' on MLIR {{[0-9]+}}: with its input inferred, the stride 2 does not divide what its window travels, which fails to verify [hazard-infer-inexact-stride]
// STOCK: tosa-infer-shapes breaks
func.func @inexact_stride_after_loop(%x: tensor<1x5x5x1xf32>, %w: tensor<1x2x2x1xf32>, %bias: tensor<1xf32>, %go: tensor<i1>) -> tensor<*xf32> {
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%a: tensor<1x5x5x1xf32>):
    tosa.yield %go : tensor<i1>
  }, {
  ^bb0(%a: tensor<1x5x5x1xf32>):
    %b = tosa.abs %a : (tensor<1x5x5x1xf32>) -> tensor<*xf32>
    tosa.yield %b : tensor<*xf32>
  }) : (tensor<1x5x5x1xf32>) -> tensor<*xf32>
  %r = tosa.conv2d %0, %w, %bias {stride = [2, 2]} : (tensor<*xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.add' op breaks pass 'tosa-infer-shapes' on MLIR {{[0-9]+}}: operand #0 turns out to have another rank than tensor<f32>, which fails to verify [hazard-revealed-rank]
// STOCK: tosa-infer-shapes breaks
func.func @rank_revealed_by_branch(%c: tensor<i1>, %x: tensor<2xf32>, %y: tensor<f32>) -> tensor<*xf32> {
  %0 = "tosa.cond_if"(%c) ({
    %a = tosa.abs %x : (tensor<2xf32>) -> tensor<*xf32>
    tosa.yield %a : tensor<*xf32>
  }, {
    %b = tosa.exp %x : (tensor<2xf32>) -> tensor<*xf32>
    tosa.yield %b : tensor<*xf32>
  }) : (tensor<i1>) -> tensor<*xf32>
  %r = tosa.add %0, %y : (tensor<*xf32>, tensor<f32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
