// What is proved, what the proof covers, and what is only tested.
// RUN: guard-eval --pairs --proofs %s | grep -v note: | FileCheck %s

// CHECK: @commuted: same
// CHECK-NEXT: proved for all inputs{{$}}
func.func @commuted(%x: tensor<5x7xf32>, %y: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = arith.mulf %x, %y : tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
func.func @commuted.after(%x: tensor<5x7xf32>, %y: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = arith.mulf %y, %x : tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}

// CHECK: @distributed: same
// CHECK-NEXT: proved for all inputs{{$}}
func.func @distributed(%x: i64, %y: i64, %z: i64) -> i64 {
  %s = arith.addi %y, %z : i64
  %r = arith.muli %x, %s : i64
  return %r : i64
}
func.func @distributed.after(%x: i64, %y: i64, %z: i64) -> i64 {
  %p = arith.muli %x, %y : i64
  %q = arith.muli %x, %z : i64
  %r = arith.addi %p, %q : i64
  return %r : i64
}

// It takes the solver, and the flag.
// CHECK: @doubled_and_halved: same
// CHECK-NEXT: proved for all inputs{{$}}
func.func @doubled_and_halved(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %d = arith.addi %x, %x overflow<nsw> : i32
  %r = arith.shrsi %d, %one : i32
  return %r : i32
}
func.func @doubled_and_halved.after(%x: i32) -> i32 {
  return %x : i32
}

// As gates, this is beyond the solver.
// CHECK: @by_reciprocal: same
// CHECK-NEXT: proved for all inputs{{$}}
func.func @by_reciprocal(%x: i32) -> i32 {
  %ten = arith.constant 10 : i32
  %r = arith.divui %x, %ten : i32
  return %r : i32
}
func.func @by_reciprocal.after(%x: i32) -> i32 {
  %reciprocal = arith.constant 0xCCCCCCCD : i32
  %three = arith.constant 3 : i32
  %low, %high = arith.mului_extended %x, %reciprocal : i32
  %r = arith.shrui %high, %three : i32
  return %r : i32
}

// No sample would hit this: only the solver knows the inverse of the factor.
// CHECK: @needle: different: result #0 differs at []: expected true, got false
func.func @needle(%x: i32) -> i1 {
  %factor = arith.constant 2654435761 : i32
  %goal = arith.constant 305419896 : i32
  %p = arith.muli %x, %factor : i32
  %r = arith.cmpi eq, %p, %goal : i32
  return %r : i1
}
func.func @needle.after(%x: i32) -> i1 {
  %r = arith.constant false
  return %r : i1
}

// CHECK: @sum_backwards: same
// CHECK-NEXT: proved for all values, at sampled shapes, over the reals{{$}}
func.func @sum_backwards(%x: tensor<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = affine.for %i = 0 to %n iter_args(%sum = %zero) -> f32 {
    %v = tensor.extract %x[%i] : tensor<?xf32>
    %s = arith.addf %sum, %v : f32
    affine.yield %s : f32
  }
  return %r : f32
}
func.func @sum_backwards.after(%x: tensor<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = affine.for %i = 0 to %n iter_args(%sum = %zero) -> f32 {
    %j = affine.apply affine_map<(i)[n] -> (n - 1 - i)>(%i)[%n]
    %v = tensor.extract %x[%j] : tensor<?xf32>
    %s = arith.addf %sum, %v : f32
    affine.yield %s : f32
  }
  return %r : f32
}

// Nothing allows another order here.
// CHECK: @regrouped: same
// CHECK-NEXT: not proved: its floats are computed in another way
func.func @regrouped(%x: tensor<8xf32>) -> tensor<8xf32> {
  %d = arith.addf %x, %x : tensor<8xf32>
  %r = arith.addf %d, %x : tensor<8xf32>
  return %r : tensor<8xf32>
}
func.func @regrouped.after(%x: tensor<8xf32>) -> tensor<8xf32> {
  %three = arith.constant dense<3.0> : tensor<8xf32>
  %r = arith.mulf %x, %three : tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK: @flag_gained: same
// CHECK-NEXT: not proved: it has gained a fast-math flag
func.func @flag_gained(%x: f32) -> f32 {
  %r = math.exp %x : f32
  return %r : f32
}
func.func @flag_gained.after(%x: f32) -> f32 {
  %r = math.exp %x fastmath<afn> : f32
  return %r : f32
}

// CHECK: @branch_to_select: same
// CHECK-NEXT: proved for all inputs{{$}}
func.func @branch_to_select(%x: f32, %y: f32) -> f32 {
  %less = arith.cmpf olt, %x, %y : f32
  %r = scf.if %less -> f32 {
    %e = math.exp %x : f32
    scf.yield %e : f32
  } else {
    scf.yield %y : f32
  }
  return %r : f32
}
func.func @branch_to_select.after(%x: f32, %y: f32) -> f32 {
  %not_less = arith.cmpf uge, %x, %y : f32
  %e = math.exp %x : f32
  %r = arith.select %not_less, %y, %e : f32
  return %r : f32
}

// CHECK: @indexed: same
// CHECK-NEXT: proved for all values, at sampled indices and trip counts, if memrefs do not overlap{{$}}
func.func @indexed(%from: memref<6xi8>, %to: memref<6xi8>, %i: index) {
  %v = memref.load %from[%i] : memref<6xi8>
  memref.store %v, %to[%i] : memref<6xi8>
  return
}
func.func @indexed.after(%from: memref<6xi8>, %to: memref<6xi8>, %i: index) {
  %v = vector.load %from[%i] : memref<6xi8>, vector<1xi8>
  vector.store %v, %to[%i] : memref<6xi8>, vector<1xi8>
  return
}

// With the trip count fixed, nothing is left to prove.
// CHECK: @counted: same
// CHECK-NEXT: not proved: all that it shows hangs on shapes and indices
func.func @counted(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%count = %c0) -> index {
    %next = arith.addi %count, %c1 : index
    scf.yield %next : index
  }
  return %r : index
}
func.func @counted.after(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %r = arith.maxsi %n, %c0 : index
  return %r : index
}

func.func private @touch(memref<f32>)

// A test takes the callee to write nothing; a proof does not.
// CHECK: @load_across_call: same
// CHECK-NEXT: not proved
func.func @load_across_call(%m: memref<f32>) -> f32 {
  call @touch(%m) : (memref<f32>) -> ()
  %v = memref.load %m[] : memref<f32>
  return %v : f32
}
func.func @load_across_call.after(%m: memref<f32>) -> f32 {
  %v = memref.load %m[] : memref<f32>
  call @touch(%m) : (memref<f32>) -> ()
  return %v : f32
}

memref.global "private" @state : memref<i32> = dense<0>

// Nor does it take a global to hold its initial value.
// CHECK: @global_assumed: same
// CHECK-NEXT: not proved
func.func @global_assumed() -> i32 {
  %m = memref.get_global @state : memref<i32>
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
func.func @global_assumed.after() -> i32 {
  %v = arith.constant 0 : i32
  return %v : i32
}

// An op that has no meaning in terms is still a function of its operands.
// CHECK: @left_alone: same
// CHECK-NEXT: proved for all inputs{{$}}
func.func @left_alone(%z: complex<f32>, %x: f32) -> f32 {
  %a = complex.abs %z : complex<f32>
  %r = arith.addf %a, %x : f32
  return %r : f32
}
func.func @left_alone.after(%z: complex<f32>, %x: f32) -> f32 {
  %a = complex.abs %z : complex<f32>
  %r = arith.addf %x, %a : f32
  return %r : f32
}

// CHECK: @any_mask: same
// CHECK-NEXT: proved for all inputs{{$}}
func.func @any_mask(%m: memref<4xi32>, %mask: vector<4xi1>, %other: vector<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.maskedload %m[%c0], %mask, %other : memref<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}
func.func @any_mask.after(%m: memref<4xi32>, %mask: vector<4xi1>, %other: vector<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<4xi32>, vector<4xi32>
  %r = arith.select %mask, %v, %other : vector<4xi1>, vector<4xi32>
  return %r : vector<4xi32>
}

// CHECK: @through_bytes: same
// CHECK-NEXT: proved for all inputs{{$}}
func.func @through_bytes(%x: f32) -> f32 {
  return %x : f32
}
func.func @through_bytes.after(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloca() : memref<4xi8>
  %m = memref.view %bytes[%c0][] : memref<4xi8> to memref<f32>
  memref.store %x, %m[] : memref<f32>
  %r = memref.load %m[] : memref<f32>
  return %r : f32
}

// CHECK: @half_in_single: same
// CHECK-NEXT: proved for all inputs{{$}}
func.func @half_in_single(%x: f16, %y: f16) -> f16 {
  %r = arith.subf %x, %y : f16
  return %r : f16
}
func.func @half_in_single.after(%x: f16, %y: f16) -> f16 {
  %a = arith.extf %x : f16 to f32
  %b = arith.extf %y : f16 to f32
  %d = arith.subf %a, %b : f32
  %r = arith.truncf %d : f32 to f16
  return %r : f16
}
