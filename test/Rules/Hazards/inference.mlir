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
