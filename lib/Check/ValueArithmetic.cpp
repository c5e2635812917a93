// Follows known values through the ops that compute with them, by the kernels
// of the evaluator. An unknown value is an unstable cell there.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/ElementTypes.h"
#include "Guard/Compat/TensorViews.h"
#include "Guard/Compat/TosaViews.h"
#include "Semantics/Ops/Formula.h"
#include "Semantics/Ops/TosaKernels.h"
#include "Semantics/Reals.h"
#include "ValueFlow.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/TypeUtilities.h"

#include <array>

namespace mlir::guard {

using eval::Cell;
using eval::Format;

/// The ops that shapes, indices and parameters are computed with.
static bool isFollowed(OpKind kind) {
  switch (kind) {
  case OpKind::Abs:
  case OpKind::Add:
  case OpKind::AddShape:
  case OpKind::ArithAddI:
  case OpKind::ArithDivSI:
  case OpKind::ArithExtSI:
  case OpKind::ArithIndexCast:
  case OpKind::ArithMaxSI:
  case OpKind::ArithMinSI:
  case OpKind::ArithMulI:
  case OpKind::ArithSubI:
  case OpKind::ArithTruncI:
  case OpKind::BitwiseAnd:
  case OpKind::BitwiseOr:
  case OpKind::BitwiseXor:
  case OpKind::Cast:
  case OpKind::DivCeilShape:
  case OpKind::DivFloorShape:
  case OpKind::Equal:
  case OpKind::Exp2Shape:
  case OpKind::Greater:
  case OpKind::GreaterEqual:
  case OpKind::IndexAdd:
  case OpKind::IndexMul:
  case OpKind::IndexSub:
  case OpKind::IntDiv:
  case OpKind::Log2CeilShape:
  case OpKind::Log2FloorShape:
  case OpKind::LogicalAnd:
  case OpKind::LogicalNot:
  case OpKind::LogicalOr:
  case OpKind::LogicalXor:
  case OpKind::MaxShape:
  case OpKind::Maximum:
  case OpKind::MinShape:
  case OpKind::Minimum:
  case OpKind::ModShape:
  case OpKind::Mul:
  case OpKind::MulShape:
  case OpKind::Negate:
  case OpKind::Reciprocal:
  case OpKind::Sub:
  case OpKind::SubShape:
    return true;
  default:
    return false;
  }
}

static Cell cellOf(const Format &format, const Elements &elements,
                   int64_t index) {
  if (format.isFloat()) {
    std::optional<APFloat> real = elements.splatFloat();
    return real && &real->getSemantics() == format.semantics
               ? format.fromBits(real->bitcastToAPInt().getZExtValue())
               : eval::unstable();
  }
  Int integer = elements.storedInt(elements.isSplat() ? 0 : index);
  return integer.isKnown() ? format.wrap(*integer) : eval::unstable();
}

static Int integerOf(const Format &format, Cell cell) {
  bool fits = !format.isUnsigned || cell.integer >= 0;
  return cell.isKnown() && fits ? Int(cell.integer) : Int();
}

namespace {
class ElementComputer {
public:
  ElementComputer(Operation *op, OpKind kind, Facts &facts)
      : op(op), kind(kind), facts(facts) {}

  Elements compute() {
    if (kind == OpKind::Equal && op->getOperand(0) == op->getOperand(1) &&
        isa<IntegerType>(getElementTypeOrSelf(op->getOperand(0))))
      return facts.keepSplat(1);
    for (Value operand :
         op->getOperands().take_front(eval::countElementwiseOperands(op, kind)))
      if (!sources.emplace_back(facts.elementsOf(operand)))
        return {};
    if (kind == OpKind::Cast && keepsValues())
      return sources[0];
    std::optional<int64_t> count = countResults();
    eval::Kernel kernel = count && readFormats() ? makeKernel() : nullptr;
    if (!kernel)
      return {};

    auto at = [&](int64_t index) {
      std::array<Cell, 2> cells;
      for (auto [cell, format, source] : llvm::zip(cells, formats, sources))
        cell = cellOf(format, source, index);
      return kernel(cells.data());
    };
    bool isSplat = llvm::all_of(sources, std::mem_fn(&Elements::isSplat));
    if (result.isFloat())
      return isSplat ? floatSplat(at(0)) : Elements();
    SmallVector<Int> values;
    for (int64_t i = 0; i < *count; ++i)
      values.push_back(integerOf(result, at(i)));
    Elements list = Elements::ofList(facts.keep<Int>(values), isSplat);
    return sources[0].isOrdered() ? list : list.unordered();
  }

private:
  /// Widening keeps every value, however many there are.
  bool keepsValues() const {
    Type from = getElementTypeOrSelf(op->getOperand(0));
    Type to = getElementTypeOrSelf(op->getResult(0));
    return from == to ||
           (from.isIntOrIndex() && to.isIntOrIndex() &&
            bitWidthOf(to) > bitWidthOf(from) && !to.isUnsignedInteger());
  }

