// RUN: %check-rules %s before=canonicalize

// CHECK: error: 'tosa.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to -1 instead of 1, because i1 is taken for an integer of one signed bit [hazard-cast-bool-float]
// STOCK: canonicalize prints dense<-1.0
func.func @true_to_float() -> tensor<2xf32> {
  %a = tosa.const dense<true> : tensor<2xi1>
  %r = tosa.cast %a : (tensor<2xi1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to false instead of true, {{.*}} [hazard-cast-bool-float]
// STOCK: canonicalize prints dense<false>
func.func @positive_float_to_bool() -> tensor<2xi1> {
  %a = tosa.const dense<2.0> : tensor<2xf32>
  %r = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// CHECK: error: 'tosa.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to false instead of true, {{.*}} [hazard-cast-bool-float]
// STOCK: canonicalize prints dense<false>
func.func @minus_one_half_to_bool() -> tensor<2xi1> {
  %a = tosa.const dense<-0.5> : tensor<2xf32>
  %r = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// CHECK: error: 'tosa.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to false instead of true, {{.*}} [hazard-cast-bool-float]
// STOCK: canonicalize prints dense<false>
func.func @nan_to_bool() -> tensor<2xi1> {
  %a = tosa.const dense<0x7FC00000> : tensor<2xf32>
  %r = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// NEAR-MISS: hazard-cast-bool-float
// STOCK: canonicalize prints dense<true>
func.func @below_minus_one_half_to_bool() -> tensor<2xi1> {
  %a = tosa.const dense<-0.75> : tensor<2xf32>
  %r = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// NEAR-MISS: hazard-cast-bool-float
// STOCK: canonicalize prints dense<0.0
func.func @false_to_float() -> tensor<2xf32> {
  %a = tosa.const dense<false> : tensor<2xi1>
  %r = tosa.cast %a : (tensor<2xi1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: hazard-cast-bool-float
// STOCK: canonicalize prints dense<1.0
func.func @select_in_place_of_cast() -> tensor<2xf32> {
  %a = tosa.const dense<true> : tensor<2xi1>
  %one = tosa.const dense<1.0> : tensor<2xf32>
  %zero = tosa.const dense<0.0> : tensor<2xf32>
  %r = tosa.select %a, %one, %zero : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 19 20 21
// CHECK: error: 'tosa.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to -1 instead of 1, {{.*}} [hazard-cast-bool-integer]
// STOCK: canonicalize prints dense<-1>
func.func @true_to_integer() -> tensor<2xi32> {
  %a = tosa.const dense<true> : tensor<2xi1>
  %r = tosa.cast %a : (tensor<2xi1>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// ONLY: 22
// STOCK: canonicalize prints dense<1>
func.func @true_becomes_one() -> tensor<2xi32> {
  %a = tosa.const dense<true> : tensor<2xi1>
  %r = tosa.cast %a : (tensor<2xi1>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// ONLY: 19 20 21
// CHECK: error: 'tosa.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to false instead of true, {{.*}} [hazard-cast-bool-integer]
// STOCK: canonicalize prints dense<false>
func.func @even_integer_to_bool() -> tensor<2xi1> {
  %a = tosa.const dense<2> : tensor<2xi32>
  %r = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// ONLY: 22
// STOCK: canonicalize prints dense<true>
func.func @even_integer_becomes_true() -> tensor<2xi1> {
  %a = tosa.const dense<2> : tensor<2xi32>
  %r = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// NEAR-MISS: hazard-cast-bool-integer
// STOCK: canonicalize prints dense<true>
func.func @odd_integer_to_bool() -> tensor<2xi1> {
  %a = tosa.const dense<3> : tensor<2xi32>
  %r = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}
