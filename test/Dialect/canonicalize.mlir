// RUN: guard-opt %s --canonicalize --cse | FileCheck %s --implicit-check-not=guard.

// CHECK-LABEL: @provable
// CHECK-NEXT: return %arg0
func.func @provable(%x: tensor<4x?xf32>, %n: index) -> tensor<4x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %true = arith.constant true
  %rows = tensor.dim %x, %c0 : tensor<4x?xf32>
  %columns = tensor.dim %x, %c1 : tensor<4x?xf32>
  %a = guard.equal %rows, %c4 : index else "m" rule "r"
  %b = guard.equal %n, %n : index else "m" rule "r"
  %c = guard.broadcastable %n, %c1 : index else "m" rule "r"
  %d = guard.in_range %c1 from %c1 below %rows : index else "m" rule "r"
  %e = guard.in_range %columns from %c0 to %columns : index else "m" rule "r"
  %f = guard.require %true else "m" rule "r"
  %y = guard.after %a, %b, %c, %d, %e, %f pass %x : tensor<4x?xf32>
  return %y : tensor<4x?xf32>
}

// Nothing uses these, and those that fail stay to be reported.
// CHECK-LABEL: @open_or_false
// CHECK: guard.equal
// CHECK: guard.broadcastable
// CHECK-COUNT-3: guard.in_range
// CHECK: guard.require
func.func @open_or_false(%n: i8) {
  %zero = arith.constant 0 : i8
  %minus = arith.constant -1 : i8
  %false = arith.constant false
  guard.equal %zero, %minus : i8 else "m" rule "r"
  guard.broadcastable %n, %zero : i8 else "m" rule "r"
  guard.in_range %minus from %zero : i8 else "m" rule "r"
  guard.in_range %n from %zero : i8 else "m" rule "r"
  guard.in_range %n below %n : i8 else "m" rule "r"
  guard.require %false else "m" rule "r"
  return
}

// CHECK-LABEL: @repeats
// CHECK: %[[OK:.*]] = guard.equal {{.*}} "first"
// CHECK: guard.in_range %arg0 to %arg1
// CHECK: guard.in_range %arg0 below %arg1
// CHECK: guard.require {{.*}} "first"
// CHECK: guard.after %[[OK]] pass
func.func @repeats(%a: index, %b: index, %c: i1, %x: tensor<?xf32>) -> tensor<?xf32> {
  %first = guard.equal %a, %b : index else "first" rule "r"
  %second = guard.equal %b, %a : index else "second" rule "s"
  %proven = guard.equal %a, %a : index else "m" rule "r"
  guard.in_range %a to %b : index else "m" rule "r"
  guard.in_range %a below %b : index else "m" rule "r"
  guard.require %c else "first" rule "r"
  scf.if %c {
    guard.in_range %a to %b : index else "m" rule "r"
    guard.require %c (%a : index) else "second" rule "r"
  }
  %y = guard.after %first, %second, %proven pass %x : tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: @not_dominated
// CHECK: guard.equal {{.*}} "inside"
// CHECK: guard.equal {{.*}} "outside"
func.func @not_dominated(%a: index, %b: index, %c: i1) {
  scf.if %c {
    guard.equal %a, %b : index else "inside" rule "r"
  }
  guard.equal %a, %b : index else "outside" rule "r"
  return
}

// CHECK-LABEL: @graph
// CHECK: %[[SELF:.*]] = guard.after %true pass %[[SELF]]
module @graph {
  %true = arith.constant true
  %self = guard.after %true pass %self : index
  guard.in_range %self below %self : index else "m" rule "r"
  // CHECK: guard.in_range
}
