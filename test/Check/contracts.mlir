// A check is a fact for the ops that it dominates.
// RUN: %check-rules %s

// CHECK: error: 'tosa.add' op has operands that do not broadcast: input2.shape[0] is 8, but must be 1 or 3 (input1.shape[0]) [tosa-broadcast]
func.func @extent_flows_on(%x: tensor<?xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %ok = guard.equal %c3, %n : index else "m" rule "r"
  %checked = guard.after %ok pass %x : tensor<?xf32>
  %a = tosa.abs %checked : (tensor<?xf32>) -> tensor<?xf32>
  %r = tosa.add %a, %y : (tensor<?xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// CHECK: error: 'tosa.slice' op reads past the end of its input: start[0] + size[0] is 60 + 8 = 68, but must be at most a number that is from 1 to 64 (input.shape[0]) [tosa-slice-parameters]
// CHECK: note: this check is taken as a fact
// CHECK-NEXT: guard.in_range
func.func @range_of_an_extent(%x: tensor<?xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  guard.in_range %n from %c1 to %c64 : index else "m" rule "r"
  %fits = tosa.slice %x {start = [56], size = [8]} : (tensor<?xf32>) -> tensor<8xf32>
  %r = tosa.slice %x {start = [60], size = [8]} : (tensor<?xf32>) -> tensor<8xf32>
  return %fits, %r : tensor<8xf32>, tensor<8xf32>
}

// -----

// CHECK: error: 'tensor.extract' op has an index out of range: indices[0] is at least 4, but must be below 4 (tensor.shape[0]) [tensor-index-range]
// CHECK: error: 'guard.in_range' op always fails: contradicts the first [guard-check-fails]
func.func @range_of_a_scalar(%x: tensor<4xf32>, %i: index) -> f32 {
  %c3 = arith.constant 3 : index
  %above = arith.cmpi sgt, %i, %c3 : index
  guard.require %above else "m" rule "r"
  %r = tensor.extract %x[%i] : tensor<4xf32>
  guard.in_range %i to %c3 : index else "contradicts the first" rule "r"
  return %r : f32
}

// -----

// CHECK: warning: 'tensor.extract' op has an index out of range: indices[0] is 9
// CHECK-NEXT: %dominated
func.func @only_where_it_dominates(%c: i1, %x: tensor<4xf32>, %i: index) -> (f32, f32) {
  %c9 = arith.constant 9 : index
  %before = tensor.extract %x[%i] : tensor<4xf32>
  scf.if %c {
    guard.equal %i, %c9 : index else "m" rule "r"
    %dominated = tensor.extract %x[%i] : tensor<4xf32>
  } else {
    %e = tensor.extract %x[%i] : tensor<4xf32>
  }
  %after = tensor.extract %x[%i] : tensor<4xf32>
  return %before, %after : f32, f32
}

// -----

// NEAR-MISS: tensor-cast-shape
func.func @another_block(%c: i1, %x: tensor<?xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  cf.cond_br %c, ^checked, ^joined
^checked:
  guard.equal %n, %c3 : index else "m" rule "r"
  cf.br ^joined
^joined:
  %r = tensor.cast %x : tensor<?xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
