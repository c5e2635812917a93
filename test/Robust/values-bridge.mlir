// The last state that can be run is compared with the next one.
// DEFINE: %{guard} = guard-opt %faulty --allow-unregistered-dialect -o /dev/null
// DEFINE: %{through} = --pass-pipeline='builtin.module(func.func(into_npu,cse,out_of_npu))'
// DEFINE: %{into} = --pass-pipeline='builtin.module(func.func(into_npu))'

// RUN: sed s/WAY_OUT/arith.subi/ %s | %{guard} --robust='values require-checked' %{through} 2>&1 | FileCheck %s --check-prefix=RIGHT
// RIGHT: remark: values: 2 same, 0 different, 0 not checked

// RUN: sed s/WAY_OUT/arith.addi/ %s | not %{guard} --robust=values %{through} 2>&1 | FileCheck %s --check-prefix=WRONG

// RUN: %{guard} %s --robust=values %{into} 2>&1 | FileCheck %s --check-prefix=OPEN
// OPEN: remark: values: 0 same, 0 different, 1 not checked
// OPEN: note: 1 not checked: 'npu.minus' cannot be evaluated (@main)

// RUN: not %{guard} %s --robust='values require-checked' %{into} 2>&1 | FileCheck %s --check-prefix=REQUIRED
// RUN: not mlir-opt %s %faulty --load-pass-plugin=%plugin --allow-unregistered-dialect --pass-pipeline='builtin.module(guard-robust{pipeline=func.func(into_npu) values require-checked})' 2>&1 | FileCheck %s --check-prefix=REQUIRED
// RUN: not guard-opt %s --robust=require-checked 2>&1 | grep 'needs values'

func.func @main(%x: i32, %y: i32) -> i32 {
  %product = arith.muli %x, %y : i32
  // WRONG: :[[@LINE+4]]:17: error: pass 'into_npu' or 'out_of_npu' gave a wrong result on 'arith.subi'
  // WRONG: note: 'into_npu' rewrote the op first
  // WRONG: note: the IR between these passes cannot be run: 'npu.minus'
  // REQUIRED: :[[@LINE+1]]:17: error: function @main is not checked: 'npu.minus' cannot be evaluated
  %difference = arith.subi %product, %y {into_npu = "npu.minus", out_of_npu = "WAY_OUT"} : i32
  %r = arith.xori %difference, %x : i32
  return %r : i32
}