  /// Elements pair up by position only where nothing is broadcast.
  std::optional<int64_t> countResults() {
    Shape shape = facts.shapeOf(op->getResult(0));
    std::optional<int64_t> count;
    for (auto [source, operand] : llvm::zip(sources, op->getOperands())) {
      if (source.isSplat())
        continue;
      int64_t stored = source.storedCount();
      if (stored > kMaxComputedElements || stored != count.value_or(stored) ||
          isa<FloatType>(getElementTypeOrSelf(operand)))
        return std::nullopt;
      if (sources.size() > 1 &&
          !(source.isOrdered() && facts.shapeOf(operand) == shape &&
            (shape ? elementCount(*shape).is(stored)
                   : !isa<ShapedType>(op->getResult(0).getType()))))
        return std::nullopt;
      count = stored;
    }
    return count.value_or(1);
  }

  bool readFormats() {
    result = eval::cellFormatOf(op->getResult(0).getType());
    result.showsOverflow = result.hasInfinity;
    for (size_t i = 0; i < sources.size(); ++i)
      formats.push_back(eval::cellFormatOf(op->getOperand(i).getType()));
    return result.isNumber() &&
           llvm::all_of(formats, std::mem_fn(&Format::isNumber));
  }

  Int valueOf(const Param &param) {
    const int64_t *value = std::get_if<int64_t>(&param.source);
    return value ? Int(*value) : facts.elementsOf(param.getOperand()).at(0);
  }

  eval::Kernel makeKernel() {
    static const eval::EvaluationOptions options;
    eval::ScalarOp scalar{op, {}, &result, 0, options};
    for (const Format &format : formats)
      scalar.operands.push_back(&format);
    if (!isTosa(kind))
      return eval::findKernelMaker(nameOf(kind))(scalar);
    if (kind == OpKind::Reciprocal)
      return reciprocal(scalar);
    if (kind == OpKind::Cast &&
        (isQuantized(getElementTypeOrSelf(op->getOperand(0))) ||
         isQuantized(getElementTypeOrSelf(op->getResult(0)))))
      return {};
    if (kind == OpKind::Negate)
      for (const ZeroPointView &view : viewZeroPoints(op, kind))
        if (!valueOf(view.zeroPoint).is(0))
          return {};
    Int shift = kind == OpKind::Mul ? valueOf(viewMulShift(op)) : Int(0);
    // That of floats can only be 0.
    if (!shift.isKnown() && !result.isFloat())
      return {};
    return eval::tosaKernel(kind, scalar, {*shift});
  }

  /// A constant 0 has a sign, and so an infinite reciprocal.
  eval::Kernel reciprocal(eval::ScalarOp scalar) const {
    if (!result.isFloat() || !result.storesLike(formats[0]))
      return {};
    scalar.operands.push_back(&result);
    return
        [divide = eval::findKernelMaker("arith.divf")(scalar)](const Cell *x) {
          return divide(std::array{Cell::ofReal(1), x[0]}.data());
        };
  }

  Elements floatSplat(Cell cell) const {
    auto type = dyn_cast<FloatType>(getElementTypeOrSelf(op->getResult(0)));
    if (!type || !cell.isKnown())
      return {};
    APFloat value(*result.semantics, APInt(result.width, result.toBits(cell)));
    return Elements::ofPayload(FloatAttr::get(type, value), false);
  }

  Operation *op;
  OpKind kind;
  Facts &facts;
  SmallVector<Elements, 2> sources;
  SmallVector<Format, 2> formats;
  Format result;
};
} // namespace

static Elements applyAffineMap(Operation *op, Facts &facts) {
  AffineMap map = viewAffineApplyMap(op);
  if (map.getNumResults() != 1 || map.getNumInputs() != op->getNumOperands())
    return {};
  eval::Extents inputs;
  for (auto [i, operand] : llvm::enumerate(op->getOperands())) {
    Int input = facts.elementsOf(operand).splatInt();
    if (!input.isKnown() &&
        (i < map.getNumDims() ? map.isFunctionOfDim(i)
                              : map.isFunctionOfSymbol(i - map.getNumDims())))
      return {};
    inputs.push_back(*input);
  }
  Cell value =
      eval::Formula(map.getResult(0), map.getNumDims()).evaluate(inputs);
  return value.isKnown() ? facts.keepSplat(value.integer) : Elements();
}

Elements detail::computeElements(Operation *op, OpKind kind, Facts &facts) {
  if (kind == OpKind::AffineApply)
    return applyAffineMap(op, facts);
  return isFollowed(kind) ? ElementComputer(op, kind, facts).compute()
                          : Elements();
}

} // namespace mlir::guard
