// A difference that needs two memref arguments to be one buffer is a warning.
// RUN: split-file %s %t
// RUN: guard-opt %t/old.mlir --compare=%t/swapped.mlir 2>&1 | FileCheck %s
// CHECK: warning: function @f differs if its memref arguments overlap
// CHECK: note: with one buffer for all of a type, argument #0 differs at [0]
// CHECK: values: 1 same, 0 different

// RUN: guard-opt %t/old.mlir --compare=%t/repeated.mlir 2>&1 | FileCheck %s --check-prefix=QUIET --implicit-check-not=warning
// QUIET: values: 1 same, 0 different

//--- old.mlir
func.func @f(%a: memref<2xi8>, %b: memref<2xi8>, %x: i8, %y: i8) {
  linalg.fill ins(%x : i8) outs(%a : memref<2xi8>)
  linalg.fill ins(%y : i8) outs(%b : memref<2xi8>)
  return
}

//--- swapped.mlir
func.func @f(%a: memref<2xi8>, %b: memref<2xi8>, %x: i8, %y: i8) {
  linalg.fill ins(%y : i8) outs(%b : memref<2xi8>)
  linalg.fill ins(%x : i8) outs(%a : memref<2xi8>)
  return
}

//--- repeated.mlir
func.func @f(%a: memref<2xi8>, %b: memref<2xi8>, %x: i8, %y: i8) {
  linalg.fill ins(%x : i8) outs(%a : memref<2xi8>)
  linalg.fill ins(%y : i8) outs(%b : memref<2xi8>)
  linalg.fill ins(%y : i8) outs(%b : memref<2xi8>)
  return
}
