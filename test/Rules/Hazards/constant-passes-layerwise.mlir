// RUN: %check-rules %s before=tosa-layerwise-constant-fold

// CHECK: error: 'tosa.reduce_max' op breaks pass 'tosa-layerwise-constant-fold' on MLIR {{[0-9]+}}: it makes a constant of !quant.uniform<i8:f32, 1.000000e-01>, which crashes [hazard-reduce-constant]
// STOCK: tosa-layerwise-constant-fold breaks
func.func @quantized_constant() -> tensor<1x!quant.uniform<i8:f32, 0.1>> {
  %c = tosa.const dense<3> : tensor<5xi8> -> tensor<5x!quant.uniform<i8:f32, 0.1>>
  %r = tosa.reduce_max %c {axis = 0} : (tensor<5x!quant.uniform<i8:f32, 0.1>>) -> tensor<1x!quant.uniform<i8:f32, 0.1>>
  return %r : tensor<1x!quant.uniform<i8:f32, 0.1>>
}

// -----

// NEAR-MISS: hazard-reduce-constant
// STOCK: tosa-layerwise-constant-fold works
func.func @float_resource() -> tensor<1xf32> {
  %c = tosa.const dense_resource<__elided__> : tensor<5xf32>
  %r = tosa.reduce_max %c {axis = 0} : (tensor<5xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// CHECK: error: 'tosa.reduce_max' op breaks pass 'tosa-layerwise-constant-fold' on MLIR {{[0-9]+}}: it iterates a dense_resource, which crashes or hangs [hazard-reduce-constant]
func.func @integer_resource() -> tensor<1xi32> {
  %c = tosa.const dense_resource<__elided__> : tensor<5xi32>
  %r = tosa.reduce_max %c {axis = 0} : (tensor<5xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// CHECK: error: 'tosa.reduce_sum' op breaks pass 'tosa-layerwise-constant-fold' on MLIR {{[0-9]+}}: it visits each of 536870912 elements, which exhausts time or memory [hazard-reduce-constant]
func.func @enormous_splat() -> tensor<2x1xi32> {
  %c = tosa.const dense<1> : tensor<2x268435456xi32>
  %r = tosa.reduce_sum %c {axis = 1} : (tensor<2x268435456xi32>) -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}

// -----

// CHECK: error: 'tosa.transpose' op breaks pass 'tosa-layerwise-constant-fold' on MLIR {{[0-9]+}}: it is folded to a constant of type tensor<?x1xi32>, but a constant needs a static shape [hazard-layerwise-dynamic-constant]
// STOCK: tosa-layerwise-constant-fold breaks
func.func @transpose_to_dynamic() -> tensor<?x1xi32> {
  %c = tosa.const dense<[[1, 2]]> : tensor<1x2xi32>
  %r = tosa.transpose %c {perms = [1, 0]} : (tensor<1x2xi32>) -> tensor<?x1xi32>
  return %r : tensor<?x1xi32>
}

// -----

// ONLY: 21 22
// NEAR-MISS: hazard-layerwise-dynamic-constant
// STOCK: tosa-layerwise-constant-fold works
func.func @nibbles_are_not_folded() -> tensor<?x2xi4> {
  %c = tosa.const dense<7> : tensor<2x3xi4>
  %r = tosa.transpose %c {perms = [1, 0]} : (tensor<2x3xi4>) -> tensor<?x2xi4>
  return %r : tensor<?x2xi4>
}

// -----

// NEAR-MISS: hazard-layerwise-dynamic-constant
// STOCK: tosa-layerwise-constant-fold lacks tosa.transpose
func.func @transpose_to_static() -> tensor<2x1xi32> {
  %c = tosa.const dense<[[1, 2]]> : tensor<1x2xi32>
  %r = tosa.transpose %c {perms = [1, 0]} : (tensor<1x2xi32>) -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}

// -----

// CHECK: error: 'tosa.reciprocal' op breaks pass 'tosa-layerwise-constant-fold' on MLIR {{[0-9]+}}: it is folded to a constant of type tensor<?xf32>, but a constant needs a static shape [hazard-layerwise-dynamic-constant]
// STOCK: tosa-layerwise-constant-fold breaks
func.func @reciprocal_to_dynamic() -> tensor<?xf32> {
  %c = tosa.const dense<[1.0, 2.0]> : tensor<2xf32>
  %r = tosa.reciprocal %c : (tensor<2xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// NEAR-MISS: hazard-layerwise-dynamic-constant
// STOCK: tosa-layerwise-constant-fold works
func.func @loose_splat_is_folded_on() -> tensor<2x5xf32> {
  %c = tosa.const dense<1.0> : tensor<5x2xf32>
  %t = tosa.transpose %c {perms = [1, 0]} : (tensor<5x2xf32>) -> tensor<2x?xf32>
  %r = tosa.sub %t, %t : (tensor<2x?xf32>, tensor<2x?xf32>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}
