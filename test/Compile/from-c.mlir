// RUN: guard-opt %s --compile -o %t.so
// RUN: %cc %S/Inputs/call.c %t.so -o %t
// RUN: %t | FileCheck %s

// It needs only the C library, which it never asks to end the process.
// RUN: %llvm/llvm-readelf --dynamic --dyn-syms %t.so | FileCheck %s --check-prefix=NEEDS \
// RUN:   --implicit-check-not='{{LLVM|MLIR|mlir_|stdc\+\+|abort|exit|assert}}'
// NEEDS: libc.so

func.func @main(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = tosa.add %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32> loc("sum"("net.py":7:3))
  return %r : tensor<?xf32>
}

// CHECK:      version 1: main
// CHECK-NEXT: status 0: 5 7 9 allocated
// CHECK-NEXT: status 1: <tosa-broadcast> <tosa.add> <sum> <net.py:7:3> {{3 8|8 3}} <{{.*(3.*8|8.*3).*}}>
// CHECK-NEXT: status 0: 2 3 4 in place
// CHECK-NEXT: status 0: 2 3 4 5 allocated
// CHECK-NEXT: status 3: <> <> <> <:0:0> <argument #1 must have GuardElement 12, not 0>
// CHECK-NEXT: status 3: {{.*}} <argument #1 has a negative extent>
// CHECK-NEXT: status 3: {{.*}} <argument #0 has null or misaligned data>
// CHECK-NEXT: status 3
