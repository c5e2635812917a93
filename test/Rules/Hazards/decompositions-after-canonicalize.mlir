// RUN: %check-rules %s before=canonicalize,tosa-optional-decompositions

// ONLY: 21 22
// NEAR-MISS: hazard-depthwise-pad-type
// STOCK: canonicalize,tosa-optional-decompositions lacks tosa.depthwise_conv2d
func.func @identity_keeps_the_pad_apart(%x: tensor<1x2x2x2xi8>, %w: tensor<1x1x2x1xi8>, %b: tensor<2xi32>) -> tensor<1x3x2x2xi32> {
  %p = tosa.pad %x {padding = [0, 0, 1, 0, 0, 0, 0, 0]} : (tensor<1x2x2x2xi8>) -> tensor<1x3x2x2xi8>
  %q = tosa.identity %p : (tensor<1x3x2x2xi8>) -> tensor<1x3x2x2xi8>
  %r = tosa.depthwise_conv2d %q, %w, %b : (tensor<1x3x2x2xi8>, tensor<1x1x2x1xi8>, tensor<2xi32>) -> tensor<1x3x2x2xi32>
  return %r : tensor<1x3x2x2xi32>
}
