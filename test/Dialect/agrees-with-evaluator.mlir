// On random run-time shapes and values, compiled code stops at a check exactly
// where the reference evaluator finds no meaning, and otherwise agrees with it.

// RUN: %spell %s > %t
// RUN: guard-run-checked %t | FileCheck %t --implicit-check-not=MISMATCH

// Patterns spread static extents through linalg ops, which must not undo a check.
// RUN: guard-run-checked %t --trials=24 --then='func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith),canonicalize,cse,one-shot-bufferize{bufferize-function-boundaries},canonicalize' | FileCheck %t --implicit-check-not=MISMATCH --check-prefix=FOLDED
// FOLDED: @last:

// CHECK: @add: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @add(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = tosa.add %a, %b : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// CHECK: @select: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @select(%c: tensor<?xi1>, %a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = tosa.select %c, %a, %b : (tensor<?xi1>, tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK: @residual: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @residual(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %s = tosa.add %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  %r = tosa.mul %s, %a : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK: @against_static: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @against_static(%a: tensor<?xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %r = tosa.sub %a, %b : (tensor<?xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK: @static_result: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @static_result(%a: tensor<?xi32>) -> tensor<1xi32> {
  %r = tosa.abs %a : (tensor<?xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// CHECK: @matmul: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @matmul(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = tosa.matmul %a, %b : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

// CHECK: @cast_of_a_result: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @cast_of_a_result(%a: tensor<?xi32>, %n: index) -> tensor<2xi32> {
  %s = tensor.extract_slice %a[0] [%n] [1] : tensor<?xi32> to tensor<?xi32>
  %p = tosa.abs %s : (tensor<?xi32>) -> tensor<?xi32>
  %r = tensor.cast %p : tensor<?xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK: @concat: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @concat(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = tosa.concat %a, %b {axis = 0} : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// CHECK: @concat_to_static: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @concat_to_static(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<4xi32> {
  %r = tosa.concat %a, %b {axis = 0} : (tensor<?xi32>, tensor<?xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK: @reshape_inferred: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @reshape_inferred(%a: tensor<?x?xi32>) -> tensor<?x2xi32> {
  %r = tosa.reshape %a {shape = [-1, 2]} : (tensor<?x?xi32>) -> tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}

// CHECK: @reshape_given: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @reshape_given(%a: tensor<?x?xi32>) -> tensor<2x2xi32> {
  %r = tosa.reshape %a {shape = [2, 2]} : (tensor<?x?xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK: @slice: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @slice(%a: tensor<?xi32>) -> tensor<2xi32> {
  %r = tosa.slice %a {start = [1], size = [2]} : (tensor<?xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK: @tile: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @tile(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %t = tosa.tile %a {multiples = [2]} : (tensor<?xi32>) -> tensor<?xi32>
  %r = tosa.add %t, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK: @pad: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @pad(%a: tensor<?xi32>) -> tensor<4xi32> {
  %r = tosa.pad %a {padding = [1, 2]} : (tensor<?xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK: @conv: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @conv(%x: tensor<?x?x3x?xf32>, %w: tensor<2x3x1x2xf32>, %b: tensor<2xf32>) -> tensor<?x?x3x2xf32> {
  %r = tosa.conv2d %x, %w, %b {pad = [0, 1, 0, 0], stride = [2, 1]} : (tensor<?x?x3x?xf32>, tensor<2x3x1x2xf32>, tensor<2xf32>) -> tensor<?x?x3x2xf32>
  return %r : tensor<?x?x3x2xf32>
}

// CHECK: @pool: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @pool(%x: tensor<?x?x2x1xf32>) -> tensor<?x?x1x1xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 2], stride = [2, 2]} : (tensor<?x?x2x1xf32>) -> tensor<?x?x1x1xf32>
  return %r : tensor<?x?x1x1xf32>
}

// CHECK: @gather: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @gather(%v: tensor<?x?x2xi32>, %i: tensor<?x?xi32>) -> tensor<?x?x2xi32> {
  %r = tosa.gather %v, %i : (tensor<?x?x2xi32>, tensor<?x?xi32>) -> tensor<?x?x2xi32>
  return %r : tensor<?x?x2xi32>
}

// CHECK: @divide: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @divide(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = tosa.intdiv %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK: @shift: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @shift(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = tosa.logical_left_shift %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK: @extract: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @extract(%a: tensor<?xi32>, %i: index) -> i32 {
  %r = tensor.extract %a[%i] : tensor<?xi32>
  return %r : i32
}

// CHECK: @extract_slice: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @extract_slice(%a: tensor<?xi32>, %offset: index, %size: index) -> tensor<?xi32> {
  %r = tensor.extract_slice %a[%offset] [%size] [2] : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK: @insert_slice: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @insert_slice(%a: tensor<?xi32>, %b: tensor<?xi32>, %offset: index, %size: index) -> tensor<?xi32> {
  %r = tensor.insert_slice %a into %b[%offset] [%size] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK: @expand: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @expand(%a: tensor<?xi32>, %n: index) -> tensor<?x2xi32> {
  %r = tensor.expand_shape %a [[0, 1]] output_shape [%n, 2] : tensor<?xi32> into tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}

// CHECK: @last: {{[1-9][0-9]*}} ran, {{[1-9][0-9]*}} stopped
func.func @last(%a: tensor<?xi32>, %low: index) -> tensor<?xi32> {
  %zero = arith.constant 0 : i32
  %r = tensor.pad %a low[%low] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
