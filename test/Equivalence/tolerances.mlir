// The allowance comes from the first program, and from what TOSA leaves open.
// RUN: %python %S/Inputs/rewrite.py %s > %t.in
// RUN: %spell %t.in > %t
// RUN: guard-eval --pairs %t | FileCheck %s

// CHECK: @lower_precision: different
// AFTER: %r = tosa.exp %x : (tensor<64xf32>) => %c = tosa.cast %x : (tensor<64xf32>) -> tensor<64xbf16>; %e = tosa.exp %c : (tensor<64xbf16>) -> tensor<64xbf16>; %r = tosa.cast %e : (tensor<64xbf16>)
func.func @lower_precision(%x: tensor<64xf32>) -> tensor<64xf32> {
  %r = tosa.exp %x : (tensor<64xf32>) -> tensor<64xf32>
  return %r : tensor<64xf32>
}

// CHECK: @long_half_product: different
// AFTER: dense<1.0> => dense<0.0>
func.func @long_half_product(%a: tensor<1x4x3000xf16>, %b: tensor<1x3000x4xf16>) -> tensor<1x4x4xf16> {
  %p = tosa.matmul %a, %b : (tensor<1x4x3000xf16>, tensor<1x3000x4xf16>) -> tensor<1x4x4xf16>
  %factor = arith.constant dense<1.0> : tensor<1x4x4xf16>
  %r = arith.mulf %p, %factor : tensor<1x4x4xf16>
  return %r : tensor<1x4x4xf16>
}

// CHECK: @all_infinite: different: result #0 differs at [0]: expected -inf
// AFTER: dense<0xFF800000> => dense<0xFF7FFFFF>
func.func @all_infinite(%x: tensor<200xf32>) -> tensor<1xf32> {
  %start = arith.constant dense<0xFF800000> : tensor<1xf32>
  %most = tosa.reduce_max %x {axis = 0} : (tensor<200xf32>) -> tensor<1xf32>
  %r = arith.maximumf %most, %start : tensor<1xf32>
  return %r : tensor<1xf32>
}

// CHECK: @negative_base: different: result #0 differs at [0]: expected -8, got 8
// AFTER: dense<-2.0> => dense<2.0>
func.func @negative_base() -> tensor<1xf32> {
  %base = tosa.const dense<-2.0> : tensor<1xf32>
  %three = tosa.const dense<3.0> : tensor<1xf32>
  %r = tosa.pow %base, %three : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// CHECK: @nan_in_matmul: different: result #0 differs at [0, 0, 0]: expected nan, got 1
// AFTER: 0x7FC00000 => 0.0
func.func @nan_in_matmul() -> tensor<1x1x1xf32> {
  %a = tosa.const dense<[[[1.0, 0x7FC00000]]]> : tensor<1x1x2xf32>
  %b = tosa.const dense<1.0> : tensor<1x2x1xf32>
  %r = tosa.matmul %a, %b : (tensor<1x1x2xf32>, tensor<1x2x1xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}

// CHECK: @new_poison: different: {{.*}} got undefined (poison)
// AFTER: %x, %x => %x, %x overflow<nsw>
func.func @new_poison(%x: i8) -> i8 {
  %r = arith.addi %x, %x : i8
  return %r : i8
}

// CHECK: @old_poison: same
// AFTER: arith.addi %x, %x overflow<nsw> => arith.shli %x, %one
func.func @old_poison(%x: i8) -> i8 {
  %one = arith.constant 1 : i8
  %r = arith.addi %x, %x overflow<nsw> : i8
  return %r : i8
}

// CHECK: @flushed: same
// AFTER: [1.0e-40, 2.0] => [0.0, 2.0]
func.func @flushed() -> tensor<2xf32> {
  %x = tosa.const dense<[1.0e-40, 2.0]> : tensor<2xf32>
  %r = tosa.negate %x : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK: @toward_zero: same
// AFTER: dense<1.0009> => dense<1.0>
func.func @toward_zero() -> tensor<1xf16> {
  %x = tosa.const dense<1.0009> : tensor<1xf32>
  %one = tosa.const dense<1.0> : tensor<1xf16>
  %half = tosa.cast %x : (tensor<1xf32>) -> tensor<1xf16>
  %above = tosa.greater %half, %one : (tensor<1xf16>, tensor<1xf16>) -> tensor<1xi1>
  %r = tosa.cast %above : (tensor<1xi1>) -> tensor<1xf16>
  return %r : tensor<1xf16>
}

// CHECK: @coarse_sine: same
// AFTER: dense<2.0> => dense<2.0002>
func.func @coarse_sine() -> tensor<1xf32> {
  %x = tosa.const dense<2.0> : tensor<1xf32>
  %r = tosa.sin %x : (tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// Agreement says nothing where every rounding could tip the answer.
// CHECK: @too_unsure: not checked
// AFTER: %x, %x => %x, %x
func.func @too_unsure(%x: tensor<64xf32>) -> tensor<64xi1> {
  %square = arith.mulf %x, %x : tensor<64xf32>
  %a = math.tanh %square : tensor<64xf32>
  %b = math.tanh %square : tensor<64xf32>
  %r = arith.cmpf oeq, %a, %b : tensor<64xf32>
  return %r : tensor<64xi1>
}
