// RUN: %check-rules %s before=canonicalize

// CHECK: error: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: operand #0 is tensor<*xf32>, and a clamp without a rank crashes [hazard-clamp-unranked]
// STOCK: canonicalize breaks
func.func @unranked_input(%x: tensor<*xf32>) -> tensor<*xf32> {
  %r = tosa.clamp %x {min = 0.0, max = 6.0} : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-clamp-unranked
// STOCK: canonicalize prints tosa.clamp
func.func @only_the_result_is_unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  %ranked = tensor.cast %x : tensor<*xf32> to tensor<?xf32>
  %r = tosa.clamp %ranked {min = 0.0, max = 6.0} : (tensor<?xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// CHECK: warning: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is removed, though its maximum is only 5{{.*}} [hazard-clamp-removed]
// STOCK: canonicalize lacks tosa.clamp
func.func @ui64_from_zero(%x: tensor<2xui64>) -> tensor<2xui64> {
  %r = tosa.clamp %x {min = 0, max = 5} : (tensor<2xui64>) -> tensor<2xui64>
  return %r : tensor<2xui64>
}

// -----

// NEAR-MISS: hazard-clamp-removed
// STOCK: canonicalize prints tosa.clamp
func.func @ui64_from_one(%x: tensor<2xui64>) -> tensor<2xui64> {
  %r = tosa.clamp %x {min = 1, max = 5} : (tensor<2xui64>) -> tensor<2xui64>
  return %r : tensor<2xui64>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is removed, though its maximum is minus infinity [hazard-clamp-removed]
// STOCK: canonicalize lacks tosa.clamp
func.func @maximum_of_minus_infinity(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.clamp %x {min = 0xFF800000, max = 0xFF800000} : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 19 20
// STOCK: canonicalize prints tosa.clamp
func.func @maximum_of_minus_infinity_stays(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.clamp %x {min = 0xFF800000, max = 0xFF800000} : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 20 21 22
// CHECK: warning: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is removed, though it should turn NaN into its minimum [hazard-clamp-removed]
// STOCK: canonicalize lacks tosa.clamp
func.func @infinite_range_ignores_nan(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.clamp %x {min = 0xFF800000, max = 0x7F800000, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: hazard-clamp-removed
// STOCK: canonicalize lacks tosa.clamp
func.func @infinite_range_propagates_nan(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.clamp %x {min = 0xFF800000, max = 0x7F800000} : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 19
// CHECK: warning: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged with the clamp before it, and the minimum 0 is lost [hazard-clamp-merge]
// CHECK: note: the other clamp
// STOCK: canonicalize prints min_int = -5
func.func @relu_after_negative_minimum(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.clamp %x {min = -5, max = 9} : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.clamp %a {min = 0, max = 9} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 21 22
// STOCK: canonicalize prints min_val = 0
func.func @relu_is_kept(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.clamp %x {min = -5, max = 9} : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.clamp %a {min = 0, max = 9} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 19
// CHECK: warning: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged with the clamp before it, and the maximum -2 is lost [hazard-clamp-merge]
// STOCK: canonicalize prints max_int = 9
func.func @one_negative_maximum(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.clamp %x {min = -5, max = 9} : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.clamp %a {min = -5, max = -2} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged with a clamp to [0, 2], which lies wholly below it, and then gives 2 instead of 5 [hazard-clamp-merge]
// STOCK: canonicalize prints max_int = 2
func.func @integer_ranges_apart(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.clamp %x {min = 0, max = 2} : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.clamp %a {min = 5, max = 9} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged with a clamp that lies wholly above it, and then gives 5.0{{.*}} instead of 2.0{{.*}} [hazard-clamp-merge]
// STOCK: canonicalize prints min_fp = 5.0
func.func @float_ranges_apart(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = tosa.clamp %x {min = 5.0, max = 9.0} : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.clamp %a {min = 0.0, max = 2.0} : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged with the clamp before it into one with f32 bounds, which fails to verify on f64 [hazard-clamp-merge]
// STOCK: canonicalize breaks
func.func @two_clamps_of_f64(%x: tensor<2xf64>) -> tensor<2xf64> {
  %a = tosa.clamp %x {min = 0.0, max = 9.0} : (tensor<2xf64>) -> tensor<2xf64>
  %r = tosa.clamp %a {min = 1.0, max = 6.0} : (tensor<2xf64>) -> tensor<2xf64>
  return %r : tensor<2xf64>
}

// -----

// ONLY: 19
// CHECK: warning: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged with a clamp whose bounds have another float type, so the wrong bound may win [hazard-clamp-merge]
// STOCK: canonicalize prints max_fp = 7.0
func.func @bounds_of_two_float_types(%x: tensor<2xf16>) -> tensor<2xf16> {
  %a = tosa.clamp %x {min = 0.0 : f16, max = 7.0 : f16} : (tensor<2xf16>) -> tensor<2xf16>
  %r = tosa.clamp %a {min = 0.0 : f32, max = 5.0 : f32} : (tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}

// -----

// ONLY: 19 20
// CHECK: warning: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged with the clamp before it, and the minimum 0 is lost [hazard-clamp-merge]
// STOCK: canonicalize prints return %0
func.func @both_pairs_of_bounds_overlap(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = "tosa.clamp"(%x) {min_int = -5, max_int = 9, min_fp = -5.0 : f32, max_fp = 9.0 : f32} : (tensor<2xi8>) -> tensor<2xi8>
  %r = "tosa.clamp"(%a) {min_int = 0, max_int = 9, min_fp = 0.0 : f32, max_fp = 9.0 : f32} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 20 21 22
// NEAR-MISS: hazard-clamp-merge
// STOCK: canonicalize prints return %1
func.func @ranges_apart_stay_apart(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.clamp %x {min = 0, max = 2} : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.clamp %a {min = 5, max = 9} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// NEAR-MISS: hazard-clamp-merge
// STOCK: canonicalize prints = 6 :
func.func @bounds_of_one_sign(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.clamp %x {min = -5, max = 6} : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.clamp %a {min = -3, max = 9} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 19 21 22
// NEAR-MISS: hazard-clamp-merge
// STOCK: canonicalize lacks 9.0
func.func @float_ranges_overlap(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = tosa.clamp %x {min = -5.0, max = 6.0} : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.clamp %a {min = 0.0, max = 9.0} : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: hazard-clamp-removed
// STOCK: canonicalize prints tosa.clamp
func.func @ui64_maximum_with_its_top_bit_set(%x: tensor<2xui64>) -> tensor<2xui64> {
  %r = tosa.clamp %x {min = 0, max = 9223372036854775809} : (tensor<2xui64>) -> tensor<2xui64>
  return %r : tensor<2xui64>
}

// -----

// ONLY: 19 20
// NEAR-MISS: hazard-clamp-merge
// STOCK: canonicalize prints max_fp = 6.0
func.func @two_float_types_with_unlike_exponents(%x: tensor<2xf16>) -> tensor<2xf16> {
  %a = tosa.clamp %x {min = 0.0 : f16, max = 100.0 : f16} : (tensor<2xf16>) -> tensor<2xf16>
  %r = tosa.clamp %a {min = 0.0 : f32, max = 6.0 : f32} : (tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}

// -----

// ONLY: 19
// CHECK: warning: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged with the clamp before it, and the minimum 2 is lost [hazard-clamp-merge]
// STOCK: canonicalize prints min_int = -9
func.func @ranges_apart_and_of_unlike_sign(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.clamp %x {min = -9, max = -6} : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.clamp %a {min = 2, max = 9} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
