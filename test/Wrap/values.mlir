// REQUIRES: mlir-21 || mlir-22
// DEFINE: %{tool} = mlir-opt %faulty %s
// RUN: not guard-wrap --values --reproducer=%t.small -- %{tool} --pass-pipeline='builtin.module(cse,merge-transposes,canonicalize)' 2>&1 | FileCheck %s
// RUN: guard-wrap --require-checked -- %{tool} --pass-pipeline='builtin.module(canonicalize,func.func(tosa-to-linalg-named,tosa-to-linalg))' 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: values: 3 same, 0 different, 0 not checked

// RUN: sed 's/ : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32> .. last/ {into_npu = "npu.abs"}&/' %s > %t.mlir
// RUN: not guard-wrap --require-checked -- mlir-opt %faulty --allow-unregistered-dialect %t.mlir --pass-pipeline='builtin.module(into_npu)' 2>&1 | FileCheck %s --check-prefix=UNCHECKED
// UNCHECKED: error: values: 0 same, 0 different, 1 not checked

func.func @main(%x: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %a = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  // CHECK: values.mlir:[[#@LINE+2]]:8: error: pass 'merge-transposes' gave a wrong result on 'tosa.transpose'
  // CHECK: note: wrote a reproducer of 4 ops
  %b = tosa.transpose %a {perms = array<i32: 0, 2, 1>} : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %r = tosa.abs %b : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32> // last
  return %r : tensor<2x2x2xf32>
}
