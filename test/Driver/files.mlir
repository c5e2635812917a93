// However a file was saved, it gives the same finding at the same place.
// RUN: %spell %s > %t.mlir
// DEFINE: %{recode} = %python %S/Inputs/recode.py
// DEFINE: %{check} = not guard-opt %t.in --tosa-preverify 2>&1 | FileCheck %s
// RUN: %{recode} bom %t.mlir %t.in && %{check}
// RUN: %{recode} crlf %t.mlir %t.in && %{check}
// RUN: %{recode} cr %t.mlir %t.in && %{check}
// RUN: %{recode} unended %t.mlir %t.in && %{check}
// RUN: %{recode} big-endian %t.mlir %t.in && %{check}
// RUN: %{recode} powershell %t.mlir %t.in && %{check}
// RUN: not guard-opt --robust < %t.in 2>&1 | FileCheck %s
// RUN: mlir-opt %t.mlir --emit-bytecode -o %t.in && %{check}

// Text that has a flatbuffer's identifier in a flatbuffer's place.
// RUN: echo "/// TOSA model" > %t.text && cat %t.mlir >> %t.text
// RUN: not guard-opt %t.text --tosa-preverify 2>&1 | grep tosa-division-by-zero

// Or a message that names the cause.
// RUN: cp %t.in %t.bc && %{recode} powershell %t.bc %t.in && %{check} --check-prefix=RECODED
// RECODED: error: '{{.*}}' is bytecode that was recoded as text
// RUN: %{recode} unmarked %t.mlir %t.in && %{check} --check-prefix=UNMARKED
// UNMARKED: is neither UTF-8 text nor MLIR bytecode; if it is text, save it as UTF-8
// RUN: %{recode} tflite %s %t.in && %{check} --check-prefix=TFLITE
// TFLITE: is a TensorFlow Lite model; give it to mlir-guard
// RUN: %{recode} tosa %s %t.in && %{check} --check-prefix=FLAT
// FLAT: is a TOSA flatbuffer
// RUN: %{recode} onnx %s %t.in && %{check} --check-prefix=ONNX
// ONNX: is an ONNX model
// RUN: sed 's/^func/\x1b[32m&/' %t.mlir > %t.in && %{check} --check-prefix=COLOURS
// COLOURS: error: this text holds a terminal's colour codes

// RUN: mlir-opt %t.mlir --pass-pipeline='builtin.module(func.func(cse,cse))' --mlir-print-ir-after-all -o /dev/null 2> %t.in
// RUN: %{check} --check-prefix=DUMP
// DUMP: error: this is a dump of 2 states of a program
// DUMP: note: add --split-input-file
// RUN: not guard-opt %t.in --tosa-preverify --split-input-file 2>&1 | FileCheck %s --check-prefix=STATES
// STATES-COUNT-2: [tosa-division-by-zero]

// CHECK: :[[@LINE+3]]:8: error: 'tosa.int{{_?}}div' op divides by zero{{.*}} [tosa-division-by-zero]
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %zero = tosa.const dense<0> : tensor<2xi32>
  %r = tosa.intdiv %x, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
