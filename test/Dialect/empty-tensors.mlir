// Extents of 0, compiled by the stock passes and run.

// RUN: %spell %s > %t
// RUN: guard-run-checked %t | FileCheck %t --match-full-lines
// RUN: guard-run-checked %t --then='canonicalize,func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith),canonicalize,cse' | FileCheck %t --match-full-lines

// The stock lowering alone gets this one wrong.
// RUN: guard-run-checked %t --insert= | FileCheck %t --check-prefix=STOCK
// STOCK-NOT: @add: [0]=[]
// STOCK: @add: [1]

// CHECK: @add: [0]=[]
// CHECK-NEXT: @add: [0]=[]
// CHECK-NEXT: @add: [0]=[]
// CHECK-NEXT: @add: [2]=[11, 21]
// CHECK-NEXT: @add: stopped: a check of tosa-broadcast fails: 'tosa.add' op has operands that do not broadcast: input2.shape[0] is 2, but must be 1 or 0 (input1.shape[0])
func.func @add(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> attributes {runs = [
    [dense<1> : tensor<1xi32>, dense<> : tensor<0xi32>],
    [dense<> : tensor<0xi32>, dense<1> : tensor<1xi32>],
    [dense<> : tensor<0xi32>, dense<> : tensor<0xi32>],
    [dense<1> : tensor<1xi32>, dense<[10, 20]> : tensor<2xi32>],
    [dense<> : tensor<0xi32>, dense<1> : tensor<2xi32>]]} {
  %r = tosa.add %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK: @crossed: [0, 3]=[]
// CHECK-NEXT: @crossed: [0, 0]=[]
func.func @crossed(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>) -> tensor<?x?xi32> attributes {runs = [
    [dense<> : tensor<0x1xi32>, dense<1> : tensor<1x3xi32>],
    [dense<> : tensor<0x1xi32>, dense<> : tensor<1x0xi32>]]} {
  %r = tosa.maximum %a, %b : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// CHECK: @static_one: [0]=[]
func.func @static_one(%a: tensor<1xi32>, %b: tensor<?xi32>) -> tensor<?xi32> attributes {runs = [
    [dense<1> : tensor<1xi32>, dense<> : tensor<0xi32>]]} {
  %r = tosa.add %a, %b : (tensor<1xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK: @sum_and_product: [2, 1]=[0, 0] [2, 1]=[1, 1]
// CHECK-NEXT: @sum_and_product: [0, 1]=[] [0, 1]=[]
func.func @sum_and_product(%x: tensor<?x?xf32>) -> (tensor<?x1xf32>, tensor<?x1xf32>) attributes {runs = [
    [dense<> : tensor<2x0xf32>], [dense<> : tensor<0x0xf32>]]} {
  %s = tosa.reduce_sum %x {axis = 1} : (tensor<?x?xf32>) -> tensor<?x1xf32>
  %p = tosa.reduce_product %x {axis = 1} : (tensor<?x?xf32>) -> tensor<?x1xf32>
  return %s, %p : tensor<?x1xf32>, tensor<?x1xf32>
}

// CHECK: @integer_product: [1]=[1]
func.func @integer_product(%x: tensor<?xi32>) -> tensor<1xi32> attributes {runs = [[dense<> : tensor<0xi32>]]} {
  %p = tosa.reduce_product %x {axis = 0} : (tensor<?xi32>) -> tensor<1xi32>
  return %p : tensor<1xi32>
}

// CHECK: @any_and_all: [1, 2]=[false, false] [1, 2]=[true, true]
func.func @any_and_all(%x: tensor<?x2xi1>) -> (tensor<1x2xi1>, tensor<1x2xi1>) attributes {runs = [
    [dense<> : tensor<0x2xi1>]]} {
  %any = tosa.reduce_any %x {axis = 0} : (tensor<?x2xi1>) -> tensor<1x2xi1>
  %all = tosa.reduce_all %x {axis = 0} : (tensor<?x2xi1>) -> tensor<1x2xi1>
  return %any, %all : tensor<1x2xi1>, tensor<1x2xi1>
}

// CHECK: @matmul: [1, 2, 3]=[0, 0, 0, 0, 0, 0]
func.func @matmul(%a: tensor<1x?x?xf32>, %b: tensor<1x?x?xf32>) -> tensor<1x?x?xf32> attributes {runs = [
    [dense<> : tensor<1x2x0xf32>, dense<> : tensor<1x0x3xf32>]]} {
  %r = tosa.matmul %a, %b : (tensor<1x?x?xf32>, tensor<1x?x?xf32>) -> tensor<1x?x?xf32>
  return %r : tensor<1x?x?xf32>
}

// CHECK: @argmax: stopped: a check of tosa-argmax-empty fails: 'tosa.argmax' op has no element to choose: input.shape[1] is 0, but must be at least 1
// CHECK-NEXT: @argmax: [0]=[]
// CHECK-NEXT: @argmax: [1]=[1]
func.func @argmax(%x: tensor<?x?xf32>) -> tensor<?xi32> attributes {runs = [
    [dense<> : tensor<2x0xf32>], [dense<> : tensor<0x2xf32>], [dense<[[1.0, 2.0]]> : tensor<1x2xf32>]]} {
  %r = tosa.argmax %x {axis = 1} : (tensor<?x?xf32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// RUN: guard-run-checked %t --insert='guard-insert-checks{disable=tosa-reduce-empty}' | FileCheck %t --check-prefix=OFF
// OFF: @max_and_min: [1, 1]=[-128] [1, 1]=[127]
// CHECK: @max_and_min: stopped: a check of tosa-reduce-empty fails: 'tosa.reduce_max' op has no element to choose: input.shape[1] is 0, but must be at least 1
// CHECK-NEXT: @max_and_min: [0, 1]=[] [0, 1]=[]
func.func @max_and_min(%x: tensor<?x?xi8>) -> (tensor<?x1xi8>, tensor<?x1xi8>) attributes {runs = [
    [dense<> : tensor<1x0xi8>], [dense<> : tensor<0x2xi8>]]} {
  %max = tosa.reduce_max %x {axis = 1} : (tensor<?x?xi8>) -> tensor<?x1xi8>
  %min = tosa.reduce_min %x {axis = 1} : (tensor<?x?xi8>) -> tensor<?x1xi8>
  return %max, %min : tensor<?x1xi8>, tensor<?x1xi8>
}

// CHECK: @empty_batch: [0, 2]=[]
func.func @empty_batch(%x: tensor<?x2x2xi32>) -> tensor<?x2xi32> attributes {runs = [[dense<> : tensor<0x2x2xi32>]]} {
  %flat = tosa.reshape %x {shape = [-1, 4]} : (tensor<?x2x2xi32>) -> tensor<?x4xi32>
  %r = tosa.slice %flat {start = [0, 1], size = [-1, 2]} : (tensor<?x4xi32>) -> tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}
