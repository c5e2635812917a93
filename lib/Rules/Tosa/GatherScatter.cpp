// gather and scatter.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"

#include "llvm/ADT/DenseMap.h"

namespace mlir::guard {
namespace {

void checkShape(OpCheck &c) {
  constexpr const char *kWhat = "has operands that do not go together";
  Tensor values = c.operand(0, "values");
  Tensor indices = c.operand(1, "indices");
  if (!c.requireRank(values, 3) || !c.requireRank(indices, 2) ||
      !c.require(indices.dim(0) == values.dim(0), kWhat))
    return;
  Int batch = values.dim(0).orElse(indices.dim(0));
  if (c.kind == OpKind::Gather) {
    c.requireResultShape({batch, indices.dim(1), values.dim(2)});
    return;
  }
  Tensor input = c.operand(2, "input");
  if (c.requireRank(input, 3) && c.require(input.dim(0) == batch, kWhat) &&
      c.require(input.dim(1) == indices.dim(1), kWhat) &&
      c.require(input.dim(2) == values.dim(2), kWhat))
    c.requireResultShape({batch.orElse(input.dim(0)), values.dim(1),
                          values.dim(2).orElse(input.dim(2))});
}

void checkElements(OpCheck &c) {
  Tensor values = c.operand(0, "values");
  if (c.kind == OpKind::Scatter)
    c.requireSameElement(c.operand(2, "input"), values);
  c.requireResultElement(values);
}

void checkIndexRange(OpCheck &c) {
  Extremes indices = c.extremes(c.operand(1, "indices"));
  c.require(indices.lowest >= 0, "has an index out of range");
  c.require(indices.highest < c.operand(0, "values").dim(1),
            "has an index out of range");
}

void checkRepeatedIndex(OpCheck &c) {
  Tensor indices = c.operand(1, "indices");
  Int width = indices.dim(1);
  if (!c.require(width <= c.operand(0, "values").dim(1),
                 "has more indices than places, so one must repeat"))
    return;
  Elements elements = c.facts.elementsOf(indices.value);
  if (!elements || !(width > 1).holds())
    return;
  if (elements.isSplat())
    return c.fail("writes to one place twice: every index is {0}",
                  elements.splatInt());

  SmallVector<std::pair<int64_t, int64_t>> row;
  for (int64_t first = 0; first < elements.storedCount(); first += *width) {
    row.clear();
    for (int64_t i = first; i - first < *width && i < elements.storedCount();
         ++i)
      if (Int index = elements.at(i); index.isKnown())
        row.emplace_back(*index, i);
    llvm::sort(row);
    for (size_t i = 1; i < row.size(); ++i)
      if (row[i - 1].first == row[i].first)
        return c.fail("writes to one place twice: {0} and {1} are both {2}",
                      c.describeElement(indices, row[i - 1].second),
                      c.describeElement(indices, row[i].second), row[i].first);
  }
}

constexpr OpKind kBoth[] = {OpKind::Gather, OpKind::Scatter};

} // namespace

void addGatherScatterRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-gather-scatter-element-type", Aspect::Element)
      .on(kBoth)
      .summary("A gather or scatter mixes or changes element types.")
      .fix("convert with tosa.cast")
      .check(checkElements);
  rules.addInvalid("tosa-gather-scatter-shape", Aspect::Extent)
      .on(kBoth)
      .summary("The shapes of a gather or scatter do not go together.")
      .explanation("gather takes N,K,C and N,W to N,W,C. scatter takes N,K,C, "
                   "N,W and N,W,C to N,K,C.")
      .fix("reshape to values N,K,C, indices N,W and, for scatter, input N,W,C")
      .check(checkShape);
  rules.addUndefined("tosa-index-range")
      .on(kBoth)
      .summary("A constant index of a gather or scatter is out of range.")
      .fix("keep each index from 0 to K - 1; to count from the end, add K")
      .check(checkIndexRange);
  rules.addUndefined("tosa-scatter-repeated-index")
      .on(OpKind::Scatter)
      .summary("A scatter writes to one place twice within a batch.")
      .fix("keep only the last write to each place")
      .check(checkRepeatedIndex);
}

} // namespace mlir::guard
