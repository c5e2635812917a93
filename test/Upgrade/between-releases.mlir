// Forms that TOSA had between MLIR 20 and 21, and what no converter may forget.
// REQUIRES: mlir-22
// RUN: guard-opt %s --tosa-upgrade --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @zero_points
// CHECK-DAG: %[[A:.*]] = "tosa.const"() <{values = dense<5> : tensor<1xi8>}>
// CHECK-DAG: %[[B:.*]] = "tosa.const"() <{values = dense<-9> : tensor<1xi8>}>
// CHECK: tosa.negate %arg0, %[[A]], %[[B]] :
// CHECK: tosa.matmul %arg0, %arg0, %[[B]], %[[A]] :
// CHECK: tosa.pad %arg0, %{{.*}}, %[[B]] :
// CHECK: tosa.avg_pool2d %arg1, %[[A]], %[[B]] {
// CHECK: tosa.conv2d %{{.*}}, %arg3, %[[B]], %[[A]] {
// CHECK: tosa.sub {{.*}} {my.note}
func.func @zero_points(%x: tensor<1x2x2xi8>, %image: tensor<1x2x2x1xi8>, %m: tensor<2x2xi8>, %bias: tensor<2xi32>) {
  %a = tosa.negate %x {input1_zp = 5 : i32, output_zp = -9 : i32} : (tensor<1x2x2xi8>) -> tensor<1x2x2xi8>
  %b = tosa.matmul %x, %x {a_zp = -9 : i32, b_zp = 5 : i32} : (tensor<1x2x2xi8>, tensor<1x2x2xi8>) -> tensor<1x2x2xi32>
  %p = tosa.const_shape {value = dense<[0, 0, 0, 0, 0, 1]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %c = tosa.pad %x, %p {input_zp = -9 : i32} : (tensor<1x2x2xi8>, !tosa.shape<6>) -> tensor<1x2x3xi8>
  %d = tosa.avg_pool2d %image {acc_type = i32, input_zp = 5 : i32, kernel = array<i64: 2, 2>, output_zp = -9 : i32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xi8>) -> tensor<1x1x1x1xi8>
  %e = tosa.fully_connected %m, %m, %bias {input_zp = -9 : i32, weight_zp = 5 : i32} : (tensor<2x2xi8>, tensor<2x2xi8>, tensor<2xi32>) -> tensor<2x2xi32>
  %f = tosa.negate %x {input1_zp = 0 : i32, my.note} : (tensor<1x2x2xi8>) -> tensor<1x2x2xi8>
  return
}

// -----

// CHECK-LABEL: @rescale_on_its_way
// CHECK: %[[IN:.*]] = "tosa.const"() <{values = dense<3> : tensor<1xi8>}>
// CHECK: %[[OUT:.*]] = "tosa.const"() <{values = dense<4> : tensor<1xi8>}>
// CHECK-COUNT-2: tosa.rescale %arg0, %arg1, %arg2, %[[IN]], %[[OUT]] {{.*}} rounding_mode = DOUBLE_ROUND
func.func @rescale_on_its_way(%x: tensor<2xi8>, %m: tensor<1xi32>, %s: tensor<1xi8>) {
  %a = tosa.rescale %x, %m, %s {double_round = true, input_zp = 3 : i32, output_zp = 4 : i32, per_channel = false, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  %b = tosa.rescale %x, %m, %s {rounding_mode = "DOUBLE_ROUND", input_zp = 3 : i32, output_zp = 4 : i32, per_channel = false, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @replaced_ops(%x: tensor<2xi8>, %one: tensor<f32>) {
  // expected-error @below {{it has the attribute 'saturate', whose meaning would be lost}}
  // expected-note @below {{use Guard for the release that wrote the file}}
  %a = tosa.negate %x {saturate} : (tensor<2xi8>) -> tensor<2xi8>
  // expected-error @below {{it has the attribute 'scale'}}
  // expected-note @below {{use Guard for the release that wrote the file}}
  %b = tosa.reduce_sum %one {axis = 0 : i32, scale = 2.0} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @said_twice(%x: tensor<2xi8>) {
  // expected-error @below {{it has the attribute 'value'}}
  // expected-note @below {{use Guard}}
  %a = "tosa.const"() {value = dense<1> : tensor<1xi8>, values = dense<2> : tensor<1xi8>} : () -> tensor<1xi8>
  // expected-error @below {{it has the attribute 'output_zp'}}
  // expected-note @below {{takes it as an operand}}
  %b = tosa.negate %x {quantization_info = #tosa.unary_quant<input_zp = 1, output_zp = 2>, output_zp = 3 : i32} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @no_flag(%x: tensor<2xi32>, %s: tensor<2xi8>) {
  // expected-error @below {{it needs true or false for 'double_round'}}
  // expected-note @below {{export the model again}}
  %a = tosa.apply_scale %x, %x, %s {double_round = 1 : i32} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>) -> tensor<2xi32>
  return
}
