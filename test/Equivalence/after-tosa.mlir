// The evaluator and compiled code agree on the dialects that come after TOSA.
// RUN: guard-eval %s --step=cse --step=scf-forall-to-for \
// RUN:   --step='one-shot-bufferize{bufferize-function-boundaries}' \
// RUN:   --step=convert-linalg-to-affine-loops --step=expand-strided-metadata,lower-affine \
// RUN:   --step=convert-vector-to-scf,lower-affine,convert-scf-to-cf \
// RUN:   --step=convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts \
// RUN:   | FileCheck %s --implicit-check-not=different --implicit-check-not='not checked'

// CHECK-COUNT-35: : same

// Nothing here loads scf, which the lowering of a copy needs.
func.func @views(%m: memref<4x6xi32>, %out: memref<2x2xi32>) -> i32 {
  %part = memref.subview %m[1, 1] [2, 2] [1, 2] : memref<4x6xi32> to memref<2x2xi32, strided<[6, 2], offset: 7>>
  memref.copy %part, %out : memref<2x2xi32, strided<[6, 2], offset: 7>> to memref<2x2xi32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x6xi32> into memref<24xi32>
  %cube = memref.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, 4] : memref<24xi32> into memref<2x3x4xi32>
  %r = affine.load %cube[1, 2, 1] : memref<2x3x4xi32>
  return %r : i32
}

func.func @loops(%m: memref<5x5xi32>) -> i32 {
  %zero = arith.constant 0 : i32
  affine.parallel (%i, %j) = (0, 0) to (5, 5) {
    affine.if affine_set<(i, j) : (i - j - 1 >= 0)>(%i, %j) {
      affine.store %zero, %m[%i, %j] : memref<5x5xi32>
    }
  }
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %r = scf.parallel (%i) = (%c0) to (%c5) step (%c1) init (%zero) -> i32 {
    %term = memref.load %m[%c1, %i] : memref<5x5xi32>
    scf.reduce(%term : i32) {
    ^bb0(%a: i32, %b: i32):
      %sum = arith.addi %a, %b : i32
      scf.reduce.return %sum : i32
    }
  }
  return %r : i32
}

func.func @vectors(%m: memref<6xf32>, %x: f32) -> f32 {
  %c3 = arith.constant 3 : index
  %tail = vector.transfer_read %m[%c3], %x : memref<6xf32>, vector<4xf32>
  %all = vector.broadcast %x : f32 to vector<4xf32>
  %mixed = vector.fma %tail, %all, %tail : vector<4xf32>
  %changed = vector.insert %x, %mixed[1] : f32 into vector<4xf32>
  vector.transfer_write %changed, %m[%c3] : vector<4xf32>, memref<6xf32>
  vector.print %changed : vector<4xf32>
  %r = vector.reduction <add>, %changed : vector<4xf32> into f32
  return %r : f32
}

func.func @structured(%a: tensor<3x4xf32>, %b: tensor<4x2xf32>, %c: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<3x4xf32>, tensor<4x2xf32>) outs(%c : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

func.func @choice(%n: i8, %x: i32) -> i32 {
  %i = arith.index_cast %n : i8 to index
  %r = scf.index_switch %i -> i32
  case 2 {
    %double = arith.addi %x, %x : i32
    scf.yield %double : i32
  }
  default {
    scf.yield %x : i32
  }
  return %r : i32
}
