// One function is checked across each step from TOSA to the LLVM dialect. Its
// weights are elided, and its extents must be found: they fix one at 7.
// RUN: %spell %s > %t
// RUN: guard-eval %t \
// RUN:   --step='func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith)' \
// RUN:   --step='one-shot-bufferize{bufferize-function-boundaries}' \
// RUN:   --step=convert-linalg-to-loops \
// RUN:   --step=expand-strided-metadata,lower-affine,convert-scf-to-cf \
// RUN:   --step=convert-to-llvm,reconcile-unrealized-casts \
// RUN:   --step=canonicalize | FileCheck %t --implicit-check-not='@main'

// CHECK-COUNT-6: @main: same
func.func @main(%x: tensor<1x?x?xf32>, %flag: i1) -> (i1, tensor<1x?x5xf32>) {
  %weights = tosa.const dense_resource<__elided__> : tensor<1x7x5xf32>
  %product = tosa.matmul %x, %weights : (tensor<1x?x?xf32>, tensor<1x7x5xf32>) -> tensor<1x?x5xf32>
  %r = tosa.tanh %product : (tensor<1x?x5xf32>) -> tensor<1x?x5xf32>
  return %flag, %r : i1, tensor<1x?x5xf32>
}

// LLVM gives a vector of rank 0 an extent, which is no difference.
// RUN: echo 'func.func @f(%%v: vector<i64>) -> vector<i64> { return %%v : vector<i64> }' > %t.point
// RUN: guard-opt %t.point --robust=values --convert-to-llvm -o /dev/null 2>&1 | FileCheck %s --check-prefix=POINT
// POINT: 0 different, 1 not checked
