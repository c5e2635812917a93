// RUN: %check-rules %s before=one-shot-bufferize

// ONLY: 19 20
// CHECK: error: 'tensor.expand_shape' op breaks pass 'one-shot-bufferize' {{.*}} [hazard-expand-unknown-extents]
// STOCK: one-shot-bufferize breaks
func.func @two_unknown_extents(%x: tensor<?xf32>, %a: index, %b: index) -> tensor<?x?xf32> {
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%a, %b] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// NEAR-MISS: hazard-expand-unknown-extents
// STOCK: one-shot-bufferize works
func.func @one_unknown_extent(%x: tensor<?xf32>, %a: index) -> tensor<?x2xf32> {
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%a, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// -----

// ONLY: 21 22
// A suspect is silent where the pass is fixed.
// STOCK: one-shot-bufferize works
func.func @fixed_upstream(%x: tensor<?xf32>, %a: index, %b: index) -> tensor<?x?xf32> {
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%a, %b] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
