// One disable= holds for the whole run, wherever it is given.
// RUN: %spell %s > %t.mlir
// RUN: guard-opt %t.mlir --robust --tosa-preverify=disable=tosa-shift-range --cse
// RUN: guard-opt %t.mlir --robust=disable=tosa-shift-* --tosa-preverify --cse --tosa-repair --guard-insert-checks
// RUN: guard-opt %t.mlir --pass-pipeline='builtin.module(tosa-preverify,func.func(guard-insert-checks{disable=tosa-shift-range}))'
// RUN: mlir-opt %t.mlir --load-pass-plugin=%plugin --pass-pipeline='builtin.module(guard-robust{pipeline=tosa-preverify disable=tosa-shift-range})'
// RUN: mlir-opt %t.mlir --load-pass-plugin=%plugin --pass-pipeline='builtin.module(tosa-preverify{disable=tosa-shift-range},guard-tosa-to-linalg)'

// But not against a word of the pass's own, and not for other rules.
// RUN: not guard-opt %t.mlir --robust=disable=* --tosa-preverify=enable=tosa-shift-range 2>&1 | FileCheck %s
// RUN: not guard-opt %t.mlir --robust='disable=* enable=tosa-shift-*' --tosa-preverify 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not guard-opt %t.mlir --robust=disable=tosa-index-range --tosa-preverify 2>&1 | FileCheck %s --implicit-check-not=error:

// What both find is said once.
// RUN: guard-opt %t.mlir --robust=disable=tosa-shift-range --tosa-preverify --canonicalize 2>&1 | grep -c 'warning: .*hazard-clamp-removed' | grep -x 1

func.func @shift(%x: tensor<2xi32>) -> tensor<2xi32> {
  %far = tosa.const dense<35> : tensor<2xi32>
  // CHECK: error: {{.*}} [tosa-shift-range]
  %r = tosa.logical_left_shift %x, %far : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @clamp(%x: tensor<3xui64>) -> tensor<3xui64> {
  %r = tosa.clamp %x {min = 0, max = 7} : (tensor<3xui64>) -> tensor<3xui64>
  return %r : tensor<3xui64>
}
