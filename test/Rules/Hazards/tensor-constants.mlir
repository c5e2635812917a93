// RUN: %check-rules %s before=canonicalize

// ONLY: 19
// CHECK: error: 'tensor.extract' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its fold reads an element of a dense_resource, which crashes or hangs [hazard-extract-resource]
// STOCK: canonicalize breaks
func.func @extract_at_a_constant_index() -> i8 {
  %c1 = arith.constant 1 : index
  %a = tosa.const dense_resource<blob> : tensor<2xi8>
  %r = tensor.extract %a[%c1] : tensor<2xi8>
  return %r : i8
}
{-# dialect_resources: {builtin: {blob: "0x080000000102"}} #-}

// -----

// ONLY: 19
// Stock hangs on this and the next as well; one such wait is enough.
// CHECK: error: 'tensor.extract' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its fold reads an element of a dense_resource, which crashes or hangs [hazard-extract-resource]
func.func @extract_through_a_cast() -> i8 {
  %c1 = arith.constant 1 : index
  %a = tosa.const dense_resource<blob> : tensor<2xi8>
  %loose = tensor.cast %a : tensor<2xi8> to tensor<?xi8>
  %r = tensor.extract %loose[%c1] : tensor<?xi8>
  return %r : i8
}
{-# dialect_resources: {builtin: {blob: "0x080000000102"}} #-}

// -----

// ONLY: 19
// CHECK: error: 'tensor.dim' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its fold reads an element of a dense_resource, which crashes or hangs [hazard-extract-resource]
func.func @dim_of_a_reshape(%x: tensor<?xf32>) -> index {
  %c1 = arith.constant 1 : index
  %shape = tosa.const dense_resource<blob> : tensor<2xi32>
  %a = tensor.reshape %x(%shape) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %r = tensor.dim %a, %c1 : tensor<?x?xf32>
  return %r : index
}
{-# dialect_resources: {builtin: {blob: "0x080000000100000002000000"}} #-}

// -----

// ONLY: 21 22
// STOCK: canonicalize prints tensor.extract
func.func @extract_stays() -> i8 {
  %c1 = arith.constant 1 : index
  %a = tosa.const dense_resource<blob> : tensor<2xi8>
  %r = tensor.extract %a[%c1] : tensor<2xi8>
  return %r : i8
}
{-# dialect_resources: {builtin: {blob: "0x080000000102"}} #-}

// -----

// NEAR-MISS: hazard-extract-resource
// STOCK: canonicalize prints tensor.extract
func.func @extract_at_a_variable_index(%i: index) -> i8 {
  %a = tosa.const dense_resource<blob> : tensor<2xi8>
  %r = tensor.extract %a[%i] : tensor<2xi8>
  return %r : i8
}
{-# dialect_resources: {builtin: {blob: "0x080000000102"}} #-}

// -----

// CHECK: error: 'tensor.expand_shape' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a constant of !quant.uniform<i8:f32, {{.*}}>, which crashes [hazard-reshape-quantized-constant]
// STOCK: canonicalize breaks
func.func @expand_of_quantized_data() -> tensor<1x2x!quant.uniform<i8:f32, 0.5>> {
  %a = tosa.const dense<[1, 2]> : tensor<2xi8> -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  %r = tensor.expand_shape %a [[0, 1]] output_shape [1, 2] : tensor<2x!quant.uniform<i8:f32, 0.5>> into tensor<1x2x!quant.uniform<i8:f32, 0.5>>
  return %r : tensor<1x2x!quant.uniform<i8:f32, 0.5>>
}

// -----

// CHECK: error: 'tensor.extract_slice' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a constant of !quant.uniform<i8:f32, {{.*}}>, which crashes [hazard-reshape-quantized-constant]
// STOCK: canonicalize breaks
func.func @slice_of_a_quantized_splat() -> tensor<2x!quant.uniform<i8:f32, 0.5>> {
  %a = tosa.const dense<1> : tensor<3xi8> -> tensor<3x!quant.uniform<i8:f32, 0.5>>
  %r = tensor.extract_slice %a[0] [2] [1] : tensor<3x!quant.uniform<i8:f32, 0.5>> to tensor<2x!quant.uniform<i8:f32, 0.5>>
  return %r : tensor<2x!quant.uniform<i8:f32, 0.5>>
}

// -----

// CHECK: error: 'tensor.reshape' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a constant of !quant.uniform<i8:f32, {{.*}}>, which crashes [hazard-reshape-quantized-constant]
// STOCK: canonicalize breaks
func.func @reshape_of_a_quantized_splat(%shape: tensor<2xi32>) -> tensor<1x2x!quant.uniform<i8:f32, 0.5>> {
  %a = tosa.const dense<1> : tensor<2xi8> -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  %r = tensor.reshape %a(%shape) : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2xi32>) -> tensor<1x2x!quant.uniform<i8:f32, 0.5>>
  return %r : tensor<1x2x!quant.uniform<i8:f32, 0.5>>
}

// -----

// NEAR-MISS: hazard-reshape-quantized-constant
// STOCK: canonicalize prints tensor.extract_slice
func.func @slice_of_quantized_data() -> tensor<2x!quant.uniform<i8:f32, 0.5>> {
  %a = tosa.const dense<[1, 2, 3]> : tensor<3xi8> -> tensor<3x!quant.uniform<i8:f32, 0.5>>
  %r = tensor.extract_slice %a[0] [2] [1] : tensor<3x!quant.uniform<i8:f32, 0.5>> to tensor<2x!quant.uniform<i8:f32, 0.5>>
  return %r : tensor<2x!quant.uniform<i8:f32, 0.5>>
}

// -----

// NEAR-MISS: hazard-reshape-quantized-constant
// STOCK: canonicalize lacks tensor.expand_shape
func.func @expand_of_the_storage_type() -> tensor<1x2x!quant.uniform<i8:f32, 0.5>> {
  %a = tosa.const dense<[1, 2]> : tensor<2xi8>
  %stored = tensor.expand_shape %a [[0, 1]] output_shape [1, 2] : tensor<2xi8> into tensor<1x2xi8>
  %r = "quant.scast"(%stored) : (tensor<1x2xi8>) -> tensor<1x2x!quant.uniform<i8:f32, 0.5>>
  return %r : tensor<1x2x!quant.uniform<i8:f32, 0.5>>
}

// -----

// CHECK: error: 'tensor.from_elements' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a constant of vector<2xi32>, which crashes or holds garbage [hazard-from-elements]
// STOCK: canonicalize lacks dense<7>
func.func @constant_vectors() -> tensor<2xvector<2xi32>> {
  %v = arith.constant dense<7> : vector<2xi32>
  %r = tensor.from_elements %v, %v : tensor<2xvector<2xi32>>
  return %r : tensor<2xvector<2xi32>>
}

// -----

// CHECK: error: 'tensor.from_elements' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a constant of complex<f32>, which crashes or holds garbage [hazard-from-elements]
// STOCK: canonicalize breaks
func.func @complex_poison() -> tensor<1xcomplex<f32>> {
  %p = ub.poison : complex<f32>
  %r = tensor.from_elements %p : tensor<1xcomplex<f32>>
  return %r : tensor<1xcomplex<f32>>
}

// -----

// NEAR-MISS: hazard-from-elements
// STOCK: canonicalize prints dense<(1.0
func.func @complex_constant() -> tensor<1xcomplex<f32>> {
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %r = tensor.from_elements %z : tensor<1xcomplex<f32>>
  return %r : tensor<1xcomplex<f32>>
}

// -----

// NEAR-MISS: hazard-from-elements
// STOCK: canonicalize prints dense<7>
func.func @vector_inserted(%i: index) -> tensor<1xvector<2xi32>> {
  %v = arith.constant dense<7> : vector<2xi32>
  %empty = tensor.empty() : tensor<1xvector<2xi32>>
  %r = tensor.insert %v into %empty[%i] : tensor<1xvector<2xi32>>
  return %r : tensor<1xvector<2xi32>>
}

// -----

// CHECK: error: 'tensor.from_elements' op {{.*}} [hazard-from-elements]
// STOCK: canonicalize lacks dense<3>
func.func @vector_that_folds_first() -> tensor<2xvector<2xi32>> {
  %s = arith.constant 3 : i32
  %v = vector.broadcast %s : i32 to vector<2xi32>
  %r = tensor.from_elements %v, %v : tensor<2xvector<2xi32>>
  return %r : tensor<2xvector<2xi32>>
}
