// Compares the results of two runs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_EQUIVALENCE_COMPARISON_H
#define GUARD_LIB_EQUIVALENCE_COMPARISON_H

#include "Semantics/Array.h"

namespace mlir::guard::eval {

struct Comparison {
  /// Of the elements that the reference defines: those that were really
  /// compared, and those whose value is too unsure to tell anything.
  int64_t compared = 0, skipped = 0;
  /// Whether a compared element is a number other than 0.
  bool sawNumber = false;
  /// Among the floats that agree, in roundings of the largest value.
  double greatestDeviation = 0;
  int64_t mismatches = 0;
  /// The first mismatch: `at [1, 2]: expected 3, got 4`.
  std::string difference;
  int64_t firstMismatch = 0;
  /// Empty unless that mismatch is between two numbers that have a tolerance.
  std::string tolerance;
};

/// The two have one shape and store alike. An element may also agree with that
/// of `alternative`, which may be null.
Comparison compareArrays(const Array &expected, const Array &actual,
                         const Array *alternative = nullptr);

/// Whether the two hold the same elements in the same order, whatever their
/// shapes, as far as either is known.
bool holdSameElements(const Array &expected, const Array &actual);

/// `expected`, with no error above the most that it moved in any of `noisy`.
Array tightenErrors(const Array &expected, ArrayRef<Array> noisy);

/// `actual`, knowing no more and no better than `expected` did.
Array inheritUncertainty(const Array &expected, const Array &actual);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_EQUIVALENCE_COMPARISON_H
