// Faults that end in an error message, and passes inside a pipeline.
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{tool} = mlir-opt %faulty in.mlir --pass-pipeline='builtin.module(cse,faulty-walk,cse)'

// RUN: sed s/WAY/element-type/ %s > in.mlir
// RUN: not guard-wrap --reproducer=small.mlir -- %{tool} 2>&1 | FileCheck %s -DWHAT='produced invalid IR'
// RUN: not mlir-opt %faulty --run-reproducer small.mlir

// RUN: sed s/WAY/refuse/ %s > in.mlir
// RUN: not guard-wrap --reproducer=small.mlir --error='ordinary e' -- %{tool} 2>&1 | FileCheck %s -DWHAT='gave the error'
// RUN: not mlir-opt %faulty --run-reproducer small.mlir 2>&1 | grep 'an ordinary error'

// RUN: not guard-wrap --reproducer=none.mlir -- %{tool} 2>&1 | FileCheck %s --check-prefix=ORDINARY --implicit-check-not='error: pass'
// RUN: not guard-opt --robust=reproducer=none.mlir %faulty in.mlir --pass-pipeline='builtin.module(faulty-walk)' 2>&1 | FileCheck %s --check-prefix=ORDINARY
// RUN: not ls none.mlir
// ORDINARY: warning: no reproducer was written: {{.*}}--error=REGEX
// RUN: not guard-wrap --error='(' -- %{tool} 2>&1 | grep 'error: --error: .* in the regular expression'

// RUN: sed s/WAY/abort/ %s > in.mlir
// RUN: not guard-wrap --reproducer=small.mlir -- mlir-opt %faulty in.mlir --pass-pipeline='builtin.module(faulty-pipeline)' 2> said
// RUN: FileCheck %s -DWHAT='crashed (SIGABRT)' < said
// RUN: grep "note: it runs inside 'faulty-pipeline'" said

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = arith.addf %x, %x : tensor<2xf32>
  // CHECK: in.mlir:[[#@LINE+2]]:8: error: pass 'faulty-walk' [[WHAT]] on 'arith.negf'
  // CHECK: note: wrote a reproducer of 3 ops
  %b = arith.negf %a {fault = "WAY"} : tensor<2xf32>
  %c = arith.mulf %b, %x : tensor<2xf32>
  return %c : tensor<2xf32>
}
