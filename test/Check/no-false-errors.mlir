// RUN: %spell %s > %t.mlir
// RUN: guard-opt %t.mlir --split-input-file --tosa-preverify --canonicalize 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: guard-opt %t.mlir --split-input-file --robust --canonicalize 2>&1 | FileCheck %s --implicit-check-not=error:

#sparse = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
// CHECK: @sparse_empty_is_zero
func.func @sparse_empty_is_zero(%i: index) -> f32 {
  %zeros = tensor.empty() : tensor<4xf32, #sparse>
  %r = tensor.extract %zeros[%i] : tensor<4xf32, #sparse>
  return %r : f32
}

// -----

// CHECK: @empty_feeds_an_unused_result
func.func @empty_feeds_an_unused_result(%x: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %copy, %unused = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%x : tensor<4xf32>) outs(%empty, %empty : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%in: f32, %first: f32, %second: f32):
    %sum = arith.addf %in, %second : f32
    linalg.yield %in, %sum : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  return %copy : tensor<4xf32>
}

// -----

// CHECK: @dead_op_is_dropped
func.func @dead_op_is_dropped(%x: f32) -> f32 {
  %a = tosa.const dense<120> : tensor<1xi8>
  %dead = tosa.mul %a, %a : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
  return %x : f32
}
