// RUN: %spell %s > %t.mlir
// DEFINE: %{lower} = func.func(canonicalize,tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith)
// RUN: guard-opt %t.mlir --split-input-file --robust='values require-checked' --pass-pipeline='builtin.module(tosa-repair,%{lower})' -o /dev/null 2>&1 \
// RUN:   | FileCheck %t.mlir --implicit-check-not=error: --implicit-check-not=warning: --implicit-check-not=repaired

// CHECK: mlir:[[#@LINE+5]]:{{[0-9]+}}: remark: repaired 'tosa.mul' op: compute in a wider type, and convert before and after [hazard-mul-not-widened]
// CHECK: note: before: {{.*}} folded to 64 instead of 14400
// CHECK: note: it is proved the same, for all inputs
func.func @product() -> tensor<1xi32> {
  %c = tosa.const dense<120> : tensor<1xi8>
  %r = tosa.mul %c, %c : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

func.func @nothing_to_repair(%x: tensor<2xi8>) -> tensor<2xi32> {
  %r = tosa.mul %x, %x : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: remark: repaired 'tosa.reduce_max' op: compute in a wider type
// CHECK: remark: repaired 'tosa.concat' op: run it on the plain integers
func.func @unsigned(%x: tensor<4xui8>) -> tensor<5xui8> {
  %m = tosa.reduce_max %x {axis = 0} : (tensor<4xui8>) -> tensor<1xui8>
  %r = tosa.concat %x, %m {axis = 0} : (tensor<4xui8>, tensor<1xui8>) -> tensor<5xui8>
  return %r : tensor<5xui8>
}

// -----

// CHECK: remark: repaired 'tosa.maximum' op: compute in a wider type{{.*}} [hazard-boolean-order]
func.func @booleans(%x: tensor<8xi1>, %y: tensor<8xi1>) -> tensor<8xi1> {
  %r = tosa.maximum %x, %y : (tensor<8xi1>, tensor<8xi1>) -> tensor<8xi1>
  return %r : tensor<8xi1>
}

// -----

// CHECK: remark: repaired 'tosa.argmax' op: give it its exact result type
func.func @loose_result(%x: tensor<3x4xi32>) -> tensor<?xi32> {
  %r = tosa.argmax %x {axis = 1} : (tensor<3x4xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// CHECK: remark: repaired 'tosa.reduce_max' op: give infinity where every element is infinite
func.func @all_infinite(%x: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %r = tosa.reduce_max %x {axis = 1} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}

// -----

// CHECK: remark: repaired 'tosa.resize' op: repeat the first row and column
func.func @half_pixel(%x: tensor<1x3x3x1xi8>) -> tensor<1x6x6x1xi32> {
  %r = tosa.resize %x {scale = [4, 2, 4, 2], offset = [-1, -1], border = [1, 1], mode = BILINEAR} : (tensor<1x3x3x1xi8>) -> tensor<1x6x6x1xi32>
  return %r : tensor<1x6x6x1xi32>
}

// -----

// CHECK: remark: repaired 'tosa.mul' op: pass its operands through tosa.identity
func.func @times_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = tosa.const dense<0.0> : tensor<2xf32>
  %r = tosa.mul %x, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 22
// CHECK: remark: repaired 'tosa.max_pool2d' op: give infinity where every element is infinite
func.func @nothing_but_nan(%x: tensor<1x2x1x4xf32>) -> tensor<1x1x1x4xf32> {
  %r = tosa.max_pool2d %x {kernel = [2, 1], nan_mode = IGNORE} : (tensor<1x2x1x4xf32>) -> tensor<1x1x1x4xf32>
  return %r : tensor<1x1x1x4xf32>
}

// -----

// ONLY: 19 20
// CHECK: remark: repaired 'tosa.avg_pool2d' op: drop the padding that no window reaches
func.func @unused_padding(%x: tensor<1x4x1x1xf32>) -> tensor<1x2x1x1xf32> {
  %r = tosa.avg_pool2d %x {kernel = [3, 1], stride = [2, 1], pad = [1, 1, 0, 0]} : (tensor<1x4x1x1xf32>) -> tensor<1x2x1x1xf32>
  return %r : tensor<1x2x1x1xf32>
}
