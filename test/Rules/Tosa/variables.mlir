// RUN: %check-rules %s

// CHECK: error: 'tosa.variable{{.}}read' op uses the variable @state, which is never declared [tosa-variable-declaration]
func.func @never_declared() -> tensor<2xf32> {
  %r = tosa.variable_read @state : tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: error: 'tosa.variable' op declares the variable @state again [tosa-variable-declaration]
// CHECK: note: first declared here
func.func @declared_twice() {
  tosa.variable @state : tensor<2xf32>
  tosa.variable @state : tensor<2xf32>
  return
}

// -----

// CHECK: error: 'tosa.variable{{.}}read' op uses the variable @state as tensor<3xf32>, but it is tensor<2xf32> [tosa-variable-type]
// CHECK: note: declared here
tosa.variable @state = dense<0.0> : tensor<2xf32>
func.func @read_as_another_shape() -> tensor<3xf32> {
  %r = tosa.variable_read @state : tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// CHECK: error: 'tosa.variable{{.}}write' op uses the variable @state as tensor<2xi32>, but it is tensor<2xf32> [tosa-variable-type]
tosa.variable @state : tensor<2xf32>
func.func @written_as_another_type(%x: tensor<2xi32>) {
  tosa.variable_write @state, %x : tensor<2xi32>
  return
}

// -----

// ONLY: 19 20
// CHECK: error: 'tosa.variable' op declares tensor<2xf32>, but its initial value is tensor<3xf32> [tosa-variable-type]
func.func @initial_value_of_another_shape() {
  "tosa.variable"() {name = "state", type = tensor<2xf32>, initial_value = dense<0.0> : tensor<3xf32>} : () -> ()
  return
}

// -----

// CHECK: error: 'tosa.variable{{.}}read' op reads the variable @state, which has no initial value and is never written [tosa-variable-uninitialized]
tosa.variable @state : tensor<2xf32>
func.func @never_given_a_value() -> tensor<2xf32> {
  %r = tosa.variable_read @state : tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// NEAR-MISS: tosa-variable-declaration tosa-variable-type tosa-variable-uninitialized
tosa.variable @state : tensor<2xf32>
func.func @written_for_the_next_call(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.variable_read @state : tensor<2xf32>
  tosa.variable_write @state, %x : tensor<2xf32>
  return %r : tensor<2xf32>
}
