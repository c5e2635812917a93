// RUN: %check-rules %s before=tosa-to-mlprogram

// CHECK: error: 'tosa.variable{{.}}read' op breaks pass 'tosa-to-mlprogram' on MLIR {{[0-9]+}}: it uses a variable of tensor<2xf32> as tensor<?xf32>, but ml_program needs the two equal [hazard-variable-type]
// STOCK: tosa-to-mlprogram breaks
tosa.variable @state = dense<0.0> : tensor<2xf32>
func.func @looser_read() -> tensor<?xf32> {
  %r = tosa.variable_read @state : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// NEAR-MISS: hazard-variable-type
// STOCK: tosa-to-mlprogram works
tosa.variable @state = dense<0.0> : tensor<2xf32>
func.func @exact_read() -> tensor<2xf32> {
  %r = tosa.variable_read @state : tensor<2xf32>
  return %r : tensor<2xf32>
}
