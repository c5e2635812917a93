// Real faults of upstream, with the rules off so that only running shows them.

// RUN: %spell %s > %t.mlir
// RUN: not guard-opt %t.mlir --split-input-file --robust=disable=* --pass-pipeline='builtin.module(func.func(canonicalize,tosa-to-linalg))' -o /dev/null 2>&1 | FileCheck %t.mlir --implicit-check-not=error:

func.func @fold_that_crashes() -> tensor<*xi1> {
  %a = tosa.const dense<4.0> : tensor<2xf32>
  // CHECK: .mlir:[[@LINE+3]]:{{[0-9]+}}: error: pass 'canonicalize' crashed (SIGSEGV) in the fold of 'tosa.greater_equal'
  // CHECK: note: result #0 is tensor<*xi1>
  // CHECK: note: the pass is at fault
  %r = tosa.greater_equal %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xi1>
  return %r : tensor<*xi1>
}

// -----

func.func @pattern_that_crashes(%x: tensor<*xf32>) -> tensor<*xf32> {
  // CHECK: .mlir:[[@LINE+2]]:{{[0-9]+}}: error: pass 'canonicalize' crashed (SIGSEGV) in ClampIsNoOp on 'tosa.clamp' (node "relu6")
  // CHECK: note: operand #0 is tensor<*xf32>
  %r = tosa.clamp %x {min = 0.0, max = 6.0} : (tensor<*xf32>) -> tensor<*xf32> loc(fused["relu6", "model.py":900:1])
  return %r : tensor<*xf32>
}

// -----

// Stock exits 0 here, with a constant that does not parse again.
func.func @fold_that_leaves_a_malformed_constant(%x: tensor<?xf32>) -> tensor<?xf32> {
  %a = tosa.const dense<3> : tensor<2xi32>
  %first = tosa.sub %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  // CHECK: .mlir:[[@LINE+2]]:{{[0-9]+}}: error: pass 'canonicalize' produced invalid IR in the fold of 'tosa.cast'
  // CHECK: note: 'tosa.const' op holds data of type tensor<?xf32>, which is not a static shape
  %loose = tosa.cast %first : (tensor<2xi32>) -> tensor<?xf32>
  %r = tosa.maximum %loose, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// The verifier complains of the return, which no rewrite touched.
func.func @fold_that_breaks_its_user(%x: tensor<3x1xf32>) -> tensor<?x1xf32> {
  // CHECK: .mlir:[[@LINE+2]]:{{[0-9]+}}: error: pass 'canonicalize' produced invalid IR in the fold of 'tosa.reverse'
  // CHECK: .mlir:[[@LINE+2]]:3: note: type of return operand 0
  %r = tosa.reverse %x {axis = 1} : (tensor<3x1xf32>) -> tensor<?x1xf32>
  return %r : tensor<?x1xf32>
}

// -----

// A conversion cannot be stopped halfway, so its op is found another way.
func.func @conversion_that_leaves_invalid_ir(%x: tensor<2x5xf32>, %y: tensor<2x5xui16>) -> (tensor<2x1xf32>, tensor<2x1xui16>) {
  %fine = tosa.reduce_sum %x {axis = 1} : (tensor<2x5xf32>) -> tensor<2x1xf32>
  // CHECK: .mlir:[[@LINE+1]]:{{[0-9]+}}: error: pass 'tosa-to-linalg' produced invalid IR in ReduceConverter<{{.*}}> on 'tosa.reduce_sum'
  %r = tosa.reduce_sum %y {axis = 1} : (tensor<2x5xui16>) -> tensor<2x1xui16>
  return %fine, %r : tensor<2x1xf32>, tensor<2x1xui16>
}

// -----

// A rule that is switched off still says who is at fault.
func.func @illegal_input(%x: tensor<4xf32>, %v: f32) -> tensor<?xf32> {
  %less = arith.constant -9 : index
  // CHECK: .mlir:[[@LINE+2]]:{{[0-9]+}}: error: pass 'canonicalize' produced invalid IR in FoldStaticPadding on 'tensor.pad'
  // CHECK: note: the input is at fault: 'tensor.pad' op has negative padding
  %r = tensor.pad %x low[0] high[%less] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
