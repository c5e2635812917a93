// Memrefs, and the bounds that their ops promise.
// RUN: guard-eval %s | FileCheck %s --match-full-lines

// CHECK: @bytes_as_numbers: [513] [1.5]
func.func @bytes_as_numbers() -> (i16, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<8xi8>
  %m_v = arith.constant dense<[1, 2, 0, 0, 0, 0, 0, 0]> : vector<8xi8>
  vector.transfer_write %m_v, %m[%c0] : vector<8xi8>, memref<8xi8>
  %halves = memref.view %m[%c0][] : memref<8xi8> to memref<2xi16>
  %floats = memref.view %m[%c4][] : memref<8xi8> to memref<1xf32>
  %x = arith.constant 1.5 : f32
  memref.store %x, %floats[%c0] : memref<1xf32>
  %a = memref.load %halves[%c0] : memref<2xi16>
  %b = memref.load %floats[%c0] : memref<1xf32>
  return %a, %b : i16, f32
}

// CHECK-NEXT: @view_too_large: stopped: 'memref.view' reaches outside its buffer
func.func @view_too_large() {
  %c5 = arith.constant 5 : index
  %m = memref.alloc() : memref<8xi8>
  %v = memref.view %m[%c5][] : memref<8xi8> to memref<1xf32>
  return
}

// CHECK-NEXT: @subview_leaves_row: stopped: 'memref.subview' reaches outside its memref
func.func @subview_leaves_row() {
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<4x4xi8>
  %v = memref.subview %m[0, %c3] [1, 2] [1, 1] : memref<4x4xi8> to memref<1x2xi8, strided<[4, 1], offset: ?>>
  return
}

// CHECK-NEXT: @rows_as_vectors: [3, 4]
func.func @rows_as_vectors() -> (vector<2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2x2xi8>
  %m_v = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  vector.transfer_write %m_v, %m[%c0, %c0] : vector<2x2xi8>, memref<2x2xi8>
  %whole = vector.type_cast %m : memref<2x2xi8> to memref<vector<2x2xi8>>
  %rows = vector.type_cast %whole : memref<vector<2x2xi8>> to memref<2xvector<2xi8>>
  %r = memref.load %rows[%c1] : memref<2xvector<2xi8>>
  return %r : vector<2xi8>
}

// CHECK-NEXT: @grown: [7, 8, undefined (uninitialised)]
func.func @grown() -> (memref<3xi8>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<2xi8>
  %m_v = arith.constant dense<[7, 8]> : vector<2xi8>
  vector.transfer_write %m_v, %m[%c0] : vector<2xi8>, memref<2xi8>
  %r = memref.realloc %m : memref<2xi8> to memref<3xi8>
  return %r : memref<3xi8>
}

// CHECK-NEXT: @atomic: [7] [10]
func.func @atomic() -> (i8, memref<1xi8>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<1xi8>
  %m_v = arith.constant dense<7> : vector<1xi8>
  vector.transfer_write %m_v, %m[%c0] : vector<1xi8>, memref<1xi8>
  %x = arith.constant 3 : i8
  %old = memref.atomic_rmw addi %x, %m[%c0] : (i8, memref<1xi8>) -> i8
  return %old, %m : i8, memref<1xi8>
}

// CHECK-NEXT: @strided_dma: [2, 3, 5, 6]
func.func @strided_dma() -> (memref<4xi8, 1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<2x3xi8>
  %m_v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  vector.transfer_write %m_v, %m[%c0, %c0] : vector<2x3xi8>, memref<2x3xi8>
  %fast = memref.alloc() : memref<4xi8, 1>
  %tag = memref.alloc() : memref<1xi32>
  memref.dma_start %m[%c0, %c1], %fast[%c0], %c4, %tag[%c0], %c3, %c2 : memref<2x3xi8>, memref<4xi8, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return %fast : memref<4xi8, 1>
}

// CHECK-NEXT: @retained: [true] [7] [undefined (uninitialised)]
func.func @retained() -> (i1, memref<1xi8>, memref<1xi8>) {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<1xi8>
  %a_v = arith.constant dense<7> : vector<1xi8>
  vector.transfer_write %a_v, %a[%c0] : vector<1xi8>, memref<1xi8>
  %b = memref.alloc() : memref<1xi8>
  %b_v = arith.constant dense<8> : vector<1xi8>
  vector.transfer_write %b_v, %b[%c0] : vector<1xi8>, memref<1xi8>
  %yes = arith.constant true
  %owned = bufferization.dealloc (%a, %b : memref<1xi8>, memref<1xi8>) if (%yes, %yes) retain (%a : memref<1xi8>)
  return %owned, %a, %b : i1, memref<1xi8>, memref<1xi8>
}

// CHECK-NEXT: @layout_as_map: [2] [1] [3]
func.func @layout_as_map() -> (index, index, index) {
  %m = memref.alloc() : memref<3x2xi8, affine_map<(i, j) -> (i + j * 3 + 2)>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<3x2xi8, affine_map<(i, j) -> (i + j * 3 + 2)>> -> memref<i8>, index, index, index, index, index
  return %offset, %strides#0, %strides#1 : index, index, index
}

// CHECK-NEXT: @groups: stopped: 'tensor.expand_shape' changes the number of elements
func.func @groups() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %t = tensor.empty(%c2, %c4) : tensor<?x?xi8>
  %e = tensor.expand_shape %t [[0], [1, 2]] output_shape [%c4, %c1, 2] : tensor<?x?xi8> into tensor<?x?x2xi8>
  return
}

// CHECK-NEXT: @gathered: [5, 6, 1, 2]
func.func @gathered() -> (tensor<2x2xi8>) {
  %t = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi8>
  %at = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %r = tensor.gather %t[%at] gather_dims([0]) : (tensor<3x2xi8>, tensor<2x1xindex>) -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

// CHECK-NEXT: @value_is_kept: [1, 2] [9, 2]
func.func @value_is_kept() -> (tensor<2xi8>, tensor<2xi8>) {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xi8>
  %x = arith.constant 9 : i8
  %r = tensor.insert %x into %t[%c0] : tensor<2xi8>
  return %t, %r : tensor<2xi8>, tensor<2xi8>
}

// CHECK-NEXT: @softmax: [0.5, 0.5, 0.5, 0.5]
func.func @softmax() -> (tensor<2x2xf32>) {
  %t = arith.constant dense<[[1.0, 3.0], [1.0, 3.0]]> : tensor<2x2xf32>
  %r = linalg.softmax dimension(0) ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-NEXT: @parallel_reductions: [3] [0]
func.func @parallel_reductions() -> (i64, i64) {
  %x = arith.constant 1 : i64
  %sum = affine.parallel (%i) = (0) to (3) reduce ("addi") -> i64 {
    affine.yield %x : i64
  }
  %none = affine.parallel (%i) = (0) to (0) reduce ("addi") -> i64 {
    affine.yield %x : i64
  }
  return %sum, %none : i64, i64
}
