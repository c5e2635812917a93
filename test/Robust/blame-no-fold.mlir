// The pass tries a fold on the op, but dies of it elsewhere.
// REQUIRES: mlir-22
// RUN: not guard-opt %s --robust=disable=* --int-range-optimizations 2>&1 | FileCheck %s
func.func @rest(%n: index) -> index {
  %zero = arith.constant 0 : index
  // CHECK: mlir:[[#@LINE+1]]:8: error: pass 'int-range-optimizations' crashed ({{SIG[A-Z]+}}) on 'affine.apply'
  %r = affine.apply affine_map<(d)[s] -> (d floordiv s + 1)>(%n)[%zero]
  return %r : index
}
