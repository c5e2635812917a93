// What a shell or a supervisor does to the process changes no verdict.
// RUN: %spell %s > %t.mlir

// RUN: not env --ignore-signal=CHLD guard-opt %t.mlir --tosa-preverify 2>&1 | FileCheck %s
// RUN: not env --ignore-signal=CHLD guard-opt %t.mlir --robust 2>&1 | FileCheck %s
// CHECK: error: {{.*}} [tosa-division-by-zero]

// A reader that stops early is no crash.
// RUN: seq -f 'func.func private @f%%g()' 20000 > %t.long
// RUN: sh -c 'guard-opt "$0" --tosa-preverify 2> "$1" | head -n 1' %t.long %t.err | grep module
// RUN: not grep . %t.err

func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %zero = tosa.const dense<0> : tensor<2xi32>
  %r = tosa.intdiv %x, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
