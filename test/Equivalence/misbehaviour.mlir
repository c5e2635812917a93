// What the new function does wrong is a difference, even if no result shows it.
// RUN: guard-eval --pairs %s | FileCheck %s

func.func private @visit(index, index)

// CHECK: @speculated_load: different: the function no longer gives a result: 'memref.load' reaches outside its memref
func.func @speculated_load(%m: memref<4xi32>, %i: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %ok = arith.cmpi ult, %i, %c4 : index
  %r = scf.if %ok -> i32 {
    %v = memref.load %m[%i] : memref<4xi32>
    scf.yield %v : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
func.func @speculated_load.after(%m: memref<4xi32>, %i: index, %x: i32) -> i32 {
  %c4 = arith.constant 4 : index
  %ok = arith.cmpi ult, %i, %c4 : index
  %v = memref.load %m[%i] : memref<4xi32>
  %r = arith.select %ok, %v, %x : i32
  return %r : i32
}

// The op is pure, so it gives poison, which nothing reads.
// CHECK: @speculated_extract: same
func.func @speculated_extract(%m: tensor<4xi32>, %i: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %ok = arith.cmpi ult, %i, %c4 : index
  %r = scf.if %ok -> i32 {
    %v = tensor.extract %m[%i] : tensor<4xi32>
    scf.yield %v : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
func.func @speculated_extract.after(%m: tensor<4xi32>, %i: index, %x: i32) -> i32 {
  %c4 = arith.constant 4 : index
  %ok = arith.cmpi ult, %i, %c4 : index
  %v = tensor.extract %m[%i] : tensor<4xi32>
  %r = arith.select %ok, %v, %x : i32
  return %r : i32
}

// An axis out of range was already an error.
// CHECK: @lowered_extent: same
func.func @lowered_extent(%t: tensor<2x3xi8>, %axis: index) -> index {
  %r = shape.dim %t, %axis : tensor<2x3xi8>, index -> index
  return %r : index
}
func.func @lowered_extent.after(%t: tensor<2x3xi8>, %axis: index) -> index {
  %r = tensor.dim %t, %axis : tensor<2x3xi8>
  return %r : index
}

// CHECK: @freed_twice: different: the function no longer gives a result: 'memref.dealloc' frees a buffer twice
func.func @freed_twice() {
  %m = memref.alloc() : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  return
}
func.func @freed_twice.after() {
  %m = memref.alloc() : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  return
}

// CHECK: @not_freed: same
func.func @not_freed() {
  %m = memref.alloc() : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  return
}
func.func @not_freed.after() {
  %m = memref.alloc() : memref<2xi32>
  return
}

// CHECK: @argument_freed: different: argument #0 differs
func.func @argument_freed(%m: memref<2xi32>) {
  return
}
func.func @argument_freed.after(%m: memref<2xi32>) {
  memref.dealloc %m : memref<2xi32>
  return
}

// CHECK: @outlives_scope: different: the function no longer gives a result: 'memref.store' uses a memref that is freed
func.func @outlives_scope(%x: i32) {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return
}
func.func @outlives_scope.after(%x: i32) {
  %m = memref.alloca_scope -> memref<i32> {
    %a = memref.alloca() : memref<i32>
    memref.alloca_scope.return %a : memref<i32>
  }
  memref.store %x, %m[] : memref<i32>
  return
}

// In order, this parallel loop gives the right values.
// CHECK: @race: different: the function no longer gives a result: iterations of a parallel loop race for memory
func.func @race(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %j = arith.addi %i, %c1 : index
    %v = memref.load %m[%j] : memref<4xi32>
    memref.store %v, %m[%i] : memref<4xi32>
  }
  return
}
func.func @race.after(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %j = arith.addi %i, %c1 : index
    %v = memref.load %m[%j] : memref<4xi32>
    memref.store %v, %m[%i] : memref<4xi32>
  }
  return
}

// CHECK: @no_race: same
func.func @no_race(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %v = memref.load %m[%i] : memref<4xi32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %m[%i] : memref<4xi32>
  }
  return
}
func.func @no_race.after(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %v = memref.load %m[%i] : memref<4xi32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %m[%i] : memref<4xi32>
  }
  return
}

