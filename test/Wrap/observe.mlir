// With --observe, all that a test can see is the tool's own doing.
// python/tests/test_observe.py has the report, and the helper for lit.
// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// DEFINE: %{observe} = guard-wrap --observe=seen --
// DEFINE: %{tool} = mlir-opt %faulty --pass-pipeline='builtin.module(func.func(faulty-walk),print-op-stats)'

// RUN: %{tool} wrong.mlir > expected 2>&1
// RUN: %{observe} %{tool} wrong.mlir > got 2>&1
// RUN: diff expected got
// RUN: cat seen/*.observed | FileCheck %s --check-prefix=FOUND
// FOUND: "line":[[#@LINE+42]]}
// FOUND-SAME: "pass 'faulty-walk' gave a wrong result on 'arith.subi'"

// Standard input is still there, from a file or from a pipe.
// RUN: rm -r seen && %{observe} %{tool} < wrong.mlir > got 2>&1
// RUN: diff expected got
// RUN: cat seen/*.observed | grep 'wrong.mlir.*gave a wrong result'
// RUN: rm -r seen && cat wrong.mlir | %{observe} %{tool} > got 2>&1
// RUN: diff expected got
// RUN: cat seen/*.observed | FileCheck %s --check-prefix=FOUND

// The input is observed before the tool replaces it.
// RUN: rm -r seen && cp wrong.mlir own.mlir && %{observe} %{tool} own.mlir -o own.mlir
// RUN: cat seen/*.observed | FileCheck %s --check-prefix=FOUND

// A file that a pass writes is that of the user's run, and not in generic form.
// RUN: %{observe} mlir-opt wrong.mlir --snapshot-op-locations=filename=side.mlir
// RUN: grep 'func.func @minus' side.mlir

// So is the way in which the tool ends.
// RUN: sed s/swap-operands/abort/ wrong.mlir > crash.mlir
// RUN: not --crash %{observe} %{tool} crash.mlir
// RUN: cat seen/*.observed | grep '"not_checked":{"the tool crashed (SIGABRT)":1}'
// RUN: not %{observe} mlir-opt missing.mlir --cse 2>&1 | grep 'cannot open input file'

// A large function is checked only on request.
// RUN: rm -r seen && %{observe} mlir-opt large.mlir --cse && cat seen/*.observed | grep 'more work than allowed'
// RUN: guard-wrap --observe=seen --max-work=20000000000 -- mlir-opt large.mlir --cse && cat seen/*.observed | grep '"same":1'

// Without a pass there is nothing to record.
// RUN: rm -r seen && %{observe} mlir-opt wrong.mlir && ls seen | not grep observed

// RUN: not guard-wrap --observe=wrong.mlir/seen -- mlir-opt wrong.mlir 2>&1 | grep 'cannot make the folder'
// RUN: not guard-wrap --observe=seen --recover -- mlir-opt wrong.mlir 2>&1 | grep 'recover does not go with --observe'
// RUN: not guard-wrap --observe=seen --require-proved -- mlir-opt wrong.mlir 2>&1 | grep 'require-proved does not go with --observe'
// RUN: not guard-wrap --max-work=5 -- mlir-opt wrong.mlir 2>&1 | grep 'max-work needs --values'
// RUN: not %{observe} no-such-opt 2>&1 | grep "cannot run 'no-such-opt'"

//--- wrong.mlir
func.func @minus(%x: i32, %y: i32) -> i32 {
  // The pass swaps them.

  %r = arith.subi %x, %y {fault = "swap-operands"} : i32
  return %r : i32
}

//--- large.mlir
func.func @large(%x: tensor<1000000xi8>) -> tensor<1000000xi8> {
  %a = arith.addi %x, %x : tensor<1000000xi8>
  %b = arith.addi %x, %x : tensor<1000000xi8>
  %r = arith.muli %a, %b : tensor<1000000xi8>
  cf.br ^end
^end:
  return %r : tensor<1000000xi8>
}
