// torch-mlir's way to linalg is the meaning against which its way to TOSA is checked.
// REQUIRES: torch-mlir-opt && mlir-22
// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// DEFINE: %{run} = guard-wrap --lower=torch-backend-to-linalg-on-tensors-backend-pipeline -- \
// DEFINE:   torch-mlir-opt --torch-backend-to-tosa-backend-pipeline
// RUN: %{run} tanh.mlir 2>&1 | grep 'values: 1 same, 0 different, 0 not checked'
// RUN: not %{run} floor.mlir 2>&1 | FileCheck %s

//--- tanh.mlir
func.func @main(%x: !torch.vtensor<[4],f32>) -> !torch.vtensor<[4],f32> {
  %r = torch.aten.tanh %x : !torch.vtensor<[4],f32> -> !torch.vtensor<[4],f32>
  return %r : !torch.vtensor<[4],f32>
}

//--- floor.mlir
!ints = !torch.vtensor<[4],si32>
func.func @main(%a: !ints, %b: !ints) -> !ints {
  %mode = torch.constant.str "floor"
  // It takes the sign of the quotient from a * b, which overflows.
  // CHECK: floor.mlir:[[#@LINE+1]]:8: error: pass {{.*}} gave a wrong result on 'torch.aten.div.Tensor_mode'
  %q = torch.aten.div.Tensor_mode %a, %b, %mode : !ints, !ints, !torch.str -> !ints
  return %q : !ints
}
