// The vector dialect. A scalable vector is twice as long as its type says.
// RUN: guard-eval %s | FileCheck %s --match-full-lines

// CHECK: @shuffled: [5, 6, 1, 2]
func.func @shuffled() -> (vector<2x2xi8>) {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %b = arith.constant dense<[[5, 6]]> : vector<1x2xi8>
  %r = vector.shuffle %a, %b [2, 0] : vector<2x2xi8>, vector<1x2xi8>
  return %r : vector<2x2xi8>
}

// CHECK-NEXT: @woven: [1, 3] [2, 4] [2, 1, 4, 3]
func.func @woven() -> (vector<2xi8>, vector<2xi8>, vector<4xi8>) {
  %a = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %even, %odd = vector.deinterleave %a : vector<4xi8> -> vector<2xi8>
  %r = vector.interleave %odd, %even : vector<2xi8> -> vector<4xi8>
  return %even, %odd, %r : vector<2xi8>, vector<2xi8>, vector<4xi8>
}

// CHECK-NEXT: @inserted: [0, 0, 0, 0, 7, 8]
func.func @inserted() -> (vector<2x3xi8>) {
  %a = arith.constant dense<[7, 8]> : vector<2xi8>
  %b = arith.constant dense<0> : vector<2x3xi8>
  %r = vector.insert_strided_slice %a, %b {offsets = [1, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8>
  return %r : vector<2x3xi8>
}

// CHECK-NEXT: @nibbles: [2, 1, -1, 7] [32530]
func.func @nibbles() -> (vector<4xi4>, vector<1xi16>) {
  %a = arith.constant dense<[18, 127]> : vector<2xi8>
  %n = vector.bitcast %a : vector<2xi8> to vector<4xi4>
  %w = vector.bitcast %n : vector<4xi4> to vector<1xi16>
  return %n, %w : vector<4xi4>, vector<1xi16>
}

// CHECK-NEXT: @scalable: [0, 1, 2, 3] [2] [true, true, true, false] [2, 3]
func.func @scalable() -> (vector<[2]xindex>, index, vector<[2]xi1>, vector<[1]xindex>) {
  %c3 = arith.constant 3 : index
  %s = vector.step : vector<[2]xindex>
  %n = vector.vscale
  %m = vector.create_mask %c3 : vector<[2]xi1>
  %h = vector.scalable.extract %s[1] : vector<[1]xindex> from vector<[2]xindex>
  return %s, %n, %m, %h : vector<[2]xindex>, index, vector<[2]xi1>, vector<[1]xindex>
}

// CHECK-NEXT: @masked_columns: [11, 20, 30]
func.func @masked_columns() -> (vector<3xi8>) {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %acc = arith.constant dense<[10, 20, 30]> : vector<3xi8>
  %m = vector.constant_mask [1, 1] : vector<2x3xi1>
  %r = vector.mask %m { vector.multi_reduction <add>, %a, %acc [0] : vector<2x3xi8> to vector<3xi8> } : vector<2x3xi1> -> vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-NEXT: @masked_maximum: [-3]
func.func @masked_maximum() -> (f32) {
  %a = arith.constant dense<[9.0, -3.0, -5.0]> : vector<3xf32>
  %m = arith.constant dense<[false, true, true]> : vector<3xi1>
  %r = vector.mask %m { vector.reduction <maximumf>, %a : vector<3xf32> into f32 } : vector<3xi1> -> f32
  return %r : f32
}

// CHECK-NEXT: @widened_product: [-9901]
func.func @widened_product() -> (i32) {
  %a = arith.constant dense<[-100, 1]> : vector<2xi8>
  %b = arith.constant dense<[100, 99]> : vector<2xi8>
  %z = arith.constant 0 : i32
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %z : vector<2xi8>, vector<2xi8> into i32
  return %r : i32
}

// CHECK-NEXT: @scanned: [10, 11, 13] [13]
func.func @scanned() -> (vector<3xi8>, vector<i8>) {
  %a = arith.constant dense<[1, 2, 3]> : vector<3xi8>
  %z = arith.constant dense<10> : vector<i8>
  %r:2 = vector.scan <add>, %a, %z {inclusive = false, reduction_dim = 0 : i64} : vector<3xi8>, vector<i8>
  return %r#0, %r#1 : vector<3xi8>, vector<i8>
}

// CHECK-NEXT: @mask_before_permutation: [1, -1, 2, -1, -1, -1]
func.func @mask_before_permutation() -> (vector<3x2xi8>) {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %pad = arith.constant -1 : i8
  %m = vector.constant_mask [1, 2] : vector<2x3xi1>
  %r = vector.transfer_read %t[%c0, %c0], %pad, %m {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x3xi8>, vector<3x2xi8>
  return %r : vector<3x2xi8>
}

// CHECK-NEXT: @promised_in_bounds: stopped: 'vector.transfer_read' reaches outside its source
func.func @promised_in_bounds() {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<0> : tensor<2xi8>
  %pad = arith.constant -1 : i8
  %r = vector.transfer_read %t[%c1], %pad {in_bounds = [true]} : tensor<2xi8>, vector<2xi8>
  return
}

// CHECK-NEXT: @past_the_end: [8, undefined (index out of range)]
func.func @past_the_end() -> (vector<2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xi8>
  %m_v = arith.constant dense<[7, 8]> : vector<2xi8>
  vector.transfer_write %m_v, %m[%c0] : vector<2xi8>, memref<2xi8>
  %r = vector.load %m[%c1] : memref<2xi8>, vector<2xi8>
  return %r : vector<2xi8>
}

// CHECK-NEXT: @scattered: [7, -1, 5] [7, -1, 5] [5, -1, 6]
func.func @scattered() -> (vector<3xi8>, memref<3xi8>, vector<3xi8>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<3xi8>
  %m_v = arith.constant dense<[5, 6, 7]> : vector<3xi8>
  vector.transfer_write %m_v, %m[%c0] : vector<3xi8>, memref<3xi8>
  %o = memref.alloc() : memref<3xi8>
  %o_v = arith.constant dense<-1> : vector<3xi8>
  vector.transfer_write %o_v, %o[%c0] : vector<3xi8>, memref<3xi8>
  %at = arith.constant dense<[2, 99, 0]> : vector<3xi32>
  %back = arith.constant dense<[0, 99, 2]> : vector<3xi32>
  %on = arith.constant dense<[true, false, true]> : vector<3xi1>
  %g = vector.gather %m[%c0][%at], %on, %o_v : memref<3xi8>, vector<3xi32>, vector<3xi1>, vector<3xi8> into vector<3xi8>
  vector.scatter %o[%c0][%back], %on, %g : memref<3xi8>, vector<3xi32>, vector<3xi1>, vector<3xi8>
  %e = vector.expandload %m[%c0], %on, %o_v : memref<3xi8>, vector<3xi1>, vector<3xi8> into vector<3xi8>
  return %g, %o, %e : vector<3xi8>, memref<3xi8>, vector<3xi8>
}
