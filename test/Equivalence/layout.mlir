// Values worked out from the specification.
// RUN: %spell %s > %t
// RUN: guard-eval %t | FileCheck %t

// CHECK: @transpose: [1, 7, 5, 2, 5, 0]
func.func @transpose() -> tensor<3x2xi32> {
  %a = tosa.const dense<[[1, 5, 5], [7, 2, 0]]> : tensor<2x3xi32>
  %r = tosa.transpose %a {perms = [1, 0]} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// -----

// CHECK: @reverse: [5, 5, 1, 0, 2, 7]
func.func @reverse() -> tensor<2x3xi32> {
  %a = tosa.const dense<[[1, 5, 5], [7, 2, 0]]> : tensor<2x3xi32>
  %r = tosa.reverse %a {axis = 1} : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// CHECK: @slice: [2, 0]
func.func @slice() -> tensor<1x2xi32> {
  %a = tosa.const dense<[[1, 5, 5], [7, 2, 0]]> : tensor<2x3xi32>
  %r = tosa.slice %a {start = [1, 1], size = [1, 2]} : (tensor<2x3xi32>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

// -----

// CHECK: @tile: [1, 1, 2, 2, 1, 1, 2, 2]
func.func @tile() -> tensor<4x2xi32> {
  %a = tosa.const dense<[[1], [2]]> : tensor<2x1xi32>
  %r = tosa.tile %a {multiples = [2, 2]} : (tensor<2x1xi32>) -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}

// -----

// CHECK: @pad: [9, 1, 2, 9, 9]
func.func @pad() -> tensor<5xi32> {
  %a = tosa.const dense<[1, 2]> : tensor<2xi32>
  %r = tosa.pad %a {padding = [1, 2], pad_const = 9} : (tensor<2xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// CHECK: @concat: [1, 5, 5, 8, 7, 2, 0, 9]
func.func @concat() -> tensor<2x4xi32> {
  %a = tosa.const dense<[[1, 5, 5], [7, 2, 0]]> : tensor<2x3xi32>
  %b = tosa.const dense<[[8], [9]]> : tensor<2x1xi32>
  %r = tosa.concat %a, %b {axis = 1} : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// -----

// CHECK: @gather: [3, undefined (index out of range)]
func.func @gather() -> tensor<1x2x1xi32> {
  %a = tosa.const dense<[[[1], [2], [3]]]> : tensor<1x3x1xi32>
  %b = tosa.const dense<[[2, 3]]> : tensor<1x2xi32>
  %r = tosa.gather %a, %b : (tensor<1x3x1xi32>, tensor<1x2xi32>) -> tensor<1x2x1xi32>
  return %r : tensor<1x2x1xi32>
}

// -----

// CHECK: @scatter_repeats: [9, 2, undefined (index out of range)]
func.func @scatter_repeats() -> tensor<1x3x1xi32> {
  %a = tosa.const dense<[[[1], [2], [3]]]> : tensor<1x3x1xi32>
  %b = tosa.const dense<[[0, 2, 2]]> : tensor<1x3xi32>
  %c = tosa.const dense<9> : tensor<1x3x1xi32>
  %r = tosa.scatter %a, %b, %c : (tensor<1x3x1xi32>, tensor<1x3xi32>, tensor<1x3x1xi32>) -> tensor<1x3x1xi32>
  return %r : tensor<1x3x1xi32>
}
