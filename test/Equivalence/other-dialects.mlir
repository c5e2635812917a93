// RUN: guard-eval %s | FileCheck %s

// CHECK: @partly_initialised: [undefined (uninitialised), 5, undefined (uninitialised), 6]
func.func @partly_initialised() -> tensor<4xi8> {
  %empty = tensor.empty() : tensor<4xi8>
  %part = arith.constant dense<[5, 6]> : tensor<2xi8>
  %r = tensor.insert_slice %part into %empty[1] [2] [2] : tensor<2xi8> into tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK: @drops_unit_extent: [2, 5]
func.func @drops_unit_extent() -> tensor<2xi8> {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %r = tensor.extract_slice %x[0, 1] [2, 1] [1, 1] : tensor<2x3xi8> to tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK: @integers: [-56] [undefined (poison)] [-4] [83] [true]
func.func @integers() -> (i8, i8, i8, i8, i1) {
  %hundred = arith.constant 100 : i8
  %a = arith.constant -7 : i8
  %two = arith.constant 2 : i8
  %three = arith.constant 3 : i8
  %wraps = arith.addi %hundred, %hundred : i8
  %poison = arith.addi %hundred, %hundred overflow<nsw> : i8
  %floor = arith.floordivsi %a, %two : i8
  %unsigned = arith.divui %a, %three : i8
  %above = arith.cmpi ugt, %a, %two : i8
  return %wraps, %poison, %floor, %unsigned, %above : i8, i8, i8, i8, i1
}

// The product is 1 within its rounding error, so its floor may be 0 or 1.
// CHECK: @floor_of_inexact: [1] [unstable]
func.func @floor_of_inexact() -> (f32, f32) {
  %one = arith.constant 1.0 : f32
  %three = arith.constant 3.0 : f32
  %third = arith.divf %one, %three : f32
  %product = arith.mulf %third, %three : f32
  %floor = math.floor %product : f32
  return %product, %floor : f32, f32
}

// CHECK: @mismatch: stopped: the result of 'tensor.cast' has shape [3], which does not fit its type tensor<4xf32>
func.func @mismatch() -> tensor<4xf32> {
  %n = index.constant 3
  %x = tensor.empty(%n) : tensor<?xf32>
  %r = tensor.cast %x : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: @huge: stopped: it needs more memory than allowed
func.func @huge() -> tensor<4611686018427387904x8xf32> {
  %r = tensor.empty() : tensor<4611686018427387904x8xf32>
  return %r : tensor<4611686018427387904x8xf32>
}

// CHECK: @threads: [4, 3, 2, 1]
func.func @threads() -> tensor<4xi8> {
  %x = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %r = scf.forall (%i) in (4) shared_outs(%out = %x) -> tensor<4xi8> {
    %mirror = affine.apply affine_map<(i) -> (3 - i)>(%i)
    %one = tensor.extract_slice %x[%i] [1] [1] : tensor<4xi8> to tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%mirror] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return %r : tensor<4xi8>
}

// CHECK: @freed: stopped: 'memref.store' uses a memref that is freed
func.func @freed() {
  %one = arith.constant 1 : i8
  %m = memref.alloc() : memref<i8>
  memref.dealloc %m : memref<i8>
  memref.store %one, %m[] : memref<i8>
  return
}
