// MLIR 22 parses the modes of 21, and drops them.
// REQUIRES: mlir-22
// RUN: guard-opt %s --tosa-preverify --verify-diagnostics -o /dev/null
// RUN: guard-opt %s --tosa-upgrade | FileCheck %s
// CHECK: tosa.argmax {{.*}} nan_mode = IGNORE
// CHECK: tosa.reduce_min {{.*}} nan_mode = IGNORE

func.func @f(%x: tensor<2xf32>, %n: tensor<2xi32>) {
  %a = tosa.maximum %x, %x {nan_mode = "PROPAGATE", my.mode = "IGNORE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %b = tosa.maximum %n, %n {nan_mode = "IGNORE"} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %c = math.absf %x {nan_mode = "IGNORE"} : tensor<2xf32>
  // expected-error @below {{'tosa.argmax' op has the property 'nan_mode' as}}
  // expected-note @below {{add --tosa-upgrade}}
  %d = tosa.argmax %x {axis = 0 : i32, nan_mode = "IGNORE"} : (tensor<2xf32>) -> tensor<i32>
  // expected-error @below {{'tosa.reduce_min' op has the property 'nan_mode' as}}
  // expected-note @below {{add --tosa-upgrade}}
  %e = "tosa.reduce_min"(%x) <{axis = 0 : i32}> {nan_mode = "IGNORE"} : (tensor<2xf32>) -> tensor<1xf32>
  return
}
