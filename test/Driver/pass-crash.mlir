// Behind preverify, a fault that no rule foresaw is an error with the pass and the line.
// DEFINE: %{run} = not guard-opt %faulty -o %t.out --pass-pipeline='builtin.module(tosa-preverify{timeout=1},func.func(faulty-walk))'

// RUN: rm -f %t.out
// RUN: sed s/WAY/segfault/ %s | %{run} 2>&1 | FileCheck %s -DFAULT='crashed (SIGSEGV)'
// RUN: sed s/WAY/exit/ %s | %{run} 2>&1 | FileCheck %s -DFAULT=exit
// RUN: sed s/WAY/loop/ %s | %{run} 2>&1 | FileCheck %s -DFAULT='1 s'
// RUN: sed s/WAY/element-type/ %s | %{run} 2>&1 | FileCheck %s -DFAULT='produced invalid IR'
// RUN: sed s/WAY/negative-extent/ %s | %{run} 2>&1 | FileCheck %s -DFAULT='produced invalid IR'
// RUN: sed s/WAY/allocate/ %s | not guard-opt %faulty --pass-pipeline='builtin.module(tosa-preverify{memory=300},func.func(faulty-walk))' 2>&1 | FileCheck %s -DFAULT='300 MB'
// RUN: not ls %t.out

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %first = arith.negf %x : tensor<2xf32>
  // CHECK: <stdin>:[[@LINE+1]]:8: error: pass 'faulty-walk' {{.*}}[[FAULT]]{{.*}} on 'arith.negf'
  %r = arith.negf %first {fault = "WAY"} : tensor<2xf32>
  return %r : tensor<2xf32>
}
