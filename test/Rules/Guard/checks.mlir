// RUN: %check-rules %s

// Robust mode finds a check that a pass has decided.
// RUN: not guard-opt %S/Inputs/decided-by-inlining.mlir --robust --guard-insert-checks --inline 2>&1 | FileCheck %s --check-prefix=ROBUST
// ROBUST: always fails: 'tosa.add' op has operands that do not broadcast: input2.shape[0] is 8, but must be 1 or 3

// CHECK: error: 'guard.equal' op always fails: 'tosa.matmul' op has 3 rows for 8 columns [guard-check-fails]
// CHECK: note: it is a check of my-rule
func.func @unequal(%x: tensor<3xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %x, %c0 : tensor<3xf32>
  guard.equal %n, %c8 : index else "has {0} rows for {1} columns" rule "my-rule" protects "tosa.matmul"
  return
}

// -----

// CHECK: error: 'guard.broadcastable' op always fails: 2 with 3 [guard-check-fails]
// CHECK: error: 'guard.in_range' op always fails: 3 is not below 3 [guard-check-fails]
// CHECK: error: 'guard.require' op always fails: ? and 2 [guard-check-fails]
// CHECK: error: 'guard.require' op always fails: compared [guard-check-fails]
func.func @each_kind(%n: index) {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %false = arith.constant false
  guard.broadcastable %two, %three : i32 else "{0} with {1}" rule "r"
  guard.in_range %three from %two below %three : i32 else "{0} is not below {2}" rule "r"
  guard.require %false (%n, %two : index, i32) else "{0} and {1}" rule "r"
  %above = arith.cmpi sgt, %two, %three : i32
  guard.require %above else "compared" rule "r"
  return
}

// -----

// CHECK: warning: 'guard.require' op always fails: unreachable [guard-check-fails]
func.func @in_a_branch(%c: i1) {
  %false = arith.constant false
  scf.if %c {
    guard.require %false else "unreachable" rule "r"
  }
  return
}

// -----

// NEAR-MISS: guard-check-fails
func.func @holds_or_may(%n: i32, %c: i1) {
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %minus = arith.constant -1 : i32
  guard.broadcastable %one, %three : i32 else "m" rule "r"
  guard.in_range %three from %minus to %three : i32 else "m" rule "r"
  guard.equal %n, %three : i32 else "m" rule "r"
  guard.require %c else "m" rule "r"
  %unsigned = arith.cmpi ugt, %minus, %three : i32
  guard.require %unsigned else "m" rule "r"
  return
}
