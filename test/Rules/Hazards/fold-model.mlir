// RUN: %check-rules %s before=canonicalize

// The last three cases are also checked before other pipelines.
// RUN: %spell %s | sed -n '/^.. Other pipelines/,$p' > %t.mlir
// DEFINE: %{guard} = not guard-opt %t.mlir --split-input-file -o /dev/null --tosa-preverify
// DEFINE: %{check} = FileCheck %s --implicit-check-not=error: --check-prefixes
// RUN: %{guard}=before=tosa-infer-shapes,canonicalize 2>&1 | %{check}=SLICE,CAST -DPASS=canonicalize
// RUN: %{guard}=before=tosa-to-tensor,canonicalize 2>&1 | %{check}=CLAMP,CAST -DPASS=canonicalize
// RUN: %{guard}=before=tosa-make-broadcastable 2>&1 | %{check}=CAST -DPASS=tosa-make-broadcastable
// RUN: %{guard}=before=tosa-make-broadcastable,canonicalize 2>&1 | %{check}=CLAMP,SLICE,CAST -DPASS=tosa-make-broadcastable
// RUN: %{guard}=before=canonicalize,tosa-make-broadcastable 2>&1 | %{check}=CLAMP,SLICE,CAST -DPASS=canonicalize
// RUN: %{guard} 2>&1 | %{check}=CLAMP,SLICE,CAST -DPASS=tosa-optional-decompositions
// RUN: guard-opt %t.mlir --split-input-file -o /dev/null --tosa-preverify=before=cse 2>&1 | count 0

