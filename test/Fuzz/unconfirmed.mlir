// A hazard that fires though the pass is fine. Here x is 0 or 1, so x * 0 is rightly 0.
// RUN: %spell %s > %t.mlir
// RUN: guard-fuzz %t.mlir --pass-pipeline=canonicalize --cases=10 | FileCheck %s
// RUN: not guard-fuzz %t.mlir --pass-pipeline=canonicalize --cases=10 --need-confirmed=0.95
// CHECK: unconfirmed {{.*}} hazard-mul-float-zero fired, and the pipeline was fine
// RUN: guard-fuzz %t.mlir --pass-pipeline=canonicalize --cases=10 --warnings-as-errors | FileCheck %s --check-prefix=STRICT
// STRICT: unconfirmed {{.*}} hazard-mul-float-zero refused a valid program

func.func @main(%flags: tensor<2xi1>) -> tensor<2xf32> {
  %x = tosa.cast %flags : (tensor<2xi1>) -> tensor<2xf32>
  %zero = tosa.const dense<0.0> : tensor<2xf32>
  %r = tosa.mul %x, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
