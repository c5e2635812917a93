// RUN: %spell %s > %t.mlir

// In guard-opt, before= defaults to the passes that follow, nested or not.
// RUN: not guard-opt %t.mlir --tosa-preverify --tosa-to-tensor 2>&1 | FileCheck %s --check-prefix=TENSOR --implicit-check-not=error:
// RUN: not guard-opt %t.mlir --pass-pipeline='builtin.module(func.func(cse,tosa-preverify,tosa-to-linalg))' 2>&1 | FileCheck %s --check-prefixes=UNRANKED,UNSIGNED --implicit-check-not=error:
// RUN: not guard-opt %t.mlir --pass-pipeline='builtin.module(tosa-preverify,func.func(tosa-infer-shapes,tosa-to-linalg))' 2>&1 | FileCheck %s --check-prefix=UNSIGNED --implicit-check-not=error:
// RUN: guard-opt %t.mlir --tosa-preverify --cse -o /dev/null
// RUN: guard-opt %t.mlir --tosa-preverify --tosa-to-arith -o /dev/null
// RUN: not guard-opt %t.mlir --tosa-preverify --tosa-to-arith=include-apply-rescale 2>&1 | FileCheck %s --check-prefix=ARITH --implicit-check-not=error:

// What is given wins, and each preverify pass has its own followers.
// RUN: not guard-opt %t.mlir --tosa-preverify=before=tosa-to-tensor --cse 2>&1 | FileCheck %s --check-prefix=TENSOR --implicit-check-not=error:
// RUN: not guard-opt %t.mlir --tosa-preverify=before=cse --cse --tosa-preverify --tosa-to-tensor 2>&1 | FileCheck %s --check-prefix=TENSOR --implicit-check-not=error:

// A registered pipeline stands for its passes, which here infer shapes first.
// RUN: guard-opt %t.mlir --tosa-preverify='before=tosa-to-linalg-pipeline disable=*-unsigned,*-scale' -o /dev/null
// RUN: %spell %S/Inputs/square.mlir | not guard-opt --tosa-preverify=before=tosa-to-linalg-pipeline 2>&1 | FileCheck %s --check-prefix=PIPELINE
// PIPELINE: error: {{.*}} pass 'tosa-optional-decompositions' {{.*}} [hazard-mul-not-widened]

// Any one of `all` may come next, so none of them helps another.
// RUN: not guard-opt %t.mlir --tosa-preverify=before=all 2>&1 | FileCheck %s --check-prefixes=UNRANKED,UNSIGNED,TENSOR,ARITH --implicit-check-not=error:
// RUN: not guard-opt %t.mlir --tosa-preverify=before=tosa-infer-shapes,all 2>&1 | FileCheck %s --check-prefixes=UNSIGNED,TENSOR,ARITH --implicit-check-not=error:

// UNRANKED: error: {{.*}} [hazard-elementwise-unranked]
// UNSIGNED: error: {{.*}} [hazard-reduce-unsigned]
// TENSOR: error: {{.*}} [hazard-tensor-unsigned]
// ARITH: error: {{.*}} [hazard-apply-scale]
func.func @one_for_each(%x: tensor<2xf32>, %u: tensor<4xui8>, %i: tensor<?xi32>, %s: tensor<?xi8>) -> (tensor<*xf32>, tensor<1xui8>, tensor<2xui8>, tensor<?xi32>) {
  %sum = tosa.add %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
  %total = tosa.reduce_sum %u {axis = 0} : (tensor<4xui8>) -> tensor<1xui8>
  %part = tosa.slice %u {start = [0], size = [2]} : (tensor<4xui8>) -> tensor<2xui8>
  %scaled = tosa.apply_scale %i, %i, %s : (tensor<?xi32>, tensor<?xi32>, tensor<?xi8>) -> tensor<?xi32>
  return %sum, %total, %part, %scaled : tensor<*xf32>, tensor<1xui8>, tensor<2xui8>, tensor<?xi32>
}
