// Plain --robust compares values too, within a budget.

// RUN: split-file %s %t && cd %t
// DEFINE: %{swap} = %faulty --pass-pipeline='builtin.module(func.func(faulty-walk))' -o /dev/null

// RUN: not guard-opt wrong.mlir --robust %{swap} 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: wrong.mlir:2:8: error: pass 'faulty-walk' gave a wrong result on 'arith.subi'

// It says nothing if all is compared, or nothing is asked for.
// RUN: guard-opt right.mlir --robust --cse -o /dev/null 2>&1 | not grep .
// RUN: guard-opt wrong.mlir --robust=max-work=0 %{swap} 2>&1 | not grep .

// The first comparison spends this budget, and the module is too large for the second.
// RUN: guard-opt right.mlir --robust=max-work=400000 --cse -o /dev/null 2>&1 | FileCheck %s --check-prefix=SPENT
// SPENT: remark: values: 1 same, 0 different, 1 not checked
// SPENT: note: 1 not checked: it is beyond the budget of plain --robust; add values (@second)
// RUN: guard-opt wrong.mlir --robust=max-work=1000 %{swap} 2>&1 | FileCheck %s --check-prefix=LARGE
// LARGE: remark: values: 0 same, 0 different, 1 not checked

//--- wrong.mlir
func.func @minus(%x: i32, %y: i32) -> i32 {
  %r = arith.subi %x, %y {fault = "swap-operands"} : i32
  return %r : i32
}

//--- right.mlir
func.func @first(%x: i8) -> (i8, i8) {
  %a = arith.addi %x, %x : i8
  %b = arith.addi %x, %x : i8
  return %a, %b : i8, i8
}
func.func @second(%x: i8) -> (i8, i8) {
  %a = arith.muli %x, %x : i8
  %b = arith.muli %x, %x : i8
  return %a, %b : i8, i8
}
