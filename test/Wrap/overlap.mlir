// What robust mode adds to its counts comes through guard-wrap too.
// DEFINE: %{tool} = mlir-opt %s --allow-unregistered-dialect %faulty --pass-pipeline='builtin.module(faulty-walk)'
// RUN: guard-wrap --values -- %{tool} 2>&1 | FileCheck %s
// CHECK: warning: function @reload differs after pass 'faulty-walk' if its memref arguments overlap
// CHECK: 1 not checked: {{.*}} (@launch
// RUN: rm -rf %t && guard-wrap --observe=%t -- %{tool}
// RUN: cat %t/*.observed | grep 'if its memref arguments overlap.*"functions":.*"launch'

func.func @reload(%a: memref<i32>, %b: memref<i32>) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  memref.store %one, %a[] : memref<i32>
  memref.store %two, %b[] : memref<i32>
  %v = memref.load %a[] {folded = 1 : i32} : memref<i32>
  return %v : i32
}

func.func @launch() {
  "npu.launch"() ({ "npu.end"() : () -> () }) {fault = "harmless"} : () -> ()
  return
}
