// A suspect that could not be tried is shown as that, and never passes.
// RUN: rm -rf %t && split-file --leading-lines %s %t
// RUN: %spell %t/beside.mlir | not guard-opt --tosa-preverify --canonicalize 2>&1 | FileCheck %s --check-prefix=BESIDE --implicit-check-not='not checked'
// RUN: %spell %t/behind.mlir | not guard-opt --tosa-preverify --canonicalize 2>&1 | FileCheck %s --check-prefix=BEHIND

// However many faults there are, each is reported.
// RUN: %spell %t/square.mlir > %t/one.mlir
// RUN: %python -c "import sys; t = sys.stdin.read(); print(*(t.replace('@f', f'@f{i}') for i in range(130)))" < %t/one.mlir > %t/many.mlir
// RUN: not guard-opt %t/many.mlir --tosa-preverify=max-per-rule=0 --canonicalize 2>&1 | grep -c 'error: .*hazard-mul-not-widened' | grep -x 130

//--- square.mlir
func.func @f() -> tensor<2xi32> {
  %side = tosa.const dense<77> : tensor<2xi8>
  %r = tosa.mul %side, %side : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

//--- beside.mlir
// An op that breaks a rule does not keep the rest of its function from a trial.
func.func @f(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %far = tosa.const dense<40> : tensor<2xi32>
  // BESIDE: :[[@LINE+1]]:{{.*}} [tosa-shift-range]
  %a = tosa.logical_left_shift %x, %far : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %side = tosa.const dense<77> : tensor<2xi8>
  // BESIDE: :[[@LINE+1]]:{{.*}} error: {{.*}} instead of 5929{{.*}} [hazard-mul-not-widened]
  %b = tosa.mul %side, %side : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi32>
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}

//--- behind.mlir
func.func @f(%x: tensor<*xui64>) -> tensor<?xui64> {
  // BEHIND: :[[@LINE+1]]:{{.*}} [hazard-clamp-unranked]
  %a = tosa.clamp %x {min = 1, max = 9} : (tensor<*xui64>) -> tensor<?xui64>
  // BEHIND: :[[@LINE+1]]:8: remark: hazards are not checked on 1 op
  %b = tosa.clamp %a {min = 0, max = 7} : (tensor<?xui64>) -> tensor<?xui64>
  return %b : tensor<?xui64>
}
