// IREE's function op, call, memory space and loop mapping do not hide upstream's ops.
// REQUIRES: iree-opt && mlir-22
// RUN: guard-wrap --require-checked -- iree-opt %s --split-input-file --canonicalize --cse 2>&1 | FileCheck %s
// CHECK: values: 2 same, 0 different, 0 not checked

util.func private @same(%a: i32) -> i32 {
  util.return %a : i32
}
util.func public @main(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %a, %zero : i32
  %r = util.call @same(%sum) : (i32) -> i32
  util.return %r : i32
}

// -----

!buffer = memref<4xf32, #hal.descriptor_type<storage_buffer>>
func.func @double(%m: !buffer) {
  scf.forall (%i) in (4) {
    %x = memref.load %m[%i] : !buffer
    %y = memref.load %m[%i] : !buffer
    %r = arith.addf %x, %y : f32
    memref.store %r, %m[%i] : !buffer
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  return
}