// CHECK: error: 'tosa.mul' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to 144 instead of 400, because the product is taken in i8 [hazard-mul-not-widened]
// STOCK: canonicalize prints dense<144>
func.func @sum_feeds_a_widening_mul() -> tensor<2xi32> {
  %a = tosa.const dense<10> : tensor<2xi32>
  %sum = tosa.add %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %narrow = tosa.cast %sum : (tensor<2xi32>) -> tensor<2xi8>
  %r = tosa.mul %narrow, %narrow : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to -1 instead of 1, because i1 is taken for an integer of one signed bit [hazard-cast-bool-float]
// STOCK: canonicalize prints dense<-1.0
func.func @splat_passes_through_layout_ops() -> tensor<2x2xf32> {
  %a = tosa.const dense<true> : tensor<6xi1>
  %b = tosa.reshape %a {shape = [2, 3]} : (tensor<6xi1>) -> tensor<2x3xi1>
  %c = tosa.transpose %b {perms = [1, 0]} : (tensor<2x3xi1>) -> tensor<3x2xi1>
  %d = tosa.slice %c {start = [0, 0], size = [2, 2]} : (tensor<3x2xi1>) -> tensor<2x2xi1>
  %r = tosa.cast %d : (tensor<2x2xi1>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----

// CHECK: warning: 'tosa.negate' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: two negates are folded away, though the lowest i8 saturates on the way [hazard-double-negate]
// STOCK: canonicalize lacks tosa.negate
func.func @forwarding_brings_negates_together(%x: tensor<2xi8>) -> tensor<2xi8> {
  %a = tosa.negate %x : (tensor<2xi8>) -> tensor<2xi8>
  %b = tosa.tile %a {multiples = [1]} : (tensor<2xi8>) -> tensor<2xi8>
  %c = tosa.cast %b : (tensor<2xi8>) -> tensor<2xi8>
  %r = tosa.negate %c : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: error: 'tosa.negate' op breaks pass 'canonicalize' {{.*}} [hazard-fold-operand-type]
// CHECK: note: pass 'canonicalize' crashed {{.*}} on 'tosa.clamp'
// STOCK: canonicalize breaks
func.func @forwarding_takes_the_rank_away(%x: tensor<*xf32>) -> tensor<2xf32> {
  %a = tosa.negate %x : (tensor<*xf32>) -> tensor<2xf32>
  %b = tosa.negate %a : (tensor<2xf32>) -> tensor<2xf32>
  %r = tosa.clamp %b {min = 0.0, max = 6.0} : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: warning: 'tosa.negate' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: two negates are folded away, though the lowest i8 saturates on the way [hazard-double-negate]
// STOCK: canonicalize lacks tosa.negate
func.func @transposes_cancel_between_negates(%x: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %a = tosa.negate %x : (tensor<2x3xi8>) -> tensor<2x3xi8>
  %b = tosa.transpose %a {perms = [1, 0]} : (tensor<2x3xi8>) -> tensor<3x2xi8>
  %c = tosa.transpose %b {perms = [1, 0]} : (tensor<3x2xi8>) -> tensor<2x3xi8>
  %r = tosa.negate %c : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}

// -----

// CHECK: error: 'tensor.extract_slice' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its slice, {{.*}}, is retyped by dropping the wrong extent of 1 [hazard-slice-dropped-dimension]
// STOCK: canonicalize prints [1, 1, 3]
func.func @index_arithmetic_is_folded(%x: tensor<4x4x4xi32>, %y: tensor<2xi32>) -> tensor<1x3xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %y, %c0 : tensor<2xi32>
  %i = arith.subi %n, %n : index
  %r = tensor.extract_slice %x[%i, 0, 0] [1, 3, 1] [1, 1, 1] : tensor<4x4x4xi32> to tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}

// -----

// NEAR-MISS: hazard-cast-bool-float
// STOCK: canonicalize prints tosa.cast
func.func @known_value_that_stock_does_not_fold() -> tensor<2xf32> {
  %a = tosa.const dense<false> : tensor<2xi1>
  %b = tosa.logical_not %a : (tensor<2xi1>) -> tensor<2xi1>
  %r = tosa.cast %b : (tensor<2xi1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: hazard-clamp-unranked
// STOCK: canonicalize lacks tosa.clamp
func.func @unused_op_is_erased(%x: tensor<*xf32>) -> tensor<*xf32> {
  %unused = tosa.clamp %x {min = 0.0, max = 6.0} : (tensor<*xf32>) -> tensor<*xf32>
  return %x : tensor<*xf32>
}

// -----

// CHECK: error: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: operand #0 is tensor<*xf32>, and a clamp without a rank crashes [hazard-clamp-unranked]
// STOCK: canonicalize breaks
func.func @dead_user_still_crashes(%x: tensor<*xf32>) -> tensor<*xf32> {
  %a = tosa.clamp %x {min = 0.0, max = 6.0} : (tensor<*xf32>) -> tensor<*xf32>
  %unused = tosa.tanh %a : (tensor<*xf32>) -> tensor<*xf32>
  return %x : tensor<*xf32>
}

// -----

// NEAR-MISS: hazard-fold-dynamic-constant
// STOCK: canonicalize works
func.func @dead_user_hides_a_bad_constant() -> tensor<2xf32> {
  %a = tosa.const dense<2.0> : tensor<2xf32>
  %sum = tosa.add %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  %unused = tosa.tanh %sum : (tensor<?xf32>) -> tensor<?xf32>
  return %a : tensor<2xf32>
}

// -----

// NEAR-MISS: hazard-fold-dynamic-constant
// STOCK: canonicalize prints dense<4> : tensor<2xi32>
func.func @later_cast_heals_a_dynamic_constant() -> tensor<2xi32> {
  %a = tosa.const dense<2.0> : tensor<2xf32>
  %sum = tosa.add %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  %r = tosa.cast %sum : (tensor<?xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.add' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to a constant of type tensor<?xf32>, but a constant needs a static shape [hazard-fold-dynamic-constant]
// STOCK: canonicalize breaks
func.func @one_user_is_not_healed() -> (tensor<2xi32>, tensor<?xf32>) {
  %a = tosa.const dense<2.0> : tensor<2xf32>
  %sum = tosa.add %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  %healed = tosa.cast %sum : (tensor<?xf32>) -> tensor<2xi32>
  %kept = tosa.tanh %sum : (tensor<?xf32>) -> tensor<?xf32>
  return %healed, %kept : tensor<2xi32>, tensor<?xf32>
}

// -----

// NEAR-MISS: hazard-reshape-constant
// STOCK: canonicalize lacks tosa.reshape
func.func @later_reshape_heals_a_minus_one() -> tensor<4x1xi32> {
  %a = tosa.const dense<[1, 2, 3, 4]> : tensor<4xi32>
  %b = tosa.reshape %a {shape = [2, -1]} : (tensor<4xi32>) -> tensor<2x2xi32>
  %r = tosa.reshape %b {shape = [4, 1]} : (tensor<2x2xi32>) -> tensor<4x1xi32>
  return %r : tensor<4x1xi32>
}

// -----

// Other pipelines start here.
// CHECK: error: 'tosa.clamp' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: operand #0 is tensor<*xf32>, and a clamp without a rank crashes [hazard-clamp-unranked]
// CLAMP: error: 'tosa.clamp' op breaks pass 'canonicalize'
// STOCK: canonicalize breaks
// STOCK: tosa-infer-shapes,canonicalize works
// STOCK: tosa-make-broadcastable works
func.func @inference_gives_a_rank(%x: tensor<2xf32>) -> tensor<*xf32> {
  %loose = tosa.tanh %x : (tensor<2xf32>) -> tensor<*xf32>
  %r = tosa.clamp %loose {min = 0.0, max = 6.0} : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// CHECK: error: 'tosa.slice' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: size[0] is -1, so it is taken from just one input of the concat before it [hazard-slice-of-concat]
// SLICE: error: 'tosa.slice' op breaks pass 'canonicalize'
// STOCK: canonicalize lacks tosa.concat
// STOCK: tosa-to-tensor,canonicalize prints tensor.extract_slice
// STOCK: tosa-make-broadcastable prints tosa.concat
func.func @lowering_removes_the_slice(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<?xf32> {
  %c = tosa.concat %a, %b {axis = 0} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %r = tosa.slice %c {start = [2], size = [-1]} : (tensor<8xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK: error: 'tosa.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is folded to -1 instead of 1, because i1 is taken for an integer of one signed bit [hazard-cast-bool-float]
// CAST: error: 'tosa.cast' op breaks pass '[[PASS]]'
// STOCK: canonicalize prints dense<-1.0
// STOCK: tosa-optional-decompositions prints dense<-1.0
// STOCK: tosa-layerwise-constant-fold prints dense<-1.0
// STOCK: tosa-make-broadcastable prints dense<-1.0
// STOCK: cse prints tosa.cast
func.func @first_pass_that_folds_is_named() -> tensor<2xf32> {
  %a = tosa.const dense<true> : tensor<2xi1>
  %r = tosa.cast %a : (tensor<2xi1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
