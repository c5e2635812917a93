// RUN: guard-opt %s --tensor-preverify --verify-diagnostics

func.func @findings_are_ordinary_diagnostics(%x: tensor<4xf32>) -> f32 {
  %four = arith.constant 4 : index
  // expected-error @+3 {{indices[0] is 4, but must be below 4 (tensor.shape[0]) [tensor-index-range]}}
  // expected-note @+2 {{operand #0 is tensor<4xf32>}}
  // expected-note @+1 {{keep each index from 0 to one less than the extent}}
  %r = tensor.extract %x[%four] : tensor<4xf32>
  return %r : f32
}
