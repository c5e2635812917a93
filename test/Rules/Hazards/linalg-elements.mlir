// RUN: %check-rules %s before=tosa-to-linalg

// CHECK: error: 'tosa.reduce_sum' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-reduce-unsigned]
// STOCK: tosa-to-linalg breaks
func.func @unsigned_sum(%x: tensor<4xui8>) -> tensor<1xui8> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<4xui8>) -> tensor<1xui8>
  return %r : tensor<1xui8>
}

// -----

// CHECK: error: 'tosa.reduce_max' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-reduce-unsigned]
// STOCK: tosa-to-linalg breaks
func.func @unsigned_maximum(%x: tensor<4xui8>) -> tensor<1xui8> {
  %r = tosa.reduce_max %x {axis = 0} : (tensor<4xui8>) -> tensor<1xui8>
  return %r : tensor<1xui8>
}

// -----

// NEAR-MISS: hazard-reduce-unsigned
// STOCK: tosa-to-linalg prints linalg.reduce
func.func @widened_first(%x: tensor<4xui8>) -> tensor<1xi32> {
  %float = tosa.cast %x : (tensor<4xui8>) -> tensor<4xf32>
  %wide = tosa.cast %float : (tensor<4xf32>) -> tensor<4xi32>
  %r = tosa.reduce_sum %wide {axis = 0} : (tensor<4xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// NEAR-MISS: hazard-reduce-unsigned
// STOCK: tosa-to-linalg works
func.func @extent_of_one_is_folded(%x: tensor<1xui8>) -> tensor<1xui8> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<1xui8>) -> tensor<1xui8>
  return %r : tensor<1xui8>
}

// -----

// CHECK: error: 'tosa.reduce_sum' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-reduce-unsigned]
// STOCK: tosa-to-linalg breaks
func.func @unused_reduction_is_still_lowered(%x: tensor<4xui8>) -> tensor<4xui8> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<4xui8>) -> tensor<1xui8>
  return %x : tensor<4xui8>
}

// -----

