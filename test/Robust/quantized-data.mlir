// This fold reads the width of a type that has none. Where it survives that, what it builds is caught.
// REQUIRES: mlir-19
// RUN: not guard-opt %s --robust=disable=* --tosa-to-tensor 2>&1 | FileCheck %s
// CHECK: error: pass 'tosa-to-tensor' {{produced invalid IR|crashed|ran out of memory}}

!q = !quant.uniform<u8:f32, 0.25:128>
func.func @main() -> tensor<1x1x!q> {
  %c = "tosa.const"() <{value = dense<7> : tensor<i8>}> : () -> tensor<!q>
  %r = tosa.reshape %c {new_shape = array<i64: 1, 1>} : (tensor<!q>) -> tensor<1x1x!q>
  return %r : tensor<1x1x!q>
}
