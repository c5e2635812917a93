// RUN: guard-opt %s --guard-lower-checks | FileCheck %s --implicit-check-not='= guard.'
// RUN: guard-opt %s --guard-lower-checks=assert | FileCheck %s --check-prefix=ASSERT --implicit-check-not=guard.
// RUN: mlir-opt %s --load-dialect-plugin=%plugin --load-pass-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(guard-lower-checks)' | FileCheck %s

// CHECK-LABEL: func.func @rows(
// CHECK-SAME:    %[[X:.*]]: tensor<?xf32>, %[[M:.*]]: i32, %[[N:.*]]: i32)
// CHECK:         %[[HOLDS:.*]] = arith.cmpi eq, %[[M]], %[[N]]
// CHECK:         %[[FAILS:.*]] = arith.xori %[[HOLDS]], %true
// CHECK-NEXT:    scf.if %[[FAILS]] {
// CHECK-NEXT:      %[[WIDE:.*]] = arith.extsi %[[M]] : i32 to i64
// CHECK-NEXT:      call @guardNote(%[[WIDE]])
// CHECK:           call @guardNote
// CHECK-NEXT:      %[[SITE:.*]] = llvm.mlir.addressof @guard.site.1
// CHECK:           call @guardFail(%[[SITE]], %c7_i32, %c3_i32)
// CHECK:         return %[[X]]
// CHECK:       llvm.mlir.global private constant @guard.site.1("rows\00\00my.op\00n\\{{0+}}\00net.py\00has {0} rows, not {1}\00")

// ASSERT:      %[[HOLDS:.*]] = arith.cmpi eq
// ASSERT-NEXT: cf.assert %[[HOLDS]], "net.py:7:3: 'my.op' op has ? rows, not ? (node \22n\\{{0+}}\22) [rows]"
// ASSERT:      return %arg0
func.func @rows(%x: tensor<?xf32>, %m: i32, %n: i32) -> tensor<?xf32> {
  %ok = guard.equal %m, %n : i32 else "has {0} rows, not {1}" rule "rows" protects "my.op" loc("n\00"("net.py":7:3))
  %checked = guard.after %ok pass %x : tensor<?xf32>
  return %checked : tensor<?xf32>
}
