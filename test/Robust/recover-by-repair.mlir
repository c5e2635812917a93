// A lowering cannot leave the op out, so recovery restates it.
// RUN: %spell %s | guard-opt --robust='recover values require-checked' --pass-pipeline='builtin.module(func.func(tosa-to-linalg))' 2>&1 | FileCheck %s

// CHECK: remark: repaired 'tosa.reduce_sum' op: {{.*}} [hazard-reduce-unsigned]
// CHECK: values: 1 same, 0 different, 0 not checked
// CHECK: linalg.reduce
func.func @sum(%x: tensor<4xui8>) -> tensor<1xui8> {
  %r = tosa.reduce_sum %x {axis = 0} : (tensor<4xui8>) -> tensor<1xui8>
  return %r : tensor<1xui8>
}
