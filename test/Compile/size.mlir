// What keeps the time and the size of a model down.
// RUN: guard-opt %s --compile -o %t.so --mlir-print-ir-after=guard-outline-loops 2>&1 | FileCheck %s
// RUN: find %t.so -size -200k | grep so

// A buffer is freed once it has been read, and equal layers share their code.
// CHECK:      func.func @model.0
// CHECK:      %[[FIRST:.*]] = memref.alloc()
// CHECK:      call @[[TANH:loops.unaliased.[0-9]+]](%arg0, %[[FIRST]])
// CHECK:      call @[[TANH]](%[[FIRST]], %[[SECOND:.*]])
// CHECK-NEXT: memref.dealloc %[[FIRST]]
// CHECK-NOT:  @[[TANH]]
// CHECK:      return
func.func @chain(%x: tensor<8xf32>) -> tensor<8xf32> {
  %a = tosa.tanh %x : (tensor<8xf32>) -> tensor<8xf32>
  %b = tosa.tanh %a : (tensor<8xf32>) -> tensor<8xf32>
  %c = tosa.exp %b : (tensor<8xf32>) -> tensor<8xf32>
  return %c : tensor<8xf32>
}

// A splat of 64 MB is not written out.
// CHECK: call @guardContractF32
func.func @splat(%x: tensor<16x4096xf32>) -> tensor<16x4096xf32> {
  %w = arith.constant dense<0.5> : tensor<4096x4096xf32>
  %r = linalg.matmul ins(%x, %w : tensor<16x4096xf32>, tensor<4096x4096xf32>)
    outs(%x : tensor<16x4096xf32>) -> tensor<16x4096xf32>
  return %r : tensor<16x4096xf32>
}
