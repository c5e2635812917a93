// What a rewrite has left alone is not run. These products are far beyond the work allowed.
// RUN: guard-eval --pairs --proofs --max-work=2000000000 %s | FileCheck %s

!big = tensor<2048x2048xf32>
!row = tensor<1x2048xf32>

// CHECK: @small_change: same
// CHECK-NEXT: proved for all inputs{{$}}
func.func @small_change(%x: !row, %w: !big) -> !row {
  %square = linalg.matmul ins(%w, %w : !big, !big) outs(%w : !big) -> !big
  %y = linalg.matmul ins(%x, %square : !row, !big) outs(%x : !row) -> !row
  %n = arith.negf %y : !row
  %s = arith.addf %x, %n : !row
  %r = linalg.matmul ins(%s, %square : !row, !big) outs(%x : !row) -> !row
  return %r : !row
}
func.func @small_change.after(%x: !row, %w: !big) -> !row {
  %square = linalg.matmul ins(%w, %w : !big, !big) outs(%w : !big) -> !big
  %y = linalg.matmul ins(%x, %square : !row, !big) outs(%x : !row) -> !row
  %s = arith.subf %x, %y : !row
  %r = linalg.matmul ins(%s, %square : !row, !big) outs(%x : !row) -> !row
  return %r : !row
}

// A piece that differs proves nothing, since the rest may make up for it.
// CHECK: @wrong_change: not checked
func.func @wrong_change(%x: !row, %w: !big) -> !row {
  %square = linalg.matmul ins(%w, %w : !big, !big) outs(%w : !big) -> !big
  %y = linalg.matmul ins(%x, %square : !row, !big) outs(%x : !row) -> !row
  %s = arith.subf %x, %y : !row
  return %s : !row
}
func.func @wrong_change.after(%x: !row, %w: !big) -> !row {
  %square = linalg.matmul ins(%w, %w : !big, !big) outs(%w : !big) -> !big
  %y = linalg.matmul ins(%x, %square : !row, !big) outs(%x : !row) -> !row
  %s = arith.subf %y, %x : !row
  return %s : !row
}

!bits = tensor<64xi1>
!words = tensor<64xi32>

// What comes into a piece may be poison, which the select hides and the `and` does not.
// CHECK: @poison_comes_in:
// CHECK-NOT: proved for
func.func @poison_comes_in(%x: !words, %n: !words, %w: !big) -> (!bits, !big) {
  %square = linalg.matmul ins(%w, %w : !big, !big) outs(%w : !big) -> !big
  %width = arith.constant dense<32> : !words
  %no = arith.constant dense<false> : !bits
  %fits = arith.cmpi ult, %n, %width : !words
  %shifted = arith.shli %x, %n : !words
  %odd = arith.trunci %shifted : !words to !bits
  %r = arith.select %fits, %odd, %no : !bits, !bits
  return %r, %square : !bits, !big
}
func.func @poison_comes_in.after(%x: !words, %n: !words, %w: !big) -> (!bits, !big) {
  %square = linalg.matmul ins(%w, %w : !big, !big) outs(%w : !big) -> !big
  %width = arith.constant dense<32> : !words
  %fits = arith.cmpi ult, %n, %width : !words
  %shifted = arith.shli %x, %n : !words
  %odd = arith.trunci %shifted : !words to !bits
  %r = arith.andi %fits, %odd : !bits
  return %r, %square : !bits, !big
}
