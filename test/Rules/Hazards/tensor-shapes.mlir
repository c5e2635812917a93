// RUN: %check-rules %s before=canonicalize

// CHECK: error: 'tensor.extract_slice' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its slice, {{.*}}, is retyped by dropping the wrong extent of 1 [hazard-slice-dropped-dimension]
// STOCK: canonicalize prints [1, 1, 3]
func.func @extract_drops_the_last_unit(%x: tensor<4x4x4xi32>) -> tensor<1x3xi32> {
  %c0 = arith.constant 0 : index
  %r = tensor.extract_slice %x[%c0, 0, 0] [1, 3, 1] [1, 1, 1] : tensor<4x4x4xi32> to tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}

// -----

// CHECK: error: 'tensor.extract_slice' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its slice, {{.*}}, is retyped by dropping the wrong extent of 1 [hazard-slice-dropped-dimension]
// STOCK: canonicalize breaks
func.func @wrong_type_fails_to_verify(%x: tensor<4x4x4xi32>) -> tensor<1x?xi32> {
  %c3 = arith.constant 3 : index
  %r = tensor.extract_slice %x[0, 0, 0] [1, %c3, 1] [1, 1, 1] : tensor<4x4x4xi32> to tensor<1x?xi32>
  return %r : tensor<1x?xi32>
}

// -----

// CHECK: error: 'tensor.insert_slice' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: its slice, {{.*}}, is retyped by dropping the wrong extent of 1 [hazard-slice-dropped-dimension]
// STOCK: canonicalize breaks
func.func @insert_drops_the_last_unit(%x: tensor<4x4x4xi32>, %part: tensor<?x3xi32>) -> tensor<4x4x4xi32> {
  %c1 = arith.constant 1 : index
  %r = tensor.insert_slice %part into %x[0, 0, 0] [%c1, 3, 1] [1, 1, 1] : tensor<?x3xi32> into tensor<4x4x4xi32>
  return %r : tensor<4x4x4xi32>
}

// -----

// NEAR-MISS: hazard-slice-dropped-dimension
// STOCK: canonicalize works
func.func @extract_drops_the_first_unit(%x: tensor<4x4x4xi32>) -> tensor<3x1xi32> {
  %c0 = arith.constant 0 : index
  %r = tensor.extract_slice %x[%c0, 0, 0] [1, 3, 1] [1, 1, 1] : tensor<4x4x4xi32> to tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}

// -----

// NEAR-MISS: hazard-slice-dropped-dimension
// STOCK: canonicalize works
func.func @insert_of_a_static_part(%x: tensor<4x4x4xi32>, %part: tensor<1x3xi32>) -> tensor<4x4x4xi32> {
  %c0 = arith.constant 0 : index
  %r = tensor.insert_slice %part into %x[%c0, 0, 0] [1, 3, 1] [1, 1, 1] : tensor<1x3xi32> into tensor<4x4x4xi32>
  return %r : tensor<4x4x4xi32>
}

// -----

