// What scalar ops give at their edges. integer-table.test has the plain integers.
// RUN: guard-eval %s | FileCheck %s

// CHECK: @unused_quotient: stopped: 'arith.divui' is undefined for its operands
func.func @unused_quotient() {
  %zero = arith.constant 0 : i8
  %r = arith.divui %zero, %zero : i8
  return
}

// CHECK: @quotient_overflows: stopped: 'arith.ceildivsi' is undefined
func.func @quotient_overflows() {
  %a = arith.constant dense<[4, -128]> : vector<2xi8>
  %b = arith.constant dense<-1> : vector<2xi8>
  %r = arith.ceildivsi %a, %b : vector<2xi8>
  return
}

// CHECK: @poison_divisor: stopped: 'index.rems' is undefined
func.func @poison_divisor() {
  %one = index.constant 1
  %p = ub.poison : index
  %r = index.rems %one, %p
  return
}

// CHECK: @harmless_poison: [undefined (poison)] [64] [undefined (poison)] [undefined (shift out of range)]
func.func @harmless_poison() -> (index, index, index, index) {
  %p = ub.poison : index
  %bits = index.sizeof
  %yes = index.bool.constant true
  %no = index.bool.constant false
  %q = index.divs %p, %bits
  %passed = arith.select %no, %p, %bits : index
  %taken = arith.select %yes, %p, %bits : index
  %far = index.shl %bits, %bits
  return %q, %passed, %taken, %far : index, index, index, index
}

// The product is 1 - 2^-26, which rounds to 1.
// CHECK: @fused: [-1.49011612e-08] [0]
func.func @fused() -> (f32, f32) {
  %a = arith.constant 1.0001220703125 : f32
  %b = arith.constant 0.9998779296875 : f32
  %c = arith.constant -1.0 : f32
  %once = math.fma %a, %b, %c : f32
  %product = arith.mulf %a, %b : f32
  %twice = arith.addf %product, %c : f32
  return %once, %twice : f32, f32
}

// CHECK: @rounding_modes: [2048, -2048, inf] [2048, -2050, 65504] [2050, -2048, inf] [2048, -2048, 65504] [2050, -2050, inf]
func.func @rounding_modes() -> (vector<3xf16>, vector<3xf16>, vector<3xf16>, vector<3xf16>, vector<3xf16>) {
  %x = arith.constant dense<[2049.0, -2049.0, 1.0e6]> : vector<3xf32>
  %even = arith.truncf %x to_nearest_even : vector<3xf32> to vector<3xf16>
  %down = arith.truncf %x downward : vector<3xf32> to vector<3xf16>
  %up = arith.truncf %x upward : vector<3xf32> to vector<3xf16>
  %zero = arith.truncf %x toward_zero : vector<3xf32> to vector<3xf16>
  %away = arith.truncf %x to_nearest_away : vector<3xf32> to vector<3xf16>
  return %even, %down, %up, %zero, %away : vector<3xf16>, vector<3xf16>, vector<3xf16>, vector<3xf16>, vector<3xf16>
}

// CHECK: @each_flag: [undefined (poison), inf, 4] [nan, undefined (poison), 4] [nan, inf, 4]
func.func @each_flag() -> (vector<3xf32>, vector<3xf32>, vector<3xf32>) {
  %x = arith.constant dense<[0x7FC00000, 0x7F800000, 2.0]> : vector<3xf32>
  %nnan = arith.addf %x, %x fastmath<nnan> : vector<3xf32>
  %ninf = arith.addf %x, %x fastmath<ninf> : vector<3xf32>
  %others = arith.addf %x, %x fastmath<contract,nsz,arcp,afn,reassoc> : vector<3xf32>
  return %nnan, %ninf, %others : vector<3xf32>, vector<3xf32>, vector<3xf32>
}

