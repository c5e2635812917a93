// RUN: %check-rules %s before='tosa-to-arith{include-apply-rescale=true}'

// CHECK: error: 'tosa.apply_scale' op breaks pass 'tosa-to-arith' on MLIR {{[0-9]+}}: operand #0 is tensor<?xi32>, and the pass needs a static shape [hazard-apply-scale]
// STOCK: tosa-to-arith{include-apply-rescale=true} breaks
func.func @dynamic_scale(%x: tensor<?xi32>, %s: tensor<?xi8>) -> tensor<?xi32> {
  %r = tosa.apply_scale %x, %x, %s : (tensor<?xi32>, tensor<?xi32>, tensor<?xi8>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// NEAR-MISS: hazard-apply-scale
// STOCK: tosa-to-arith{include-apply-rescale=true} works
func.func @static_scale(%x: tensor<2xi32>, %s: tensor<2xi8>) -> tensor<2xi32> {
  %r = tosa.apply_scale %x, %x, %s : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.mul' op breaks pass 'tosa-to-arith' on MLIR {{[0-9]+}}: it is folded to 16 instead of 10000, because the product is taken in i8 [hazard-mul-not-widened]
// STOCK: tosa-to-arith prints dense<16>
func.func @folded_on_the_way() -> tensor<2xi32> {
  %c = tosa.const dense<100> : tensor<2xi8>
  %r = tosa.mul %c, %c : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
