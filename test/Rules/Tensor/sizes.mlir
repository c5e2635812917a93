// RUN: %check-rules %s

// CHECK: error: 'tensor.empty' op has a negative size: {{.*}}[1] is -1, but must be at least 0 [tensor-size]
func.func @empty_of_minus_one() -> tensor<2x?xf32> {
  %n = arith.constant -1 : index
  %r = tensor.empty(%n) : tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}

// -----

// CHECK: error: 'tensor.splat' op has too many elements: {{.*}} = 4294967296 * 4294967296 overflows 64 bits [tensor-size]
func.func @splat_too_large(%v: f32) -> tensor<?x?xf32> {
  %n = arith.constant 4294967296 : index
  %r = tensor.splat %v[%n, %n] : tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// NEAR-MISS: tensor-size
func.func @empty_of_zero() -> tensor<2x?xf32> {
  %n = arith.constant 0 : index
  %r = tensor.empty(%n) : tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}

// -----

// CHECK: error: 'tensor.pad' op changes the element type from f32 to i32 [tensor-pad-operands]
func.func @pad_changes_type(%x: tensor<4xf32>, %v: i32) -> tensor<6xi32> {
  %r = tensor.pad %x low[1] high[1] {
^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<4xf32> to tensor<6xi32>
  return %r : tensor<6xi32>
}

// -----

// CHECK: error: 'tensor.pad' op marks 1 entries of low as dynamic, but has 0 operands for them [tensor-pad-operands]
func.func @pad_lacks_operand(%x: tensor<4xf32>, %v: f32) -> tensor<?xf32> {
  %r = "tensor.pad"(%x) <{static_low = array<i64: -9223372036854775808>, static_high = array<i64: 1>, operandSegmentSizes = array<i32: 1, 0, 0>}> ({
^bb0(%i: index):
    tensor.yield %v : f32
  }) : (tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tensor.pad' op has negative padding: high[0] is -1, but must be at least 0 [tensor-pad-amount]
func.func @negative_padding(%x: tensor<4xf32>, %v: f32) -> tensor<?xf32> {
  %n = arith.constant -1 : index
  %r = tensor.pad %x low[0] high[%n] {
^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tensor.pad' op has the wrong result shape: result.shape[0] is 6, but must be 2 + 4 + 1 = 7 [tensor-pad-amount]
func.func @padding_contradicts_result(%x: tensor<4xf32>, %v: f32) -> tensor<6xf32> {
  %n = arith.constant 2 : index
  %r = tensor.pad %x low[%n] high[1] {
^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

// NEAR-MISS: tensor-pad-operands tensor-pad-amount
func.func @padding_of_zero(%x: tensor<4xf32>, %v: f32) -> tensor<5xf32> {
  %n = arith.constant 0 : index
  %r = tensor.pad %x low[%n] high[1] {
^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}
