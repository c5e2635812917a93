// RUN: %check-rules %s before=tosa-narrow-i64-to-i32

// ONLY: 22
// CHECK: error: 'tosa.const' op breaks pass 'tosa-narrow-i64-to-i32' on MLIR {{[0-9]+}}: its type is narrowed, but its data, which is not dense<...>, is not [hazard-narrow-constant]
// STOCK: tosa-narrow-i64-to-i32 breaks
func.func @sparse_constant() -> tensor<3xi64> {
  %r = tosa.const sparse<[[1]], [9]> : tensor<3xi64>
  return %r : tensor<3xi64>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-narrow-constant
// STOCK: tosa-narrow-i64-to-i32 prints tensor<3xi32>
func.func @dense_constant() -> tensor<3xi64> {
  %r = tosa.const dense<[0, 9, 0]> : tensor<3xi64>
  return %r : tensor<3xi64>
}
