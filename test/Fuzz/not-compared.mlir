// A case whose results cannot be had is counted, with the reason.
// RUN: guard-fuzz %s --pass-pipeline=cse --values --cases=12 -o %t | FileCheck %s
// RUN: %python %S/Inputs/holds.py %t "values and compared_cases == 0 and 6 < uncompared_cases == sum(uncompared_reasons.values())"
// CHECK: not compared: {{ *}}[[COUNT:[0-9]+]] of [[COUNT]] (100.00%)
// CHECK-NEXT: 'omp.parallel' cannot be evaluated

// RUN: grep -v 'omp[.]' %s > %t.mlir
// RUN: guard-fuzz %t.mlir --pass-pipeline=cse --values --cases=12 -o %t
// RUN: %python %S/Inputs/holds.py %t "compared_cases > 6"

// Without --values, the summary says that little was tried.
// RUN: guard-fuzz %s --pass-pipeline=cse --cases=12 | FileCheck %s --check-prefix=PLAIN
// PLAIN: not compared: {{ *}}0 of 0; without --values

func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.abs %1 : (tensor<2xf32>) -> tensor<2xf32>
  omp.parallel { omp.terminator }
  return %0, %2 : tensor<2xf32>, tensor<2xf32>
}
