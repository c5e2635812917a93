// Real faults of the stock tool.
// RUN: %spell %s > %t.mlir
// RUN: split-file --leading-lines %t.mlir %t
// RUN: not guard-wrap -- mlir-opt %t/clamp.mlir --cse --canonicalize 2>&1 | FileCheck %s --check-prefix=CRASH
// RUN: guard-wrap --recover -- mlir-opt %t/clamp.mlir --cse --canonicalize 2>&1 | FileCheck %s --check-prefix=RECOVER
// RUN: not guard-wrap -- mlir-opt %t/clamp.mlir --canonicalize 2>&1 | FileCheck %s --check-prefix=PATTERN
// RUN: not guard-wrap -- mlir-opt %t/unreadable.mlir %faulty --pass-pipeline='builtin.module(symbol-dce,faulty-walk,symbol-dce)' 2>&1 | FileCheck %s --check-prefix=UNREADABLE
// RUN: guard-wrap --read-back=false -- mlir-opt %t/unreadable.mlir %faulty --pass-pipeline='builtin.module(faulty-walk)' -o /dev/null
// RUN: not guard-wrap --rules -- mlir-opt %t/rule.mlir 2>&1 | FileCheck %s --check-prefix=RULE

//--- clamp.mlir
// RECOVER: warning: {{.*}}; left out the pass's rewrites of this 'tosa.clamp'
// RECOVER-NOT: tosa.cast %
// RECOVER: tosa.clamp %arg0
// PATTERN: crashed (SIGSEGV) in ClampIsNoOp on 'tosa.clamp'
func.func @main(%x: tensor<*xf32>, %y: tensor<2xf32>) -> (tensor<*xf32>, tensor<2xf32>) {
  %same = tosa.cast %y : (tensor<2xf32>) -> tensor<2xf32>
  // CRASH: clamp.mlir:[[#@LINE+1]]:8: error: pass 'canonicalize' crashed (SIGSEGV){{.*}} on 'tosa.clamp'
  %r = tosa.clamp %x {min = 0.0, max = 6.0} : (tensor<*xf32>) -> tensor<*xf32>
  return %r, %same : tensor<*xf32>, tensor<2xf32>
}

//--- unreadable.mlir
func.func @main(%x: f32) {
  // UNREADABLE: unreadable.mlir:[[#@LINE+1]]:8: error: pass 'faulty-walk' produced IR that the tool cannot read back on 'builtin.unrealized_conversion_cast'
  %r = builtin.unrealized_conversion_cast %x : f32 to tensor<2xf32> {fault = "negative-extent"}
  return
}

//--- rule.mlir
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %zero = tosa.const dense<0> : tensor<2xi32>
  // RULE: rule.mlir:[[#@LINE+1]]:8: error: {{.*}} [tosa-division-by-zero]
  %r = tosa.intdiv %x, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
