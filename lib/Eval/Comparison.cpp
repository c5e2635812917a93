// Compares the results of two runs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Comparison.h"

#include "Reals.h"

#include "llvm/Support/Format.h"

namespace mlir::guard::eval {

static double largestFinite(const Array &array) {
  double largest = 0;
  if (array.format.isFloat())
    for (const Cell &cell : array.cells())
      if (cell.isKnown() && std::isfinite(cell.real))
        largest = std::max(largest, std::abs(cell.real));
  return largest;
}

/// It comes from `expected` alone, so that no rewrite widens its own allowance.
static double toleranceOf(const Format &format, const Cell &expected) {
  if (!format.isFloat() || !std::isfinite(expected.real))
    return 0;
  return (2 * marginOf(expected)) +
         (2 * format.epsilon() * std::abs(expected.real));
}

static bool agree(const Format &format, const Cell &expected,
                  const Cell &actual, double tolerance) {
  if (!actual.isKnown())
    return false;
  if (!format.isFloat())
    return expected.integer == actual.integer;
  if (std::isnan(expected.real))
    return std::isnan(actual.real);
  return expected.real == actual.real ||
         std::abs(expected.real - actual.real) <= tolerance;
}

Comparison compareArrays(const Array &expected, const Array &actual) {
  const Format &format = expected.format;
  Array found = actual.readAs(format);
  // Agreement within a tolerance as large as the values shows nothing.
  double useless = std::max(largestFinite(expected), 0x1p-10);
  Comparison result;
  for (int64_t i = 0, e = expected.size(); i < e; ++i) {
    if (!expected[i].isKnown() || found[i].status == Status::Unstable) {
      ++result.skipped;
      continue;
    }
    double tolerance = toleranceOf(format, expected[i]);
    if (agree(format, expected[i], found[i], tolerance)) {
      ++(tolerance < useless ? result.compared : result.skipped);
      continue;
    }
    result.metUndefined |= !found[i].isKnown();
    if (result.mismatches++ > 0)
      continue;
    result.firstMismatch = i;
    result.difference = "at " + printList(indexAt(expected.shape, i)) +
                        ": expected " + format.print(expected[i]) + ", got " +
                        format.print(found[i]);
    if (format.isFloat() && found[i].isKnown())
      llvm::raw_string_ostream(result.tolerance)
          << llvm::format("%.3g", tolerance);
  }
  return result;
}

Array inheritUncertainty(const Array &expected, const Array &actual) {
  Array result = Array::make(actual.format, actual.shape);
  for (auto [out, old, now] :
       llvm::zip(result.cells(), expected.cells(), actual.cells())) {
    out = now;
    out.status = std::max(old.status, now.status);
    out.error = std::max(old.error, now.error);
  }
  return result;
}

void assumeErrors(const Array &array, double epsilon) {
  if (!array.format.isFloat())
    return;
  double error =
      (std::sqrt(epsilon) * largestFinite(array) / (2 * kMargin)) + epsilon;
  for (Cell &cell : array.cells())
    cell.error = static_cast<float>(std::min(error, 0x1p127));
}

} // namespace mlir::guard::eval
