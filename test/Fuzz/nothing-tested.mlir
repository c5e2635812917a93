// A campaign that shows nothing of its pass fails.
// RUN: not guard-fuzz --ops=tosa.add --cases=20 --pass-pipeline='func.func(affine-loop-tile)' 2>&1 | FileCheck %s --check-prefix=IDLE
// RUN: not guard-fuzz --ops=tosa.add --cases=20 --pass-pipeline='func.func(tosa-to-linalg)' --pass-pipeline='func.func(affine-loop-tile)' --need-predicted=0 2>&1 | FileCheck %s --check-prefix=IDLE
// RUN: not guard-fuzz --ops=tosa.add --cases=20 --pass-pipeline='func.func(affine-loop-tile)' --tool=mlir-opt --timeout=1 2>&1 | FileCheck %s --check-prefix=IDLE
// IDLE: error: nothing was tested: 'func.func(affine-loop-tile)' changed no case

// RUN: guard-fuzz --ops=tosa.add --cases=20 --pass-pipeline='func.func(tosa-to-linalg)' --need-predicted=0
// RUN: guard-fuzz --ops=tosa.add --cases=20 --pass-pipeline='func.func(tosa-to-linalg)' --need-predicted=0 --tool=mlir-opt --timeout=1
// RUN: guard-fuzz --ops=tosa.add --cases=20 --pass-pipeline='func.func(affine-loop-tile)' --need-changed=false

// RUN: not guard-fuzz %s --cases=20 --pass-pipeline=symbol-dce 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: error: nothing was tested: no mutation applies to the files
func.func private @unused() {
  return
}
