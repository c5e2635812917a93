// The user's own lowering gives a dialect its meaning.
// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// RUN: sed s/WAY/swap-operands/ npu.mlir > wrong.mlir && sed s/WAY/harmless/ npu.mlir > sound.mlir
// DEFINE: %{read} = --allow-unregistered-dialect %faulty
// DEFINE: %{passes} = %{read} --pass-pipeline='builtin.module(func.func(faulty-walk))'

// RUN: not guard-wrap --lower=out_of_npu -- mlir-opt %{passes} wrong.mlir 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not guard-opt --robust='values lower=out_of_npu' %{passes} wrong.mlir 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: pass 'faulty-walk' gave a wrong result
// WRONG: note: in function @main, result #0 differs
// RUN: guard-wrap --observe=seen --lower='func.func(out_of_npu)' -- mlir-opt %{passes} wrong.mlir -o after.mlir
// RUN: cat seen/*.observed | grep "gave a wrong result on what is lowered to 'arith.subi'"
// RUN: not guard-opt %{read} wrong.mlir --compare=after.mlir --robust=lower=out_of_npu 2>&1 | grep '1 different'

// RUN: guard-wrap --lower=out_of_npu -- mlir-opt %{passes} sound.mlir 2>&1 | FileCheck %s --check-prefix=SAME
// RUN: guard-opt --robust='values lower=out_of_npu,symbol-dce' %{passes} sound.mlir 2>&1 | FileCheck %s --check-prefix=SAME
// RUN: guard-opt %{read} sound.mlir --compare=sound.mlir --robust=lower=out_of_npu 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: values: 1 same, 0 different, 0 not checked

// Without it, the op means nothing.
// RUN: guard-wrap --values -- mlir-opt %{passes} wrong.mlir 2>&1 | grep '0 same, 0 different, 1 not checked'

// A lowering that refuses the IR, or dies of it, is not the fault of the pass.
// RUN: sed s/WAY/abort/ npu.mlir > crash.mlir
// DEFINE: %{harmless} = %{read} --pass-pipeline='builtin.module(func.func(cse))' crash.mlir 2>&1 | FileCheck %s --check-prefix=FAILS
// RUN: guard-wrap --lower=faulty-walk -- mlir-opt %{harmless}
// RUN: guard-opt --robust='values lower=faulty-walk' %{harmless}
// FAILS: values: 0 same, 0 different, 1 not checked
// FAILS: the lowering fails on it

// A side that needs no lowering is then compared as it is.
// RUN: guard-opt %{read} sound.mlir --compare=plain.mlir --robust=lower=out_of_npu,faulty-walk 2>&1 | FileCheck %s --check-prefix=SAME

// RUN: not guard-wrap --lower=typo -- mlir-opt %{passes} sound.mlir 2>&1 | grep 'error: --lower: .*typo'
// RUN: not guard-opt --robust='values lower=typo' %{passes} sound.mlir 2>&1 | grep 'error: .*lower=: .*typo'
// RUN: not guard-opt --robust=lower=cse %{passes} sound.mlir 2>&1 | grep 'lower= needs values'

//--- npu.mlir
func.func private @square(%x: i32) -> i32 {
  %r = "npu.times"(%x, %x) {out_of_npu = "arith.muli"} : (i32, i32) -> i32
  return %r : i32
}
func.func @main(%x: i32, %y: i32) -> i32 {
  %unused = arith.addi %x, %y : i32
  %s = call @square(%x) : (i32) -> i32
  %r = "npu.minus"(%s, %y) {out_of_npu = "arith.subi", fault = "WAY"} : (i32, i32) -> i32
  return %r : i32
}

//--- plain.mlir
func.func @main(%x: i32, %y: i32) -> i32 {
  %s = arith.muli %x, %x {fault = "refuse"} : i32
  %r = arith.subi %s, %y : i32
  return %r : i32
}
