// RUN: %spell %s > %t.before

// RUN: mlir-opt %t.before --canonicalize --emit-bytecode -o %t.after
// RUN: guard-opt %t.before --compare=%t.after 2>&1 | FileCheck %s --check-prefix=SAME --implicit-check-not=func.func
// SAME: values: 2 same, 0 different, 0 not checked

// RUN: sed 's/tosa.maximum/tosa.minimum/' %t.before > %t.after
// RUN: not guard-opt --compare=%t.after < %t.before 2>&1 | FileCheck %s --check-prefix=DIFFERENT

// RUN: sed 's/@weights/@renamed/' %t.before > %t.after
// RUN: not guard-opt %t.before --compare=%t.after 2>&1 | FileCheck %s --check-prefix=GONE
// GONE: error: function @weights is not checked: the other file has no function of its name
// GONE: values: 1 same, 0 different, 1 not checked

// RUN: echo 'module {}' | not guard-opt --compare=%t.before 2>&1 | grep 'nothing is checked'
// RUN: echo nonsense | not guard-opt %t.before --compare=- 2>&1 | grep "error: custom op 'nonsense'"
// RUN: not guard-opt %t.before --compare=%t.missing 2>&1 | grep 'cannot open'
// RUN: not guard-opt %t.before --compare=%t.before --cse 2>&1 | grep 'no passes'

func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %sum = tosa.add %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  // DIFFERENT: after:[[@LINE+5]]:{{[0-9]+}}: error: 'tosa.minimum' op is the first that differs
  // DIFFERENT: note: in function @main, result #0 differs at [0]: expected
  // DIFFERENT: note: input #0 has shape [4] and values [
  // DIFFERENT: <stdin>:[[@LINE+2]]:{{[0-9]+}}: note: this '{{tosa.m}}aximum' is the first op whose value is lost
  // DIFFERENT: values: 1 same, 1 different, 0 not checked
  %greater = tosa.maximum %sum, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %r = tosa.tanh %greater : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// Elided weights get the same values in both files.
func.func @weights() -> tensor<4xf32> {
  %w = tosa.const dense_resource<elided> : tensor<4xf32>
  return %w : tensor<4xf32>
}
