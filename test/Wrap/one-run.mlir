// The IR between the passes comes from one run, for all chunks.
// RUN: rm -rf %t && split-file %s %t && cd %t && chmod +x counted bare
// RUN: %python -c "print('// ' + '-' * 5)" > marker
// RUN: cat refused.mlir marker sound.mlir marker fails.mlir marker sound.mlir > all.mlir
// DEFINE: %{arguments} = %faulty --split-input-file --verify-diagnostics \
// DEFINE:   --pass-pipeline='builtin.module(func.func(cse,faulty-walk,canonicalize),symbol-dce)'
// RUN: guard-wrap --observe=seen -- ./counted all.mlir %{arguments}
// RUN: grep -c -v help-hidden calls | grep -x 2
// RUN: cat seen/*.observed | grep '"not_checked":{},"proved":4,"refused":2,"same":4'

// The tool is asked for its options only once.
// RUN: guard-wrap --observe=seen -- ./counted sound.mlir --cse
// RUN: grep -c help-hidden calls | grep -x 1

// A function that a pass leaves alone is not counted.
// RUN: guard-wrap --values -- mlir-opt all.mlir %{arguments} 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: values: 4 same, 0 different, 2 not checked

// A difference has the line that it has in the file, whichever way the IR came.
// RUN: cat all.mlir marker wrong.mlir > last.mlir
// RUN: not guard-wrap --values -- mlir-opt last.mlir %{arguments} 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not guard-wrap --values -- ./bare last.mlir %{arguments} 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: last.mlir:31:8: error: pass 'faulty-walk' gave a wrong result on 'arith.subi'
// RUN: rm -r seen && guard-wrap --observe=seen -- mlir-opt last.mlir %{arguments}
// RUN: cat seen/*.observed | grep '"line":31}'

// A large input has its dumps in files.
// RUN: %python -c "print('//', 'x' * 20000)" > filler && cat wrong.mlir filler > large.mlir
// RUN: not guard-wrap --values -- mlir-opt large.mlir %{arguments} 2>&1 | grep "large.mlir:2:8: error: pass 'faulty-walk'"

// A resource is the same one in each state, even if it has no data.
// RUN: guard-wrap --require-checked -- mlir-opt resources.mlir --cse --canonicalize 2>&1 | grep '2 same, 0 different'

//--- counted
#!/bin/sh
echo "$@" >> calls
exec mlir-opt "$@"

//--- bare
#!/bin/sh
# A tool without the pass that marks the dumps.
[ "$1" = --help-hidden ] || exec mlir-opt "$@"
mlir-opt --help-hidden | grep -v print-op-stats

//--- refused.mlir
// expected-error @below {{is unknown}}
func.nonsense
//--- fails.mlir
func.func @f(%x: i32) -> i32 {
  // expected-error @below {{}}
  %r = arith.subi %x, %x {fault = "refuse"} : i32
  return %r : i32
}
//--- sound.mlir
func.func @twice(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %r = arith.subi %a, %b : i32
  return %r : i32
}
func.func @left_alone(%x: i32) -> i32 {
  return %x : i32
}
//--- wrong.mlir
func.func @minus(%x: i32, %y: i32) -> i32 {
  %r = arith.subi %x, %y {fault = "swap-operands"} : i32
  return %r : i32
}
//--- resources.mlir
func.func @weigh(%x: tensor<2xi32>, %n: i32) -> (tensor<2xi32>, i32) {
  %kept = arith.constant dense_resource<kept> : tensor<2xi32>
  %gone = arith.constant dense_resource<gone> : tensor<2xi32>
  %unused = arith.muli %n, %n : i32
  %a = arith.muli %x, %kept : tensor<2xi32>
  %b = arith.addi %a, %gone : tensor<2xi32>
  %zero = arith.subi %n, %n : i32
  return %b, %zero : tensor<2xi32>, i32
}
func.func @left_alone() -> tensor<2xi32> {
  %kept = arith.constant dense_resource<kept> : tensor<2xi32>
  return %kept : tensor<2xi32>
}
{-# dialect_resources: {builtin: {kept: "0x040000000100000002000000"}} #-}
