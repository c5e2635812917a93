// RUN: guard-eval %s | FileCheck %s --check-prefix=VALUE
// Each @f.after stands for what a pass made of @f.
// RUN: guard-eval --pairs %s | FileCheck %s

!rows = !quant.uniform<u8:f32:0, {0.5:100, 2.0:200}>
!narrow = !quant.uniform<i8<-8:7>:f32, 0.5:1>

// VALUE: @dequantized: [0, 0.5, 0, 110]
func.func @dequantized() -> tensor<2x2xf32> {
  %bits = arith.constant dense<[[100, 101], [200, 255]]> : tensor<2x2xi8>
  %q = "quant.scast"(%bits) : (tensor<2x2xi8>) -> tensor<2x2x!rows>
  %r = "quant.dcast"(%q) : (tensor<2x2x!rows>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// Exact, between two steps, clamped, and beyond the storage type.
// VALUE: @quantized: [5, unstable, 7, undefined (overflow)]
func.func @quantized() -> tensor<4x!narrow> {
  %x = arith.constant dense<[2.0, 2.2, 20.0, 200.0]> : tensor<4xf32>
  %r = "quant.qcast"(%x) : (tensor<4xf32>) -> tensor<4x!narrow>
  return %r : tensor<4x!narrow>
}

// Any rounding will do.
// CHECK: @rounded_down: same
func.func @rounded_down(%x: tensor<32xf32>) -> tensor<32xi8> {
  %q = "quant.qcast"(%x) : (tensor<32xf32>) -> tensor<32x!quant.uniform<i8:f32, 0.125>>
  %r = "quant.scast"(%q) : (tensor<32x!quant.uniform<i8:f32, 0.125>>) -> tensor<32xi8>
  return %r : tensor<32xi8>
}
func.func @rounded_down.after(%x: tensor<32xf32>) -> tensor<32xi8> {
  %scale = arith.constant dense<0.125> : tensor<32xf32>
  %steps = arith.divf %x, %scale : tensor<32xf32>
  %whole = math.floor %steps : tensor<32xf32>
  %r = arith.fptosi %whole : tensor<32xf32> to tensor<32xi8>
  return %r : tensor<32xi8>
}

// CHECK: @zero_point_lost: different
func.func @zero_point_lost(%x: tensor<32xf32>) -> tensor<32xi8> {
  %q = "quant.qcast"(%x) : (tensor<32xf32>) -> tensor<32x!quant.uniform<i8:f32, 0.125:2>>
  %r = "quant.scast"(%q) : (tensor<32x!quant.uniform<i8:f32, 0.125:2>>) -> tensor<32xi8>
  return %r : tensor<32xi8>
}
func.func @zero_point_lost.after(%x: tensor<32xf32>) -> tensor<32xi8> {
  %q = "quant.qcast"(%x) : (tensor<32xf32>) -> tensor<32x!quant.uniform<i8:f32, 0.125>>
  %r = "quant.scast"(%q) : (tensor<32x!quant.uniform<i8:f32, 0.125>>) -> tensor<32xi8>
  return %r : tensor<32xi8>
}
