// Commands as a downstream's own tests write them.
// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// RUN: %python -c "print('// ' + '-' * 5)" > marker
// DEFINE: %{crash} = %faulty --pass-pipeline='builtin.module(faulty-pattern)'

// The word after an option whose value is optional is not that value.
// RUN: cp crash.mlir kept.mlir
// RUN: not guard-wrap -- mlir-opt %{crash} kept.mlir --verify-diagnostics -o kept.mlir 2>&1 | FileCheck %s --check-prefix=CRASH
// RUN: diff crash.mlir kept.mlir
// RUN: not guard-wrap -- mlir-opt sound.mlir -o 2>&1 | FileCheck %s --check-prefix=VALUE
// VALUE: for the -o option

// The output of a chunk with an expected error is empty.
// RUN: cat expected.mlir marker sound.mlir > two.mlir
// RUN: mlir-opt two.mlir --split-input-file --verify-diagnostics > two.out
// RUN: guard-wrap -- mlir-opt two.mlir --split-input-file --verify-diagnostics | diff - two.out
// RUN: cat sound.mlir marker sound.mlir | guard-wrap -- mlir-opt --split-input-file --emit-bytecode -o two.bc

// Recovery does not drop a chunk that the tool refuses.
// RUN: cat crash.mlir marker named.mlir > three.mlir
// RUN: not guard-wrap --recover -- mlir-opt %{crash} three.mlir --split-input-file 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: warning: pass 'faulty-pattern' crashed
// REFUSED: three.mlir:{{[0-9]+}}:{{[0-9]+}}: error: 'arith.addf' op

// RUN: guard-wrap --recover -- mlir-opt %faulty --pass-pipeline='builtin.module(faulty-walk)' crash.mlir 2>&1 | grep -c warning: | grep -x 1
// RUN: not guard-wrap --diagnostics-format=json -- mlir-opt named.mlir 2>&1 | FileCheck %s --check-prefix=NAMED
// RUN: not guard-wrap --diagnostics-format=json -- mlir-opt sound.mlir --typo 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: "message": "the tool failed with exit status 1: {{.*}}--typo

// RUN: not guard-wrap --rules -- mlir-opt attribute.mlir 2>&1 | FileCheck %s --check-prefix=RULE

//--- sound.mlir
func.func private @f()

//--- crash.mlir
func.func @f(%x: f32) -> f32 {
  // CRASH: kept.mlir:[[#@LINE+1]]:8: error: pass 'faulty-pattern' crashed
  %r = arith.negf %x {fault = "abort"} : f32
  return %r : f32
}

//--- expected.mlir
// expected-error @below {{is unknown}}
func.nonsense

//--- named.mlir
func.func @f(%x: i32) {
  // NAMED: "file": "named.mlir"
  // NAMED-NEXT: "line": [[#@LINE+2]]
  // NAMED: "node": "sum"
  %r = "arith.addf"(%x, %x) : (i32, i32) -> i32 loc("sum")
  return
}

//--- attribute.mlir
func.func @f(%x: tensor<2xf32>) -> f32 {
  %a = tosa.abs %x {layer_name = "abs"} : (tensor<2xf32>) -> tensor<2xf32>
  %i = arith.constant 2 : index
  // RULE: attribute.mlir:[[#@LINE+1]]:8: error: {{.*}} [tensor-index-range]
  %r = tensor.extract %a[%i] : tensor<2xf32>
  return %r : f32
}