// CHECK: @threads_collide: different: result #0 differs at [0]: expected {{.*}}, got undefined (a race)
func.func @threads_collide(%t: tensor<2xi32>, %u: tensor<2xi32>) -> tensor<2xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xi32> {
    %s = tensor.extract_slice %u[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r : tensor<2xi32>
}
func.func @threads_collide.after(%t: tensor<2xi32>, %u: tensor<2xi32>) -> tensor<2xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xi32> {
    %s = tensor.extract_slice %u[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r : tensor<2xi32>
}

// An odd number steps over 0, while the count of turns goes on.
// CHECK: @never_ends: different: the function no longer gives a result: a loop never ends
func.func @never_ends(%x: i8) {
  %zero = arith.constant 0 : i8
  %two = arith.constant 2 : i8
  %none = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^test(%x, %none : i8, i64)
  ^test(%k: i8, %turns: i64):
  %more = arith.cmpi sgt, %k, %zero : i8
  %less = arith.subi %k, %two : i8
  %next = arith.addi %turns, %one : i64
  cf.cond_br %more, ^test(%less, %next : i8, i64), ^done
  ^done:
  return
}
func.func @never_ends.after(%x: i8) {
  %zero = arith.constant 0 : i8
  %two = arith.constant 2 : i8
  %none = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^test(%x, %none : i8, i64)
  ^test(%k: i8, %turns: i64):
  %more = arith.cmpi ne, %k, %zero : i8
  %less = arith.subi %k, %two : i8
  %next = arith.addi %turns, %one : i64
  cf.cond_br %more, ^test(%less, %next : i8, i64), ^done
  ^done:
  return
}

// CHECK: @ends_later: same
func.func @ends_later(%x: i8) {
  %zero = arith.constant 0 : i8
  %two = arith.constant 2 : i8
  %none = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^test(%x, %none : i8, i64)
  ^test(%k: i8, %turns: i64):
  %more = arith.cmpi sgt, %k, %zero : i8
  %less = arith.subi %k, %two : i8
  %next = arith.addi %turns, %one : i64
  cf.cond_br %more, ^test(%less, %next : i8, i64), ^done
  ^done:
  return
}
func.func @ends_later.after(%x: i8) {
  %zero = arith.constant 0 : i8
  %two = arith.constant 2 : i8
  %none = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  cf.br ^test(%x, %none : i8, i64)
  ^test(%k: i8, %turns: i64):
  %more = arith.cmpi sge, %k, %zero : i8
  %less = arith.subi %k, %two : i8
  %next = arith.addi %turns, %one : i64
  cf.cond_br %more, ^test(%less, %next : i8, i64), ^done
  ^done:
  return
}

// CHECK: @overflows: different: result #0 differs at []: expected {{.*}}, got {{-?}}inf
func.func @overflows(%x: f32) -> f32 {
  return %x : f32
}
func.func @overflows.after(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %big = arith.mulf %x, %two : f32
  %r = arith.divf %big, %two : f32
  return %r : f32
}

// CHECK: @calls_in_any_order: same
func.func @calls_in_any_order() {
  affine.parallel (%i, %j) = (0, 0) to (2, 2) {
    func.call @visit(%i, %j) : (index, index) -> ()
  }
  return
}
func.func @calls_in_any_order.after() {
  affine.for %i = 0 to 2 { affine.for %j = 0 to 2 {
    func.call @visit(%j, %i) : (index, index) -> ()
  } }
  return
}

// CHECK: @calls_in_order: different: argument #0 of a call to @visit differs
func.func @calls_in_order() {
  affine.for %i = 0 to 2 { affine.for %j = 0 to 2 {
    func.call @visit(%i, %j) : (index, index) -> ()
  } }
  return
}
func.func @calls_in_order.after() {
  affine.for %i = 0 to 2 { affine.for %j = 0 to 2 {
    func.call @visit(%j, %i) : (index, index) -> ()
  } }
  return
}

// CHECK: @other_calls: different: argument #{{.}} of a call to @visit differs
func.func @other_calls() {
  affine.parallel (%i, %j) = (0, 0) to (2, 2) {
    func.call @visit(%i, %j) : (index, index) -> ()
  }
  return
}
func.func @other_calls.after() {
  affine.for %i = 0 to 2 { affine.for %j = 0 to 2 {
    func.call @visit(%i, %i) : (index, index) -> ()
  } }
  return
}

// CHECK: @other_text: different: after 0 printed or passed value(s), expected a print of "sum", got a print of "max"
func.func @other_text() {
  vector.print str "sum"
  return
}
func.func @other_text.after() {
  vector.print str "max"
  return
}

// CHECK: @stride_taken_for_one: different: result #0 differs
func.func @stride_taken_for_one(%m: memref<2xf32, strided<[?]>>) -> f32 {
  %c1 = arith.constant 1 : index
  %v = memref.load %m[%c1] : memref<2xf32, strided<[?]>>
  return %v : f32
}
func.func @stride_taken_for_one.after(%m: memref<2xf32, strided<[?]>>) -> f32 {
  %c1 = arith.constant 1 : index
  %d = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [1] : memref<2xf32, strided<[?]>> to memref<2xf32>
  %v = memref.load %d[%c1] : memref<2xf32>
  return %v : f32
}

// A valid input has to be searched for.
// CHECK: @needs_large_extent: different: result #0 differs
func.func @needs_large_extent(%t: tensor<?x?xi32>, %i: index) -> tensor<3xi32> {
  %s = tensor.extract_slice %t[%i, 40] [1, 3] [1, 1] : tensor<?x?xi32> to tensor<3xi32>
  return %s : tensor<3xi32>
}
func.func @needs_large_extent.after(%t: tensor<?x?xi32>, %i: index) -> tensor<3xi32> {
  %s = tensor.extract_slice %t[%i, 39] [1, 3] [1, 1] : tensor<?x?xi32> to tensor<3xi32>
  return %s : tensor<3xi32>
}

// CHECK: @only_a_shape: different: result #0 differs in shape
func.func @only_a_shape(%n: index, %k: index) -> tensor<?xf32> {
  %e = tensor.empty(%n) : tensor<?xf32>
  return %e : tensor<?xf32>
}
func.func @only_a_shape.after(%n: index, %k: index) -> tensor<?xf32> {
  %e = tensor.empty(%k) : tensor<?xf32>
  return %e : tensor<?xf32>
}

// A value of any type can be passed around.
// CHECK: @strange_type: different: result #0 differs
func.func @strange_type(%a: i128, %b: i128) -> i128 {
  return %a : i128
}
func.func @strange_type.after(%a: i128, %b: i128) -> i128 {
  return %b : i128
}

// CHECK: @too_long: not checked: its loops are too long to evaluate
func.func @too_long(%m: memref<i32>, %x: i32) {
  affine.for %i = 0 to 100000 { affine.for %j = 0 to 100000 {
    affine.store %x, %m[] : memref<i32>
  } }
  return
}
func.func @too_long.after(%m: memref<i32>, %x: i32) {
  affine.for %i = 0 to 100000 { affine.for %j = 0 to 100000 {
    affine.store %x, %m[] : memref<i32>
  } }
  return
}