// CHECK: error: 'tosa.mul' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is folded to 144 instead of 400, because the product is taken in i8 [hazard-mul-not-widened]
// STOCK: tosa-to-linalg prints dense<144>
func.func @widening_mul_is_folded_first() -> tensor<3xi32> {
  %a = tosa.const dense<20> : tensor<3xi8>
  %r = tosa.mul %a, %a : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// NEAR-MISS: hazard-reshape-constant
// STOCK: tosa-to-linalg prints tosa.reshape
func.func @reshape_is_not_folded() -> tensor<2x2xi32> {
  %a = tosa.const dense<[1, 2, 3, 4]> : tensor<4xi32>
  %r = tosa.reshape %a {shape = [2, -1]} : (tensor<4xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// A conversion does not fold an op by what it has folded its operands to.
// NEAR-MISS: hazard-mul-not-widened
// STOCK: tosa-to-linalg prints arith.muli
func.func @folds_do_not_chain() -> tensor<3xi32> {
  %a = tosa.const dense<10> : tensor<3xi8>
  %b = tosa.add %a, %a : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %r = tosa.mul %b, %b : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// CHECK: error: 'tosa.abs' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-linalg-unsigned]
// STOCK: tosa-to-linalg breaks
func.func @unsigned_abs(%x: tensor<5xui8>) -> tensor<5xui8> {
  %r = tosa.abs %x : (tensor<5xui8>) -> tensor<5xui8>
  return %r : tensor<5xui8>
}

// -----

// NEAR-MISS: hazard-linalg-unsigned
// STOCK: tosa-to-linalg works
func.func @signless_abs(%x: tensor<5xi8>) -> tensor<5xi8> {
  %r = tosa.abs %x : (tensor<5xi8>) -> tensor<5xi8>
  return %r : tensor<5xi8>
}

// -----

// CHECK: error: 'tosa.cast' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-linalg-unsigned]
// STOCK: tosa-to-linalg breaks
func.func @cast_drops_the_sign(%x: tensor<5xui8>) -> tensor<5xi8> {
  %r = tosa.cast %x : (tensor<5xui8>) -> tensor<5xi8>
  return %r : tensor<5xi8>
}

// -----

// NEAR-MISS: hazard-linalg-unsigned
// STOCK: tosa-to-linalg works
func.func @cast_adds_the_sign(%x: tensor<5xi8>) -> tensor<5xui8> {
  %r = tosa.cast %x : (tensor<5xi8>) -> tensor<5xui8>
  return %r : tensor<5xui8>
}

// -----

// CHECK: error: 'tosa.argmax' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-linalg-unsigned]
// STOCK: tosa-to-linalg breaks
func.func @unsigned_argmax(%x: tensor<5x2xui8>) -> tensor<2xi32> {
  %r = tosa.argmax %x {axis = 0} : (tensor<5x2xui8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: error: 'tosa.arithmetic_right_shift' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-linalg-unsigned]
// STOCK: tosa-to-linalg breaks
func.func @unsigned_rounded_shift(%x: tensor<5xui8>, %y: tensor<5xui8>) -> tensor<5xui8> {
  %r = tosa.arithmetic_right_shift %x, %y {round = true} : (tensor<5xui8>, tensor<5xui8>) -> tensor<5xui8>
  return %r : tensor<5xui8>
}

// -----

// NEAR-MISS: hazard-linalg-unsigned
// STOCK: tosa-to-linalg works
func.func @unsigned_plain_shift(%x: tensor<5xui8>, %y: tensor<5xui8>) -> tensor<5xui8> {
  %r = tosa.arithmetic_right_shift %x, %y {round = false} : (tensor<5xui8>, tensor<5xui8>) -> tensor<5xui8>
  return %r : tensor<5xui8>
}

// -----

// CHECK: error: 'tosa.table' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it is lowered to arith ops on ui8, which take only signless integers [hazard-linalg-unsigned]
// STOCK: tosa-to-linalg breaks
func.func @unsigned_table_index(%x: tensor<4xui8>, %t: tensor<256xui8>) -> tensor<4xui8> {
  %r = tosa.table %x, %t : (tensor<4xui8>, tensor<256xui8>) -> tensor<4xui8>
  return %r : tensor<4xui8>
}

// -----

// NEAR-MISS: hazard-linalg-unsigned
// STOCK: tosa-to-linalg works
func.func @unsigned_table_entries(%x: tensor<4xi8>, %t: tensor<256xui8>) -> tensor<4xui8> {
  %r = tosa.table %x, %t : (tensor<4xi8>, tensor<256xui8>) -> tensor<4xui8>
  return %r : tensor<4xui8>
}

// -----

// CHECK: error: 'tosa.cast' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its lowering is invalid from bf16 to f16 [hazard-linalg-element-type]
// STOCK: tosa-to-linalg breaks
func.func @cast_between_half_floats(%x: tensor<5xbf16>) -> tensor<5xf16> {
  %r = tosa.cast %x : (tensor<5xbf16>) -> tensor<5xf16>
  return %r : tensor<5xf16>
}

// -----

// NEAR-MISS: hazard-linalg-element-type
// STOCK: tosa-to-linalg works
func.func @cast_through_f32(%x: tensor<5xbf16>) -> tensor<5xf16> {
  %wide = tosa.cast %x : (tensor<5xbf16>) -> tensor<5xf32>
  %r = tosa.cast %wide : (tensor<5xf32>) -> tensor<5xf16>
  return %r : tensor<5xf16>
}

// -----

// CHECK: error: 'tosa.mul' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its lowering is invalid from i64 to i64 [hazard-linalg-element-type]
// STOCK: tosa-to-linalg breaks
func.func @shifted_mul_of_i64(%x: tensor<5xi64>, %y: tensor<5xi64>) -> tensor<5xi64> {
  %r = tosa.mul %x, %y {shift = 2} : (tensor<5xi64>, tensor<5xi64>) -> tensor<5xi64>
  return %r : tensor<5xi64>
}

// -----

// NEAR-MISS: hazard-linalg-element-type
// STOCK: tosa-to-linalg works
func.func @shifted_mul_of_i32(%x: tensor<5xi32>, %y: tensor<5xi32>) -> tensor<5xi32> {
  %r = tosa.mul %x, %y {shift = 2} : (tensor<5xi32>, tensor<5xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// CHECK: error: 'tosa.resize' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its lowering is invalid from i16 to i48 [hazard-linalg-element-type]
// STOCK: tosa-to-linalg breaks
func.func @unit_resize_to_i48(%x: tensor<1x1x1x5xi16>) -> tensor<1x1x1x5xi48> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1], mode = BILINEAR} : (tensor<1x1x1x5xi16>) -> tensor<1x1x1x5xi48>
  return %r : tensor<1x1x1x5xi48>
}

// -----

// NEAR-MISS: hazard-linalg-element-type
// STOCK: tosa-to-linalg works
func.func @general_resize_to_i48(%x: tensor<1x2x2x5xi16>) -> tensor<1x3x3x5xi48> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1], mode = BILINEAR} : (tensor<1x2x2x5xi16>) -> tensor<1x3x3x5xi48>
  return %r : tensor<1x3x3x5xi48>
}

// -----

// CHECK: error: 'tosa.rescale' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its lowering is invalid from i32 to i64 [hazard-linalg-element-type]
// STOCK: tosa-to-linalg breaks
func.func @rescale_to_i64(%x: tensor<5xi32>) -> tensor<5xi64> {
  %r = tosa.rescale %x {multiplier = [1073741824], shift = [30]} : (tensor<5xi32>) -> tensor<5xi64>
  return %r : tensor<5xi64>
}

// -----

// CHECK: error: 'tosa.resize' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its lowering is invalid from i8 to i8 [hazard-linalg-element-type]
// STOCK: tosa-to-linalg breaks
func.func @bilinear_resize_without_widening(%x: tensor<1x2x2x1xi8>) -> tensor<1x3x3x1xi8> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1], mode = BILINEAR} : (tensor<1x2x2x1xi8>) -> tensor<1x3x3x1xi8>
  return %r : tensor<1x3x3x1xi8>
}

