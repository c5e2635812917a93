// Compares the results of two runs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Comparison.h"

#include "Semantics/Reals.h"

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
  if (!format.isFloat())
    return expected.error;
  if (!std::isfinite(expected.real))
    return 0;
  return (2 * marginOf(expected)) +
         (2 * format.epsilon() * std::abs(expected.real));
}

static bool hasValue(const Format &format, const Cell &cell) {
  return cell.isKnown() || (cell.status == Status::Unstable &&
                            !format.isFloat() && cell.error > 0);
}

static bool agree(const Format &format, const Cell &expected,
                  const Cell &actual) {
  if (!hasValue(format, actual))
    return false;
  double tolerance = toleranceOf(format, expected);
  if (!format.isFloat())
    return std::abs(static_cast<double>(format.valueOf(expected) -
                                        format.valueOf(actual))) <= tolerance;
  if (std::isnan(expected.real))
    return std::isnan(actual.real);
  return expected.real == actual.real ||
         std::abs(expected.real - actual.real) <= tolerance;
}

static bool canCompare(const Format &format, const Cell &expected,
                       const Cell &actual) {
  return hasValue(format, expected) &&
         (actual.status != Status::Unstable || hasValue(format, actual));
}

bool holdSameElements(const Array &expected, const Array &actual) {
  const Format &format = expected.format;
  if (!format.storesLike(actual.format) || expected.size() != actual.size())
    return false;
  Array found = actual.readAs(format);
  bool sawOne = false;
  for (auto [a, b] : llvm::zip(expected.cells(), found.cells())) {
    if (!canCompare(format, a, b))
      continue;
    if (!agree(format, a, b))
      return false;
    sawOne = true;
  }
  return sawOne || llvm::all_of_zip(expected.cells(), found.cells(),
                                    [](const Cell &a, const Cell &b) {
                                      return a.status == b.status;
                                    });
}

Comparison compareArrays(const Array &expected, const Array &actual,
                         const Array *alternative) {
  const Format &format = expected.format;
  Array found = actual.readAs(format);
  // Agreement within a tolerance near the size of the values shows nothing. The
  // coarsest floats have no finer tolerance than a few roundings.
  double scale = std::max(largestFinite(expected), 0x1p-10);
  double useless = format.isFloat()
                       ? scale * std::max(0.25, 4 * format.epsilon())
                       : HUGE_VAL;
  Comparison result;
  for (int64_t i = 0, e = expected.size(); i < e; ++i) {
    if (!canCompare(format, expected[i], found[i])) {
      result.skipped += expected[i].status <= Status::Unstable;
      continue;
    }
    double tolerance = toleranceOf(format, expected[i]);
    if (agree(format, expected[i], found[i]) ||
        (alternative && hasValue(format, (*alternative)[i]) &&
         agree(format, (*alternative)[i], found[i]))) {
      ++(tolerance < useless ? result.compared : result.skipped);
      if (format.isFloat() && std::isfinite(expected[i].real - found[i].real))
        result.greatestDeviation =
            std::max(result.greatestDeviation,
                     std::abs(expected[i].real - found[i].real) / scale /
                         format.epsilon());
      result.sawNumber |= format.isFloat() ? std::isnormal(expected[i].real)
                                           : expected[i].integer != 0;
      continue;
    }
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

Array tightenErrors(const Array &expected, ArrayRef<Array> noisy) {
  double moved = 0;
  for (const Array &other : noisy)
    for (auto [cell, shaken] : llvm::zip(expected.cells(), other.cells()))
      if (cell.isKnown() && cell.error > 0)
        moved = shaken.isKnown() && std::isfinite(shaken.real)
                    ? std::max(moved, std::abs(cell.real - shaken.real))
                    : HUGE_VAL;
  Array result = Array::make(expected.format, expected.shape);
  for (auto [out, cell] : llvm::zip(result.cells(), expected.cells())) {
    out = cell;
    out.error = static_cast<float>(std::min<double>(cell.error, moved));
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
    // An unstable integer has a bound only if both sides give it a value.
    if (!hasValue(actual.format, old) || !hasValue(actual.format, now))
      out.error = 0;
  }
  return result;
}

} // namespace mlir::guard::eval
