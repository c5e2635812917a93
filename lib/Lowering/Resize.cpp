// tosa.resize. Left of the first pixel MLIR extrapolates, which is wrong for
// integers and overflows floats.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Semantics/Elements.h"
#include "LinalgBuilder.h"
#include "OwnLowering.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {
namespace {

struct Axis {
  int64_t numerator, denominator, offset, border;
};

/// The two pixels around a position, and how far it lies past the first, in
/// parts of the numerator.
struct Neighbours {
  std::array<Value, 2> pixels;
  Value rest;
};

class ResizeBuilder : LinalgBuilder {
public:
  ResizeBuilder(Operation *op, std::array<Axis, 2> axes)
      : LinalgBuilder(op), axes(axes), image(op->getOperand(0)),
        element(getElementTypeOrSelf(op->getResult(0))),
        extents(extentsOf(image)) {}

  bool run(bool isBilinear) {
    SmallVector<Value> sizes = extents;
    for (auto [axis, size] : llvm::zip(axes, llvm::drop_begin(sizes))) {
      size = make<arith::MulIOp>(make<arith::SubIOp>(size, index(1)),
                                 index(axis.numerator));
      size = make<arith::AddIOp>(
          size, index(axis.border - axis.offset + axis.denominator));
      size = make<arith::DivSIOp>(size, index(axis.denominator));
    }
    return finish(loops({}, empty(sizes, element),
                        builder.getMultiDimIdentityMap(4), [&](ValueRange) {
                          Neighbours y = around(0), x = around(1);
                          return SmallVector<Value>{
                              isBilinear ? interpolate(y, x) : nearest(y, x)};
                        })[0]);
  }

private:
  Neighbours around(int64_t which) {
    const Axis &axis = axes[which];
    Value step = index(axis.numerator), one = index(1);
    // One pixel further, it is not negative, and so divides downwards.
    Value scaled = make<arith::AddIOp>(
        make<arith::MulIOp>(loopIndex(which + 1), index(axis.denominator)),
        index(axis.offset + axis.numerator));
    Value second = make<arith::DivSIOp>(scaled, step);
    Value last = make<arith::SubIOp>(extents[which + 1], one);
    auto inside = [&](Value pixel) {
      return make<arith::MinSIOp>(make<arith::MaxSIOp>(pixel, index(0)), last);
    };
    return {{inside(make<arith::SubIOp>(second, one)), inside(second)},
            make<arith::RemSIOp>(scaled, step)};
  }

  Value read(Value y, Value x) {
    return create<tensor::ExtractOp>(
        builder, op->getLoc(), image,
        ValueRange{loopIndex(0), y, x, loopIndex(3)});
  }

  Value nearest(const Neighbours &y, const Neighbours &x) {
    auto choose = [&](const Neighbours &two, const Axis &axis) {
      return select(compare(arith::CmpIPredicate::sge, two.rest,
                            index((axis.numerator + 1) / 2)),
                    two.pixels[1], two.pixels[0]);
    };
    Value row = choose(y, axes[0]);
    return read(row, choose(x, axes[1]));
  }

  /// In 64 bits, where no narrower pixels overflow.
  Value interpolate(const Neighbours &y, const Neighbours &x) {
    Type i64 = builder.getI64Type(), f64 = builder.getF64Type();
    bool isFloat = isa<FloatType>(element);
    auto weight = [&](const Neighbours &two, const Axis &axis, int side) {
      Value parts = make<arith::IndexCastOp>(
          i64, side == 1
                   ? two.rest
                   : make<arith::SubIOp>(index(axis.numerator), two.rest));
      return isFloat ? make<arith::DivFOp>(
                           make<arith::SIToFPOp>(f64, parts),
                           constant(builder.getF64FloatAttr(
                               static_cast<double>(axis.numerator))))
                     : parts;
    };
    auto times = [&](Value a, Value b) {
      return isFloat ? make<arith::MulFOp>(a, b) : make<arith::MulIOp>(a, b);
    };
    Value sum;
    for (int i : {0, 1}) {
      for (int j : {0, 1}) {
        Value term = read(y.pixels[i], x.pixels[j]);
        if (bitWidthOf(term.getType()) < 64)
          term = isFloat ? make<arith::ExtFOp>(f64, term)
                         : make<arith::ExtSIOp>(i64, term);
        term = times(term, weight(y, axes[0], i));
        term = times(term, weight(x, axes[1], j));
        sum = !sum      ? term
              : isFloat ? make<arith::AddFOp>(sum, term)
                        : make<arith::AddIOp>(sum, term);
      }
    }
    if (bitWidthOf(element) == 64)
      return sum;
    if (!isFloat)
      return make<arith::TruncIOp>(element, sum);
    sum = make<arith::TruncFOp>(builder.getF32Type(), sum);
    return element.isF32() ? sum : make<arith::TruncFOp>(element, sum);
  }

  std::array<Axis, 2> axes;
  Value image;
  Type element;
  SmallVector<Value> extents;
};

} // namespace

bool lowerResize(Operation *op) {
  if (kindOf(op->getName()) != OpKind::Resize)
    return false;
  ResizeView view = viewResize(op);
  auto scale = valuesOf(view.scale), offset = valuesOf(view.offset),
       border = valuesOf(view.border);
  auto image = dyn_cast<RankedTensorType>(op->getOperand(0).getType());
  if (!image || image.getRank() != 4 || !scale || scale->size() != 4 ||
      !offset || offset->size() != 2 || !border || border->size() != 2)
    return false;
  Type from = image.getElementType();
  Type to = getElementTypeOrSelf(op->getResult(0));
  bool widens =
      view.isBilinear && from.isSignlessInteger() && to.isSignlessInteger();
  if ((from != to && !widens) || !from.isSignlessIntOrFloat() ||
      std::max(bitWidthOf(from), bitWidthOf(to)) > 64)
    return false;
  std::array<Axis, 2> axes{};
  for (auto [i, axis] : llvm::enumerate(axes)) {
    axis = {(*scale)[2 * i], (*scale)[(2 * i) + 1], (*offset)[i], (*border)[i]};
    if (!llvm::all_of(std::array{axis.numerator, axis.denominator, axis.offset,
                                 axis.border},
                      llvm::isInt<32>) ||
        axis.numerator < 1 || axis.denominator < 1 ||
        axis.offset < -axis.numerator)
      return false;
  }
  return ResizeBuilder(op, axes).run(view.isBilinear);
}

} // namespace mlir::guard
