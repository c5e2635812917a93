// RUN: %check-rules %s before=tosa-reduce-transposes

// ONLY: 22
// CHECK: error: 'tosa.transpose' op breaks pass 'tosa-reduce-transposes' on MLIR {{[0-9]+}}: it permutes a constant of less than a byte an element as bytes, which crashes [hazard-transpose-packed-constant]
// STOCK: tosa-reduce-transposes breaks
func.func @booleans() -> tensor<3x1xi1> {
  %c = tosa.const dense<[[true, false, false]]> : tensor<1x3xi1>
  %r = tosa.transpose %c {perms = [1, 0]} : (tensor<1x3xi1>) -> tensor<3x1xi1>
  return %r : tensor<3x1xi1>
}

// -----

// ONLY: 21 22
// NEAR-MISS: hazard-transpose-packed-constant
// STOCK: tosa-reduce-transposes works
func.func @boolean_splat() -> tensor<3x1xi1> {
  %c = tosa.const dense<true> : tensor<1x3xi1>
  %r = tosa.transpose %c {perms = [1, 0]} : (tensor<1x3xi1>) -> tensor<3x1xi1>
  return %r : tensor<3x1xi1>
}

// -----

// ONLY: 21 22
// NEAR-MISS: hazard-transpose-packed-constant
// STOCK: tosa-reduce-transposes works
func.func @bytes() -> tensor<3x1xi8> {
  %c = tosa.const dense<[[1, 0, 0]]> : tensor<1x3xi8>
  %r = tosa.transpose %c {perms = [1, 0]} : (tensor<1x3xi8>) -> tensor<3x1xi8>
  return %r : tensor<3x1xi8>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.transpose' op breaks pass 'tosa-reduce-transposes' on MLIR {{[0-9]+}}: it is hoisted through a negate, whose zero points are permuted too [hazard-transpose-negate]
// STOCK: tosa-reduce-transposes breaks
func.func @through_negate() -> tensor<3x2xi16> {
  %c = tosa.const dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi16>
  %0 = tosa.negate %c : (tensor<2x3xi16>) -> tensor<2x3xi16>
  %r = tosa.transpose %0 {perms = [1, 0]} : (tensor<2x3xi16>) -> tensor<3x2xi16>
  return %r : tensor<3x2xi16>
}

// -----

// ONLY: 21 22
// NEAR-MISS: hazard-transpose-negate
// STOCK: tosa-reduce-transposes works
func.func @through_abs() -> tensor<3x2xi16> {
  %c = tosa.const dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi16>
  %0 = tosa.abs %c : (tensor<2x3xi16>) -> tensor<2x3xi16>
  %r = tosa.transpose %0 {perms = [1, 0]} : (tensor<2x3xi16>) -> tensor<3x2xi16>
  return %r : tensor<3x2xi16>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-transpose-packed-constant
// STOCK: tosa-reduce-transposes works
func.func @transposed_back() -> tensor<1x3xi1> {
  %c = tosa.const dense<[[true, false, false]]> : tensor<1x3xi1>
  %t = tosa.transpose %c {perms = [1, 0]} : (tensor<1x3xi1>) -> tensor<3x1xi1>
  %r = tosa.transpose %t {perms = [1, 0]} : (tensor<3x1xi1>) -> tensor<1x3xi1>
  return %r : tensor<1x3xi1>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-transpose-packed-constant
// STOCK: tosa-reduce-transposes works
func.func @original_stays_in_use() -> (tensor<1x3xi1>, tensor<3x1xi1>) {
  %c = tosa.const dense<[[true, false, false]]> : tensor<1x3xi1>
  %n = tosa.logical_not %c : (tensor<1x3xi1>) -> tensor<1x3xi1>
  %r = tosa.transpose %n {perms = [1, 0]} : (tensor<1x3xi1>) -> tensor<3x1xi1>
  return %n, %r : tensor<1x3xi1>, tensor<3x1xi1>
}

// -----

// ONLY: 20 21 22
// CHECK: error: 'tosa.transpose' op breaks pass 'tosa-reduce-transposes' {{.*}} [hazard-transpose-unranked]
// STOCK: tosa-reduce-transposes breaks
func.func @reshape_of_unranked(%x: tensor<*xf32>) -> tensor<1x4x1xf32> {
  %row = tosa.reshape %x {shape = [1, 1, 4]} : (tensor<*xf32>) -> tensor<1x1x4xf32>
  %r = tosa.transpose %row {perms = [0, 2, 1]} : (tensor<1x1x4xf32>) -> tensor<1x4x1xf32>
  return %r : tensor<1x4x1xf32>
}

// -----

// ONLY: 20 21 22
// NEAR-MISS: hazard-transpose-unranked
// STOCK: tosa-reduce-transposes works
func.func @reshape_of_ranked(%x: tensor<4xf32>) -> tensor<1x4x1xf32> {
  %row = tosa.reshape %x {shape = [1, 1, 4]} : (tensor<4xf32>) -> tensor<1x1x4xf32>
  %r = tosa.transpose %row {perms = [0, 2, 1]} : (tensor<1x1x4xf32>) -> tensor<1x4x1xf32>
  return %r : tensor<1x4x1xf32>
}
