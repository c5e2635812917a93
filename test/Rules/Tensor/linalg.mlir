// RUN: %check-rules %s

// CHECK: error: 'linalg.matmul' op reads uninitialised memory: operand #2, its accumulator, comes from a tensor.empty [linalg-uninitialized-read]
// CHECK: note: nothing writes to this tensor before it is read
func.func @unfilled_accumulator(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %empty = tensor.empty() : tensor<2x2xf32>
  %r = linalg.matmul ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----

// CHECK: error: 'linalg.exp' op reads uninitialised memory: operand #0, an input, comes from a tensor.empty [linalg-uninitialized-read]
func.func @sliced_empty_as_input(%x: tensor<2xf32>) -> tensor<2xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %part = tensor.extract_slice %empty[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %r = linalg.exp ins(%part : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: linalg-uninitialized-read
func.func @filled_accumulator(%x: tensor<2x2xf32>, %zero: f32) -> tensor<2x2xf32> {
  %empty = tensor.empty() : tensor<2x2xf32>
  %filled = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = linalg.matmul ins(%x, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%filled : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----

// NEAR-MISS: linalg-uninitialized-read
func.func @window_gives_only_its_shape(%x: tensor<1x2x2x1xf32>, %init: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %window = tensor.empty() : tensor<2x2xf32>
  %r = linalg.pooling_nhwc_max ins(%x, %window : tensor<1x2x2x1xf32>, tensor<2x2xf32>) outs(%init : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}

// -----

// NEAR-MISS: linalg-uninitialized-read
func.func @select_passes_the_output_over(%x: tensor<2xf32>) -> tensor<2xf32> {
  %true = arith.constant true
  %empty = tensor.empty() : tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%x : tensor<2xf32>) outs(%empty : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %picked = arith.select %true, %in, %out : f32
    linalg.yield %picked : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
