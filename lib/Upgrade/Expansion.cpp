// Gives a tensor.expand_shape the sizes that it used to work out by itself.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Create.h"
#include "Draft.h"
#include "OldDialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/MathExtras.h"

namespace mlir::guard::upgrade {

/// What the group at `dim` of the source leaves for its dynamic extent. Null if
/// that is not settled.
static Value addOpenExtent(Draft &op, int64_t dim, ArrayRef<int64_t> extents) {
  int64_t others = 1;
  for (int64_t extent : extents)
    if (!ShapedType::isDynamic(extent) &&
        llvm::MulOverflow(others, extent, others))
      return {};
  if (others == 0 || llvm::count(extents, ShapedType::kDynamic) > 1)
    return {};
  Value total =
      create<tensor::DimOp>(op.builder, op.location, op.operands[0], dim);
  if (others == 1)
    return total;
  return create<arith::DivUIOp>(
      op.builder, op.location, total,
      create<arith::ConstantIndexOp>(op.builder, op.location, others));
}

static void stateSizes(Draft &op) {
  auto groups = dyn_cast_or_null<ArrayAttr>(op.take("reassociation"));
  std::optional<Integers> from = Draft::shapeOf(op.operands[0].getType());
  std::optional<Integers> to = Draft::shapeOf(op.types[0]);
  if (!groups || !from || !to || op.operands.size() != 1 ||
      groups.size() != from->size() ||
      !llvm::all_of(groups, llvm::IsaPred<ArrayAttr>))
    return op.refuse(
        "needs one ranked source, and a group for each of its extents",
        "correct its reassociation or its types");
  SmallVector<Value> sizes;
  // The verifier sees to it that the groups follow one another.
  ArrayRef<int64_t> rest = *to;
  for (auto [dim, group] : llvm::enumerate(groups)) {
    ArrayRef<int64_t> extents = rest.take_front(cast<ArrayAttr>(group).size());
    rest = rest.drop_front(extents.size());
    if (!ShapedType::isDynamicShape(extents))
      continue;
    if (!sizes.emplace_back(
            addOpenExtent(op, static_cast<int64_t>(dim), extents)))
      return op.refuse(
          "leaves an extent open that does not follow from extent " +
              Twine(dim) + " of its source",
          "state its 'output_shape'");
  }
  op.replacement = create<tensor::ExpandShapeOp>(
      op.builder, op.location, op.types[0], op.operands[0], groups, sizes,
      op.builder.getDenseI64ArrayAttr(*to));
}

void addExpansionConverters(Converters &converters) {
  converters.push_back({19, kOldExpansion, 1, always, stateSizes});
}

} // namespace mlir::guard::upgrade
