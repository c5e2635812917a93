// tosa.gather and scatter.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"

namespace mlir::guard::eval {

namespace {

constexpr const char *kMismatch = "has operands whose shapes do not agree";

bool checkValuesAndIndices(Step &s) {
  return s.requireRank(s[0], 3) && s.requireRank(s[1], 2) &&
         s.require(s[0].shape[0] == s[1].shape[0], kMismatch) &&
         s.requireTypes(s[0].format.storesLike(s.format()) &&
                        !s[1].format.isFloat());
}

bool gather(Step &s) {
  if (s.holdsTerms(s[1]))
    return runUninterpreted(s);
  if (!checkValuesAndIndices(s))
    return false;
  Array values = s[0].readAs(s.format());
  const Array &indices = s[1];
  int64_t rows = values.shape[1], channels = values.shape[2];
  Array *result = s.addResult({indices.shape[0], indices.shape[1], channels});
  if (!result)
    return false;
  for (int64_t i = 0, e = result->size(); i < e; ++i) {
    Cell index = indices[i / channels];
    int64_t batch = i / channels / indices.shape[1];
    if (!index.isKnown())
      (*result)[i] = Cell::lacking(index.status);
    else if (index.integer < 0 || index.integer >= rows)
      (*result)[i] = Cell::lacking(Status::BadIndex);
    else
      (*result)[i] = values[(((batch * rows) + index.integer) * channels) +
                            (i % channels)];
  }
  return noteFaults(s);
}

bool scatter(Step &s) {
  const Array &indices = s[1];
  if (s.holdsTerms(indices))
    return runUninterpreted(s);
  if (!checkValuesAndIndices(s) ||
      !s.requireTypes(s[2].format.storesLike(s.format())))
    return false;
  Array updates = s[2].readAs(s[0].format);
  int64_t rows = s[0].shape[1], channels = s[0].shape[2];
  Extents targets;
  if (!s.require(updates.shape ==
                     Extents{indices.shape[0], indices.shape[1], channels},
                 kMismatch) ||
      !s.readIntegers(indices, targets) || !addCopy(s, s[0]))
    return false;
  std::vector<bool> isWritten(s[0].shape[0] * rows);
  for (auto [i, target] : llvm::enumerate(targets)) {
    // A stray write could land anywhere, so no element can be trusted.
    if (!s.require(target >= 0 && target < rows, "has an index out of range"))
      return false;
    int64_t row = (static_cast<int64_t>(i) / indices.shape[1] * rows) + target;
    for (int64_t c = 0; c < channels; ++c)
      s.results[0][(row * channels) + c] = isWritten[row]
                                               ? Cell::lacking(Status::BadIndex)
                                               : updates[(i * channels) + c];
    isWritten[row] = true;
  }
  return true;
}

} // namespace

void addGatherScatterOps(Handlers &handlers) {
  handlers.add({OpKind::Gather}, gather);
  handlers.add({OpKind::Scatter}, scatter);
}

} // namespace mlir::guard::eval