// CHECK: @signs_of_zero: [-1] [1] [unstable] [unstable] [-inf] [-9223372036854775808]
func.func @signs_of_zero() -> (f64, f64, f64, f64, f64, i64) {
  %one = arith.constant 1.0 : f64
  %plus = arith.constant 0.0 : f64
  %minus = arith.negf %plus : f64
  %least = arith.minimumf %plus, %minus : f64
  %greatest = arith.maximumf %minus, %plus : f64
  %either = arith.maxnumf %minus, %plus : f64
  %open = arith.mulf %minus, %one fastmath<nsz> : f64
  %a = math.copysign %one, %least : f64
  %b = math.copysign %one, %greatest : f64
  %c = math.copysign %one, %either : f64
  %d = math.copysign %one, %open : f64
  %pole = arith.divf %one, %minus : f64
  %bits = arith.bitcast %minus : f64 to i64
  return %a, %b, %c, %d, %pole, %bits : f64, f64, f64, f64, f64, i64
}

// Less, equal, greater and unordered.
// CHECK: @predicates: [false, true, true, false] [true, false, true, false] [true, true, false, true] [true, false, true, true] [false, false, false, true] [true, true, true, true]
func.func @predicates() -> (vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %a = arith.constant dense<[1.0, 2.0, 3.0, 0x7FC00000]> : vector<4xf32>
  %b = arith.constant dense<2.0> : vector<4xf32>
  %oge = arith.cmpf oge, %a, %b : vector<4xf32>
  %one = arith.cmpf one, %a, %b : vector<4xf32>
  %ule = arith.cmpf ule, %a, %b : vector<4xf32>
  %une = arith.cmpf une, %a, %b : vector<4xf32>
  %uno = arith.cmpf uno, %a, %b : vector<4xf32>
  %true = arith.cmpf true, %a, %b : vector<4xf32>
  return %oge, %one, %ule, %une, %uno, %true : vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// CHECK: @powers: [1, nan, -8] [-0.125]
func.func @powers() -> (vector<3xf32>, f32) {
  %a = arith.constant dense<[0.0, -2.0, -2.0]> : vector<3xf32>
  %b = arith.constant dense<[0.0, 0.5, 3.0]> : vector<3xf32>
  %r = math.powf %a, %b : vector<3xf32>
  %base = arith.constant -2.0 : f32
  %times = arith.constant -3 : i32
  %s = math.fpowi %base, %times : f32, i32
  return %r, %s : vector<3xf32>, f32
}

// Infinite or zero, on the other side of a branch.
// CHECK: @llvm_branch: [false, true, true, false]
func.func @llvm_branch() -> vector<4xi1> {
  %x = llvm.mlir.constant(dense<[0x7E00, 0xFC00, 0x8000, 0x0001]> : vector<4xf16>) : vector<4xf16>
  %none = llvm.mlir.zero : vector<4xi1>
  %no = llvm.mlir.constant(false) : i1
  llvm.cond_br %no, ^end(%none : vector<4xi1>), ^test
^test:
  %special = "llvm.intr.is.fpclass"(%x) <{bit = 612 : i32}> : (vector<4xf16>) -> vector<4xi1>
  llvm.br ^end(%special : vector<4xi1>)
^end(%r: vector<4xi1>):
  return %r : vector<4xi1>
}

// CHECK: @llvm_twins: [undefined (poison)] [-56] [true] [100] [10] [undefined (poison)] [undefined (uninitialised)] [3, -3]
func.func @llvm_twins() -> (i8, i8, i1, i8, f32, i8, i8, vector<2xi16>) {
  %n = llvm.mlir.constant(100 : i8) : i8
  %zero = llvm.mlir.zero : i8
  %poison = llvm.add %n, %n overflow<nsw> : i8
  %wraps = llvm.add %n, %n overflow<nuw> : i8
  %above = llvm.icmp "ugt" %wraps, %n : i8
  %max = llvm.intr.smax(%wraps, %n) : (i8, i8) -> i8
  %real = llvm.sitofp %n : i8 to f32
  %root = llvm.intr.sqrt(%real) : (f32) -> f32
  %count = "llvm.intr.ctlz"(%zero) <{is_zero_poison = true}> : (i8) -> i8
  %undef = llvm.mlir.undef : i8
  %v = llvm.mlir.constant(dense<[3.5, -3.5]> : vector<2xf32>) : vector<2xf32>
  %whole = llvm.fptosi %v : vector<2xf32> to vector<2xi16>
  return %poison, %wraps, %above, %max, %root, %count, %undef, %whole : i8, i8, i1, i8, f32, i8, i8, vector<2xi16>
}
