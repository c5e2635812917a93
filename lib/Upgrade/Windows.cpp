// The convolutions, the pools and the matrix products.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Create.h"
#include "Draft.h"
#include "Guard/Support/Constraint.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard::upgrade {
namespace {

Int extentOf(Type type, size_t axis) {
  Integers shape = Draft::shapeOf(type).value_or(Integers());
  return axis < shape.size() && shape[axis] >= 0 ? Int(shape[axis]) : Int();
}

Int entryOf(const Draft &op, StringRef attribute, size_t position) {
  Integers list = op.list(attribute);
  return position < list.size() ? Int(list[position]) : Int();
}

/// It used to be the result's type, as far as that is allowed now.
void addAccumulator(Draft &op) {
  Type input = Draft::storageOf(op.operands[0].getType());
  Type accumulator = Draft::storageOf(op.types[0]);
  if (accumulator.isF64())
    op.warn("is on f64, which TOSA now has no accumulator for; it may not be "
            "lowered");
  if (accumulator.isBF16())
    op.warn("summed in bf16, and must now sum in f32; its results will be "
            "rounded less");
  if (isa<FloatType>(accumulator) && !accumulator.isF16())
    accumulator = op.builder.getF32Type();
  else if (isa<IntegerType>(accumulator))
    accumulator = op.builder.getIntegerType(input.isInteger(16) ? 48 : 32);
  op.attributes.set("acc_type", TypeAttr::get(accumulator));
}

void appendZeroPoints(Draft &op) {
  auto [first, second] = op.takeZeroPoints();
  Type other = op.operands.size() > 1 ? op.operands[1].getType() : op.types[0];
  op.appendZeroPoint(first, op.operands[0].getType());
  op.appendZeroPoint(second, other);
}

/// What the last window leaves of an axis and its padding; 0 if that is
/// unknown.
int64_t findRemainder(const Draft &op, size_t axis) {
  Int span = entryOf(op, "kernel", axis);
  if (!op.name.contains("pool") && op.operands.size() > 1)
    span = ((extentOf(op.operands[1].getType(),
                      op.name == "depthwise_conv2d" ? axis : axis + 1) -
             1) *
            entryOf(op, "dilation", axis)) +
           1;
  Int travel = extentOf(op.operands[0].getType(), axis + 1) +
               entryOf(op, "pad", 2 * axis) +
               entryOf(op, "pad", (2 * axis) + 1) - span;
  Int stride = entryOf(op, "stride", axis);
  return (travel >= 0).holds() && (stride > 0).holds() ? *travel % *stride : 0;
}

constexpr size_t kMaxAxes = 3;

bool hasRemainder(const Draft &op) {
  return llvm::any_of(llvm::seq(kMaxAxes), [&](size_t axis) {
    return findRemainder(op, axis) != 0;
  });
}

/// A stride must now divide. The rest comes off the padding, then off the
/// input.
void dropRemainder(Draft &op) {
  Integers pad = op.list("pad");
  auto type = cast<RankedTensorType>(op.operands[0].getType());
  Integers shape(type.getShape());
  for (size_t axis = 0; axis < kMaxAxes; ++axis) {
    int64_t remainder = findRemainder(op, axis);
    if (remainder == 0)
      continue;
    int64_t &after = pad[(2 * axis) + 1];
    int64_t unusedPadding = std::clamp<int64_t>(after, 0, remainder);
    if (op.name == "avg_pool2d" && unusedPadding > 0)
      op.warn("has padding that no window reaches; it now gives the true mean "
              "at that edge, where the old lowering divided by too little");
    after -= unusedPadding;
    shape[axis + 1] -= remainder - unusedPadding;
    if (shape[axis + 1] <= 0)
      return op.refuse("has windows that see nothing but padding",
                       "write it as a constant");
  }
  op.setList("pad", pad);
  if (ArrayRef(shape) == type.getShape())
    return;
  op.operands[0] =
      op.add("slice", op.operands[0], type.clone(shape),
             {op.builder.getNamedAttr("start", op.builder.getDenseI64ArrayAttr(
                                                   Integers(shape.size(), 0))),
              op.builder.getNamedAttr("size",
                                      op.builder.getDenseI64ArrayAttr(shape))});
}

/// The declared shape used to win over the formula.
void dropOutShape(Draft &op) {
  Integers pad = op.list("out_pad");
  for (size_t axis = 0; axis < 2 && pad.size() == 4; ++axis) {
    Int declared = extentOf(op.types[0], axis + 1);
    if (Int stated = entryOf(op, "out_shape", axis + 1); (stated > 0).holds())
      declared = declared.orElse(stated);
    Int after = declared - pad[2 * axis] -
                extentOf(op.operands[1].getType(), axis + 1) -
                ((extentOf(op.operands[0].getType(), axis + 1) - 1) *
                 entryOf(op, "stride", axis));
    if (after.isKnown())
      pad[(2 * axis) + 1] = *after;
  }
  if (pad != op.list("out_pad")) {
    Integers stated = op.list("out_pad");
    auto isNegated = [&](size_t first) {
      return (Int(pad[first]) + pad[first + 1] + stated[first] +
              stated[first + 1])
          .is(0);
    };
    op.warn(llvm::formatv(
        "has an out_pad of [{0:$[, ]}], {1}; with [{2:$[, ]}] it computes what "
        "it did{3}",
        llvm::make_range(stated.begin(), stated.end()),
        isNegated(0) && isNegated(2)
            ? "which has the wrong sign for its result shape"
            : "which contradicts its result shape",
        llvm::make_range(pad.begin(), pad.end()),
        pad[0] != 0 || pad[2] != 0 ? ", which may be shifted" : ""));
    op.setList("out_pad", pad);
  }
  op.take("out_shape");
}

/// A cast, unlike a reshape, cannot hide an extent that is not as it should be.
Value castTo(Draft &op, Value value, ArrayRef<int64_t> shape) {
  auto type = RankedTensorType::get(shape, getElementTypeOrSelf(value));
  if (type == value.getType() || op.isRefused)
    return value;
  return create<tensor::CastOp>(op.builder, op.location, type, value);
}

/// MLIR lowers no convolution whose weights have a dynamic extent.
Value multiplyMatrices(Draft &op, int64_t rows, int64_t columns) {
  auto addBatch = [&](Value matrix) {
    Integers shape = Draft::shapeOf(matrix.getType()).value_or(Integers());
    shape.insert(shape.begin(), 1);
    return op.addReshape(matrix, shape, {{0, 1}, {2}});
  };
  Type type = cast<ShapedType>(op.types[0]).clone({1, rows, columns});
  auto weights = cast<ShapedType>(op.operands[1].getType());
  Value transposed =
      op.add("transpose", op.operands[1],
             weights.clone({weights.getDimSize(1), weights.getDimSize(0)}),
             op.builder.getNamedAttr("perms",
                                     op.builder.getDenseI32ArrayAttr({1, 0})));
  op.rename("input_zp", "a_zp");
  op.rename("weight_zp", "b_zp");
  Value product =
      op.add("matmul", {addBatch(op.operands[0]), addBatch(transposed)}, type,
             op.takeAll());
  return op.addReshape(op.add("add", {product, op.operands[2]}, type),
                       {rows, columns}, {{0, 1}, {2}});
}

Value convolve(Draft &op, int64_t rows, int64_t columns) {
  const SmallVector<ReassociationIndices> groups = {{0, 1, 2}, {3}};
  for (Value &matrix : MutableArrayRef(op.operands).take_front(2)) {
    ArrayRef<int64_t> shape = cast<ShapedType>(matrix.getType()).getShape();
    matrix = op.addReshape(matrix, {shape[0], 1, 1, shape[1]}, groups);
  }
  op.setList("pad", {0, 0, 0, 0});
  op.setList("stride", {1, 1});
  op.setList("dilation", {1, 1});
  Type image = cast<ShapedType>(op.types[0]).clone({rows, 1, 1, columns});
  return op.addReshape(op.add("conv2d", op.operands, image, op.takeAll()),
                       {rows, columns}, groups);
}

void replaceFullyConnected(Draft &op) {
  Value &input = op.operands[0], &weights = op.operands[1];
  Type result = op.types[0], bias = op.operands[2].getType();
  for (Type type : {input.getType(), weights.getType(), result})
    if (Draft::shapeOf(type).value_or(Integers()).size() != 2)
      return op.refuse("needs operands and a result of rank 2",
                       "give them their shapes");
  // Each extent stands in two types, and may be known in only one.
  auto extent = [](Type type, size_t axis, Type other, size_t otherAxis) {
    Int known = extentOf(type, axis).orElse(extentOf(other, otherAxis));
    return known.isKnown() ? *known : ShapedType::kDynamic;
  };
  input = castTo(op, input,
                 {extent(input.getType(), 0, result, 0),
                  extent(input.getType(), 1, weights.getType(), 1)});
  weights = castTo(op, weights,
                   {extent(weights.getType(), 0, result, 1),
                    extent(weights.getType(), 1, input.getType(), 1)});
  int64_t rows = extent(result, 0, input.getType(), 0);
  int64_t columns = extent(result, 1, weights.getType(), 0);
  bool isStatic = cast<ShapedType>(weights.getType()).hasStaticShape() &&
                  extentOf(bias, 0).isKnown();
  bool fitsMatmul = Draft::storageOf(input.getType()) ==
                        Draft::storageOf(weights.getType()) &&
                    getElementTypeOrSelf(bias) == getElementTypeOrSelf(result);
  Value value = isStatic || !fitsMatmul ? convolve(op, rows, columns)
                                        : multiplyMatrices(op, rows, columns);
  op.replacement = castTo(op, value, cast<ShapedType>(result).getShape());
}

} // namespace

void addWindowConverters(Converters &converters) {
  constexpr StringLiteral kConvolutions =
      "conv2d conv3d depthwise_conv2d transpose_conv2d";
  converters.insert(
      converters.end(),
      {
          {20, kConvolutions, 3,
           [](const Draft &op) { return !op.has("acc_type"); }, addAccumulator},
          {21, "fully_connected", 3, always, replaceFullyConnected},
          {21, "avg_pool2d conv2d conv3d depthwise_conv2d max_pool2d", 1,
           hasRemainder, dropRemainder, false},
          {21, "transpose_conv2d", 3,
           [](const Draft &op) { return op.has("out_shape"); }, dropOutShape},
          {21, kConvolutions, 3, hasOperands<3>, appendZeroPoints},
          {21, "avg_pool2d", 1, hasOperands<1>, appendZeroPoints},
          {21, "matmul", 2, hasOperands<2>, appendZeroPoints},
      });
}

} // namespace mlir::guard::upgrade
