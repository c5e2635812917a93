// A reproducer gives away no weights and no paths, even where the function
// cannot be cut.
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{passes} = %faulty --pass-pipeline='builtin.module(faulty-walk)'
// DEFINE: %{check} = FileCheck %s --implicit-check-not=secret --implicit-check-not=771 --implicit-check-not=7.71 --implicit-check-not=/lib/
// RUN: not guard-opt %s --robust=reproducer=own.mlir %{passes}
// RUN: %{check} < own.mlir
// RUN: not --crash mlir-opt %faulty --run-reproducer own.mlir
// RUN: grep -v ' // own$' %s > plain.mlir
// RUN: not guard-wrap --reproducer=wrapped.mlir -- mlir-opt plain.mlir %{passes}
// RUN: %{check} < wrapped.mlir
// RUN: not --crash mlir-opt %faulty --run-reproducer wrapped.mlir

// The command in the note works whatever the file is called.
// RUN: %python %S/Inputs/replay.py guard-wrap mlir-opt %s %{passes}

llvm.mlir.global constant @origin("/secret/net.py")
llvm.mlir.global constant @table([7711, 7712, 7713, 7714, 7715, 7716, 7717, 7718, 7719, 1, 2, 3, 4, 5, 6, 7, 8]) : !llvm.array<17 x i64>

// CHECK: fault = "abort"
func.func @f(%x: f32 {my.source = "/secret/net.py"},
    %scales: tensor<2x!quant.uniform<i8:f32:0, {7.711, 7.712}>>, // own
    %placed: tensor<2xf32, "/secret/w.bin">) -> (f32, tensor<64xi64>, tensor<5xcomplex<f64>>) {
  %sparse = arith.constant sparse<[[0], [3], [5], [6], [9], [11], [20], [21], [40]], [7711, 7712, 7713, 7714, 7715, 7716, 7717, 7718, 7719]> : tensor<64xi64>
  %complex = arith.constant dense<[(7.711, 1.0), (7.712, 1.0), (7.713, 1.0), (7.714, 1.0), (7.715, 1.0)]> : tensor<5xcomplex<f64>>
  cf.br ^rest
^rest:
  %r = arith.negf %x {fault = "abort", my.from = loc("/secret/net.py":3:1), my.scales = [array<i64: 7711, 7712, 7713, 7714, 7715, 7716, 7717, 7718, 7719>]} : f32
  return %r, %sparse, %complex : f32, tensor<64xi64>, tensor<5xcomplex<f64>>
}
