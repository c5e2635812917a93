// RUN: %python %S/Inputs/write_npy.py %t
// RUN: guard-eval --pairs %s --input=%t/plain.npy | FileCheck %s
// RUN: guard-eval --pairs %s --input=%t/columns.npy | FileCheck %s
// RUN: guard-eval --pairs %s --input=%t/quoted.npy | FileCheck %s
// CHECK: different: result #0 differs at [1, 1]: expected -4, got 4
// CHECK-NEXT: input #0 has shape [2, 2] and values [1, 2, 3, -4]

// RUN: guard-eval --pairs %s --input=%t/large.npy | FileCheck %s --check-prefix=LARGE
// LARGE: not checked: the input files do not fit its arguments
// LARGE-NEXT: large.npy' holds the value 400, but argument #0 is tensor<2x2xi8>
// RUN: guard-eval --pairs %s --input=%t/flat.npy | FileCheck %s --check-prefix=FLAT
// FLAT: flat.npy' has shape [4], but argument #0 is tensor<2x2xi8>
// RUN: not guard-eval %s --input=%t/short.npy 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: short.npy' has 15 bytes of data, which does not match its shape [2, 2]
// RUN: not guard-eval %s --input=%t/objects.npy 2>&1 | FileCheck %s --check-prefix=OBJECTS
// OBJECTS: objects.npy' has dtype '|O'; only bool, integers and floats can be read
// RUN: not guard-eval %s --input=%s 2>&1 | FileCheck %s --check-prefix=TEXT
// TEXT: is not a .npy file
// RUN: not guard-eval %s --input=%t/none.npy 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: none.npy' cannot be read: No such file or directory

func.func @f(%x: tensor<2x2xi8>) -> tensor<2x2xi8> {
  return %x : tensor<2x2xi8>
}
func.func @f.after(%x: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %r = math.absi %x : tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}
