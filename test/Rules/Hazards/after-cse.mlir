// RUN: %check-rules %s before=cse,canonicalize

// NEAR-MISS: hazard-clamp-unranked
// STOCK: cse,canonicalize works
func.func @clamp_with_a_dead_user(%x: tensor<*xf32>) -> tensor<*xf32> {
  %a = tosa.clamp %x {min = 0.0, max = 6.0} : (tensor<*xf32>) -> tensor<*xf32>
  %r = tosa.abs %a : (tensor<*xf32>) -> tensor<*xf32>
  return %x : tensor<*xf32>
}
