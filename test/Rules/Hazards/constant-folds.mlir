// RUN: %check-rules %s before=canonicalize

// CHECK: error: 'tosa.add' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a constant of type tensor<?xf32>, but a constant needs a static shape [hazard-fold-dynamic-constant]
// CHECK: note: give the result the type tensor<2xf32>, and loosen it after with tensor.cast
// STOCK: canonicalize breaks
func.func @add_into_dynamic_type() -> tensor<?xf32> {
  %a = tosa.const dense<2.0> : tensor<2xf32>
  %r = tosa.add %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.greater' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a constant of type tensor<*xi1>, but a constant needs a static shape [hazard-fold-dynamic-constant]
// STOCK: canonicalize breaks
func.func @comparison_into_unranked_type() -> tensor<*xi1> {
  %a = tosa.const dense<2.0> : tensor<2xf32>
  %r = tosa.greater %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xi1>
  return %r : tensor<*xi1>
}

// -----

// CHECK: error: 'tosa.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a constant of type tensor<*xi32>, but a constant needs a static shape [hazard-fold-dynamic-constant]
// STOCK: canonicalize breaks
func.func @cast_into_unranked_type() -> tensor<*xi32> {
  %a = tosa.const dense<2.0> : tensor<2xf32>
  %r = tosa.cast %a : (tensor<2xf32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// -----

// CHECK: error: 'tosa.sub' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: {{.*}} [hazard-fold-dynamic-constant]
// CHECK: error: 'tosa.mul' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: {{.*}} [hazard-fold-dynamic-constant]
// CHECK: error: 'tosa.reciprocal' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: {{.*}} [hazard-fold-dynamic-constant]
// CHECK: error: 'tosa.reverse' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: {{.*}} [hazard-fold-dynamic-constant]
// STOCK: canonicalize breaks
func.func @every_other_fold_into_dynamic_type() -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %a = tosa.const dense<2.0> : tensor<2xf32>
  %sub = tosa.sub %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  %mul = tosa.mul %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  %reciprocal = tosa.reciprocal %a : (tensor<2xf32>) -> tensor<?xf32>
  %reverse = tosa.reverse %a {axis = 0} : (tensor<2xf32>) -> tensor<?xf32>
  return %sub, %mul, %reciprocal, %reverse : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// -----

// ONLY: 19 20 21
// CHECK: error: 'tosa.mul' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a constant of type tensor<?xi32>, but a constant needs a static shape [hazard-fold-dynamic-constant]
// STOCK: canonicalize breaks
func.func @dynamic_times_zero(%x: tensor<?xi32>) -> tensor<?xi32> {
  %zero = tosa.const dense<0> : tensor<1xi32>
  %r = tosa.mul %x, %zero : (tensor<?xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// ONLY: 22
// STOCK: canonicalize prints tosa.mul
func.func @dynamic_times_zero_stays(%x: tensor<?xi32>) -> tensor<?xi32> {
  %zero = tosa.const dense<0> : tensor<1xi32>
  %r = tosa.mul %x, %zero : (tensor<?xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// NEAR-MISS: hazard-fold-dynamic-constant
// STOCK: canonicalize prints dense<4.0
func.func @loosened_afterwards() -> tensor<?xf32> {
  %a = tosa.const dense<2.0> : tensor<2xf32>
  %sum = tosa.add %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.cast %sum : tensor<2xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// NEAR-MISS: hazard-fold-dynamic-constant
// STOCK: canonicalize prints tosa.add
func.func @add_into_unranked_type() -> tensor<*xf32> {
  %a = tosa.const dense<2.0> : tensor<2xf32>
  %r = tosa.add %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// CHECK: error: 'tosa.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its fold reads one element of a dense_resource, which crashes or hangs [hazard-fold-resource]
// STOCK: canonicalize breaks
func.func @cast_of_one_resource_element() -> tensor<1xi32> {
  %a = tosa.const dense_resource<blob> : tensor<1xi8>
  %r = tosa.cast %a : (tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
{-# dialect_resources: {builtin: {blob: "0x0800000001"}} #-}

// -----

// ONLY: 20 21 22
// CHECK: error: 'tosa.slice' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its fold reads one element of a dense_resource, which crashes or hangs [hazard-fold-resource]
// STOCK: canonicalize breaks
func.func @slice_of_one_resource_element() -> tensor<1xi8> {
  %a = tosa.const dense_resource<blob> : tensor<2xi8>
  %r = tosa.slice %a {start = [1], size = [1]} : (tensor<2xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}
{-# dialect_resources: {builtin: {blob: "0x080000000102"}} #-}

// -----

// CHECK: error: 'tosa.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its fold reads one element of a dense_resource, which crashes or hangs [hazard-fold-resource]
// STOCK: canonicalize breaks
func.func @resource_behind_casts() -> tensor<1xi32> {
  %a = tosa.const dense_resource<blob> : tensor<1xi8>
  %loose = tensor.cast %a : tensor<1xi8> to tensor<?xi8>
  %tight = tensor.cast %loose : tensor<?xi8> to tensor<1xi8>
  %r = tosa.cast %tight : (tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
{-# dialect_resources: {builtin: {blob: "0x0800000001"}} #-}

// -----

// NEAR-MISS: hazard-fold-resource
// STOCK: canonicalize works
func.func @resource_behind_op_that_stays() -> tensor<1xi32> {
  %a = tosa.const dense_resource<blob> : tensor<2xi8>
  %b = tosa.reverse %a {axis = 0 : i32} : (tensor<2xi8>) -> tensor<2xi8>
  %c = tosa.slice %b {start = [1], size = [1]} : (tensor<2xi8>) -> tensor<1xi8>
  %r = tosa.cast %c : (tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
{-# dialect_resources: {builtin: {blob: "0x080000000102"}} #-}

// -----

// NEAR-MISS: hazard-fold-resource
// STOCK: canonicalize works
func.func @two_resource_elements() -> (tensor<2xi8>, tensor<3xi32>) {
  %a = tosa.const dense_resource<blob> : tensor<3xi8>
  %part = tosa.slice %a {start = [1], size = [2]} : (tensor<3xi8>) -> tensor<2xi8>
  %wide = tosa.cast %a : (tensor<3xi8>) -> tensor<3xi32>
  return %part, %wide : tensor<2xi8>, tensor<3xi32>
}
{-# dialect_resources: {builtin: {blob: "0x08000000010203"}} #-}

// -----

// ONLY: 20 21 22
// CHECK: error: 'tosa.mul' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its fold reads the shift from a dense_resource, which crashes [hazard-mul-resource-shift]
// STOCK: canonicalize breaks
func.func @shift_is_a_resource(%x: tensor<2xi32>) -> tensor<2xi32> {
  %shift = tosa.const dense_resource<blob> : tensor<1xi8>
  %r = tosa.mul %x, %x {shift = %shift : tensor<1xi8>} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
{-# dialect_resources: {builtin: {blob: "0x0800000001"}} #-}

// -----

// NEAR-MISS: hazard-mul-resource-shift
// STOCK: canonicalize prints tosa.mul
func.func @shift_is_dense(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.mul %x, %x {shift = 1} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.pad' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its fold misreads padding that is a dense_resource, and may drop the op [hazard-pad-resource]
// STOCK: canonicalize lacks tosa.pad
func.func @padding_is_a_resource(%x: tensor<?xf32>) -> tensor<?xf32> {
  %padding = tosa.const dense_resource<blob> : tensor<1x2xi32>
  %r = "tosa.pad"(%x, %padding) : (tensor<?xf32>, tensor<1x2xi32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
{-# dialect_resources: {builtin: {blob: "0x080000000100000002000000"}} #-}

// -----

// NEAR-MISS: hazard-pad-resource
// STOCK: canonicalize prints tosa.pad
func.func @padding_is_dense(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = tosa.pad %x {padding = [1, 2]} : (tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.reshape' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a constant whose shape keeps the -1 of the target [hazard-reshape-constant]
// STOCK: canonicalize breaks
func.func @minus_one_in_target() -> tensor<2x2xi32> {
  %a = tosa.const dense<[1, 2, 3, 4]> : tensor<4xi32>
  %r = tosa.reshape %a {shape = [2, -1]} : (tensor<4xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// NEAR-MISS: hazard-reshape-constant
// STOCK: canonicalize lacks tosa.reshape
func.func @target_written_out() -> tensor<2x2xi32> {
  %a = tosa.const dense<[1, 2, 3, 4]> : tensor<4xi32>
  %r = tosa.reshape %a {shape = [2, 2]} : (tensor<4xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// NEAR-MISS: hazard-reshape-constant
// STOCK: canonicalize lacks tosa.reshape
func.func @minus_one_on_a_splat() -> tensor<2x2xi32> {
  %a = tosa.const dense<1> : tensor<4xi32>
  %r = tosa.reshape %a {shape = [2, -1]} : (tensor<4xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// NEAR-MISS: hazard-reshape-constant
// STOCK: canonicalize prints tosa.reshape
func.func @constant_has_another_use() -> (tensor<2x2xi32>, tensor<4xi32>) {
  %a = tosa.const dense<[1, 2, 3, 4]> : tensor<4xi32>
  %r = tosa.reshape %a {shape = [2, -1]} : (tensor<4xi32>) -> tensor<2x2xi32>
  return %r, %a : tensor<2x2xi32>, tensor<4xi32>
}

// -----

// ONLY: 19 20 21
// CHECK: error: 'tosa.argmax' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: over an extent of 1 it is folded to an i32 zero, which is then read as i64 [hazard-argmax-wide-result]
// STOCK: canonicalize breaks
func.func @argmax_to_i64(%x: tensor<4x1xf32>) -> tensor<4xi64> {
  %r = tosa.argmax %x {axis = 1} : (tensor<4x1xf32>) -> tensor<4xi64>
  return %r : tensor<4xi64>
}

// -----

// ONLY: 22
// STOCK: canonicalize prints dense<0>
func.func @argmax_to_i64_is_zero(%x: tensor<4x1xf32>) -> tensor<4xi64> {
  %r = tosa.argmax %x {axis = 1} : (tensor<4x1xf32>) -> tensor<4xi64>
  return %r : tensor<4xi64>
}

// -----

// NEAR-MISS: hazard-argmax-wide-result
// STOCK: canonicalize prints dense<0> : tensor<4xi64>
func.func @argmax_widened_afterwards(%x: tensor<4x1xf32>) -> tensor<4xi64> {
  %index = tosa.argmax %x {axis = 1} : (tensor<4x1xf32>) -> tensor<4xi32>
  %r = tosa.cast %index : (tensor<4xi32>) -> tensor<4xi64>
  return %r : tensor<4xi64>
}

// -----

// NEAR-MISS: hazard-reshape-constant
// STOCK: canonicalize prints tosa.reshape
func.func @equal_constants_are_merged_first() -> (tensor<2x2xi32>, tensor<4xi32>) {
  %a = tosa.const dense<[1, 2, 3, 4]> : tensor<4xi32>
  %b = tosa.const dense<[1, 2, 3, 4]> : tensor<4xi32>
  %r = tosa.reshape %a {shape = [2, -1]} : (tensor<4xi32>) -> tensor<2x2xi32>
  return %r, %b : tensor<2x2xi32>, tensor<4xi32>
}

// -----

// ONLY: 20 21
// CHECK: error: 'tosa.mul' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its constant factor is moved last, into the place of the shift [hazard-mul-commuted-shift]
// STOCK: canonicalize breaks
func.func @runtime_shift_of_a_constant(%x: tensor<2xi32>, %s: tensor<1xi8>) -> tensor<2xi32> {
  %c = tosa.const dense<3> : tensor<2xi32>
  %r = tosa.mul %x, %c {shift = %s : tensor<1xi8>} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// ONLY: 20 21 22
// NEAR-MISS: hazard-mul-commuted-shift
// STOCK: canonicalize works
func.func @runtime_shift_of_arguments(%x: tensor<2xi32>, %s: tensor<1xi8>) -> tensor<2xi32> {
  %r = tosa.mul %x, %x {shift = %s : tensor<1xi8>} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// NEAR-MISS: hazard-fold-dynamic-constant
// STOCK: canonicalize prints arith.constant 4
func.func @loose_constant_is_only_extracted_from(%i: index) -> i32 {
  %c = tosa.const dense<2> : tensor<1xi32>
  %s = tosa.add %c, %c : (tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  %r = tensor.extract %s[%i] : tensor<?xi32>
  return %r : i32
}

// -----

// CHECK: error: 'tensor.expand_shape' op {{.*}} a splat of type tensor<?xf32>, without its sizes [hazard-fold-dynamic-constant]
// STOCK: canonicalize breaks
func.func @splat_expanded_to_a_dynamic_shape(%v: f32, %n: index) -> tensor<?xf32> {
  %splat = tensor.splat %v : tensor<f32>
  %r = tensor.expand_shape %splat [] output_shape [%n] : tensor<f32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
