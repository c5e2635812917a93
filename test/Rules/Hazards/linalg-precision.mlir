// RUN: %check-rules %s before=tosa-to-linalg

// ONLY: 19
// CHECK: error: 'tosa.cast' op breaks pass 'tosa-to-linalg' {{.*}} [hazard-cast-float-to-i64]
// CHECK: note: in a trial of the op alone, {{.*}} got 9223372036854775807
// STOCK: tosa-to-linalg prints arith.constant -9.22337203E+18
func.func @float_to_i64(%x: tensor<4xf32>) -> tensor<4xi64> {
  %r = tosa.cast %x : (tensor<4xf32>) -> tensor<4xi64>
  return %r : tensor<4xi64>
}

// -----

// ONLY: 19 20 21
// CHECK: warning: 'tosa.reduce_sum' op breaks pass 'tosa-to-linalg' {{.*}} [hazard-sum-accumulator]
// CHECK: note: in a trial of the op alone, result #0 differs
// STOCK: tosa-to-linalg lacks f32
func.func @long_sum(%x: tensor<1024xbf16>) -> tensor<1xbf16> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<1024xbf16>) -> tensor<1xbf16>
  return %r : tensor<1xbf16>
}

// -----

// NEAR-MISS: hazard-cast-float-to-i64 hazard-sum-accumulator
// STOCK: tosa-to-linalg works
func.func @in_32_bits(%x: tensor<1024xf32>) -> (tensor<1024xi32>, tensor<1xf32>) {
  %cast = tosa.cast %x : (tensor<1024xf32>) -> tensor<1024xi32>
  %sum = tosa.reduce_sum %x {axis = 0} : (tensor<1024xf32>) -> tensor<1xf32>
  return %cast, %sum : tensor<1024xi32>, tensor<1xf32>
}

// -----

// ONLY: 22
// STOCK: tosa-to-linalg prints arith.extf
func.func @long_sum_in_f32(%x: tensor<1024xbf16>) -> tensor<1xbf16> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<1024xbf16>) -> tensor<1xbf16>
  return %r : tensor<1xbf16>
}
