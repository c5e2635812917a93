// Values worked out from the specification.
// RUN: %spell %s > %t
// RUN: guard-eval %t | FileCheck %t

// CHECK: @argmax_takes_first: [1, 0]
func.func @argmax_takes_first() -> tensor<2xi32> {
  %a = tosa.const dense<[[1, 5, 5], [7, 2, 0]]> : tensor<2x3xi32>
  %r = tosa.argmax %a {axis = 1} : (tensor<2x3xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// ONLY: 21 22
// CHECK: @argmax_takes_nan: [1]
func.func @argmax_takes_nan() -> tensor<1xi32> {
  %a = tosa.const dense<[[1.0, 0x7FC00000, 3.0]]> : tensor<1x3xf32>
  %r = tosa.argmax %a {axis = 1} : (tensor<1x3xf32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// CHECK: @sum: [8, 7, 5]
func.func @sum() -> tensor<1x3xi32> {
  %a = tosa.const dense<[[1, 5, 5], [7, 2, 0]]> : tensor<2x3xi32>
  %r = tosa.reduce_sum %a {axis = 0} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}

// -----

// CHECK: @partial_sum_overflows: [undefined (overflow)]
func.func @partial_sum_overflows() -> tensor<1xi32> {
  %a = tosa.const dense<[2147483647, 1, -1]> : tensor<3xi32>
  %r = tosa.reduce_sum %a {axis = 0} : (tensor<3xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// CHECK: @max_of_negative_infinity: [-inf]
func.func @max_of_negative_infinity() -> tensor<1xf32> {
  %a = tosa.const dense<0xFF800000> : tensor<2xf32>
  %r = tosa.reduce_max %a {axis = 0} : (tensor<2xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// CHECK: @empty_sum: [0]
func.func @empty_sum() -> tensor<1xf32> {
  %zero = arith.constant 0 : index
  %a = tensor.empty(%zero) : tensor<?xf32>
  %r = tosa.reduce_sum %a {axis = 0} : (tensor<?xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// CHECK: @empty_product: [1]
func.func @empty_product() -> tensor<1xf32> {
  %zero = arith.constant 0 : index
  %a = tensor.empty(%zero) : tensor<?xf32>
  %r = tosa.reduce_product %a {axis = 0} : (tensor<?xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// CHECK: @empty_any: [false]
func.func @empty_any() -> tensor<1xi1> {
  %zero = arith.constant 0 : index
  %a = tensor.empty(%zero) : tensor<?xi1>
  %r = tosa.reduce_any %a {axis = 0} : (tensor<?xi1>) -> tensor<1xi1>
  return %r : tensor<1xi1>
}

// -----

// CHECK: @empty_all: [true]
func.func @empty_all() -> tensor<1xi1> {
  %zero = arith.constant 0 : index
  %a = tensor.empty(%zero) : tensor<?xi1>
  %r = tosa.reduce_all %a {axis = 0} : (tensor<?xi1>) -> tensor<1xi1>
  return %r : tensor<1xi1>
}
