// RUN: %check-rules %s before=tosa-narrow-i64-to-i32

// ONLY: 22
// CHECK: error: 'tosa.const' op breaks pass 'tosa-narrow-i64-to-i32' on MLIR {{[0-9]+}}: its type is narrowed, but its data, which is not dense<...>, is not [hazard-narrow-constant]
// STOCK: tosa-narrow-i64-to-i32 breaks
func.func @sparse_constant() -> tensor<3xi64> {
  %r = tosa.const sparse<[[1]], [9]> : tensor<3xi64>
  return %r : tensor<3xi64>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-narrow-constant
// STOCK: tosa-narrow-i64-to-i32 prints tensor<3xi32>
func.func @dense_constant() -> tensor<3xi64> {
  %r = tosa.const dense<[0, 9, 0]> : tensor<3xi64>
  return %r : tensor<3xi64>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.cond_if' op breaks pass 'tosa-narrow-i64-to-i32' on MLIR {{[0-9]+}}: narrowing tensor<2xi64> in an op with regions crashes [hazard-narrow-control-flow]
// STOCK: tosa-narrow-i64-to-i32 breaks
func.func @wide_branch(%c: tensor<i1>, %x: tensor<2xi64>) -> tensor<2xi64> {
  %r = "tosa.cond_if"(%c, %x) ({
  ^bb0(%a: tensor<2xi64>):
    %b = tosa.add %a, %a : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    tosa.yield %b : tensor<2xi64>
  }, {
  ^bb0(%a: tensor<2xi64>):
    tosa.yield %a : tensor<2xi64>
  }) : (tensor<i1>, tensor<2xi64>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-narrow-control-flow
// STOCK: tosa-narrow-i64-to-i32 works
func.func @branch_computes_on_constants(%c: tensor<i1>) -> tensor<2xi64> {
  %x = tosa.const dense<1> : tensor<2xi64>
  %r = "tosa.cond_if"(%c) ({
    %b = tosa.add %x, %x : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    tosa.yield %b : tensor<2xi64>
  }, {
    tosa.yield %x : tensor<2xi64>
  }) : (tensor<i1>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-narrow-control-flow
// STOCK: tosa-narrow-i64-to-i32 works
func.func @narrow_branch(%c: tensor<i1>, %x: tensor<2xi32>) -> tensor<2xi32> {
  %r = "tosa.cond_if"(%c, %x) ({
  ^bb0(%a: tensor<2xi32>):
    %b = tosa.add %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    tosa.yield %b : tensor<2xi32>
  }, {
  ^bb0(%a: tensor<2xi32>):
    tosa.yield %a : tensor<2xi32>
  }) : (tensor<i1>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.argmax' op breaks pass 'tosa-narrow-i64-to-i32' on MLIR {{[0-9]+}}: operand #0 is tensor<*xf32>, and the pass needs a rank [hazard-narrow-unranked]
// STOCK: tosa-narrow-i64-to-i32 breaks
func.func @unranked_argmax(%x: tensor<*xf32>) -> tensor<*xi64> {
  %r = tosa.argmax %x {axis = 0} : (tensor<*xf32>) -> tensor<*xi64>
  return %r : tensor<*xi64>
}

// -----

// ONLY: 22
// NEAR-MISS: hazard-narrow-unranked
// STOCK: tosa-narrow-i64-to-i32 works
func.func @ranked_argmax(%x: tensor<2x3xf32>) -> tensor<3xi64> {
  %r = tosa.argmax %x {axis = 0} : (tensor<2x3xf32>) -> tensor<3xi64>
  return %r : tensor<3xi64>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.cond_if' op breaks pass 'tosa-narrow-i64-to-i32' on MLIR {{[0-9]+}}: narrowing tensor<2xi64> in an op with regions crashes [hazard-narrow-control-flow]
// STOCK: tosa-narrow-i64-to-i32 breaks
func.func @branch_computes_on_an_outer_value(%c: tensor<i1>, %x: tensor<2xi64>) -> tensor<2xi64> {
  %r = "tosa.cond_if"(%c) ({
    %b = tosa.add %x, %x : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    tosa.yield %b : tensor<2xi64>
  }, {
    tosa.yield %x : tensor<2xi64>
  }) : (tensor<i1>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// -----

// ONLY: 22
// CHECK: error: 'tensor.collapse_shape' op breaks pass 'tosa-narrow-i64-to-i32' on MLIR {{[0-9]+}}: it is folded to a constant of {{.*}}, which crashes [hazard-reshape-quantized-constant]
// STOCK: tosa-narrow-i64-to-i32 breaks
func.func @folds_a_quantized_constant() -> tensor<4x!quant.uniform<i8:f32, 0.5>> {
  %c = "tosa.const"() <{values = dense<2> : tensor<2x2xi8>}> : () -> tensor<2x2x!quant.uniform<i8:f32, 0.5>>
  %r = tensor.collapse_shape %c [[0, 1]] : tensor<2x2x!quant.uniform<i8:f32, 0.5>> into tensor<4x!quant.uniform<i8:f32, 0.5>>
  return %r : tensor<4x!quant.uniform<i8:f32, 0.5>>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.argmax' op breaks pass 'tosa-narrow-i64-to-i32' on MLIR 22: operand #0 is tensor<*xi64>, and the pass needs a rank [hazard-narrow-unranked]
// STOCK: tosa-narrow-i64-to-i32 breaks
func.func @unranked_wide_operand(%x: tensor<*xi64>) -> tensor<i32> {
  %r = tosa.argmax %x {axis = 0 : i32} : (tensor<*xi64>) -> tensor<i32>
  return %r : tensor<i32>
}
