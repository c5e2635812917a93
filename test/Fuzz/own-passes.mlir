// A user's pass, on mutations of a user's file.
// RUN: not guard-fuzz %s %faulty --pass-pipeline='func.func(faulty-pattern)' --cases=12 -o %t | FileCheck %s --check-prefix=CRASH
// CRASH: missed {{ *1[12]}} seed 0: 'faulty-pattern' in {{.*}}MarkedOpPattern on 'tosa.floor': crashed (SIGSEGV)
// One mutation breaks a rule that the verifier of MLIR 19 lacks.
// CRASH: faults predicted: {{[01]}} of 12
// RUN: FileCheck %s --check-prefix=REDUCED --implicit-check-not=tosa.sub < %t/missed-0.mlir
// REDUCED: tosa.floor
// REDUCED: pipeline: "builtin.module(func.func(faulty-pattern))"

// A wrong number shows only with --values.
// RUN: sed -e 's/{fault = "segfault"}//' -e 's/harmless/swap-operands/' %s > %t.mlir
// RUN: guard-fuzz %t.mlir %faulty --pass-pipeline='func.func(faulty-walk)' --cases=12
// RUN: not guard-fuzz %t.mlir %faulty --pass-pipeline='func.func(faulty-walk)' --cases=12 --values | FileCheck %s --check-prefix=WRONG
// WRONG: missed {{.*}} 'faulty-walk' on 'tosa.sub': gave a wrong result

func.func @main(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.sub %x, %y {fault = "harmless"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = tosa.floor %0 {fault = "segfault"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}