// NEAR-MISS: hazard-slice-dropped-dimension
// STOCK: canonicalize prints to tensor<1x3x1xi32>
func.func @sliced_at_full_rank(%x: tensor<4x4x4xi32>) -> tensor<1x3xi32> {
  %c0 = arith.constant 0 : index
  %a = tensor.extract_slice %x[%c0, 0, 0] [1, 3, 1] [1, 1, 1] : tensor<4x4x4xi32> to tensor<1x3x1xi32>
  %r = tensor.collapse_shape %a [[0], [1, 2]] : tensor<1x3x1xi32> into tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tensor.dim' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is computed by dividing by the other extents of its group in the expand_shape, one of which is unknown or 0 [hazard-dim-of-expand]
// STOCK: canonicalize breaks
func.func @dim_beside_an_unknown_extent(%x: tensor<?xf32>, %m: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %a = tensor.expand_shape %x [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  %r = tensor.dim %a, %c0 : tensor<?x?xf32>
  return %r : index
}

// -----

// ONLY: 19 20
// CHECK: error: 'tensor.dim' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is computed by dividing by the other extents of its group in the expand_shape, one of which is unknown or 0 [hazard-dim-of-expand]
// STOCK: canonicalize prints floordiv 0
func.func @dim_beside_an_extent_of_zero(%x: tensor<?xf32>, %m: index) -> index {
  %c0 = arith.constant 0 : index
  %a = tensor.expand_shape %x [[0, 1]] output_shape [%m, 0] : tensor<?xf32> into tensor<?x0xf32>
  %r = tensor.dim %a, %c0 : tensor<?x0xf32>
  return %r : index
}

// -----

// ONLY: 21 22
// STOCK: canonicalize lacks floordiv
func.func @dim_is_not_divided(%x: tensor<?xf32>, %m: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %a = tensor.expand_shape %x [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  %r = tensor.dim %a, %c0 : tensor<?x?xf32>
  return %r : index
}

// -----

// NEAR-MISS: hazard-dim-of-expand
// STOCK: canonicalize works
func.func @dim_beside_a_static_extent(%x: tensor<?xf32>, %m: index) -> index {
  %c0 = arith.constant 0 : index
  %a = tensor.expand_shape %x [[0, 1]] output_shape [%m, 2] : tensor<?xf32> into tensor<?x2xf32>
  %r = tensor.dim %a, %c0 : tensor<?x2xf32>
  return %r : index
}

// -----

// ONLY: 19 20
// CHECK: error: 'tensor.collapse_shape' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged with the expand_shape before it into one that has no output_shape, which fails to verify [hazard-collapse-of-expand]
// STOCK: canonicalize breaks
func.func @collapse_leaves_two_unknowns(%x: tensor<?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %a = tensor.expand_shape %x [[0, 1, 2]] output_shape [%m, %n, 2] : tensor<?xf32> into tensor<?x?x2xf32>
  %r = tensor.collapse_shape %a [[0], [1, 2]] : tensor<?x?x2xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// ONLY: 21 22
// STOCK: canonicalize works
func.func @two_unknowns_are_merged(%x: tensor<?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %a = tensor.expand_shape %x [[0, 1, 2]] output_shape [%m, %n, 2] : tensor<?xf32> into tensor<?x?x2xf32>
  %r = tensor.collapse_shape %a [[0], [1, 2]] : tensor<?x?x2xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// NEAR-MISS: hazard-collapse-of-expand
// STOCK: canonicalize lacks tensor.collapse_shape
func.func @collapse_leaves_one_unknown(%x: tensor<?xf32>, %m: index) -> tensor<?x6xf32> {
  %a = tensor.expand_shape %x [[0, 1, 2]] output_shape [%m, 3, 2] : tensor<?xf32> into tensor<?x3x2xf32>
  %r = tensor.collapse_shape %a [[0], [1, 2]] : tensor<?x3x2xf32> into tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}

// -----

// ONLY: 19 20
// CHECK: error: 'tensor.expand_shape' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged with the collapse_shape before it, {{.*}} [hazard-expand-of-collapse]
// STOCK: canonicalize breaks
func.func @unknown_joins_a_static_extent(%x: tensor<?x4xf32>, %m: index, %n: index) -> tensor<?x4x?xf32> {
  %a = tensor.collapse_shape %x [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %r = tensor.expand_shape %a [[0, 1, 2]] output_shape [%m, 4, %n] : tensor<?xf32> into tensor<?x4x?xf32>
  return %r : tensor<?x4x?xf32>
}

// -----

// ONLY: 19 20
// CHECK: warning: 'tensor.expand_shape' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged with the collapse_shape before it, by guessing how the unknown extents split [hazard-expand-of-collapse]
// STOCK: canonicalize lacks output_shape
func.func @split_is_guessed(%x: tensor<?x?x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %a = tensor.collapse_shape %x [[0, 1, 2]] : tensor<?x?x?xf32> into tensor<?xf32>
  %r = tensor.expand_shape %a [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// ONLY: 21 22
// STOCK: canonicalize prints output_shape [%arg1, %arg2]
func.func @split_is_kept(%x: tensor<?x?x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %a = tensor.collapse_shape %x [[0, 1, 2]] : tensor<?x?x?xf32> into tensor<?xf32>
  %r = tensor.expand_shape %a [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// NEAR-MISS: hazard-expand-of-collapse
// STOCK: canonicalize lacks tensor.expand_shape
func.func @split_follows_from_the_types(%x: tensor<?x2x3xf32>, %m: index) -> tensor<?x6xf32> {
  %a = tensor.collapse_shape %x [[0, 1, 2]] : tensor<?x2x3xf32> into tensor<?xf32>
  %r = tensor.expand_shape %a [[0, 1]] output_shape [%m, 6] : tensor<?xf32> into tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}

// -----

// ONLY: 20 21 22
// CHECK: error: 'tensor.expand_shape' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it has 1 unknown extents and 0 size operands, and absorbing the cast before it mixes them up [hazard-expand-of-cast]
// STOCK: canonicalize breaks
func.func @unknown_extent_has_no_operand(%x: tensor<8xf32>) -> tensor<?x4xf32> {
  %a = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %r = tensor.expand_shape %a [[0, 1]] output_shape [2, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// -----

// ONLY: 20 21 22
// CHECK: error: 'tensor.expand_shape' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it has 1 unknown extents and 2 size operands, and absorbing the cast before it mixes them up [hazard-expand-of-cast]
// STOCK: canonicalize prints tensor<2x2xf32>
func.func @static_extent_has_an_operand(%x: tensor<8xf32>) -> tensor<2x?xf32> {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %a = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %r = tensor.expand_shape %a [[0, 1]] output_shape [%c2, %c4] : tensor<?xf32> into tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}

// -----

// NEAR-MISS: hazard-expand-of-cast
// STOCK: canonicalize lacks tensor<2x2xf32>
func.func @operands_match_unknown_extents(%x: tensor<8xf32>) -> tensor<2x?xf32> {
  %c4 = arith.constant 4 : index
  %a = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %r = tensor.expand_shape %a [[0, 1]] output_shape [2, %c4] : tensor<?xf32> into tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}

// -----

// CHECK: error: 'tensor.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged into the tensor.empty before it, which loses the encoding "enc" [hazard-cast-of-empty]
// STOCK: canonicalize breaks
func.func @encoded_empty_made_static(%n: index) -> tensor<4xf32, "enc"> {
  %a = tensor.empty(%n) : tensor<?xf32, "enc">
  %r = tensor.cast %a : tensor<?xf32, "enc"> to tensor<4xf32, "enc">
  return %r : tensor<4xf32, "enc">
}

// -----

// NEAR-MISS: hazard-cast-of-empty
// STOCK: canonicalize lacks tensor.cast
func.func @plain_empty_made_static(%n: index) -> tensor<4xf32> {
  %a = tensor.empty(%n) : tensor<?xf32>
  %r = tensor.cast %a : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// NEAR-MISS: hazard-cast-of-empty
// STOCK: canonicalize works
func.func @encoded_empty_made_dynamic() -> tensor<?xf32, "enc"> {
  %a = tensor.empty() : tensor<4xf32, "enc">
  %r = tensor.cast %a : tensor<4xf32, "enc"> to tensor<?xf32, "enc">
  return %r : tensor<?xf32, "enc">
}

// -----

// CHECK: error: 'tensor.cast' op breaks pass 'canonicalize' on MLIR {{[0-9]+}}: it is merged into the tensor.empty before it, which loses the encoding "tag" [hazard-cast-of-empty]
// STOCK: canonicalize breaks
func.func @encoded_empty_feeds_a_strict_user(%n: index) -> tensor<4xf32, "tag"> {
  %empty = tensor.empty(%n) : tensor<?xf32, "tag">
  %cast = tensor.cast %empty : tensor<?xf32, "tag"> to tensor<4xf32, "tag">
  %r = math.absf %cast : tensor<4xf32, "tag">
  return %r : tensor<4xf32, "tag">
}
