// An op that Guard does not know is like a call to an external function.
// RUN: split-file %s %t
// DEFINE: %{opt} = guard-opt --allow-unregistered-dialect -o /dev/null
// RUN: %{opt} %t/old.mlir --robust=values --canonicalize 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: values: 1 same, 0 different, 0 not checked

// Stock runs the two loops as one, and so the ops in another order.
// RUN: not %{opt} %t/loops.mlir --robust=values --pass-pipeline='builtin.module(transform-interpreter)' 2>&1 | FileCheck %s --check-prefix=MOVED
// MOVED: note: in function @loops, after 2 printed or passed value(s), expected 'npu.send', got 'npu.wait'

// Another tool may know that the op does nothing.
// RUN: not %{opt} %t/old.mlir --compare=%t/dropped.mlir 2>&1 | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: error: function @f is not checked: 'npu.{{.*}}' cannot be evaluated, and the pass may know what it means

// RUN: %{opt} %t/blocked.mlir --robust=values --canonicalize 2>&1 | FileCheck %s --check-prefix=NAMED
// NAMED: values: 0 same, 0 different, 3 not checked
// NAMED: note: 2 not checked: 'npu.region' cannot be evaluated (@first, @second)
// NAMED: note: 1 not checked: it is undefined for every input that was tried (@third at 'memref.store')

//--- old.mlir
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %y = "npu.read"() : () -> i32
  %sum = arith.addi %y, %zero : i32
  "npu.write"(%sum, %x) : (i32, i32) -> ()
  return %sum : i32
}

//--- dropped.mlir
func.func @f(%x: i32) -> i32 {
  %y = "npu.read"() : () -> i32
  return %y : i32
}

//--- loops.mlir
module attributes {transform.with_named_sequence} {
  func.func @loops() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    scf.for %i = %c0 to %c2 step %c1 {
      "npu.send"(%i) : (index) -> ()
    }
    scf.for %i = %c0 to %c2 step %c1 {
      "npu.wait"(%i) : (index) -> ()
    }
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %a, %b = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %fused = transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}

//--- blocked.mlir
func.func @first() {
  %unused = arith.constant 0 : i32
  "npu.region"() ({}) : () -> ()
  return
}
func.func @second() {
  %unused = arith.constant 0 : i32
  "npu.region"() ({}) : () -> ()
  return
}
func.func @third(%m: memref<?xi32>, %x: i32) {
  %unused = arith.constant 0 : i32
  %before = arith.constant -1 : index
  memref.store %x, %m[%before] : memref<?xi32>
  return
}
