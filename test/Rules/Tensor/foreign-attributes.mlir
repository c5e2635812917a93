// RUN: %check-rules %s

// CHECK: error: 'tosa.cast' op has the attribute 'input_unsigned', which changes its result in another release, but which MLIR {{[0-9]+}} ignores [tensor-foreign-attribute]
func.func @unsigned_cast(%x: tensor<2xi16>) -> tensor<2xf32> {
  %r = "tosa.cast"(%x) {input_unsigned = true} : (tensor<2xi16>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'arith.divf' op has the attribute 'roundingmode'{{.*}} [tensor-foreign-attribute]
func.func @rounded_quotient(%x: f32) -> f32 {
  %r = arith.divf %x, %x {roundingmode = 3 : i32} : f32
  return %r : f32
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.negate' op has the attribute 'input1_zp'{{.*}} [tensor-foreign-attribute]
// CHECK: note: use Guard for MLIR 21 or later with --tosa-upgrade
func.func @later_zero_point(%x: tensor<2xi8>) -> tensor<2xi8> {
  %r = "tosa.negate"(%x) {input1_zp = 3 : i32} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// ONLY: 19
// CHECK: error: 'tosa.maximum' op has the attribute 'nan_mode'{{.*}} [tensor-foreign-attribute]
func.func @later_mode(%x: tensor<2xf32>, %n: tensor<2xi32>) {
  %a = "tosa.minimum"(%x, %x) {nan_mode = "PROPAGATE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %b = "tosa.minimum"(%n, %n) {nan_mode = "IGNORE"} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %c = "tosa.maximum"(%x, %x) {nan_mode = "IGNORE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// ONLY: 21 22
// CHECK: error: 'tosa.negate' op has the attribute 'output_zp'{{.*}} [tensor-foreign-attribute]
func.func @operand_agrees_and_does_not(%x: tensor<2xi8>) -> tensor<2xi8> {
  %z = tosa.const dense<-3> : tensor<1xi8>
  %r = "tosa.negate"(%x, %z, %z) {input1_zp = -3 : i32, output_zp = 4 : i32} : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// NEAR-MISS: tensor-foreign-attribute
func.func @defaults_and_a_frontends_own(%x: tensor<2xi16>, %y: f32) {
  %a = "tosa.cast"(%x) {input_unsigned = false, layer = 7, my.input_unsigned = true} : (tensor<2xi16>) -> tensor<2xf32>
  %b = "tosa.abs"(%a) {input_unsigned = true} : (tensor<2xf32>) -> tensor<2xf32>
  %c = arith.divf %y, %y {roundingmode = 0 : i32} : f32
  return
}