// -----

// ONLY: 19 20 21
// CHECK: error: 'tosa.resize' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its lowering is invalid from bf16 to bf16 [hazard-linalg-element-type]
// STOCK: tosa-to-linalg breaks
func.func @bilinear_resize_of_bf16(%x: tensor<1x2x2x1xbf16>) -> tensor<1x3x3x1xbf16> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1], mode = BILINEAR} : (tensor<1x2x2x1xbf16>) -> tensor<1x3x3x1xbf16>
  return %r : tensor<1x3x3x1xbf16>
}

// -----

// ONLY: 22
// CHECK: error: 'tosa.resize' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its lowering is invalid from ui8 to ui8 [hazard-linalg-element-type]
// STOCK: tosa-to-linalg breaks
func.func @unsigned_nearest_resize(%x: tensor<1x2x2x1xui8>) -> tensor<1x3x3x1xui8> {
  %r = tosa.resize %x {scale = [2, 1, 2, 1]} : (tensor<1x2x2x1xui8>) -> tensor<1x3x3x1xui8>
  return %r : tensor<1x3x3x1xui8>
}

// -----

// ONLY: 19 20 21
// CHECK: error: 'tosa.mul' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its lowering is invalid from i8 to i32 [hazard-linalg-element-type]
// STOCK: tosa-to-linalg breaks
func.func @shifted_widening_mul(%x: tensor<5xi8>, %y: tensor<5xi8>) -> tensor<5xi32> {
  %r = tosa.mul %x, %y {shift = 2} : (tensor<5xi8>, tensor<5xi8>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.negate' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its lowering is invalid from i64 to i64 [hazard-linalg-element-type]
// STOCK: tosa-to-linalg breaks
func.func @wide_negate_with_zero_points(%x: tensor<4xi64>) -> tensor<4xi64> {
  %r = tosa.negate %x {input_zp = 0, output_zp = 0} : (tensor<4xi64>) -> tensor<4xi64>
  return %r : tensor<4xi64>
}

// -----

// CHECK: warning: 'tosa.cast' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: ui8 is widened as if it were signed, so its upper half turns negative [hazard-unsigned-cast]
// STOCK: tosa-to-linalg prints arith.extsi
func.func @widening_cast(%x: tensor<5xui8>) -> tensor<5xi32> {
  %r = tosa.cast %x : (tensor<5xui8>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// NEAR-MISS: hazard-unsigned-cast
// STOCK: tosa-to-linalg prints arith.uitofp
func.func @cast_to_float(%x: tensor<5xui8>) -> tensor<5xf32> {
  %r = tosa.cast %x : (tensor<5xui8>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// CHECK: warning: 'tosa.cast' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it saturates at the limits of a signed type, not at those of ui8 [hazard-unsigned-cast]
// STOCK: tosa-to-linalg prints 1.270000e+02
func.func @cast_from_float(%x: tensor<5xf32>) -> tensor<5xui8> {
  %r = tosa.cast %x : (tensor<5xf32>) -> tensor<5xui8>
  return %r : tensor<5xui8>
}

// -----

// ONLY: 20
// NEAR-MISS: hazard-linalg-element-type
// STOCK: tosa-to-linalg works
func.func @widening_mul_with_a_runtime_shift(%x: tensor<5xi16>, %s: tensor<1xi8>) -> tensor<5xi32> {
  %r = tosa.mul %x, %x {shift = %s : tensor<1xi8>} : (tensor<5xi16>, tensor<5xi16>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// ONLY: 20
// CHECK: error: 'tosa.rescale' op breaks pass 'tosa-to-linalg' on MLIR 20: its lowering is invalid from ui8 to i32 [hazard-linalg-element-type]
// CHECK: note: use signless types, and set input_unsigned or output_unsigned
// STOCK: tosa-to-linalg breaks
func.func @rescale_of_an_unsigned_type(%x: tensor<5xui8>) -> tensor<5xi32> {
  %r = tosa.rescale %x {multiplier = [1073741824], shift = [30], input_unsigned = true} : (tensor<5xui8>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// ONLY: 19 21 22
// NEAR-MISS: hazard-unsigned-cast
// STOCK: tosa-to-linalg prints arith.extui
func.func @widened_by_rescale(%x: tensor<5xui8>) -> tensor<5xi32> {
  %r = tosa.rescale %x {multiplier = [1073741824], shift = [30], input_unsigned = true} : (tensor<5xui8>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// CHECK: warning: 'tosa.mul' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: ui8 is widened as if it were signed, so its upper half turns negative [hazard-unsigned-cast]
// STOCK: tosa-to-linalg prints arith.extsi
func.func @widening_mul(%x: tensor<5xui8>, %y: tensor<5xui8>) -> tensor<5xi32> {
  %r = tosa.mul %x, %y : (tensor<5xui8>, tensor<5xui8>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// CHECK: warning: 'tosa.resize' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: offset[1] is -1, and the edge is extrapolated instead of repeated [hazard-resize-negative-offset]
// STOCK: tosa-to-linalg prints arith.divsi
func.func @integer_resize_before_the_edge(%x: tensor<1x1x3x1xi8>) -> tensor<1x1x6x1xi32> {
  %r = tosa.resize %x {scale = [1, 1, 2, 1], offset = [0, -1], mode = BILINEAR} : (tensor<1x1x3x1xi8>) -> tensor<1x1x6x1xi32>
  return %r : tensor<1x1x6x1xi32>
}

// -----

// NEAR-MISS: hazard-resize-negative-offset
// STOCK: tosa-to-linalg prints arith.floordivsi
func.func @float_resize_before_the_edge(%x: tensor<1x1x3x1xf32>) -> tensor<1x1x6x1xf32> {
  %r = tosa.resize %x {scale = [1, 1, 2, 1], offset = [0, -1], mode = BILINEAR} : (tensor<1x1x3x1xf32>) -> tensor<1x1x6x1xf32>
  return %r : tensor<1x1x6x1xf32>
}

// -----

// ONLY: 19 20 21
// CHECK: warning: 'tosa.negate' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: -128 stays -128 instead of becoming 127 [hazard-negate-lowest]
// STOCK: tosa-to-linalg lacks arith.minsi
func.func @negate_wraps(%x: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.negate %x : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// ONLY: 19 22
// NEAR-MISS: hazard-negate-lowest
// STOCK: tosa-to-linalg prints arith.minsi
func.func @negate_with_zero_points(%x: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.negate %x {input_zp = 0, output_zp = 0} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----

// ONLY: 19 20 21
// CHECK: error: 'tosa.arithmetic_right_shift' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: rounding a shift by 0 also shifts by -1, which is poison [hazard-round-shift-zero]
// STOCK: tosa-to-linalg lacks arith.select
func.func @rounded_shift_by_zero(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = tosa.const dense<[0, 1]> : tensor<2xi32>
  %r = tosa.arithmetic_right_shift %x, %c {round = true} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// NEAR-MISS: hazard-round-shift-zero
// STOCK: tosa-to-linalg works
func.func @poison_is_never_read(%x: tensor<2xi32>) {
  %c = tosa.const dense<0> : tensor<2xi32>
  %r = tosa.arithmetic_right_shift %x, %c {round = true} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

// NEAR-MISS: hazard-round-shift-zero
// STOCK: tosa-to-linalg works
func.func @rounded_shift_by_more(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c = tosa.const dense<[2, 1]> : tensor<2xi32>
  %r = tosa.arithmetic_right_shift %x, %c {round = true} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: warning: 'tosa.reduce_max' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: it starts from the lowest finite value, which is wrong where every element is infinite [hazard-infinite-extreme]
// STOCK: tosa-to-linalg prints -3.40282347E+38
func.func @infinite_mask(%x: tensor<4xf32>) -> tensor<1xf32> {
  %mask = tosa.const dense<0xFF800000> : tensor<4xf32>
  %masked = tosa.add %x, %mask : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %r = tosa.reduce_max %masked {axis = 0} : (tensor<4xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// NEAR-MISS: hazard-infinite-extreme
// STOCK: tosa-to-linalg works
func.func @finite_mask(%x: tensor<4xf32>) -> tensor<1xf32> {
  %mask = tosa.const dense<-1.0e9> : tensor<4xf32>
  %masked = tosa.add %x, %mask : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %r = tosa.reduce_max %masked {axis = 0} : (tensor<4xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// NEAR-MISS: hazard-linalg-unsigned hazard-unsigned-cast hazard-infinite-extreme hazard-negate-lowest
// STOCK: tosa-to-linalg works
func.func @values_that_are_safe(%b: tensor<2xui1>, %x: tensor<2xf32>, %n: tensor<2xi8>) -> (tensor<2xi1>, tensor<2xi32>, tensor<1xf32>, tensor<2xi8>) {
  %bool = tosa.cast %b : (tensor<2xui1>) -> tensor<2xi1>
  %small = tosa.const dense<[3, 127]> : tensor<2xui8>
  %wide = tosa.cast %small : (tensor<2xui8>) -> tensor<2xi32>
  %plus = tosa.const dense<[0.0, 0x7F800000]> : tensor<2xf32>
  %sum = tosa.add %x, %plus : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %max = tosa.reduce_max %sum {axis = 0} : (tensor<2xf32>) -> tensor<1xf32>
  %relu = tosa.clamp %n {min = 0, max = 100} : (tensor<2xi8>) -> tensor<2xi8>
  %negated = tosa.negate %relu : (tensor<2xi8>) -> tensor<2xi8>
  return %bool, %wide, %max, %negated : tensor<2xi1>, tensor<2xi32>, tensor<1xf32>, tensor<2xi8>
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.clamp' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: its maximum 200 : ui8 is read as a negative number, and becomes 0 [hazard-unsigned-clamp]
// STOCK: tosa-to-linalg prints arith.constant 0 : i8
func.func @clamp_into_upper_half(%x: tensor<2xui8>) -> tensor<2xui8> {
  %r = tosa.clamp %x {min = 1, max = 200} : (tensor<2xui8>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}

// -----

// NEAR-MISS: hazard-unsigned-clamp
// STOCK: tosa-to-linalg prints arith.constant 127 : i8
func.func @clamp_in_lower_half(%x: tensor<2xui8>) -> tensor<2xui8> {
  %r = tosa.clamp %x {min = 1, max = 127} : (tensor<2xui8>) -> tensor<2xui8>
  return %r : tensor<2xui8>
}

// -----

// CHECK: error: 'tosa.maximum' op breaks pass 'tosa-to-linalg' on MLIR {{[0-9]+}}: i1 is compared as a signed number, so true is less than false [hazard-boolean-order]
// STOCK: tosa-to-linalg prints arith.maxsi
func.func @boolean_maximum(%x: tensor<8xi1>, %y: tensor<8xi1>) -> tensor<8xi1> {
  %r = tosa.maximum %x, %y : (tensor<8xi1>, tensor<8xi1>) -> tensor<8xi1>
  return %r : tensor<8xi1>
}

// -----

// NEAR-MISS: hazard-boolean-order
// STOCK: tosa-to-linalg prints arith.ori
func.func @logical_or(%x: tensor<8xi1>, %y: tensor<8xi1>) -> tensor<8xi1> {
  %r = tosa.logical_or %x, %y : (tensor<8xi1>, tensor<8xi1>) -> tensor<8xi1>
  return %r : tensor<8xi1>
}
