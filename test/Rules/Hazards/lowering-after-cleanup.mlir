// RUN: %check-rules %s before=canonicalize,tosa-to-linalg

// NEAR-MISS: hazard-reduce-unsigned
// STOCK: canonicalize,tosa-to-linalg works
func.func @unused_reduction(%x: tensor<4xui8>) -> tensor<4xui8> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<4xui8>) -> tensor<1xui8>
  return %x : tensor<4xui8>
}
