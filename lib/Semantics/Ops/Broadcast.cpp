// Applies a function to each element.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Algebra.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::eval {

/// TOSA has no empty tensors, so nothing says that a dynamic 1 gives way to 0.
static bool repeatsDynamicToEmpty(Step &s, size_t operand, int64_t axis,
                                  int64_t extent) {
  auto type = dyn_cast<RankedTensorType>(s.op->getOperand(operand).getType());
  return extent == 0 && (!type || type.isDynamicDim(axis));
}

bool broadcastOperands(Step &s, size_t count) {
  MutableArrayRef<Array> operands =
      MutableArrayRef<Array>(s.operands).take_front(count);
  int64_t rank = 0;
  for (const Array &operand : operands)
    rank = std::max(rank, operand.rank());
  Extents shape(rank, 1);
  for (const Array &operand : operands)
    for (auto [common, extent] :
         llvm::zip(llvm::reverse(shape), llvm::reverse(operand.shape)))
      common = extent == 1 ? common : extent;

  constexpr const char *kMismatch = "has operands whose shapes do not agree";
  for (auto [number, operand] : llvm::enumerate(operands)) {
    if (operand.shape == shape)
      continue;
    if (!s.require(isTosa(s.kind) || operand.rank() == 0, kMismatch))
      return false;
    Box box{shape, Extents(rank, 0)};
    Extents strides = stridesOf(operand.shape);
    for (int64_t axis = 0; axis < operand.rank(); ++axis) {
      int64_t target = axis + rank - operand.rank();
      if (operand.shape[axis] == shape[target])
        box.strides[target] = strides[axis];
      else if (!s.require(
                   operand.shape[axis] == 1 &&
                       !repeatsDynamicToEmpty(s, number, axis, shape[target]),
                   kMismatch))
        return false;
    }
    std::optional<Array> expanded =
        s.interpreter.allocate(operand.format, shape);
    if (!expanded)
      return false;
    box.read(operand, *expanded);
    operand = *expanded;
  }
  return true;
}

ScalarOp scalarOpOf(const Step &s, size_t count) {
  ScalarOp scalar{s.op, {}, &s.format(), 0, s.interpreter.options};
  for (size_t i = 0; i < count; ++i)
    scalar.operands.push_back(&s[i].format);
  return scalar;
}

bool mapKernel(Step &s, const Kernel &kernel, size_t count,
               ArrayRef<Cell> fixed) {
  if (!s.requireTypes(bool(kernel)) || !broadcastOperands(s, count))
    return false;
  Array *result = count == 0 ? s.addDeclaredResult() : s.addResult(s[0].shape);
  if (!result)
    return false;
  SmallVector<const Cell *, 3> sources;
  for (size_t k = 0; k < count; ++k)
    sources.push_back(s[k].cells().data());
  SmallVector<Cell, 3> cells(count);
  llvm::append_range(cells, fixed);
  for (int64_t i = 0, e = result->size(); i < e; ++i) {
    for (size_t k = 0; k < count; ++k)
      cells[k] = sources[k][i];
    (*result)[i] = kernel(cells.data());
    if ((*result)[i].status == Status::Trap)
      return s.require(false, kTraps);
  }
  return true;
}

bool mapFunction(Step &s, const Approximated &function) {
  return mapKernel(s,
                   kernelOf<Floats>(scalarOpOf(s, 1),
                                    [&](const auto &d, Cell x) {
                                      return d.apply(function, x);
                                    }),
                   1);
}

Cell choose(const Step &s, const Format &format, Cell condition, Cell a,
            Cell b) {
  if (!condition.isSymbolic())
    return Logic::select(condition, a, b);
  if (format.isComplex()) {
    auto [x, y] = std::pair(s.interpreter.partsOf(a), s.interpreter.partsOf(b));
    return s.interpreter.complexOf(
        choose(s, format.partFormat(), condition, x.first, y.first),
        choose(s, format.partFormat(), condition, x.second, y.second));
  }
  return TermLogic(s.interpreter.options)
      .select(condition, s.path()->lift(a, format), s.path()->lift(b, format));
}

Cell converted(const Step &s, Cell cell, const Format &from, const Format &to,
               Sign sign) {
  if (from.storesLike(to))
    return cell;
  ScalarOp scalar{s.op, {&from}, &to, 0, s.interpreter.options};
  constexpr auto kNearest = llvm::RoundingMode::NearestTiesToEven;
  if (cell.isSymbolic())
    return to.isFloat() ? TermFloats(scalar).convert(kNearest, cell)
                        : TermIntegers(scalar).resize(sign, cell);
  return to.isFloat() ? Floats(scalar).convert(kNearest, cell)
                      : Integers(scalar).resize(sign, cell);
}

bool mapKernels(Step &s) {
  return llvm::all_of(s.instruction->kernels, [&](const Kernel &kernel) {
    return mapKernel(s, kernel, s.operands.size());
  });
}

bool noteFaults(Step &s) {
  for (const Cell &cell : s.results[0].cells())
    if (cell.isSymbolic())
      s.path()->faults.push_back(s.path()->read(cell).poison);
    else if (!cell.isKnown())
      s.mayFault();
  return true;
}

Cell extremeOf(const Format &format, Extreme which, bool ignoresNaN, Cell a,
               Cell b) {
  if (!a.isKnown() || !b.isKnown())
    return Cell::lacking(std::max(a.status, b.status));
  if (format.isFloat())
    return extremeOfReals(which, ignoresNaN, a, b);
  bool isLess = format.valueOf(a) < format.valueOf(b);
  return isLess == (which == Extreme::Greatest) ? b : a;
}

} // namespace mlir::guard::eval
