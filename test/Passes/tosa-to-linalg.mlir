// RUN: %spell %s > %t.mlir
// RUN: guard-opt %t.mlir --split-input-file --robust='values require-checked' --guard-tosa-to-linalg > %t.out
// RUN: FileCheck %s --implicit-check-not=tosa. < %t.out
// RUN: mlir-opt %t.mlir --split-input-file --load-pass-plugin=%plugin --pass-pipeline='builtin.module(guard-tosa-to-linalg)' | FileCheck %s --implicit-check-not=tosa.

// RUN: echo 'func.func @f() { tosa.custom {operator_name = "a", domain_name = "b", implementation_attrs = ""} : () -> () return }' \
// RUN:   | not guard-opt --guard-require-no-tosa 2>&1 | FileCheck %s --check-prefix=LEFT
// LEFT: error: 'tosa.custom' op is left

// CHECK: @quantized(%{{.*}}: tensor<1x2x2x1x!quant.uniform<i8:f32, 5.000000e-01:3>>
func.func @quantized(%x: tensor<1x2x2x1x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<4x!quant.uniform<i8:f32, 2.0>> {
  %w = tosa.const dense<2> : tensor<1x1x1x1xi8> -> tensor<1x1x1x1x!quant.uniform<i8:f32, 0.5>>
  %b = tosa.const dense<1> : tensor<1xi32>
  %c = tosa.conv2d %x, %w, %b {input_zp = 3} : (tensor<1x2x2x1x!quant.uniform<i8:f32, 0.5:3>>, tensor<1x1x1x1x!quant.uniform<i8:f32, 0.5>>, tensor<1xi32>) -> tensor<1x2x2x1xi32>
  %s = tosa.rescale %c {multiplier = [1073741824], shift = [33]} : (tensor<1x2x2x1xi32>) -> tensor<1x2x2x1x!quant.uniform<i8:f32, 2.0>>
  %r = tosa.reshape %s {shape = [4]} : (tensor<1x2x2x1x!quant.uniform<i8:f32, 2.0>>) -> tensor<4x!quant.uniform<i8:f32, 2.0>>
  return %r : tensor<4x!quant.uniform<i8:f32, 2.0>>
}

// -----

// CHECK: @unsigned
func.func @unsigned(%x: tensor<?x4xui8>) -> (tensor<?x6xi32>, tensor<?x6xui8>) {
  %p = tosa.pad %x {padding = [0, 0, 1, 1], pad_const = 200} : (tensor<?x4xui8>) -> tensor<?x6xui8>
  %c = tosa.clamp %p {min = 3, max = 220} : (tensor<?x6xui8>) -> tensor<?x6xui8>
  %r = tosa.cast %c : (tensor<?x6xui8>) -> tensor<?x6xi32>
  return %r, %c : tensor<?x6xi32>, tensor<?x6xui8>
}

// -----

// CHECK: ml_program.global
// CHECK: scf.if
tosa.variable @total = dense<0.0> : tensor<2xf32>
func.func @state(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %old = tosa.variable_read @total : tensor<2xf32>
  %new = "tosa.cond_if"(%c) ({
    %sum = tosa.add %old, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %sum : tensor<2xf32>
  }, {
    tosa.yield %old : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  tosa.variable_write @total, %new : tensor<2xf32>
  return %new : tensor<2xf32>
}
