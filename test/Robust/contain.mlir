// Every way for a pass to go wrong becomes one error at the op, and exit 1.

// DEFINE: %{way} = none
// DEFINE: %{run} = sed 's/WAY/%{way}/' %s > %t.mlir && \
// DEFINE:   not guard-opt %t.mlir %faulty --robust='timeout=0.5 memory=500' --pass-pipeline='builtin.module(cse,func.func(faulty-walk))' 2>&1 | \
// DEFINE:   FileCheck %s --check-prefixes=CHECK,%{way} --implicit-check-not=PLEASE --implicit-check-not=error:

// REDEFINE: %{way} = abort
// RUN: %{run}
// REDEFINE: %{way} = segfault
// RUN: %{run}
// REDEFINE: %{way} = assert
// RUN: %{run}
// REDEFINE: %{way} = fatal
// RUN: %{run}
// REDEFINE: %{way} = exit
// RUN: %{run}
// REDEFINE: %{way} = loop
// RUN: %{run}
// REDEFINE: %{way} = recurse
// RUN: %{run}
// REDEFINE: %{way} = fail
// RUN: %{run}
// REDEFINE: %{way} = element-type
// RUN: %{run}
// REDEFINE: %{way} = negative-extent
// RUN: %{run}

// A loop that prints does not flood the terminal.
// RUN: sed 's/WAY/babble/' %s > %t.mlir
// RUN: not guard-opt %t.mlir %faulty --robust=timeout=0.5 --pass-pipeline='builtin.module(faulty-walk)' 2>&1 | FileCheck %s --check-prefixes=BABBLE,CHECK,loop --implicit-check-not='same line'
// BABBLE: {{^}}the same line again{{$}}

// With time enough, so that it is the memory that runs out.
// RUN: sed 's/WAY/allocate/' %s > %t.mlir
// RUN: not guard-opt %t.mlir %faulty --robust=memory=300 --pass-pipeline='builtin.module(faulty-walk)' 2>&1 | FileCheck %s --check-prefixes=CHECK,allocate

func.func @untouched(%x: tensor<4xf32>) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}

func.func @marked(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.addf %x, %x : tensor<4xf32>
  // CHECK: .mlir:[[@LINE+1]]:8: error: pass 'faulty-walk'
  %1 = arith.mulf %0, %x {fault = "WAY"} : tensor<4xf32>
  %2 = arith.subf %1, %x : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// abort-SAME: crashed (SIGABRT) on 'arith.mulf'
// segfault-SAME: crashed (SIGSEGV) on 'arith.mulf'
// assert-SAME: failed an assertion on 'arith.mulf'
// assert: note: {{.*}}Assertion {{.*}}the op was marked
// fatal-SAME: stopped with a fatal error on 'arith.mulf'
// fatal: note: LLVM ERROR: no way to go on
// exit-SAME: ended the process (exit 0) on 'arith.mulf'
// loop-SAME: did not finish in 0.5 s on 'arith.mulf'
// allocate-SAME: ran out of memory (over 300 MB) on 'arith.mulf'
// recurse-SAME: overflowed the stack on 'arith.mulf'
// fail-SAME: failed without a message on 'arith.mulf'
// element-type-SAME: produced invalid IR on 'arith.mulf'
// element-type: note: 'arith.mulf' op result #0 must be
// negative-extent-SAME: produced invalid IR on 'arith.mulf'
// negative-extent: note: 'arith.mulf' op has the type tensor<-7xf32>, which has a negative extent
// CHECK: note: operand #0 is tensor<4xf32>
// CHECK: note: the pass is at fault
