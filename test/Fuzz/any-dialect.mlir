// Files of tests, in any dialect. Passes are drawn from their RUN lines, and from
// all that there are.
// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// RUN: %python -c "print('// RUN' + ': my-opt -pass-pipeline=builtin.module(faulty-walk) | FileCheck')" >> tests.mlir
// RUN: not guard-fuzz tests.mlir %faulty --cases=60 -o own | FileCheck %s --check-prefixes=CHECK,OWN
// RUN: not guard-fuzz tests.mlir %faulty --cases=64 --pass-pipeline=faulty-walk --timeout=1 --tool=mlir-opt -o tool | FileCheck %s --check-prefixes=CHECK,TOOL

// The op has no user in the file, so it takes a mutation.
// OWN: missed {{.*}} 'faulty-walk' on 'arith.muli': crashed (SIGABRT); from tests.mlir:[[#@LINE+17]]{{$}}
// TOOL: missed {{.*}} pass 'faulty-walk' crashed (SIGABRT) on 'arith.muli'; from tests.mlir:{{[0-9]+$}}
// CHECK: chunks read: 1 of 2

// RUN: guard-fuzz tests.mlir --cases=40 --print | FileCheck %s --check-prefix=DRAWN
// DRAWN: pipeline: "builtin.module({{(func.func\()?}}{{scf|arith}}-

// Ctrl-C keeps what has been found.
// RUN: %python %S/Inputs/interrupt.py stopped guard-fuzz tests.mlir %faulty --pass-pipeline=faulty-walk --timeout=1 --tool=mlir-opt --cases=100000000 -o stopped

// With a tool, values are compared too.
// RUN: sed -e 's/arith.addi %%sum, %%n/arith.subi %%sum, %%n {fault = "swap-operands"}/' -e 's/abort-if-used//' tests.mlir > swap.mlir
// RUN: not guard-fuzz swap.mlir %faulty --pass-pipeline=faulty-walk --timeout=1 --tool=mlir-opt --values --cases=4 | FileCheck %s --check-prefix=WRONG
// WRONG: missed {{.*}} pass 'faulty-walk' gave a wrong result

//--- tests.mlir

func.func @sum(%n: i32, %from: index, %to: index) -> i32 {
  %step = arith.constant 1 : index
  %r = scf.for %i = %from to %to step %step iter_args(%sum = %n) -> i32 {
    %idle = arith.muli %n, %n {fault = "abort-if-used"} : i32
    %next = arith.addi %sum, %n : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

func.func @unreadable() { no.such_op }
