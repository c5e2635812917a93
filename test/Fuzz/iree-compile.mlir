// A real driver: the fuzzer finds a crash in one of its own passes, and gives the
// pass, the line and a small file that still crashes it.
// REQUIRES: iree-compile && mlir-22
// RUN: rm -rf %t
// DEFINE: %{flags} = --iree-hal-target-device=local --iree-hal-local-target-device-backends=vmvx --compile-to=flow
// RUN: not guard-fuzz %s --tool=iree-compile --seed=36 --cases=6 -o %t --tool-arg=--compile-to=flow \
// RUN:   --tool-arg=--iree-hal-target-device=local --tool-arg=--iree-hal-local-target-device-backends=vmvx | FileCheck %s
// RUN: cat %t/missed-*.mlir > %t.small
// RUN: not iree-compile %{flags} %t.small 2>&1 | grep 'Stack dump'
// RUN: %python -c "assert open('%t.small').read().count('\"(') <= 15"

func.func @product(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %start: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // CHECK: pass 'iree-flow-annotate-dispatches' crashed (SIGFPE) on 'linalg.matmul'; from {{.*}}iree-compile.mlir:[[#@LINE+1]]{{$}}
  %r = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x2xf32>) outs(%start : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
