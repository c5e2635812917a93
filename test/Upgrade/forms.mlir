// REQUIRES: mlir-22
// RUN: guard-opt %s --tosa-upgrade --split-input-file --verify-diagnostics | FileCheck %s

// A frontend between releases mixes their forms.
// CHECK-LABEL: @mixed
// CHECK: tosa.intdiv
// CHECK: tosa.reduce_product
// CHECK: tosa.maximum {{.*}} {nan_mode = IGNORE}
// CHECK: tosa.maximum {{.*}} {my.note = "tosa.div(%x)"}
func.func @mixed(%x: tensor<2xi32>, %y: tensor<2xf32>) {
  %a = tosa.div %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %b = "tosa.reduce_prod"(%y) <{axis = 0 : i64}> : (tensor<2xf32>) -> tensor<1xf32>
  %c = tosa.maximum %y, %y {nan_mode = "IGNORE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %d = tosa.maximum %y, %y {my.note = "tosa.div(%x)"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// CHECK: tosa.variable @state = dense<1> : tensor<2xi32>
// CHECK: tosa.variable_read @state
// CHECK: tosa.variable_write @state
tosa.variable @state = dense<1> : tensor<2xi32>
func.func @variables() {
  %a = tosa.variable.read @state : tensor<2xi32>
  tosa.variable.write @state, %a : tensor<2xi32>
  return
}

// -----

// CHECK: out_pad = array<i64: 0, -1, 0, -1>
func.func @out_pad(%x: tensor<1x4x4x1xf32>, %w: tensor<1x3x3x1xf32>, %b: tensor<1xf32>) {
  // expected-warning @below {{has an out_pad of [0, 1, 0, 1], which has the wrong sign for its result shape}}
  %r = tosa.transpose_conv2d %x, %w, %b {out_pad = array<i64: 0, 1, 0, 1>, out_shape = array<i64: 1, 8, 8, 1>, stride = array<i64: 2, 2>} : (tensor<1x4x4x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x8x8x1xf32>
  return
}

// -----

func.func @old_mean(%x: tensor<1x3x2x1xf32>) {
  // expected-warning @below {{it now gives the true mean}}
  %r = tosa.avg_pool2d %x {kernel = array<i64: 3, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 0>, acc_type = f32} : (tensor<1x3x2x1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @old_sum(%x: tensor<1x2x2x2xbf16>, %w: tensor<1x1x1x2xbf16>, %b: tensor<1xbf16>) {
  // expected-warning @below {{summed in bf16, and must now sum in f32}}
  %r = tosa.conv2d %x, %w, %b {stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x2x2x2xbf16>, tensor<1x1x1x2xbf16>, tensor<1xbf16>) -> tensor<1x2x2x1xbf16>
  return
}

// -----

func.func @no_form(%x: tensor<2x2xf32>, %p: tensor<2xi32>) {
  // expected-error @below {{'tosa.transpose' op cannot be upgraded: it has a permutation that is no constant}}
  // expected-note @below {{make it a tosa.const}}
  %r = tosa.transpose %x, %p : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @unknown_attribute(%x: tensor<2xf32>) {
  // expected-error @below {{it has the attribute 'fast', whose meaning would be lost}}
  // expected-note @below {{if no release gives it a meaning}}
  %r = tosa.abs %x {fast} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @unknown_op(%x: tensor<2xf32>) {
  // expected-error @below {{custom op 'tosa.gelu' is unknown}}
  %r = tosa.gelu %x : (tensor<2xf32>) -> tensor<2xf32>
  return
}
