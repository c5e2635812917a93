// RUN: not guard-opt %s --tensor-preverify=max-per-rule=1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ONE --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not guard-opt %s --tensor-preverify=max-per-rule=0 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ALL --implicit-check-not="not shown"

// The warning does not use up the place of an error, and each rule has its own.
// ONE: warning: {{.*}} [tensor-index-range]
// ONE: error: {{.*}} [tensor-index-range]
// ONE: note: 2 more of this rule not shown; max-per-rule=0 shows all
// ONE: error: {{.*}} [tensor-dim-index]

// ALL: warning: {{.*}} [tensor-index-range]
// ALL-COUNT-3: error: {{.*}} [tensor-index-range]
// ALL: error: {{.*}} [tensor-dim-index]
func.func @repeated_fault(%x: tensor<4xf32>, %c: i1) {
  %four = arith.constant 4 : index
  scf.if %c {
    %guarded = tensor.extract %x[%four] : tensor<4xf32>
  }
  %first = tensor.extract %x[%four] : tensor<4xf32>
  %second = tensor.extract %x[%four] : tensor<4xf32>
  %third = tensor.extract %x[%four] : tensor<4xf32>
  %other = tensor.dim %x, %four : tensor<4xf32>
  return
}
