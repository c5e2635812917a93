// Ops and forms that older releases lack.
// REQUIRES: mlir-22
// RUN: guard-eval %s | FileCheck %s --match-full-lines

// CHECK: @packed: [1, 4, 2, 5, 3, 6, 0, 0] [1, 2, 3, 4, 5, 6]
func.func @packed() -> (tensor<2x1x2x2xi8>, tensor<2x3xi8>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %z = arith.constant 0 : i8
  %e = tensor.empty() : tensor<2x1x2x2xi8>
  %p = linalg.pack %t padding_value(%z : i8) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %e : tensor<2x3xi8> -> tensor<2x1x2x2xi8>
  %f = tensor.empty() : tensor<2x3xi8>
  %u = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %f : tensor<2x1x2x2xi8> -> tensor<2x3xi8>
  return %p, %u : tensor<2x1x2x2xi8>, tensor<2x3xi8>
}

// CHECK-NEXT: @by_basis: [17] [1] [3]
func.func @by_basis() -> (index, index, index) {
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %n = affine.linearize_index [%c2, %c7] by (3, 5) : index
  %p:2 = affine.delinearize_index %c7 into (2, 4) : index, index
  return %n, %p#0, %p#1 : index, index, index
}

// CHECK-NEXT: @not_disjoint: stopped: 'affine.linearize_index' has an index or a basis out of range
func.func @not_disjoint() {
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %n = affine.linearize_index disjoint [%c2, %c7] by (3, 5) : index
  return
}

// CHECK-NEXT: @beyond_outer_bound: stopped: 'affine.delinearize_index' has an index beyond its outer bound
func.func @beyond_outer_bound() {
  %c8 = arith.constant 8 : index
  %p:2 = affine.delinearize_index %c8 into (2, 4) : index, index
  return
}

// CHECK-NEXT: @unsigned_loop: [-106]
func.func @unsigned_loop() -> (i8) {
  %low = arith.constant 100 : i8
  %high = arith.constant -56 : i8
  %step = arith.constant 50 : i8
  %r = scf.for unsigned %i = %low to %high step %step iter_args(%last = %low) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %r : i8
}

// CHECK-NEXT: @aligned:
func.func @aligned() {
  %c2 = arith.constant 2 : index
  %m = memref.alloc() {alignment = 32} : memref<8xi32>
  %v = vector.load %m[%c2] {alignment = 8} : memref<8xi32>, vector<2xi32>
  return
}

// CHECK-NEXT: @misaligned: stopped: 'vector.load' has an address that is not aligned as it says
func.func @misaligned() {
  %c2 = arith.constant 2 : index
  %m = memref.alloc() {alignment = 32} : memref<8xi32>
  %v = vector.load %m[%c2] {alignment = 16} : memref<8xi32>, vector<2xi32>
  return
}

// CHECK-NEXT: @left_to_bufferization: [7] [undefined (uninitialised)]
func.func @left_to_bufferization() -> (tensor<1xi8>, memref<1xi8>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<1xi8>
  %m_v = arith.constant dense<7> : vector<1xi8>
  vector.transfer_write %m_v, %m[%c0] : vector<1xi8>, memref<1xi8>
  %t = bufferization.to_tensor %m restrict writable : memref<1xi8> to tensor<1xi8>
  return %t, %m : tensor<1xi8>, memref<1xi8>
}

// -----

// CHECK: @narrow_index: [2147483647]
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @narrow_index() -> index {
    %all = arith.constant -1 : index
    %one = arith.constant 1 : index
    %r = arith.shrui %all, %one : index
    return %r : index
  }
}
