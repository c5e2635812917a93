// Values at the limits, compiled and run: what is legal passes, and arithmetic
// that wraps does not let the rest through.

// RUN: %spell %s > %t
// RUN: guard-run-checked %t | FileCheck %t
// RUN: guard-run-checked %t --then=canonicalize,cse | FileCheck %t

// 4 * 2^62 wraps to 0, which would be inside.
// CHECK: @slice: stopped
// One element needs no stride, and none no offset.
// CHECK-NEXT: @slice: [1]=[2]
// CHECK-NEXT: @slice: [0]=[]
// CHECK-NEXT: @slice: [3]=[3, 2, 1]
// CHECK-NEXT: @slice: stopped
func.func @slice(%a: tensor<3xi32>, %offset: index, %size: index, %stride: index) -> tensor<?xi32> attributes {runs = [
    [dense<[1, 2, 3]> : tensor<3xi32>, 0 : index, 5 : index, 4611686018427387904 : index],
    [dense<[1, 2, 3]> : tensor<3xi32>, 1 : index, 1 : index, 9223372036854775807 : index],
    [dense<[1, 2, 3]> : tensor<3xi32>, 3 : index, 0 : index, 9223372036854775807 : index],
    [dense<[1, 2, 3]> : tensor<3xi32>, 2 : index, 3 : index, -1 : index],
    [dense<[1, 2, 3]> : tensor<3xi32>, 1 : index, 3 : index, -1 : index]]} {
  %r = tensor.extract_slice %a[%offset] [%size] [%stride] : tensor<3xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK: @sizes: stopped
// CHECK-NEXT: @sizes: []=[0]
// CHECK-NEXT: @sizes: stopped
func.func @sizes(%a: index, %b: index, %c: index) -> index attributes {runs = [
    [4294967296 : index, 4294967296 : index, 1 : index],
    [4294967296 : index, 4294967296 : index, 0 : index],
    [1 : index, -1 : index, 1 : index]]} {
  %t = tensor.empty(%a, %b, %c) : tensor<?x?x?xi8>
  return %c : index
}

// The lowest i32 and -1 are both there, but trap only where they meet.
// CHECK: @divide: [2]=[-1073741824, -6]
// CHECK-NEXT: @divide: stopped: a check of tosa-integer-overflow fails: 'tosa.int{{_?}}div' op overflows in a division by -1: an element of input1 is -2147483648
// CHECK-NEXT: @divide: stopped: a check of tosa-integer-overflow
// CHECK-NEXT: @divide: stopped: a check of tosa-division-by-zero fails: 'tosa.int{{_?}}div' op divides by zero: an element of input2 is 0
// Nothing is divided.
// CHECK-NEXT: @divide: [0]=[]
func.func @divide(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> attributes {runs = [
    [dense<[-2147483648, 6]> : tensor<2xi32>, dense<[2, -1]> : tensor<2xi32>],
    [dense<[6, -2147483648]> : tensor<2xi32>, dense<[2, -1]> : tensor<2xi32>],
    [dense<-2147483648> : tensor<1xi32>, dense<[2, -1]> : tensor<2xi32>],
    [dense<1> : tensor<1xi32>, dense<[-1, 0]> : tensor<2xi32>],
    [dense<> : tensor<0xi32>, dense<0> : tensor<1xi32>]]} {
  %r = tosa.intdiv %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK: @scatter: [1, 3, 1]=[9, 0, 8]
// CHECK-NEXT: @scatter: stopped: a check of tosa-index-range fails: 'tosa.scatter' op has an index out of range: the highest element of indices is 3, but must be below 3 (values.shape[1])
// CHECK-NEXT: @scatter: stopped: {{.*}} the lowest element of indices is -1, but must be at least 0
func.func @scatter(%i: tensor<1x2xi32>) -> tensor<1x3x1xi32> attributes {runs = [
    [dense<[[2, 0]]> : tensor<1x2xi32>], [dense<[[3, 0]]> : tensor<1x2xi32>], [dense<[[2, -1]]> : tensor<1x2xi32>]]} {
  %v = tosa.const dense<0> : tensor<1x3x1xi32>
  %x = tosa.const dense<[[[8], [9]]]> : tensor<1x2x1xi32>
  %r = tosa.scatter %v, %i, %x : (tensor<1x3x1xi32>, tensor<1x2xi32>, tensor<1x2x1xi32>) -> tensor<1x3x1xi32>
  return %r : tensor<1x3x1xi32>
}

// A fault in a branch is no error until the branch is taken.
// CHECK: @branch: []=[0]
// CHECK-NEXT: @branch: stopped: a check of tensor-index-range fails: 'tensor.extract' op has an index out of range: indices[0] is 5, but must be below 2
func.func @branch(%c: i1, %a: tensor<2xi32>) -> i32 attributes {runs = [
    [false, dense<1> : tensor<2xi32>], [true, dense<1> : tensor<2xi32>]]} {
  %zero = arith.constant 0 : i32
  %five = arith.constant 5 : index
  %r = scf.if %c -> i32 {
    %e = tensor.extract %a[%five] : tensor<2xi32>
    scf.yield %e : i32
  } else {
    scf.yield %zero : i32
  }
  return %r : i32
}
