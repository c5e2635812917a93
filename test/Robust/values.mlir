// RUN: %spell %s > %t.mlir
// RUN: not guard-opt %t.mlir --robust='values disable=hazard-* reproducer=%t.reduced' --canonicalize 2>&1 | FileCheck %s
// RUN: FileCheck %s --input-file=%t.reduced --check-prefix=REDUCED --implicit-check-not=xor
// RUN: guard-opt %t.mlir --robust='values disable=hazard-* recover' --canonicalize 2>&1 | FileCheck %s --check-prefix=RECOVER
// RUN: not mlir-opt %t.mlir --load-pass-plugin=%plugin --pass-pipeline='builtin.module(guard-robust{pipeline=canonicalize values disable=hazard-*})' 2>&1 | FileCheck %s --check-prefix=PLUGIN
// RUN: not guard-opt %t.mlir --robust=seed=3 2>&1 | FileCheck %s --check-prefix=NEEDS
// RUN: not guard-opt %t.mlir --robust='values inputs=%t.none.npy' 2>&1 | FileCheck %s --check-prefix=NO-FILE

// NEEDS: error: --robust: inputs=, seed= and trials= need values
// NO-FILE: error: --robust: {{.*}}none.npy
// PLUGIN: error: pass 'canonicalize' gave a wrong result in the fold of 'tosa.mul'

func.func @right(%x: tensor<3xi32>) -> tensor<3xi32> {
  %zero = tosa.const dense<0> : tensor<3xi32>
  %r = tosa.add %x, %zero : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

func.func @no_result(%x: f32) {
  %dead = arith.negf %x : f32
  return
}

// REDUCED: "tosa.const"() {{.*}} dense<30>
// REDUCED: tosa.mul
// REDUCED-NEXT: return

// RECOVER: warning: pass 'canonicalize' gave a wrong result in the fold of 'tosa.mul'; left out the fold of 'tosa.mul'
// RECOVER: remark: values: 2 same, 1 different, 0 not checked
// RECOVER: tosa.mul
func.func @wrong(%x: tensor<3xi32>) -> tensor<3xi32> {
  %a = tosa.const dense<30> : tensor<3xi8>
  // CHECK: .mlir:[[@LINE+3]]:{{[0-9]+}}: error: pass 'canonicalize' gave a wrong result in the fold of 'tosa.mul'
  // CHECK: note: it is folded to 132 instead of 900
  // CHECK: note: the pass is at fault
  %square = tosa.mul %a, %a : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi32>
  %r = tosa.bitwise_xor %x, %square : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
