// Canonicalization patterns of the tensor dialect that get a shape wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "FoldModel.h"

#include "../Families.h"

#include "Guard/Compat/TosaPasses.h"

namespace mlir::guard {
namespace {

using Extents = SmallVector<int64_t, 6>;

ArrayRef<int64_t> shapeOf(Value value) {
  return declaredShapeOf(value.getType()).value_or(ArrayRef<int64_t>());
}

/// The extents of a group of dimensions.
Extents extentsOf(ArrayRef<int64_t> group, Value value) {
  Extents extents;
  for (int64_t dim : group)
    extents.push_back(extentOf(value.getType(), dim).toExtent());
  return extents;
}

/// The list with the operands that will be constants put in.
Extents withConstants(FoldModel &model, const MixedParam &list) {
  Extents entries(list.statics);
  size_t next = 0;
  for (int64_t &entry : entries)
    if (ShapedType::isDynamic(entry) && next < list.dynamics.size())
      entry = model.constant(list.dynamics[next++]).toExtent();
  return entries;
}

/// Whether `narrow` is static wherever `wide` is.
bool isAtLeastAsStatic(ArrayRef<int64_t> narrow, ArrayRef<int64_t> wide) {
  return narrow.size() == wide.size() &&
         llvm::all_of(llvm::zip(narrow, wide), [](auto pair) {
           return ShapedType::isDynamic(std::get<1>(pair)) ||
                  !ShapedType::isDynamic(std::get<0>(pair));
         });
}

void checkDroppedDimension(OpCheck &c) {
  StridedSliceView view = viewStridedSlice(c.op, c.kind);
  ArrayRef<int64_t> part = shapeOf(view.part);
  if (part.size() >= view.sizes.statics.size())
    return;
  FoldModel &model = FoldModel::get(c);
  auto hasConstant = [&](const MixedParam &list) {
    return llvm::any_of(list.dynamics,
                        [&](Value v) { return model.constant(v).isKnown(); });
  };
  if (!hasConstant(view.offsets) && !hasConstant(view.sizes) &&
      !hasConstant(view.strides))
    return;

  // Upstream drops the first extents of 1, whichever the op drops.
  Extents right;
  Extents taken;
  size_t toDrop = view.sizes.statics.size() - part.size();
  Extents sizes = withConstants(model, view.sizes);
  for (auto [size, declared] : llvm::zip(sizes, view.sizes.statics)) {
    if (right.size() < part.size() && declared == part[right.size()])
      right.push_back(size);
    if (size == 1 && toDrop > 0)
      --toDrop;
    else
      taken.push_back(size);
  }
  if (right.size() != part.size() || right == taken ||
      (c.kind != OpKind::TensorExtractSlice &&
       isAtLeastAsStatic(part, taken)) ||
      !model.isLive())
    return;
  Type element = c.tensor(view.part, "").element;
  c.fail("its slice is retyped as {0} instead of {1}, by dropping the wrong "
         "extent of 1",
         spellTensorType(taken, element), spellTensorType(right, element));
}

void checkDimOfExpand(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Operation *expand =
      model.producer(c.op->getOperand(0), OpKind::TensorExpandShape);
  Int index = expand ? model.constant(c.op->getOperand(1)) : Int();
  if (!index.isKnown() || !model.stays())
    return;
  for (ArrayRef<int64_t> group :
       viewReassociation(expand, OpKind::TensorExpandShape)) {
    Extents extents = extentsOf(group, expand->getResult(0));
    if (llvm::is_contained(group, *index) &&
        (countDynamic(extents) > 1 || llvm::is_contained(extents, 0)) &&
        model.isLive())
      c.fail(
          "it is computed by dividing by the other extents of its group in the "
          "expand_shape, one of which is unknown or 0");
  }
}

void checkCollapseOfExpand(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Operation *expand =
      model.producer(c.op->getOperand(0), OpKind::TensorExpandShape);
  ArrayRef<int64_t> result = shapeOf(c.op->getResult(0));
  if (!expand || result.size() >= shapeOf(c.op->getOperand(0)).size() ||
      shapeOf(expand->getOperand(0)).size() >= result.size())
    return;
  auto expanded = viewReassociation(expand, OpKind::TensorExpandShape);
  Extents unknowns(expanded.size(), 0);
  for (auto [group, extent] :
       llvm::zip(viewReassociation(c.op, c.kind), result)) {
    ArrayRef<int64_t> dims = group;
    const auto *home =
        llvm::find_if(expanded, [&](ArrayRef<int64_t> candidate) {
          return !dims.empty() && llvm::is_contained(candidate, dims.front()) &&
                 llvm::is_contained(candidate, dims.back());
        });
    if (home == expanded.end())
      return;
    unknowns[home - expanded.begin()] += ShapedType::isDynamic(extent);
  }
  if (llvm::any_of(unknowns, [](int64_t n) { return n > 1; }) && model.isLive())
    c.fail("it is merged with the expand_shape before it into one that has no "
           "output_shape, which fails to verify");
}

enum class Merge : uint8_t { None, Right, Guessed, Invalid };

/// How upstream lines up the extents of one group, `fine` being the longer.
Merge mergeGroup(ArrayRef<int64_t> fine, ArrayRef<int64_t> coarse) {
  if (fine.size() <= coarse.size() || coarse.empty())
    return Merge::None;
  for (int64_t extent : coarse) {
    bool isDynamic = ShapedType::isDynamic(extent);
    Int product = 1;
    do {
      if (fine.empty() || ShapedType::isDynamic(fine.front()) != isDynamic)
        return Merge::None;
      product = product * Int::fromExtent(fine.front());
      fine = fine.drop_front();
    } while (!isDynamic && (product < extent).holds());
    if (!isDynamic && !product.is(extent))
      return Merge::None;
  }
  if (llvm::count(fine, 1) + countDynamic(fine) !=
      static_cast<int64_t>(fine.size()))
    return Merge::None;
  if (countDynamic(fine) > 0 && !ShapedType::isDynamic(coarse.back()))
    return Merge::Invalid;
  return countDynamic(coarse) > 1 ? Merge::Guessed : Merge::Right;
}

void checkExpandOfCollapse(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Operation *collapse =
      model.producer(c.op->getOperand(0), OpKind::TensorCollapseShape);
  if (!collapse)
    return;
  Value source = collapse->getOperand(0);
  Value result = c.op->getResult(0);
  bool isSourceFiner = shapeOf(source).size() > shapeOf(result).size();
  Merge worst = Merge::Right;
  for (auto [from, to] :
       llvm::zip(viewReassociation(collapse, OpKind::TensorCollapseShape),
                 viewReassociation(c.op, c.kind))) {
    Extents fine = extentsOf(from, source);
    Extents coarse = extentsOf(to, result);
    Merge merge =
        isSourceFiner ? mergeGroup(fine, coarse) : mergeGroup(coarse, fine);
    if (merge == Merge::None)
      return;
    worst = std::max(worst, merge);
  }
  if (worst == Merge::Right || !model.isLive())
    return;
  c.fail("it is merged with the collapse_shape before it, {0}",
         worst == Merge::Invalid ? "into a reshape that fails to verify"
                                 : "by guessing how the unknown extents split");
  if (worst == Merge::Guessed)
    c.onlyForSomeValues();
}

/// The shape before the cast, if `value` will come from one that only forgets
/// extents. canonicalize moves such a cast past a collapse_shape.
Shape shapeBeforeCast(OpCheck &c, FoldModel &model, Value value) {
  Operation *collapse = model.producer(value, OpKind::TensorCollapseShape);
  Operation *cast = model.producer(collapse ? collapse->getOperand(0) : value,
                                   OpKind::TensorCast);
  if (!cast || !isRanked(cast->getOperand(0).getType()) ||
      !isAtLeastAsStatic(shapeOf(cast->getOperand(0)),
                         shapeOf(cast->getResult(0))))
    return std::nullopt;
  if (!collapse)
    return shapeOf(cast->getOperand(0));
  Shape known = c.facts.shapeOf(value);
  return known == declaredShapeOf(value.getType()) ? std::nullopt : known;
}

void checkExpandOfCast(OpCheck &c) {
  FoldModel &model = FoldModel::get(c);
  Tensor source{{}, {}, shapeBeforeCast(c, model, c.op->getOperand(0)), {}};
  Value result = c.op->getResult(0);
  if (!source.hasRank())
    return;

  // Upstream hands the size operands, in order, to the result's unknown
  // extents.
  MixedParam sizes = viewResultSizes(c.op, c.kind);
  Extents wanted = withConstants(model, sizes);
  size_t handed = 0;
  size_t fixed = 0;
  bool runsOut = false;
  bool isMisplaced = false;
  for (auto [sourceDim, group] :
       llvm::enumerate(viewReassociation(c.op, c.kind))) {
    bool isOpen = source.dim(static_cast<int64_t>(sourceDim)).isKnown();
    for (int64_t dim : group) {
      if (extentOf(result.getType(), dim).isKnown() ||
          static_cast<size_t>(dim) >= wanted.size())
        continue;
      if (handed++ >= sizes.dynamics.size()) {
        runsOut |= isOpen;
        continue;
      }
      Int value = model.constant(sizes.dynamics[handed - 1]);
      fixed += isOpen && value.isKnown();
      isMisplaced |= (value != Int::fromExtent(wanted[dim])).holds();
    }
  }
  bool rewrites = handed - fixed != sizes.dynamics.size();
  if (handed > sizes.dynamics.size() && (runsOut || rewrites) &&
      model.isReached())
    c.fail(
        "it has {0} unknown extents but {1} size operands; absorbing the cast "
        "before it crashes",
        handed, sizes.dynamics.size());
  else if (handed <= sizes.dynamics.size() && rewrites && isMisplaced &&
           model.isLive())
    c.fail(
        "absorbing the cast before it hands an unknown extent the size operand "
        "of another");
}

void checkEncodedEmpty(OpCheck &c) {
  auto type = dyn_cast<RankedTensorType>(c.op->getResult(0).getType());
  if (!type || !type.getEncoding())
    return;
  FoldModel &model = FoldModel::get(c);
  Operation *empty = model.producer(c.op->getOperand(0), OpKind::TensorEmpty);
  if (!empty ||
      cast<RankedTensorType>(empty->getResult(0).getType()).getEncoding() !=
          type.getEncoding())
    return;
  Extents sizes =
      withConstants(model, viewResultSizes(empty, OpKind::TensorEmpty));
  if (isAtLeastAsStatic(type.getShape(), sizes) &&
      countDynamic(type.getShape()) < countDynamic(sizes) &&
      model.findStrictUser(type))
    c.fail("it is merged into the tensor.empty before it, which loses the "
           "encoding {0}",
           type.getEncoding());
}

constexpr const char *kReshapeFix =
    "use one tensor.reshape in place of the two";

} // namespace

void addTensorShapeHazards(RuleRegistry &rules) {
  auto add = [&](StringRef id, ArrayRef<unsigned> releases) -> Rule & {
    return rules.addHazard(id, {kCanonicalizePass}, releases);
  };
  add("hazard-slice-dropped-dimension", kAllReleases)
      .on({OpKind::TensorExtractSlice, OpKind::TensorInsertSlice})
      .summary("A rank-reducing slice with a constant operand drops the wrong "
               "extent of 1.")
      .explanation("The result fails to verify, or holds the wrong elements.")
      .fix("slice at full rank, and change the rank with tensor.collapse_shape "
           "or "
           "tensor.expand_shape")
      .check(checkDroppedDimension);
  add("hazard-dim-of-expand", {19, 20})
      .on(OpKind::TensorDim)
      .summary("The dim of an expand_shape group with two unknown extents is "
               "wrong.")
      .fix("use the size operand of the expand_shape in place of tensor.dim")
      .check(checkDimOfExpand);
  add("hazard-collapse-of-expand", {19, 20})
      .on(OpKind::TensorCollapseShape)
      .summary("An expand and a collapse that leave two unknown extents in a "
               "group are merged into an invalid op.")
      .fix(kReshapeFix)
      .check(checkCollapseOfExpand);
  add("hazard-expand-of-collapse", {19, 20})
      .on(OpKind::TensorExpandShape)
      .summary("A collapse and an expand with unknown extents are merged, "
               "ignoring output_shape.")
      .fix(kReshapeFix)
      .check(checkExpandOfCollapse);
  add("hazard-expand-of-cast", {20, 21, 22})
      .on(OpKind::TensorExpandShape)
      .summary(
          "An expand_shape of a cast crashes or gets a wrong shape, unless "
          "its size operands match its unknown extents.")
      .fix("give output_shape an operand for each ? of the result, and a "
           "literal "
           "for each static extent")
      .check(checkExpandOfCast);
  add("hazard-cast-of-empty", kAllReleases)
      .on(OpKind::TensorCast)
      .summary("A cast of a tensor.empty to a more static type loses the "
               "encoding.")
      .fix("create the tensor.empty with its final type")
      .check(checkEncodedEmpty);
}

} // namespace mlir::guard
