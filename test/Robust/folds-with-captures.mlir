// A loop that yields a constant from around it is rightly folded to that.
// RUN: guard-opt %s --robust --canonicalize -o /dev/null
func.func @last() -> index {
  %start = arith.constant 3 : index
  %other = arith.constant 7 : index
  %r = affine.for %i = 0 to 4 iter_args(%carried = %start) -> index {
    affine.yield %other : index
  }
  return %r : index
}
