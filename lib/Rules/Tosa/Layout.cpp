// concat, pad, reshape, reverse, slice, tile and transpose.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Release.h"
#include "Rules/Families.h"

#include "llvm/ADT/SmallBitVector.h"

namespace mlir::guard {
namespace {

/// MLIR writes -1 for an entry that is left to run time, and some of its own
/// rewrites write the dynamic marker.
bool isInferred(Int entry) {
  return entry.is(-1) || entry.is(ShapedType::kDynamic);
}

Int unlessInferred(Int entry) { return isInferred(entry) ? Int() : entry; }

/// Requires one entry of `list` per dimension of the input.
bool requireEntryPerDim(OpCheck &c, const IntList &list) {
  return c.require(list.length() == c.operand(0, "input").rank(),
                   "has a list that does not match the rank");
}

/// Requires that result extent `i` is `extentOf(i)`, for `rank` dimensions.
template <typename Fn>
void requireResultExtents(OpCheck &c, Int rank, Fn extentOf) {
  if (!rank.isKnown())
    return;
  SmallVector<Int, 6> shape;
  for (int64_t i = 0; i < *rank; ++i)
    shape.push_back(extentOf(i));
  c.requireResultShape(shape);
}

Int rankFrom(const Tensor &input, const IntList &list) {
  return input.rank().orElse(list.isEnumerable() ? Int(list.size()) : Int());
}

void checkElements(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  Value padConst = c.kind == OpKind::Pad ? viewPad(c.op).padConst : Value();
  if (padConst)
    c.requireSameElement(c.tensor(padConst, "pad_const"), input);
  c.requireResultElement(input);
}

void checkConcatElements(OpCheck &c) {
  if (c.op->getNumOperands() == 0)
    return;
  Tensor first = c.operand(0, {"inputs", 0});
  for (unsigned i = 1, e = c.op->getNumOperands(); i < e; ++i)
    if (!c.requireSameElement(c.operand(i, {"inputs", i}), first))
      return;
  c.requireResultElement(first);
}

void checkConcatShape(OpCheck &c) {
  if (c.op->getNumOperands() == 0)
    return c.fail("has no inputs");
  int64_t axis = c.kind == OpKind::Concat ? viewAxis(c.op, c.kind)
                                          : viewTensorConcatDim(c.op);
  std::optional<Tensor> ranked;
  SmallVector<Int, 6> shape;
  Int total = 0;
  Int knownPart = 0;
  for (unsigned i = 0, e = c.op->getNumOperands(); i < e; ++i) {
    Tensor input = c.operand(i, {"inputs", i});
    total = total + input.dim(axis);
    knownPart =
        input.dim(axis).isKnown() ? knownPart + input.dim(axis) : knownPart;
    if (!input.hasRank())
      continue;
    if (!ranked) {
      ranked = input;
      shape = input.dims();
    }
    if (!c.require(input.rank() == ranked->rank(),
                   "has inputs of unequal rank"))
      return;
    for (int64_t d = 0; d < input.numDims(); ++d) {
      if (d != axis && !c.require(input.dim(d) == shape[d],
                                  "has inputs that differ off the axis"))
        return;
      shape[d] = shape[d].orElse(input.dim(d));
    }
  }
  if (!requireAxis(c, c.named(axis, "axis"), ranked.value_or(c.result())))
    return c.fix("count axes from 0; to count from the end, add the rank");
  if (!total.isAvailable() && !c.require(c.result().dim(axis) >= knownPart,
                                         "has the wrong result shape"))
    return c.fix("give the result the sum of the inputs' extents on the axis");
  if (ranked) {
    shape[axis] = total;
    c.requireResultShape(shape);
  }
}

Int padAmount(const IntList &padding, int64_t index) {
  return kPaddingMayBeUnknown ? unlessInferred(padding[index]) : padding[index];
}

void checkPadParameters(OpCheck &c) {
  PadView view = viewPad(c.op);
  Tensor input = c.operand(0, "input");
  IntList padding = c.list(view.padding);
  constexpr const char *kWhat = "needs a before and an after amount for each "
                                "dimension";
  if (view.isPaddingMatrix) {
    Tensor matrix = c.tensor(padding.origin, "padding");
    if (!c.require(matrix.rank() == 2, kWhat) ||
        !c.require(matrix.dim(0) == input.rank(), kWhat) ||
        !c.require(matrix.dim(1) == 2, kWhat))
      return c.fix("give the padding the shape {0}x2", input.rank());
  } else if (!c.require(padding.length() == 2 * input.rank(), kWhat)) {
    return c.fix("give the padding {0} entries", 2 * input.rank());
  }
  for (int64_t i = 0; i < padding.size(); ++i)
    c.require(padAmount(padding, i) >= 0, "has negative padding");
  if (view.padConst &&
      !c.require(c.tensor(view.padConst, "pad_const").count() == 1,
                 "has more than one padding value"))
    c.fix("give pad_const one element");
}

void checkPadShape(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  IntList padding = c.list(viewPad(c.op).padding);
  requireResultExtents(c, input.rank(), [&](int64_t i) {
    Int before = padAmount(padding, 2 * i);
    Int after = padAmount(padding, (2 * i) + 1);
    if (!input.dim(i).isAvailable())
      c.require(c.result().dim(i) >= before + after,
                "has the wrong result shape");
    return before + input.dim(i) + after;
  });
}

void checkReshapeTarget(OpCheck &c) {
  IntList target = c.list(viewReshapeTarget(c.op));
  int64_t inferred = 0;
  for (int64_t i = 0; i < target.size(); ++i) {
    if (isInferred(target[i]))
      ++inferred;
    else
      c.require(target[i] >= 0, "has a negative extent in its target");
  }
  if (inferred > 1)
    c.fail("leaves {0} extents of {1} to be inferred", inferred, target);
}

void checkReshapeShape(OpCheck &c) {
  constexpr const char *kWhat = "changes the element count";
  IntList target = c.list(viewReshapeTarget(c.op));
  if (!target.isEnumerable())
    return;
  Tensor input = c.operand(0, "input");
  Tensor result = c.result();
  bool resultHelps = result.numDims() == target.size();

  // `given` multiplies the target's known extents; the others are open.
  SmallVector<Int, 6> shape;
  SmallVector<int64_t, 2> open;
  Int given = 1;
  for (int64_t i = 0; i < target.size(); ++i) {
    Int extent = unlessInferred(target[i]);
    if (resultHelps)
      extent = extent.orElse(result.dim(i));
    shape.push_back(extent);
    if (extent.isAvailable())
      given = given * extent;
    else
      open.push_back(i);
  }

  Int count = input.count();
  if (!count.isAvailable() && open.empty() && input.hasRank()) {
    Int part = 1;
    for (Int extent : input.dims())
      part = extent.isKnown() ? part * extent : part;
    if (!c.require(multipleOf(given, part), kWhat))
      return;
  } else if (!c.require(open.empty() ? count == given
                                     : multipleOf(count, given),
                        kWhat)) {
    return;
  }
  if (open.size() == 1)
    shape[open.front()] = floorDiv(count, given);
  c.requireResultShape(shape);
}

void checkSliceParameters(OpCheck &c) {
  SliceView view = viewSlice(c.op);
  IntList start = c.list(view.start);
  IntList size = c.list(view.size);
  if (!requireEntryPerDim(c, start) || !requireEntryPerDim(c, size) ||
      !c.require(size.length() == start.length(),
                 "has lists of unequal length"))
    return c.fix("give start and size one entry per dimension");
  Tensor input = c.operand(0, "input");
  Tensor result = c.result();
  for (int64_t i = 0; i < start.size(); ++i) {
    Int extent = unlessInferred(size[i]);
    if (!c.require(start[i] >= 0, "starts before its input") ||
        !c.require(extent >= 1, "takes no elements"))
      continue;
    // A size that is left to run time still takes what the result says.
    if (!extent.isKnown() && result.numDims() == start.size())
      extent = result.dim(i);
    // The rest of a dynamic extent may be nothing, as for an empty batch.
    Constraint startsInside = input.dim(i).isKnown() ? start[i] < input.dim(i)
                                                     : start[i] <= input.dim(i);
    c.require(extent.isKnown() ? start[i] + extent <= input.dim(i)
                               : startsInside,
              "reads past the end of its input");
  }
}

void checkSliceShape(OpCheck &c) {
  IntList size = c.list(viewSlice(c.op).size);
  requireResultExtents(c, rankFrom(c.operand(0, "input"), size),
                       [&](int64_t i) { return unlessInferred(size[i]); });
}

void checkTileMultiples(OpCheck &c) {
  IntList multiples = c.list(viewTileMultiples(c.op));
  if (requireEntryPerDim(c, multiples))
    for (int64_t i = 0; i < multiples.size(); ++i)
      c.require(unlessInferred(multiples[i]) >= 1, "has a bad multiple");
}

void checkTileShape(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  Tensor result = c.result();
  IntList multiples = c.list(viewTileMultiples(c.op));
  requireResultExtents(c, rankFrom(input, multiples), [&](int64_t i) {
    Int multiple = unlessInferred(multiples[i]);
    Int extent = input.dim(i) * multiple;
    if (!extent.isAvailable() && !extent.overflowed())
      c.require(multipleOf(result.dim(i), multiple.orElse(input.dim(i))),
                "has the wrong result shape");
    return extent;
  });
}

void checkPermutation(OpCheck &c) {
  IntList perms = c.list(viewTransposePerms(c.op));
  if ((perms.origin && !c.requireRank(c.tensor(perms.origin, "perms"), 1)) ||
      !requireEntryPerDim(c, perms))
    return;
  llvm::SmallBitVector seen(perms.size());
  for (int64_t i = 0; i < perms.size(); ++i) {
    Int entry = perms[i];
    if (!c.requireWithin(entry, 0, perms.size() - 1, "has a bad permutation"))
      return;
    if (entry.isKnown() && seen.test(*entry))
      return c.fail("has a bad permutation: {0} names dimension {1} twice",
                    perms, entry);
    if (entry.isKnown())
      seen.set(*entry);
  }
}

void checkTransposeShape(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  IntList perms = c.list(viewTransposePerms(c.op));
  if (!perms.elements && !c.require(c.result().count() == input.count(),
                                    "changes the element count"))
    return;
  requireResultExtents(c, rankFrom(input, perms), [&](int64_t i) {
    return perms[i].isKnown() ? input.dim(*perms[i]) : Int();
  });
}

void addElementRule(RuleRegistry &rules, StringRef id, OpKind kind) {
  rules.addInvalid(id, Aspect::Element)
      .on(kind)
      .summary("An op that only moves elements changes their type.")
      .explanation("Folding such an op reinterprets the bits of a constant.")
      .fix("convert with tosa.cast")
      .repair(kResultConverted)
      .check(kind == OpKind::Concat ? checkConcatElements : checkElements);
}

} // namespace

void addLayoutRules(RuleRegistry &rules) {
  addElementRule(rules, "tosa-concat-element-type", OpKind::Concat);
  for (auto [id, kind] :
       {std::pair("tosa-concat-shape", OpKind::Concat),
        std::pair("tensor-concat-shape", OpKind::TensorConcat)})
    rules.addInvalid(id, Aspect::Extent)
        .on(kind)
        .summary("The shapes or the axis of a concat do not go together.")
        .explanation(
            "There is at least one input. All have one rank, and agree "
            "off the axis. On it, the result is their sum.")
        .fix("give all inputs the same extents, except on the axis")
        .check(checkConcatShape);

  rules.addInvalid("tosa-pad-parameters", Aspect::Form)
      .on(OpKind::Pad)
      .summary("The padding of a pad is malformed or negative.")
      .fix("keep each amount at 0 or more; crop with tosa.slice")
      .check(checkPadParameters);
  addElementRule(rules, "tosa-pad-element-type", OpKind::Pad);
  rules.addInvalid("tosa-pad-shape", Aspect::Extent)
      .on(OpKind::Pad)
      .summary("The result of a pad is not its input plus the padding.")
      .fix("correct the padding")
      .check(checkPadShape);

  rules.addInvalid("tosa-reshape-target", Aspect::Form)
      .on(OpKind::Reshape)
      .summary("A reshape target has a negative extent, or several of -1.")
      .fix("write each extent out; at most one may be -1")
      .check(checkReshapeTarget);
  addElementRule(rules, "tosa-reshape-element-type", OpKind::Reshape);
  rules.addInvalid("tosa-reshape-shape", Aspect::Extent)
      .on(OpKind::Reshape)
      .summary("A reshape changes the element count, or misses its target.")
      .fix("correct the target; to drop or add elements use tosa.slice, "
           "tosa.pad or tosa.tile")
      .check(checkReshapeShape);

  addElementRule(rules, "tosa-reverse-element-type", OpKind::Reverse);

  rules.addInvalid("tosa-slice-parameters", Aspect::Form)
      .on(OpKind::Slice)
      .summary("A slice is empty, or does not lie inside its input.")
      .fix("keep start at 0 or more, size at 1 or more, and their sum within "
           "the input")
      .check(checkSliceParameters);
  addElementRule(rules, "tosa-slice-element-type", OpKind::Slice);
  rules.addInvalid("tosa-slice-shape", Aspect::Extent)
      .on(OpKind::Slice)
      .summary("The result of a slice does not have the given size.")
      .fix("correct the size")
      .check(checkSliceShape);

  rules.addInvalid("tosa-tile-multiples", Aspect::Form)
      .on(OpKind::Tile)
      .summary("The multiples of a tile are malformed or below 1.")
      .fix("give one multiple of 1 or more per dimension")
      .check(checkTileMultiples);
  addElementRule(rules, "tosa-tile-element-type", OpKind::Tile);
  rules.addInvalid("tosa-tile-shape", Aspect::Extent)
      .on(OpKind::Tile)
      .summary("The result of a tile is not its input times the multiples.")
      .fix("correct the multiples")
      .check(checkTileShape);

  rules.addInvalid("tosa-transpose-permutation", Aspect::Form)
      .on(OpKind::Transpose)
      .summary("The perms of a transpose are no permutation of its dimensions.")
      .fix("name each dimension of the input exactly once, counting from 0")
      .check(checkPermutation);
  addElementRule(rules, "tosa-transpose-element-type", OpKind::Transpose);
  rules.addInvalid("tosa-transpose-shape", Aspect::Extent)
      .on(OpKind::Transpose)
      .summary("The result of a transpose is not its input, permuted.")
      .explanation("Result extent i is input extent perms[i].")
      .fix("give the result the input's extents, in the order of perms")
      .check(checkTransposeShape);
}

} // namespace mlir::guard
