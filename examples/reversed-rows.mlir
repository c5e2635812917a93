// Squares a matrix, turns it upside down, and adds the original.
func.func @main(%a: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %s = arith.muli %a, %a : tensor<3x2xi32>
  %r = tensor.extract_slice %s[2, 0] [3, 2] [-1, 1] : tensor<3x2xi32> to tensor<3x2xi32>
  %t = arith.addi %r, %a : tensor<3x2xi32>
  return %t : tensor<3x2xi32>
}
