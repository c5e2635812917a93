// RUN: %check-rules %s before=tosa-to-tensor

// CHECK: error: 'tosa.concat' op breaks pass 'tosa-to-tensor' on MLIR {{[0-9]+}}: its result is tensor<*xf32>, and the pass needs a rank [hazard-tensor-unranked]
// STOCK: tosa-to-tensor breaks
func.func @concat_to_unranked(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %r = tosa.concat %a, %b {axis = 0} : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-tensor-unranked
// STOCK: tosa-to-tensor works
func.func @concat_to_dynamic(%a: tensor<?xf32>, %b: tensor<3xf32>) -> tensor<?xf32> {
  %r = tosa.concat %a, %b {axis = 0} : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.slice' op breaks pass 'tosa-to-tensor' on MLIR {{[0-9]+}}: operand #0 is tensor<*xf32>, and the pass needs a rank [hazard-tensor-unranked]
// STOCK: tosa-to-tensor breaks
func.func @slice_of_unranked(%x: tensor<*xf32>) -> tensor<2xf32> {
  %r = tosa.slice %x {start = [1], size = [2]} : (tensor<*xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.slice' op breaks pass 'tosa-to-tensor' on MLIR {{[0-9]+}}: size[0] is -1, but that extent of the result is 5, which fails to verify [hazard-slice-result]
// STOCK: tosa-to-tensor breaks
func.func @open_size_with_static_result(%x: tensor<7xf32>) -> tensor<5xf32> {
  %r = tosa.slice %x {start = [2], size = [-1]} : (tensor<7xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// CHECK: error: 'tosa.slice' op breaks pass 'tosa-to-tensor' on MLIR {{[0-9]+}}: size[0] is 5, but that extent of the result is ?, which fails to verify [hazard-slice-result]
// STOCK: tosa-to-tensor breaks
func.func @known_size_with_dynamic_result(%x: tensor<7xf32>) -> tensor<?xf32> {
  %r = tosa.slice %x {start = [2], size = [5]} : (tensor<7xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// NEAR-MISS: hazard-slice-result
// STOCK: tosa-to-tensor works
func.func @open_size_with_dynamic_result(%x: tensor<7xf32>) -> tensor<?xf32> {
  %r = tosa.slice %x {start = [2], size = [-1]} : (tensor<7xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.slice' op breaks pass 'tosa-to-tensor' on MLIR {{[0-9]+}}: the pass makes only some of its types signless, so ui8 fails to verify [hazard-tensor-unsigned]
// STOCK: tosa-to-tensor breaks
func.func @unsigned_slice(%x: tensor<4xui8>) -> tensor<2xui8> {
  %r = tosa.slice %x {start = [1], size = [2]} : (tensor<4xui8>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}

// -----

// CHECK: error: 'tosa.concat' op breaks pass 'tosa-to-tensor' on MLIR {{[0-9]+}}: the pass makes only some of its types signless, so ui8 fails to verify [hazard-tensor-unsigned]
// STOCK: tosa-to-tensor breaks
func.func @unsigned_concat(%a: tensor<2xui8>, %b: tensor<3xui8>) -> tensor<5xui8> {
  %r = tosa.concat %a, %b {axis = 0} : (tensor<2xui8>, tensor<3xui8>) -> tensor<5xui8>
  return %r : tensor<5xui8>
}

// -----

// NEAR-MISS: hazard-tensor-unsigned
// STOCK: tosa-to-tensor works
func.func @whole_slice_is_folded(%x: tensor<4xui8>) -> tensor<4xui8> {
  %r = tosa.slice %x {start = [0], size = [4]} : (tensor<4xui8>) -> tensor<4xui8>
  return %r : tensor<4xui8>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.pad' op breaks pass 'tosa-to-tensor' on MLIR {{[0-9]+}}: the pass makes only some of its types signless, so ui8 fails to verify [hazard-tensor-unsigned]
// STOCK: tosa-to-tensor breaks
func.func @unsigned_pad_without_value(%x: tensor<4xui8>) -> tensor<6xui8> {
  %r = tosa.pad %x {padding = [1, 1]} : (tensor<4xui8>) -> tensor<6xui8>
  return %r : tensor<6xui8>
}

// -----

// NEAR-MISS: hazard-tensor-unsigned
// STOCK: tosa-to-tensor works
func.func @unsigned_pad_with_value(%x: tensor<4xui8>) -> tensor<6xui8> {
  %r = tosa.pad %x {padding = [1, 1], pad_const = 3} : (tensor<4xui8>) -> tensor<6xui8>
  return %r : tensor<6xui8>
}

// -----

// CHECK: error: 'tosa.reshape' op breaks pass 'tosa-to-tensor' on MLIR {{[0-9]+}}: it is lowered to a reshape that is folded to a constant of {{.*}}, which crashes [hazard-lower-quantized-reshape]
// STOCK: tosa-to-tensor breaks
func.func @quantized_constant() -> tensor<2x2x!quant.uniform<i8:f32, 0.5>> {
  %c = tosa.const dense<1> : tensor<4xi8> -> tensor<4x!quant.uniform<i8:f32, 0.5>>
  %r = tosa.reshape %c {shape = [2, 2]} : (tensor<4x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x2x!quant.uniform<i8:f32, 0.5>>
  return %r : tensor<2x2x!quant.uniform<i8:f32, 0.5>>
}

// -----

// NEAR-MISS: hazard-lower-quantized-reshape
// STOCK: tosa-to-tensor works
func.func @quantized_constant_keeps_its_shape() -> tensor<?x!quant.uniform<i8:f32, 0.5>> {
  %c = tosa.const dense<[1, 2, 3]> : tensor<3xi8> -> tensor<3x!quant.uniform<i8:f32, 0.5>>
  %r = tosa.reshape %c {shape = [3]} : (tensor<3x!quant.uniform<i8:f32, 0.5>>) -> tensor<?x!quant.uniform<i8:f32, 0.5>>
  return %r : tensor<?x!quant.uniform<i8:f32, 0.5>>
}

// -----

// NEAR-MISS: hazard-lower-quantized-reshape
// STOCK: tosa-to-tensor works
func.func @quantized_argument(%x: tensor<4x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x2x!quant.uniform<i8:f32, 0.5>> {
  %r = tosa.reshape %x {shape = [2, 2]} : (tensor<4x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x2x!quant.uniform<i8:f32, 0.5>>
  return %r : tensor<2x2x!quant.uniform<i8:f32, 0.5>>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.pad' op breaks pass 'tosa-to-tensor' on MLIR {{[0-9]+}}: the pass reads operand #1 from a dense_resource, which crashes or hangs [hazard-lower-pad-resource]
// STOCK: tosa-to-tensor breaks
func.func @resource_padding(%x: tensor<2xf32>) -> tensor<4xf32> {
  %p = tosa.const dense_resource<data> : tensor<1x2xi32>
  %r = "tosa.pad"(%x, %p) : (tensor<2xf32>, tensor<1x2xi32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
{-# dialect_resources: {builtin: {data: "0x080000000100000001000000"}} #-}

// -----

// NEAR-MISS: hazard-lower-pad-resource
// STOCK: tosa-to-tensor works
func.func @dense_padding(%x: tensor<2xf32>) -> tensor<4xf32> {
  %r = tosa.pad %x {padding = [1, 1]} : (tensor<2xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// CHECK: error: 'tosa.slice' op breaks pass 'tosa-to-tensor' on MLIR {{[0-9]+}}: {{.*}} [hazard-tensor-unsigned]
// STOCK: tosa-to-tensor breaks
func.func @fold_that_is_taken_back() -> tensor<2xui8> {
  %c = tosa.const dense<1> : tensor<4xui8>
  %r = tosa.slice %c {start = [0], size = [2]} : (tensor<4xui8>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.reshape' op breaks pass 'tosa-to-tensor' on MLIR {{[0-9]+}}: it is lowered to a reshape that is folded to a constant of {{.*}}, which crashes [hazard-lower-quantized-reshape]
// STOCK: tosa-to-tensor breaks
func.func @quantized_constant_with_a_dynamic_result() -> tensor<?x?x!quant.uniform<i8:f32, 0.5>> {
  %c = "tosa.const"() <{values = dense<2> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  %r = tosa.reshape %c {shape = [1, -1]} : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<?x?x!quant.uniform<i8:f32, 0.5>>
  return %r : tensor<?x?x!quant.uniform<i8:f32, 0.5>>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.pad' op breaks pass 'tosa-to-tensor' {{.*}} [hazard-pad-unknown-amount]
// STOCK: tosa-to-tensor prints arith.constant -1 : index
func.func @unknown_amount(%x: tensor<4xf32>) -> tensor<?xf32> {
  %r = tosa.pad %x {padding = [-1, 1]} : (tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// NEAR-MISS: hazard-pad-unknown-amount
// STOCK: tosa-to-tensor works
func.func @known_amount(%x: tensor<4xf32>) -> tensor<?xf32> {
  %r = tosa.pad %x {padding = [0, 1]} : (tensor<4xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.concat' op breaks pass 'tosa-to-tensor' on MLIR {{[0-9]+}}: operand #1 must be empty, and is inserted past the end of the result, which fails to verify [hazard-concat-empty-tail]
// STOCK: tosa-to-tensor breaks
func.func @empty_tail(%x: tensor<4xi32>, %y: tensor<?xi32>) -> tensor<4xi32> {
  %r = tosa.concat %x, %y {axis = 0 : i32} : (tensor<4xi32>, tensor<?xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// NEAR-MISS: hazard-concat-empty-tail
// STOCK: tosa-to-tensor works
func.func @tail_of_one(%x: tensor<4xi32>, %y: tensor<?xi32>) -> tensor<5xi32> {
  %r = tosa.concat %x, %y {axis = 0 : i32} : (tensor<4xi32>, tensor<?xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}
