// Every op round-trips as text, in generic form and as bytecode.

// RUN: guard-opt %s | guard-opt | FileCheck %s
// RUN: guard-opt %s --mlir-print-op-generic | guard-opt | FileCheck %s
// RUN: guard-opt %s --emit-bytecode | guard-opt | FileCheck %s
// RUN: mlir-opt --load-dialect-plugin=%plugin %s | FileCheck %s
// RUN: guard-opt %s --emit-bytecode | guard-opt --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=LOC

// CHECK: (%[[A:.*]]: index, %[[B:.*]]: index, %[[I:.*]]: i32, %[[C:.*]]: i1, %[[X:.*]]: tensor<?xf32>)
func.func @all(%a: index, %b: index, %i: i32, %c: i1, %x: tensor<?xf32>) -> tensor<?xf32> {
  // CHECK: %[[E:.*]] = guard.equal %[[A]], %[[B]] : index else "has {0} for {1}" rule "r" protects "tosa.matmul"
  // LOC: guard.equal {{.*}} loc("node_1")
  %e = guard.equal %a, %b : index else "has {0} for {1}" rule "r" protects "tosa.matmul" loc("node_1")
  // CHECK: %[[F:.*]] = guard.broadcastable %[[A]], %[[B]] : index else "m" rule "r"{{$}}
  %f = guard.broadcastable %a, %b : index else "m" rule "r"
  // CHECK: guard.in_range %[[A]] from %[[B]] : index else "{1}"
  guard.in_range %a from %b : index else "{1}" rule "r"
  // CHECK: guard.in_range %[[I]] from %[[I]] to %[[I]] : i32 else "{2}"
  guard.in_range %i from %i to %i : i32 else "{2}" rule "r"
  // CHECK: guard.in_range %[[A]] below %[[B]] : index else
  guard.in_range %a below %b : index else "m" rule "r"
  // CHECK: guard.require %[[C]] else "{braces} {" rule "r"
  guard.require %c else "{braces} {" rule "r"
  // CHECK: guard.require %[[C]]{{ ?}}(%[[A]], %[[I]] : index, i32) else
  guard.require %c (%a, %i : index, i32) else "{1} {0}" rule "r"
  // CHECK: guard.after %[[E]], %[[F]] pass %[[X]] : tensor<?xf32>
  %y = guard.after %e, %f pass %x : tensor<?xf32>
  return %y : tensor<?xf32>
}
