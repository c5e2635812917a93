// Where the tool takes an encoding, guard-wrap finds the chunks in it too.
// DEFINE: %{check} = guard-wrap --require-checked -- guard-opt %t.mlir --split-input-file --pass-pipeline='builtin.module(cse)' 2>&1 | FileCheck %s
// RUN: %python -c "open('%t.mlir', 'w', encoding='utf-8-sig').write(open('%s').read())"
// RUN: %{check}
// RUN: %python -c "open('%t.mlir', 'w', encoding='utf-16').write(open('%s').read())"
// RUN: %{check}
// CHECK: values: 2 same, 0 different, 0 not checked

// A tool that does not take it gets the file as it is.
// RUN: not guard-wrap -- mlir-opt %t.mlir

func.func @first(%x: tensor<2xf32>) -> tensor<2xf32> {
  %unused = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  return %x : tensor<2xf32>
}

// -----

func.func @second(%x: tensor<2xf32>) -> tensor<2xf32> {
  %unused = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  return %x : tensor<2xf32>
}
