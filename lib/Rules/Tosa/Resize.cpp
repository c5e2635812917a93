// resize.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"

namespace mlir::guard {
namespace {

struct ResizeAxis {
  ResizeAxis(OpCheck &c, int64_t axis)
      : input(c.operand(0, "input").dim(axis + 1)) {
    ResizeView view = viewResize(c.op);
    IntList scale = c.list(view.scale);
    numerator = scale[2 * axis];
    denominator = scale[(2 * axis) + 1];
    offset = c.list(view.offset)[axis];
    border = c.list(view.border)[axis];
  }

  Int travel() const { return (input - 1) * numerator - offset + border; }
  Int outputExtent() const { return floorDiv(travel(), denominator) + 1; }

  /// MLIR ignores the border, and repeats the edge to fill the declared extent.
  /// That is as meant for a single row or column, and for as long as every
  /// sample starts inside the last input element.
  bool stretchesTo(Int declared) const {
    return declared.isKnown() &&
           (input.is(1) || ((declared > outputExtent()).holds() &&
                            lastStartsInside(declared).holds()));
  }
  Constraint lastStartsInside(Int declared) const {
    return (declared - 1) * denominator + offset < input * numerator;
  }

  /// Requires that an input extent that is not known yet gives `declared`, or
  /// stretches to it.
  void requireReaches(OpCheck &c, Int declared) const {
    constexpr const char *kWhat = "has the wrong result shape";
    c.unless(input == 1, [&] {
      return c.require(declared >= outputExtent(), kWhat) &&
             c.unless(declared == outputExtent(), [&] {
               return c.require(lastStartsInside(declared), kWhat);
             });
    });
  }

  Int input, numerator, denominator, offset, border;
};

void checkParameters(OpCheck &c) {
  c.requireRank(c.operand(0, "input"), 4);
  c.requireEachAtLeast(c.list(viewResize(c.op).scale), 1, "has a bad scale");
}

void checkShape(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  Tensor result = c.result();
  SmallVector<Int, 4> shape{input.dim(0)};
  for (int64_t i = 0; i < 2; ++i) {
    ResizeAxis axis(c, i);
    Int declared = result.dim(i + 1);
    bool isOpen = declared.isKnown() && !axis.input.isKnown();
    if (isOpen)
      axis.requireReaches(c, declared);
    shape.push_back(isOpen || axis.stretchesTo(declared) ? Int()
                                                         : axis.outputExtent());
  }
  shape.push_back(input.dim(3));
  c.requireResultShape(shape);
}

void checkElements(OpCheck &c) {
  Tensor input = c.operand(0, "input");
  Tensor result = c.result();
  bool mayWiden =
      viewResize(c.op).isBilinear && input.isInteger() && result.isInteger();
  if (!mayWiden || result.bitWidth() < input.bitWidth())
    c.requireResultElement(input);
}

void checkLimits(OpCheck &c) {
  constexpr const char *kWhat = "exceeds what the specification allows";
  for (int64_t i = 0; i < 2; ++i) {
    ResizeAxis axis(c, i);
    Int output = c.result().dim(i + 1);
    Int n = axis.numerator;
    c.require(axis.input <= 16383, kWhat);
    c.require(output <= 16383, kWhat);
    c.require(n <= 2048, kWhat);
    c.require(axis.denominator < 16 * n, kWhat);
    c.requireWithin(axis.offset, -1 * n, 16 * n - 1, kWhat);
    c.requireWithin(axis.border, -16 * n, n - 1, kWhat);
    c.require(multipleOf(axis.travel(), axis.denominator),
              "does not divide exactly");
    c.require(output == axis.outputExtent(), "repeats the edge of its input");
  }
}

} // namespace

void addResizeRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-resize-parameters", Aspect::Form)
      .on(OpKind::Resize)
      .summary("A resize has a bad rank, or a scale term below 1.")
      .fix("resize N,H,W,C, with numerators and denominators of 1 or more")
      .check(checkParameters);
  rules.addInvalid("tosa-resize-element-type", Aspect::Element)
      .on(OpKind::Resize)
      .summary("A resize changes the element type.")
      .explanation("Only integer bilinear results are wider than the input.")
      .fix("convert with tosa.cast")
      .check(checkElements);
  rules.addInvalid("tosa-resize-shape", Aspect::Extent)
      .on(OpKind::Resize)
      .summary("The result shape of a resize contradicts its parameters.")
      .explanation("On each axis the result extent is ((I - 1) * numerator - "
                   "offset + border) / denominator + 1. A larger one is let "
                   "through where a larger border would give it.")
      .fix("correct the scale, the offset or the border")
      .check(checkShape);
  rules.addNonconforming("spec-resize-parameters")
      .on(OpKind::Resize)
      .summary("A resize exceeds the specification's ranges, or does not "
               "divide exactly.")
      .explanation("Extents are at most 16383. For a scale n/d: n <= 2048, d < "
                   "16n, -n <= offset < 16n and -16n <= border < n.")
      .fix("reduce the scale to its lowest terms, and set the border so that "
           "the division is exact")
      .check(checkLimits);
}

} // namespace mlir::guard
