// Faults ahead of any pass: in the parser, the verifier and the printer.

// RUN: not guard-opt %s --split-input-file --robust='disable=* reproducer=%t.reduced' -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: FileCheck %s --input-file=%t.reduced --check-prefix=REDUCED
// RUN: not --crash mlir-opt --run-reproducer %t.reduced

// RUN: %python -c "print('module {\n  module attributes {deep.map = affine_map<(d) -> (' + '-' * 900000 + '\n}')" > %t.deep.mlir
// RUN: not guard-opt %t.deep.mlir --robust 2>&1 | FileCheck %s --check-prefix=DEEP
// DEEP: deep.mlir:2:0: error: the parser overflowed the stack on this line
// DEEP-NOT: ---

// REDUCED: "func.func"
// REDUCED-NOT: arith.addf
// REDUCED: "tensor.concat"
func.func @verifier(%x: tensor<2xf32>) -> tensor<4xf32> {
  %y = arith.addf %x, %x : tensor<2xf32>
  // CHECK: reading.mlir:[[@LINE+1]]:8: error: the verifier crashed (SIGSEGV) on 'tensor.concat'
  %r = tensor.concat dim(-1000000000000) %x, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
