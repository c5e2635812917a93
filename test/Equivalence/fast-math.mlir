// A fast-math flag allows its own rewrite, and no other.
// Each @f.after stands for what a pass made of @f.
// RUN: guard-eval --pairs %s | FileCheck %s

// CHECK: @contracted: same
func.func @contracted(%a: vector<16xf32>) -> vector<16xf32> {
  %n = arith.truncf %a fastmath<contract> : vector<16xf32> to vector<16xbf16>
  %r = arith.extf %n fastmath<contract> : vector<16xbf16> to vector<16xf32>
  return %r : vector<16xf32>
}
func.func @contracted.after(%a: vector<16xf32>) -> vector<16xf32> {
  %r = math.copysign %a, %a : vector<16xf32>
  return %r : vector<16xf32>
}

// CHECK: @not_contracted: different
func.func @not_contracted(%a: vector<16xf32>) -> vector<16xf32> {
  %n = arith.truncf %a fastmath<nnan> : vector<16xf32> to vector<16xbf16>
  %r = arith.extf %n fastmath<nnan> : vector<16xbf16> to vector<16xf32>
  return %r : vector<16xf32>
}
func.func @not_contracted.after(%a: vector<16xf32>) -> vector<16xf32> {
  %r = math.copysign %a, %a : vector<16xf32>
  return %r : vector<16xf32>
}

// CHECK: @no_nan: same
func.func @no_nan(%a: vector<16xf32>, %b: vector<16xf32>) -> vector<16xf32> {
  %r = arith.maximumf %a, %b fastmath<nnan> : vector<16xf32>
  return %r : vector<16xf32>
}
func.func @no_nan.after(%a: vector<16xf32>, %b: vector<16xf32>) -> vector<16xf32> {
  %r = arith.maxnumf %a, %b fastmath<nnan> : vector<16xf32>
  return %r : vector<16xf32>
}

// CHECK: @no_infinity: different
func.func @no_infinity(%a: vector<16xf32>, %b: vector<16xf32>) -> vector<16xf32> {
  %r = arith.maximumf %a, %b fastmath<ninf> : vector<16xf32>
  return %r : vector<16xf32>
}
func.func @no_infinity.after(%a: vector<16xf32>, %b: vector<16xf32>) -> vector<16xf32> {
  %r = arith.maxnumf %a, %b fastmath<ninf> : vector<16xf32>
  return %r : vector<16xf32>
}

// CHECK: @flag_added: different
func.func @flag_added(%a: vector<16xf32>, %b: vector<16xf32>) -> vector<16xf32> {
  %r = arith.maximumf %a, %b fastmath<none> : vector<16xf32>
  return %r : vector<16xf32>
}
func.func @flag_added.after(%a: vector<16xf32>, %b: vector<16xf32>) -> vector<16xf32> {
  %r = arith.maximumf %a, %b fastmath<ninf> : vector<16xf32>
  return %r : vector<16xf32>
}

// CHECK: @no_signed_zero: same
func.func @no_signed_zero(%a: vector<16xf32>) -> vector<16xf32> {
  %n = arith.negf %a fastmath<nsz> : vector<16xf32>
  %one = arith.constant dense<1.0> : vector<16xf32>
  %r = math.copysign %one, %n : vector<16xf32>
  return %r : vector<16xf32>
}
func.func @no_signed_zero.after(%a: vector<16xf32>) -> vector<16xf32> {
  %zero = arith.constant dense<0.0> : vector<16xf32>
  %n = arith.subf %zero, %a : vector<16xf32>
  %one = arith.constant dense<1.0> : vector<16xf32>
  %r = math.copysign %one, %n : vector<16xf32>
  return %r : vector<16xf32>
}

