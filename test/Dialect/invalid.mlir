// RUN: guard-opt %s --split-input-file --verify-diagnostics

func.func @no_rule(%a: index) {
  // expected-error @+1 {{needs a rule id to report}}
  guard.equal %a, %a : index else "m" rule ""
  return
}

// -----

func.func @no_message(%c: i1) {
  // expected-error @+1 {{needs a message to report}}
  guard.require %c else "" rule "r"
  return
}

// -----

func.func @stray_placeholder(%a: index) {
  // expected-error @+1 {{in its message, but reports only 2 values}}
  guard.broadcastable %a, %a : index else "{2}" rule "r"
  return
}

// -----

func.func @tensors(%a: tensor<2xi32>) {
  // expected-error @+1 {{must be index or signless integer of 2 to 64 bits}}
  guard.equal %a, %a : tensor<2xi32> else "m" rule "r"
  return
}

// -----

func.func @too_wide(%c: i1, %a: i128) {
  // expected-error @+1 {{index or signless integer of 2 to 64 bits}}
  guard.require %c (%a : i128) else "m" rule "r"
  return
}

// -----

func.func @no_bound(%a: index) {
  // expected-error @+1 {{needs a bound}}
  guard.in_range %a : index else "m" rule "r"
  return
}

// -----

func.func @two_upper_bounds(%a: index) {
  // expected-error @+1 {{has two upper bounds}}
  guard.in_range %a to %a below %a : index else "m" rule "r"
  return
}

// -----

func.func @mixed_bounds(%a: index, %b: i32) {
  // expected-error @+1 {{needs bounds of the type of its value}}
  %0 = "guard.in_range"(%a, %b) <{message = "m", rule = "r", operandSegmentSizes = array<i32: 1, 1, 0, 0>}> : (index, i32) -> i1
  return
}

// -----

func.func @after_nothing(%a: index) {
  // expected-error @+1 {{needs a check to wait for}}
  %0 = guard.after pass %a : index
  return
}
