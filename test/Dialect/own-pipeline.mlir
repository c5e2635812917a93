// Lowered checks in a pipeline other than --compile, with runtime/Run.c.

// RUN: guard-opt %s --guard-lower-checks --convert-linalg-to-loops --convert-scf-to-cf \
// RUN:   --finalize-memref-to-llvm=use-generic-functions --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | %llvm/mlir-translate --mlir-to-llvmir | %llvm/llc -relocation-model=pic -filetype=obj -o %t.o
// RUN: %cc %S/Inputs/run.c %root/runtime/Run.c %t.o -Wl,--wrap=malloc,--wrap=free -o %t
// RUN: %t | FileCheck %s

// CHECK:      limit 10: status 0, 1 allocated, 1 freed
// CHECK-NEXT: element 4 is not below 4 [limit]
// CHECK-NEXT: limit 4: status 1, 2 allocated, 2 freed
func.func @count(%limit: index) {
  %buffer = memref.alloc() : memref<10xindex>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%buffer : memref<10xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    guard.in_range %i below %limit : index else "element {0} is not below {1}" rule "limit"
    linalg.yield %i : index
  }
  memref.dealloc %buffer : memref<10xindex>
  return
}
