// Each release is given this file as the others spell it.
// DEFINE: %{spell} = %python %root/test/utils/spell.py
// DEFINE: %{check} = not guard-opt --tosa-preverify 2>&1 | FileCheck %s -DTHIS=%release
// RUN: %if mlir-21 || mlir-22 %{ %{spell} 19 %s | %{check} --check-prefixes=OLD,ONLY19 %}
// RUN: %if mlir-21 || mlir-22 %{ %{spell} 20 %s | %{check} --check-prefixes=OLD %}
// RUN: %if mlir-19 || mlir-20 %{ %{spell} 22 %s | %{check} --check-prefix=NEW %}
// RUN: %if mlir-22 %{ %{spell} 21 %s | %{check} --check-prefix=QUOTED %}

// OLD: error: this TOSA is written for MLIR 19 or 20, but this is Guard for MLIR [[THIS]]
// OLD: note: a constant with 'value' belongs to MLIR 19 or 20
// ONLY19: note: a tosa.mul with 'shift' as an attribute belongs to MLIR 19
// OLD: note: add --tosa-upgrade
// NEW: error: this TOSA is written for MLIR 21 or 22, but this is Guard for MLIR [[THIS]]
// NEW: note: use Guard for MLIR 22: in its checkout, utils/build 22 makes build/22/bin/guard-opt
// QUOTED: error: this TOSA is written for MLIR 19, 20 or 21, but

// A mistake in this release's own spelling is not put down to another.
// RUN: %spell %s | sed 's/return %%r/return %%none/' | %{check} --check-prefix=TYPO --implicit-check-not=written
// TYPO: error: use of undeclared SSA value

func.func @main(%x: tensor<1x2x2x1xf32>) -> tensor<1x3x3x1xf32> {
  %c = tosa.const dense<2.0> : tensor<1x2x2x1xf32>
  %p = tosa.mul %x, %c : (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %r = tosa.resize %p {scale = [2, 1, 2, 1]} : (tensor<1x2x2x1xf32>) -> tensor<1x3x3x1xf32>
  return %r : tensor<1x3x3x1xf32>
}
