// What only an assertion build checks stays on when every rule is off.

// RUN: not guard-opt %s --robust=disable=* --canonicalize 2>&1 | FileCheck %s
// RUN: not guard-opt %s --robust='disable=* recover' 2>&1 | FileCheck %s --check-prefix=NO-PASS

// CHECK: error: 'arith.constant' op holds 4 bytes, but tensor<3xf32> needs 12
// CHECK: note: the input is at fault: this was found before pass 'canonicalize' ran
// NO-PASS: error: 'arith.constant' op holds 4 bytes
func.func @short_data() -> tensor<3xf32> {
  %r = arith.constant dense_resource<short> : tensor<3xf32>
  return %r : tensor<3xf32>
}
{-# dialect_resources: { builtin: { short: "0x040000000000803F" } } #-}
