// RUN: %check-rules %s

// CHECK: error: 'func.func' op defines a value of type tensor<4294967296x2147483648xi8>, which has more elements than 64 bits can count [tensor-malformed-type]
func.func @too_many_elements(%x: tensor<4294967296x2147483648xi8>) {
  return
}

// -----

// NEAR-MISS: tensor-malformed-type
func.func @most_elements(%x: tensor<9223372036854775807xi8>) {
  return
}

// -----

// CHECK: error: 'arith.constant' op holds 4 bytes, but tensor<2xi32> needs 8 [tensor-malformed-constant]
func.func @short_resource() -> tensor<2xi32> {
  %r = arith.constant dense_resource<short> : tensor<2xi32>
  return %r : tensor<2xi32>
}
{-# dialect_resources: {builtin: {short: "0x0400000001000000"}} #-}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.const' op has type tensor<3xi32>, but holds data of type tensor<2xi32> [tensor-malformed-constant]
func.func @data_of_another_shape() -> tensor<3xi32> {
  %r = tosa.const dense<[1, 2]> : tensor<2xi32> -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// CHECK: error: 'tosa.const' op has type tensor<2xf32>, but holds data of type tensor<2xi32> [tensor-malformed-constant]
func.func @data_of_another_type() -> tensor<2xf32> {
  %r = tosa.const dense<[1, 2]> : tensor<2xi32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'arith.constant' op holds data of type tensor<?xi32>, which is not a static shape [tensor-malformed-constant]
func.func @data_of_unknown_extent() -> tensor<?xi32> {
  %r = arith.constant dense_resource<__elided__> : tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// NEAR-MISS: tensor-malformed-constant
func.func @full_and_elided_resources() -> tensor<2xi32> {
  %elided = arith.constant dense_resource<__elided__> : tensor<2xi32>
  %r = arith.constant dense_resource<full> : tensor<2xi32>
  return %r : tensor<2xi32>
}
{-# dialect_resources: {builtin: {full: "0x040000000100000002000000"}} #-}

// -----

// CHECK: error: 'func.func' op defines a tensor of rank 257, past the limit of 256 [tensor-rank-limit]
func.func @past_the_rank_limit(%x: tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>) {
  return
}

// -----

// NEAR-MISS: tensor-rank-limit
func.func @at_the_rank_limit(%x: tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>) {
  return
}
