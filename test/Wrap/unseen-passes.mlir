// What the user's own command prints is compared too, whatever passes Guard
// has found in it.
// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t && cp %S/Inputs/own-passes %S/Inputs/filter .
// RUN: env PLUGIN=%faulty not guard-wrap --require-checked -- ./own-passes swap.mlir 2>&1 | FileCheck %s --check-prefix=WRONG --implicit-check-not=func.func
// RUN: not guard-wrap --values -- ./filter swap.mlir --cse 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: the tool gave a wrong result
// WRONG: note: in function @minus, result #0 differs

// RUN: sed s/swap-operands/harmless/ swap.mlir > sound.mlir
// RUN: env PLUGIN=%faulty guard-wrap --require-checked -- ./own-passes sound.mlir 2>&1 | grep '1 same, 0 different, 0 not checked'

// Passes that account for the output are all that is counted.
// RUN: guard-wrap --require-checked -- mlir-opt %faulty sound.mlir --mlir-print-debuginfo --pass-pipeline='builtin.module(cse,faulty-walk)' 2>&1 | grep '1 same, 0 different, 0 not checked'

// Each chunk of a reproducer has a pipeline of its own.
// RUN: %python -c "print('// ' + '-' * 5)" > marker
// RUN: sed s/PASS/cse/ trailer > first && sed s/PASS/faulty-walk/ trailer > second
// RUN: cat sound.mlir first marker swap.mlir second > two.mlir
// RUN: not guard-wrap --values -- mlir-opt %faulty two.mlir --split-input-file --run-reproducer 2>&1 | grep "error: pass 'faulty-walk' gave a wrong result"

// RUN: echo '// nothing' | not guard-wrap --require-checked -- mlir-opt --cse 2>&1 | FileCheck %s --check-prefix=EMPTY
// RUN: echo 'module { func.func private @f() }' | not guard-wrap --require-checked -- mlir-opt --cse 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: error: values: 0 same
// EMPTY: note: the input is empty

//--- swap.mlir
func.func @minus(%x: i32, %y: i32) -> i32 {
  %r = arith.subi %x, %y {fault = "swap-operands"} : i32
  return %r : i32
}

//--- trailer
{-# external_resources: {mlir_reproducer: {pipeline: "builtin.module(PASS)", disable_threading: true, verify_each: true}} #-}

//--- newer.mlir
// The tool drops what it does not know, before any pass.
// RUN: not guard-wrap --require-checked -- mlir-opt newer.mlir --cse 2>&1 | grep '1 not checked'
func.func @sum(%x: f32) -> f32 {
  %r = "arith.addf"(%x, %x) <{roundingmode = 2 : i32}> : (f32, f32) -> f32
  return %r : f32
}
