// Stock does not survive reading these. With a preverify pass, guard-opt names the rule.
// RUN: %spell %s > %t.mlir
// RUN: not --crash mlir-opt --split-input-file %t.mlir
// RUN: not guard-opt --split-input-file %t.mlir --tosa-preverify -o %t.out 2> %t.err
// RUN: FileCheck %t.mlir --implicit-check-not=error: < %t.err
// RUN: not guard-opt --split-input-file - --tosa-preverify --diagnostics-format=json < %t.mlir 2>&1 | FileCheck %s --check-prefix=JSON
// JSON: "rule": "tensor-concat-shape"

// Without the rule, there is still a message and no signal.
// RUN: not guard-opt --split-input-file %t.mlir --tosa-preverify=disable=* 2>&1 | FileCheck %s --check-prefix=PLAIN
// PLAIN: error: the verifier crashed ({{.*}}) on 'tensor.concat'

// CHECK: :[[@LINE+2]]:8: error: 'tensor.concat' op has a bad axis{{.*}} [tensor-concat-shape]
func.func @negative_axis(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = "tensor.concat"(%x) {dim = -4000000000 : i64} : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// ONLY: 21 22
// CHECK: :[[@LINE+3]]:{{[0-9]+}}: error: 'tosa.matmul' op breaks the verifier on MLIR {{[0-9]+}}: a_zp is a dense_resource{{.*}} [hazard-verifier-resource]
func.func @resource_zero_point(%x: tensor<1x2x2xi8>) -> tensor<1x2x2xi32> {
  %zp = tosa.const dense_resource<data> : tensor<1xi8>
  %r = tosa.matmul %x, %x {a_zp = %zp : tensor<1xi8>} : (tensor<1x2x2xi8>, tensor<1x2x2xi8>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}
{-# dialect_resources: {builtin: {data: "0x0100000003"}} #-}
