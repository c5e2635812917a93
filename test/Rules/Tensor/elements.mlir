// RUN: %check-rules %s

// CHECK: error: 'tensor.from_elements' op does not fill its result: the number of operands is 2, but must be 4611686018427387904 (size(result)) [tensor-element-count]
func.func @enormous_result(%x: i32) -> tensor<4611686018427387904xi32> {
  %r = "tensor.from_elements"(%x, %x) : (i32, i32) -> tensor<4611686018427387904xi32>
  return %r : tensor<4611686018427387904xi32>
}

// -----

// NEAR-MISS: tensor-element-count
func.func @one_operand_each(%x: i32) -> tensor<2x1xi32> {
  %r = tensor.from_elements %x, %x : tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
