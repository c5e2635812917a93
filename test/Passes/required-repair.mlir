// A hazard that takes special values and has no repair is a warning, until the
// result must be right.
// RUN: %spell %s > %t.mlir
// RUN: guard-opt %t.mlir --tosa-repair='before=canonicalize' 2>&1 | FileCheck %s -DSEVERITY=warning
// RUN: not guard-opt %t.mlir --tosa-repair='required before=canonicalize' 2>&1 | FileCheck %s -DSEVERITY=error

// CHECK: [[SEVERITY]]: 'tosa.clamp' op {{.*}} [hazard-clamp-removed]
func.func @f(%x: tensor<4xui64>) -> tensor<4xui64> {
  %r = tosa.clamp %x {min = 0, max = 100} : (tensor<4xui64>) -> tensor<4xui64>
  return %r : tensor<4xui64>
}
