// RUN: guard-opt %s --split-input-file --guard-prepare-entries --verify-diagnostics

// expected-error @below {{function @f cannot be called: argument #1 is tensor<*xf32>}}
// expected-note @below {{give it a rank}}
func.func @f(%a: f32, %b: tensor<*xf32>) {
  return
}

// -----

// expected-error @below {{function @f cannot be called: argument #0 is memref<2xf32>}}
// expected-note @below {{use a tensor or scalar of i1}}
func.func @f(%a: memref<2xf32>) {
  return
}

// -----

// expected-error @below {{result #0 is tensor<i48>}}
// expected-note @below {{use a tensor or scalar of i1}}
func.func @f() -> tensor<i48> {
  %r = arith.constant dense<0> : tensor<i48>
  return %r : tensor<i48>
}

// -----

// expected-error @below {{cannot be called}}
// expected-note @below {{a rank of at most 16}}
func.func @f(%a: tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>) {
  return
}

// -----

// expected-error @below {{function @abort has no body to compile}}
// expected-note @below {{define it}}
func.func private @abort()

// -----

func.func @f() {
  // expected-error @below {{'memref.alloca' op cannot be compiled}}
  // expected-note @below {{a model is one module of functions in the dialects}}
  %stack = memref.alloca() : memref<100000000xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.constant' op cannot be compiled: it uses () -> ()}}
  // expected-note @below {{use scalars, and ranked tensors}}
  %self = func.constant @f : () -> ()
  return
}

// -----

func.func @f(%x: tensor<2xf32>) {
  // expected-error @below {{'tosa.abs' op cannot be compiled: MLIR has no lowering for it}}
  // expected-note @below {{express it with other ops}}
  %r = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{its data has been elided}}
  // expected-note @below {{export the model with its weights}}
  %w = arith.constant dense_resource<__elided__> : tensor<2xf32>
  return
}

// -----

// expected-error @below {{function @f is recursive}}
// expected-note @below {{use a loop}}
func.func @f() {
  func.call @f() : () -> ()
  return
}

// -----

// expected-error @below {{the module has no public function to compile}}
// expected-note @below {{add a func.func}}
module {
}
