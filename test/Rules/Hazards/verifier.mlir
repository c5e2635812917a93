// RUN: %check-rules %s before=

// ONLY: 21 22
// CHECK: error: 'tosa.negate' op breaks the verifier on MLIR {{[0-9]+}}: input_zp is a dense_resource, and reading it crashes [hazard-verifier-resource]
// STOCK: verifier breaks
func.func @resource_zero_point(%x: tensor<2xi8>) -> tensor<2xi8> {
  %zp = tosa.const dense_resource<data> : tensor<1xi8>
  %r = tosa.negate %x {input_zp = %zp : tensor<1xi8>} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
{-# dialect_resources: {builtin: {data: "0x0800000000"}} #-}

// -----

// NEAR-MISS: hazard-verifier-resource
func.func @resource_input() -> tensor<1xi8> {
  %x = tosa.const dense_resource<data> : tensor<1xi8>
  %r = tosa.negate %x : (tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}
{-# dialect_resources: {builtin: {data: "0x0800000005"}} #-}

// -----

// ONLY: 20
// CHECK: error: 'tosa.mul' op breaks the verifier on MLIR 20: operand #0 is tensor<*xi8>, and reading its extents crashes [hazard-verifier-unranked]
// STOCK: verifier breaks
func.func @unranked_factors(%x: tensor<*xi8>) -> tensor<1x4xi32> {
  %r = tosa.mul %x, %x : (tensor<*xi8>, tensor<*xi8>) -> tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}

// -----

// ONLY: 20
// CHECK: error: 'tosa.mul' op breaks the verifier on MLIR 20: operand #0 is tensor<*xf32>, and reading its extents crashes [hazard-verifier-unranked]
// STOCK: verifier breaks
func.func @unranked_factors_and_result(%x: tensor<*xf32>) -> tensor<*xf32> {
  %r = tosa.mul %x, %x : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-verifier-unranked
func.func @dynamic_factors(%x: tensor<?x?xi8>) -> tensor<1x4xi32> {
  %r = tosa.mul %x, %x : (tensor<?x?xi8>, tensor<?x?xi8>) -> tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}
