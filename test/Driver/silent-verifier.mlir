// REQUIRES: mlir-22
// Upstream's verifier rejects this pad, and says nothing.
// RUN: not mlir-opt %s 2>&1 | count 0
// RUN: not guard-opt %s 2>&1 | FileCheck %s
// RUN: not guard-opt %s --tosa-preverify 2>&1 | FileCheck %s
// RUN: not guard-opt %s --robust --cse 2>&1 | FileCheck %s
// RUN: not guard-opt %s --compare=%s 2>&1 | FileCheck %s
// RUN: not guard-opt %s --diagnostics-format=json 2>&1 | grep '"op": "tosa.pad"'

func.func @f(%x: tensor<3xi32>, %fill: tensor<1xi32>) -> tensor<7xi32> {
  %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %both = "tosa.concat_shape"(%two, %two) : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  // CHECK: :[[@LINE+2]]:8: error: 'tosa.pad' op is rejected by MLIR's verifier, which gives no reason
  // CHECK: note: operand #1 is computed by 'tosa.concat_shape'
  %r = tosa.pad %x, %both, %fill : (tensor<3xi32>, !tosa.shape<2>, tensor<1xi32>) -> tensor<7xi32>
  return %r : tensor<7xi32>
}
