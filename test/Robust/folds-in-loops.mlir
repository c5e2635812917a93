// A lowering copies ops that share a name and a location. None of them is a wrong fold.
// RUN: %spell %s > %t.mlir
// RUN: guard-opt %t.mlir --robust -o /dev/null --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith),cse,one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-parallel-loops)' 2>&1 | count 0

func.func @main(%x: tensor<4x1x3x2xf32>) -> tensor<4x2x1x2xf32> {
  %r = tosa.avg_pool2d %x {kernel = [3, 3], pad = [2, 2, 0, 0], stride = [2, 1]} : (tensor<4x1x3x2xf32>) -> tensor<4x2x1x2xf32>
  return %r : tensor<4x2x1x2xf32>
}
