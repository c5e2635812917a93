// Neither a path nor a source line can steer the terminal.
// RUN: not guard-opt %s --tensor-preverify 2>&1 | FileCheck %s --check-prefix=PATH
// RUN: sed 's/ loc(.*/ \/\/ \x1b[2J/' %s | not guard-opt --tensor-preverify 2>&1 | FileCheck %s --check-prefix=NO-LINE
// RUN: sed 's/ loc(.*//' %s | not guard-opt --tensor-preverify 2>&1 | FileCheck %s --check-prefix=LINE

// PATH: a\1B[2Jb.py:3:4: note: the frontend made the op here
// NO-LINE: <stdin>:{{[0-9]+}}:8: error: 'tensor.extract' op
// NO-LINE-NOT: %x[%i]
// LINE: error: 'tensor.extract' op
// LINE-NEXT: %x[%i]
func.func @main(%x: tensor<4xf32>) -> f32 {
  %i = arith.constant 4 : index
  %r = tensor.extract %x[%i] : tensor<4xf32> loc("a\1B[2Jb.py":3:4)
  return %r : f32
}
