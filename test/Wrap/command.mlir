// Without a fault, the output and the exit status are the tool's.
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s 'a $(b).mlir'
// RUN: mlir-opt %s --canonicalize > expected
// RUN: guard-wrap -- mlir-opt --canonicalize 'a $(b).mlir' | diff - expected
// RUN: guard-wrap -- mlir-opt --pass-pipeline 'builtin.module(canonicalize)' -o out < %s
// RUN: diff out expected
// RUN: echo '--canonicalize --emit-bytecode' > flags
// RUN: guard-wrap -- mlir-opt @flags %s | guard-wrap -- mlir-opt - | diff - expected
// RUN: echo nonsense | not guard-wrap --diagnostics-format=json -- mlir-opt -o out 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: "message": "custom op 'nonsense' is unknown

// A failed run leaves the old output, which stock would have removed.
// DEFINE: %{crash} = mlir-opt %faulty --pass-pipeline='builtin.module(faulty-walk)' -o out
// RUN: sed 's/harmless/fault/' %s > bad.mlir
// RUN: not guard-wrap --diagnostics-format=sarif --diagnostics-file=r.sarif -- %{crash} bad.mlir
// RUN: diff out expected
// RUN: %python %S/../Report/Inputs/check_sarif.py r.sarif | FileCheck %s --check-prefix=SARIF
// SARIF: error robust-crash bad.mlir [[#@LINE+25]]

// RUN: mlir-opt bad.mlir --emit-bytecode | not guard-wrap -- %{crash} 2>&1 | FileCheck %s --check-prefix=BYTECODE
// BYTECODE: bad.mlir:[[#@LINE+22]]:8: error: pass 'faulty-walk' crashed (SIGABRT) on 'arith.addi'
// RUN: %python -c "print('// ' + '-' * 5)" > marker && cat expected marker bad.mlir > two.mlir
// RUN: not guard-wrap -- %{crash} two.mlir --split-input-file 2>&1 | FileCheck %s --check-prefix=SPLIT
// SPLIT: two.mlir:[[#@LINE+27]]:8: error: pass 'faulty-walk' crashed

// A launcher, as Python packages have, hides the signal and the process.
// RUN: %python -c "print('#!/bin/sh'); print('mlir-opt \"$@\"; exit $?')" > launcher && chmod +x launcher
// RUN: not guard-wrap -- ./launcher %faulty --pass-pipeline='builtin.module(faulty-walk)' bad.mlir 2>&1 | FileCheck %s --check-prefix=BYTECODE
// RUN: sed 's/abort/loop/' bad.mlir > loop.mlir
// RUN: %python %S/Inputs/interrupt.py guard-wrap -- ./launcher %faulty --pass-pipeline='builtin.module(faulty-walk)' %t/loop.mlir

// RUN: not guard-wrap -- no-such-opt 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: cannot find the program 'no-such-opt'
// RUN: not guard-wrap -- cat %s 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: error: 'cat' is not a tool like mlir-opt
// RUN: not guard-wrap 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: error: name the tool and its arguments after --

func.func @main() -> i32 {
  %a = arith.constant 1 : i32

  // The sum is 2.
  %b = arith.addi %a, %a {harmless = "abort"} : i32
  return %b : i32
}
