// Scalar ops and flags that older releases lack.
// REQUIRES: mlir-22
// RUN: guard-eval %s | FileCheck %s

!blocked = !quant.uniform<i8:f32:{1:2}, {{1.0, 10.0}}>

// CHECK: @exact: [3, undefined (poison)] [3, undefined (poison)]
func.func @exact() -> (vector<2xi8>, vector<2xi8>) {
  %a = arith.constant dense<[6, 7]> : vector<2xi8>
  %one = arith.constant dense<1> : vector<2xi8>
  %two = arith.constant dense<2> : vector<2xi8>
  %q = arith.divsi %a, %two exact : vector<2xi8>
  %r = arith.shrui %a, %one exact : vector<2xi8>
  return %q, %r : vector<2xi8>, vector<2xi8>
}

// CHECK: @truncations: [-1, undefined (poison)] [undefined (poison), -56]
func.func @truncations() -> (vector<2xi8>, vector<2xi8>) {
  %x = arith.constant dense<[-1, 200]> : vector<2xi16>
  %s = arith.trunci %x overflow<nsw> : vector<2xi16> to vector<2xi8>
  %u = arith.trunci %x overflow<nuw> : vector<2xi16> to vector<2xi8>
  return %s, %u : vector<2xi8>, vector<2xi8>
}

// NaN, infinity, the largest denormal and the least normal number.
// CHECK: @classes: [true, false, false, false] [false, true, false, false] [false, false, true, true] [false, false, false, true]
func.func @classes() -> (vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %x = arith.constant dense<[0x7E00, 0xFC00, 0x03FF, 0x8400]> : vector<4xf16>
  %nan = math.isnan %x : vector<4xf16>
  %inf = math.isinf %x : vector<4xf16>
  %finite = math.isfinite %x : vector<4xf16>
  %normal = math.isnormal %x : vector<4xf16>
  return %nan, %inf, %finite, %normal : vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// CHECK: @clamped: [1, 2, 3, undefined (poison)]
func.func @clamped() -> vector<4xf32> {
  %x = arith.constant dense<[0.0, 2.0, 9.0, 2.0]> : vector<4xf32>
  %low = arith.constant dense<[1.0, 1.0, 1.0, 4.0]> : vector<4xf32>
  %high = arith.constant dense<3.0> : vector<4xf32>
  %r = math.clampf %x to [%low, %high] : vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK: @both_functions: [0] [1]
func.func @both_functions() -> (f32, f32) {
  %x = arith.constant 0.0 : f32
  %sin, %cos = math.sincos %x : f32
  return %sin, %cos : f32, f32
}

// CHECK: @scaled: [12] [1.5] [6]
func.func @scaled() -> (f32, f4E2M1FN, f32) {
  %x = arith.constant 1.5 : f4E2M1FN
  %eight = arith.constant 8.0 : f8E8M0FNU
  %four = arith.constant 4.0 : f32
  %wide = arith.scaling_extf %x, %eight : f4E2M1FN, f8E8M0FNU to f32
  %back = arith.scaling_truncf %wide, %eight : f32, f8E8M0FNU to f4E2M1FN
  %other = arith.scaling_extf %x, %four : f4E2M1FN, f32 to f32
  return %wide, %back, %other : f32, f4E2M1FN, f32
}

// No exponent is infinite.
// CHECK: @infinite_scale: [unstable]
func.func @infinite_scale() -> f32 {
  %x = arith.constant 1.5 : f4E2M1FN
  %scale = arith.constant 0x7F800000 : f32
  %r = arith.scaling_extf %x, %scale : f4E2M1FN, f32 to f32
  return %r : f32
}

// CHECK: @blocks: [1, 2, 30, 40]
func.func @blocks() -> tensor<1x4xf32> {
  %bits = arith.constant dense<[[1, 2, 3, 4]]> : tensor<1x4xi8>
  %q = quant.scast %bits : tensor<1x4xi8> to tensor<1x4x!blocked>
  %r = quant.dcast %q : tensor<1x4x!blocked> to tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
