// RUN: %check-rules %s before=tosa-convert-integer-type-to-signless

// ONLY: 21 22
// CHECK: error: 'tosa.clamp' op breaks pass 'tosa-convert-integer-type-to-signless' on MLIR {{[0-9]+}}: its type is made signless, but its bounds, data or variable stay ui8, which fails to verify [hazard-signless-attribute]
// STOCK: tosa-convert-integer-type-to-signless breaks
func.func @unsigned_clamp(%x: tensor<2xui8>) -> tensor<2xui8> {
  %r = tosa.clamp %x {min = 1, max = 2} : (tensor<2xui8>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}

// -----

// ONLY: 21 22
// NEAR-MISS: hazard-signless-attribute
// STOCK: tosa-convert-integer-type-to-signless works
func.func @signless_clamp(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.clamp %x {min = 1, max = 2} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 21 22
// CHECK: warning: 'tosa.maximum' op breaks pass 'tosa-convert-integer-type-to-signless' on MLIR {{[0-9]+}}: ui8 is made signless, so its upper half is read as negative [hazard-signless-arithmetic]
// STOCK: tosa-convert-integer-type-to-signless prints (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
func.func @unsigned_maximum(%x: tensor<2xui8>, %y: tensor<2xui8>) -> tensor<2xui8> {
  %r = tosa.maximum %x, %y : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}

// -----

// ONLY: 21 22
// NEAR-MISS: hazard-signless-arithmetic
func.func @unsigned_truncation(%x: tensor<2xui16>) -> tensor<2xi8> {
  %r = tosa.cast %x : (tensor<2xui16>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-signless-attribute
// STOCK: tosa-convert-integer-type-to-signless works
func.func @quantized_clamp_is_left_alone(%x: tensor<2x!quant.uniform<u8:f32, 0.25:128>>) -> tensor<2x!quant.uniform<u8:f32, 0.25:128>> {
  %r = "tosa.clamp"(%x) <{min_val = 0 : ui8, max_val = 2 : ui8}> : (tensor<2x!quant.uniform<u8:f32, 0.25:128>>) -> tensor<2x!quant.uniform<u8:f32, 0.25:128>>
  return %r : tensor<2x!quant.uniform<u8:f32, 0.25:128>>
}

// -----

// ONLY: 21 22
// CHECK: warning: 'tosa.abs' op breaks pass 'tosa-convert-integer-type-to-signless' on MLIR {{[0-9]+}}: ui8 is made signless, so its upper half is read as negative [hazard-signless-arithmetic]
// STOCK: tosa-convert-integer-type-to-signless prints (tensor<8xi8>) -> tensor<8xi8>
func.func @unsigned_abs(%x: tensor<8xui8>) -> tensor<8xui8> {
  %r = tosa.abs %x : (tensor<8xui8>) -> tensor<8xui8>
  return %r : tensor<8xui8>
}
