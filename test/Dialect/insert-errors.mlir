// What needs no run to be found is an error at once.
// RUN: not guard-opt %s --guard-insert-checks 2>&1 | FileCheck %s
// RUN: not guard-opt %s --guard-insert-checks=disable=tosa-brodcast 2>&1 | FileCheck %s --check-prefix=OPTION

// OPTION: guard-insert-checks: unknown rule 'tosa-brodcast'; did you mean 'tosa-broadcast'?
// CHECK: error: 'tensor.cast' op contradicts what is known of its source: result.shape[0] is 5, but must be 4 (source.shape[0]) [tensor-cast-shape]
func.func @certain(%x: tensor<4xf32>) -> tensor<5xf32> {
  %y = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %r = tensor.cast %y : tensor<?xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}
