// Values worked out from the specification.
// REQUIRES: mlir-22
// RUN: %spell %s > %t
// RUN: guard-eval %t | FileCheck %t

// CHECK: @cast_from: [6, 6,
func.func @cast_from() -> tensor<32xf32> {
  %a = tosa.const dense<1.5> : tensor<32xf4E2M1FN>
  %b = tosa.const dense<4.0> : tensor<1xf8E8M0FNU>
  %r = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<32xf4E2M1FN>, tensor<1xf8E8M0FNU>) -> tensor<32xf32>
  return %r : tensor<32xf32>
}

// -----

// 100 is 6.25 times 16, and the format ends at 6.
// CHECK: @cast_to: [6, {{.*}}] [16]
func.func @cast_to() -> (tensor<32xf4E2M1FN>, tensor<1xf8E8M0FNU>) {
  %a = tosa.const dense<100.0> : tensor<32xf32>
  %r, %s = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<32xf32>) -> (tensor<32xf4E2M1FN>, tensor<1xf8E8M0FNU>)
  return %r, %s : tensor<32xf4E2M1FN>, tensor<1xf8E8M0FNU>
}

// -----

// CHECK: @matmul: [192, 192]
func.func @matmul() -> tensor<1x1x2xf32> {
  %a = tosa.const dense<1.5> : tensor<1x1x32xf4E2M1FN>
  %b = tosa.const dense<4.0> : tensor<1x1x1xf8E8M0FNU>
  %c = tosa.const dense<2.0> : tensor<1x2x32xf4E2M1FN>
  %d = tosa.const dense<0.5> : tensor<1x2x1xf8E8M0FNU>
  %r = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<1x1x32xf4E2M1FN>, tensor<1x1x1xf8E8M0FNU>, tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x1x2xf32>
  return %r : tensor<1x1x2xf32>
}
