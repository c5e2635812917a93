// NumPy takes any byte but 0 for true. It has no bf16 or fp8, so those come as their bits.
// RUN: %python %S/Inputs/write_npy.py %t
// RUN: guard-eval --pairs %s --input=%t/flags.npy --input=%t/bfloat16.npy --input=%t/float8.npy | FileCheck %s
// CHECK: input #0 has shape [2] and values [false, true]
// CHECK: input #1 has shape [2] and values [1.5, -2]
// CHECK: input #2 has shape [2] and values [1.5, -2]

// Signed integers are numbers, and never bits.
// RUN: guard-eval --pairs %s --input=%t/flags.npy --input=%t/int16.npy --input=%t/float8.npy | FileCheck %s --check-prefix=SIGNED
// RUN: guard-eval --pairs %s --input=%t/flags.npy --input=%t/bfloat16.npy --input=%t/int8.npy | FileCheck %s --check-prefix=SIGNED
// SIGNED: int{{16|8}}.npy' holds integers, but argument

func.func @f(%a: tensor<2xi1>, %b: tensor<2xbf16>, %c: tensor<2xf8E4M3FN>) -> tensor<2xbf16> {
  return %b : tensor<2xbf16>
}
func.func @f.after(%a: tensor<2xi1>, %b: tensor<2xbf16>, %c: tensor<2xf8E4M3FN>) -> tensor<2xbf16> {
  %r = math.absf %b : tensor<2xbf16>
  return %r : tensor<2xbf16>
}
