// A wrong value is found in any container, and not only in a func.func.
// RUN: %spell %s > %t.mlir
// RUN: guard-opt %t.mlir --split-input-file --allow-unregistered-dialect --tosa-preverify --canonicalize -o /dev/null 2>&1 | FileCheck %s --implicit-check-not='not checked'
// RUN: guard-opt %t.mlir --split-input-file --allow-unregistered-dialect --robust=max-work=0 --canonicalize -o /dev/null 2>&1 | FileCheck %s --implicit-check-not='not checked'
// RUN: guard-opt %t.mlir --split-input-file --allow-unregistered-dialect --tosa-preverify --cse -o /dev/null 2>&1 | count 0
// RUN: guard-opt %t.mlir --split-input-file --allow-unregistered-dialect --tosa-preverify=before=tosa-to-linalg -o /dev/null 2>&1 | FileCheck %s --check-prefix=NESTED

ml_program.func @other_function(%x: tensor<3xui64>) -> tensor<3xui64> {
  // CHECK: :[[@LINE+1]]:8: warning: {{.*}} [hazard-clamp-removed]
  %r = tosa.clamp %x {min = 0, max = 7} : (tensor<3xui64>) -> tensor<3xui64>
  ml_program.return %r : tensor<3xui64>
}

// -----

"npu.kernel"() ({
^start(%x: tensor<3xui64>):
  // CHECK: :[[@LINE+1]]:8: warning: {{.*}} [hazard-clamp-removed]
  %r = tosa.clamp %x {min = 0, max = 7} : (tensor<3xui64>) -> tensor<3xui64>
  "npu.store"(%r) : (tensor<3xui64>) -> ()
}) : () -> ()

// -----

%x = "npu.load"() : () -> tensor<3xui64>
// CHECK: :[[@LINE+1]]:6: warning: {{.*}} [hazard-clamp-removed]
%r = tosa.clamp %x {min = 0, max = 7} : (tensor<3xui64>) -> tensor<3xui64>
"npu.store"(%r) : (tensor<3xui64>) -> ()

// -----

// A pass that `before=` names gets to a function at any depth.
module {
  module @device {
    func.func @nearest(%x: tensor<1x5xf32>) -> tensor<1x1xf32> {
      // NESTED: :[[@LINE+1]]:12: warning: 'tosa.reduce_min' op breaks pass 'tosa-to-linalg'
      %r = tosa.reduce_min %x {axis = 1} : (tensor<1x5xf32>) -> tensor<1x1xf32>
      return %r : tensor<1x1xf32>
    }
  }
}
