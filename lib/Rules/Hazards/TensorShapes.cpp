// Patterns of the tensor dialect that get a shape wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

namespace mlir::guard {
namespace {

void checkDroppedDimension(OpCheck &c) {
  StridedSliceView view = viewStridedSlice(c.op, c.kind);
  Tensor part = c.tensor(view.part, "");
  auto mayFold = [&](const MixedParam &list) {
    return llvm::any_of(list.dynamics,
                        [&](Value value) { return mayBeConstant(c, value); });
  };
  if (static_cast<size_t>(part.numDims()) < view.sizes.statics.size() &&
      (mayFold(view.offsets) || mayFold(view.sizes) || mayFold(view.strides)))
    c.fail("its slice, {0}, is retyped by dropping the wrong extent of 1",
           view.part.getType());
}

void checkDimOfExpand(OpCheck &c) {
  Tensor source = c.operand(0, "");
  if ((countDynamic(operandType(c, 0)) > 1 || source.count().is(0)) &&
      producer(c, source.value, OpKind::TensorExpandShape))
    c.fail("it is computed by dividing by the other extents of its group in "
           "the expand_shape, one of which is unknown or 0");
}

void checkCollapseOfExpand(OpCheck &c) {
  if (countDynamic(resultType(c)) > 1 &&
      producer(c, c.op->getOperand(0), OpKind::TensorExpandShape))
    c.fail("it is merged with the expand_shape before it into one that has no "
           "output_shape, which fails to verify");
}

void checkExpandOfCollapse(OpCheck &c) {
  if (!anyType(c, hasUnknownShape) ||
      !producer(c, c.op->getOperand(0), OpKind::TensorCollapseShape))
    return;
  c.fail("it is merged with the collapse_shape before it, by guessing how the "
         "unknown extents split");
  c.onlyForSomeValues();
}

void checkExpandOfCast(OpCheck &c) {
  Value source = c.op->getOperand(0);
  if (Operation *collapse = producer(c, source, OpKind::TensorCollapseShape))
    source = collapse->getOperand(0);
  MixedParam sizes = viewResultSizes(c.op, c.kind);
  if (llvm::all_of(llvm::enumerate(sizes.statics),
                   [&](auto size) {
                     return ShapedType::isDynamic(size.value()) !=
                            extentOf(resultType(c), size.index()).isKnown();
                   }) ||
      !producer(c, source, OpKind::TensorCast))
    return;
  c.fail("it has {0} unknown extents and {1} size operands, and absorbing the "
         "cast before it mixes them up",
         countDynamic(resultType(c)), sizes.dynamics.size());
}

void checkAmbiguousExpand(OpCheck &c) {
  for (ArrayRef<int64_t> group : viewReassociation(c.op, c.kind))
    if (llvm::count_if(group, [&](int64_t dim) {
          return !extentOf(resultType(c), dim).isKnown();
        }) > 1)
      return c.fail("one of its groups has several unknown extents, which the "
                    "pass tries to work out without output_shape");
}

void checkEncodedEmpty(OpCheck &c) {
  auto type = dyn_cast<RankedTensorType>(resultType(c));
  if (type && type.getEncoding() &&
      producer(c, c.op->getOperand(0), OpKind::TensorEmpty))
    c.fail("it is merged into the tensor.empty before it, which loses the "
           "encoding {0}",
           type.getEncoding());
}

constexpr const char *kReshapeFix =
    "use one tensor.reshape in place of the two";

} // namespace

void addTensorShapeHazards(RuleRegistry &rules) {
  rules
      .addHazard("hazard-slice-dropped-dimension", Symptom::WrongValue,
                 "canonicalize")
      .on({OpKind::TensorExtractSlice, OpKind::TensorInsertSlice})
      .summary("A rank-reducing slice with a constant operand drops the wrong "
               "extent of 1.")
      .explanation("The result fails to verify, or holds the wrong elements.")
      .fix("slice at full rank, and change the rank with tensor.collapse_shape "
           "or "
           "tensor.expand_shape")
      .check(checkDroppedDimension);
  rules.addHazard("hazard-dim-of-expand", Symptom::WrongValue, "canonicalize")
      .on(OpKind::TensorDim)
      .summary("The dim of an expand_shape group with two unknown extents is "
               "wrong.")
      .fix("use the size operand of the expand_shape in place of tensor.dim")
      .check(checkDimOfExpand);
  rules.addHazard("hazard-collapse-of-expand", Symptom::Failure, "canonicalize")
      .on(OpKind::TensorCollapseShape)
      .summary("An expand and a collapse that leave two unknown extents in a "
               "group are merged into an invalid op.")
      .fix(kReshapeFix)
      .check(checkCollapseOfExpand);
  rules
      .addHazard("hazard-expand-of-collapse", Symptom::WrongValue,
                 "canonicalize")
      .on(OpKind::TensorExpandShape)
      .summary("A collapse and an expand with unknown extents are merged, "
               "ignoring output_shape.")
      .fix(kReshapeFix)
      .check(checkExpandOfCollapse);
  rules.addHazard("hazard-expand-of-cast", Symptom::WrongValue, "canonicalize")
      .on(OpKind::TensorExpandShape)
      .summary(
          "An expand_shape of a cast crashes or gets a wrong shape, unless "
          "its size operands match its unknown extents.")
      .fix("give output_shape an operand for each ? of the result, and a "
           "literal "
           "for each static extent")
      .check(checkExpandOfCast);
  rules.addHazard("hazard-cast-of-empty", Symptom::Failure, "canonicalize")
      .on(OpKind::TensorCast)
      .summary("A cast of a tensor.empty to a more static type loses the "
               "encoding.")
      .fix("create the tensor.empty with its final type")
      .check(checkEncodedEmpty);
  rules
      .addHazard("hazard-expand-unknown-extents", Symptom::Failure,
                 "one-shot-bufferize")
      .on(OpKind::TensorExpandShape)
      .summary("Bufferization crashes on an expand_shape with two unknown "
               "extents in a group.")
      .fix("use tensor.reshape in its place")
      .check(checkAmbiguousExpand);
}

} // namespace mlir::guard
