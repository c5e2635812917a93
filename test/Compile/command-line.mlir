// RUN: not guard-opt %s --compile 2>&1 | FileCheck %s --check-prefix=OUTPUT
// OUTPUT: error: --compile: name the shared object with -o

// RUN: not guard-opt %s --compile -o %t.so --robust=recover 2>&1 | FileCheck %s --check-prefix=RECOVER
// RECOVER: error: --compile: 'recover' could leave out the checks

// RUN: not guard-opt %s --compile -o %t.so --split-input-file 2>&1 | FileCheck %s --check-prefix=SPLIT
// SPLIT: error: --compile: one shared object holds one module

// RUN: not guard-opt %s --compile -o %t.absent/model.so 2>&1 | FileCheck %s --check-prefix=WRITE
// WRITE: error: cannot write {{.*}}model.so

// A failed run leaves the file as it was.
// RUN: echo old > %t.so
// RUN: env CC=/absent not guard-opt %s --compile -o %t.so 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: linking the model needs a C compiler, but CC is '/absent', which is not a program; install one
// RUN: env CC=false not guard-opt %s --compile -o %t.so 2>&1 | FileCheck %s --check-prefix=BROKEN
// BROKEN: error: '{{.*}}false' could not link the model (status 1)
// RUN: not sh -c 'ulimit -f 1; guard-opt "$0" --compile -o "$1" 2>&1' %s %t.so | FileCheck %s --check-prefix=LIMIT
// LIMIT: error: {{.*}}File too large
// RUN: grep -x old %t.so

// CC may be a command, as with ccache.
// RUN: env CC='env cc -O0' guard-opt %s --compile -o %t.so
// RUN: grep guardCall %t.so

// Passes on the command line run first.
// RUN: guard-opt %s --compile=unchecked --pass-pipeline='builtin.module(cse)' -o %t.so --mlir-print-ir-after-all 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ORDER --implicit-check-not=guard-insert-checks
// ORDER: cse
// ORDER: tosa-preverify
// ORDER: guard-write-shared-object

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