// CHECK: @signed_zero: different
func.func @signed_zero(%a: vector<16xf32>) -> vector<16xf32> {
  %n = arith.negf %a fastmath<nnan> : vector<16xf32>
  %one = arith.constant dense<1.0> : vector<16xf32>
  %r = math.copysign %one, %n : vector<16xf32>
  return %r : vector<16xf32>
}
func.func @signed_zero.after(%a: vector<16xf32>) -> vector<16xf32> {
  %zero = arith.constant dense<0.0> : vector<16xf32>
  %n = arith.subf %zero, %a : vector<16xf32>
  %one = arith.constant dense<1.0> : vector<16xf32>
  %r = math.copysign %one, %n : vector<16xf32>
  return %r : vector<16xf32>
}

// CHECK: @reciprocal: same
func.func @reciprocal(%a: vector<16xf32>, %b: vector<16xf32>) -> vector<16xf32> {
  %r = arith.divf %a, %b fastmath<arcp> : vector<16xf32>
  return %r : vector<16xf32>
}
func.func @reciprocal.after(%a: vector<16xf32>, %b: vector<16xf32>) -> vector<16xf32> {
  %one = arith.constant dense<1.0> : vector<16xf32>
  %i = arith.divf %one, %b : vector<16xf32>
  %r = arith.mulf %a, %i : vector<16xf32>
  return %r : vector<16xf32>
}

// The reciprocal of a denormal overflows.
// CHECK: @no_reciprocal: different
func.func @no_reciprocal(%a: vector<16xf32>, %b: vector<16xf32>) -> vector<16xf32> {
  %r = arith.divf %a, %b fastmath<nsz> : vector<16xf32>
  return %r : vector<16xf32>
}
func.func @no_reciprocal.after(%a: vector<16xf32>, %b: vector<16xf32>) -> vector<16xf32> {
  %one = arith.constant dense<1.0> : vector<16xf32>
  %i = arith.divf %one, %b : vector<16xf32>
  %r = arith.mulf %a, %i : vector<16xf32>
  return %r : vector<16xf32>
}

// CHECK: @approximate: same
func.func @approximate(%a: vector<16xf32>) -> vector<16xf32> {
  %r = math.tanh %a fastmath<afn> : vector<16xf32>
  return %r : vector<16xf32>
}
func.func @approximate.after(%a: vector<16xf32>) -> vector<16xf32> {
  %t = math.tanh %a : vector<16xf32>
  %k = arith.constant dense<1.0001> : vector<16xf32>
  %r = arith.mulf %t, %k : vector<16xf32>
  return %r : vector<16xf32>
}

// CHECK: @accurate: different
func.func @accurate(%a: vector<16xf32>) -> vector<16xf32> {
  %r = math.tanh %a fastmath<arcp> : vector<16xf32>
  return %r : vector<16xf32>
}
func.func @accurate.after(%a: vector<16xf32>) -> vector<16xf32> {
  %t = math.tanh %a : vector<16xf32>
  %k = arith.constant dense<1.0001> : vector<16xf32>
  %r = arith.mulf %t, %k : vector<16xf32>
  return %r : vector<16xf32>
}

// CHECK: @regrouped: same
func.func @regrouped(%a: vector<16xf16>, %b: vector<16xf16>) -> vector<16xf16> {
  %p = arith.divf %a, %b fastmath<reassoc> : vector<16xf16>
  %r = arith.mulf %p, %a fastmath<reassoc> : vector<16xf16>
  return %r : vector<16xf16>
}
func.func @regrouped.after(%a: vector<16xf16>, %b: vector<16xf16>) -> vector<16xf16> {
  %p = arith.mulf %a, %a : vector<16xf16>
  %r = arith.divf %p, %b : vector<16xf16>
  return %r : vector<16xf16>
}

// CHECK: @not_regrouped: different
func.func @not_regrouped(%a: vector<16xf16>, %b: vector<16xf16>) -> vector<16xf16> {
  %p = arith.divf %a, %b : vector<16xf16>
  %r = arith.mulf %p, %a : vector<16xf16>
  return %r : vector<16xf16>
}
func.func @not_regrouped.after(%a: vector<16xf16>, %b: vector<16xf16>) -> vector<16xf16> {
  %p = arith.mulf %a, %a : vector<16xf16>
  %r = arith.divf %p, %b : vector<16xf16>
  return %r : vector<16xf16>
}
