// RUN: %check-rules %s before=canonicalize

// CHECK: error: 'tosa.mul' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: 20 * 30 is folded to 88 instead of 600, because the product is taken in i8 [hazard-mul-not-widened]
// STOCK: canonicalize prints dense<88>
func.func @product_needs_the_wide_type() -> tensor<3xi32> {
  %a = tosa.const dense<20> : tensor<3xi8>
  %b = tosa.const dense<30> : tensor<3xi8>
  %r = tosa.mul %a, %b : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// NEAR-MISS: hazard-mul-not-widened
// STOCK: canonicalize prints dense<225>
func.func @product_fits_eight_bits() -> tensor<3xi32> {
  %a = tosa.const dense<15> : tensor<3xi8>
  %r = tosa.mul %a, %a : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
