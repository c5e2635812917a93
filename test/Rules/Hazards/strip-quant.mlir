// RUN: %check-rules %s before=strip-func-quant-types

// A conversion folds each op as it was written, and then puts the results together.

// ONLY: 22
// NEAR-MISS: hazard-fold-operand-type
// STOCK: strip-func-quant-types works
func.func @folds_restore_the_type(%x: tensor<2xi32>) -> tensor<2xi32> {
  %u = tosa.transpose %x {perms = [0]} : (tensor<2xi32>) -> tensor<*xi32>
  %r = tosa.transpose %u {perms = [0]} : (tensor<*xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
