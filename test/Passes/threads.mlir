// A trial needs a fork, which a pass on one of several threads cannot make.
// RUN: %spell %s > %t.mlir
// DEFINE: %{nested} = --pass-pipeline='builtin.module(func.func(tosa-preverify{before=canonicalize}))'

// guard-opt runs again on one thread.
// RUN: not guard-opt %t.mlir %{nested} 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: not mlir-opt %t.mlir --load-pass-plugin=%plugin --mlir-disable-threading %{nested} 2>&1 | FileCheck %s
// CHECK: error: {{.*}} [hazard-mul-not-widened]

// In another tool, it is either found or said to be not checked.
// RUN: sh -c '"$@" 2>&1; true' - mlir-opt %t.mlir --load-pass-plugin=%plugin %{nested} | FileCheck %s --check-prefix=TOLD
// TOLD: {{warning: hazards are not checked|hazard-mul-not-widened}}

func.func @first(%x: f32) -> f32 {
  return %x : f32
}

func.func @second() -> tensor<1xi32> {
  %a = tosa.const dense<120> : tensor<1xi8>
  %r = tosa.mul %a, %a : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
