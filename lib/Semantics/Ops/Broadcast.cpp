// Applies a function to each element.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"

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

bool mapUnary(Step &s, function_ref<Cell(Cell)> kernel) {
  Array *result = s.addResult(s[0].shape);
  if (!result)
    return false;
  for (auto [out, in] : llvm::zip(result->cells(), s[0].cells()))
    out = in.isKnown() ? kernel(in) : Cell::lacking(in.status);
  return true;
}

bool mapBinary(Step &s, function_ref<Cell(Cell, Cell)> kernel) {
  Array *result = broadcastOperands(s, 2) ? s.addResult(s[0].shape) : nullptr;
  if (!result)
    return false;
  for (auto [out, a, b] :
       llvm::zip(result->cells(), s[0].cells(), s[1].cells())) {
    Status status = std::max(a.status, b.status);
    out = status == Status::Known ? kernel(a, b) : Cell::lacking(status);
  }
  return true;
}

bool mapKernels(Step &s) {
  if (!broadcastOperands(s, s.operands.size()))
    return false;
  SmallVector<const Cell *, 3> sources;
  for (const Array &operand : s.operands)
    sources.push_back(operand.cells().data());
  SmallVector<Cell, 3> cells(sources.size());
  for (const Kernel &kernel : s.instruction->kernels) {
    Array *result =
        s.operands.empty() ? s.addDeclaredResult() : s.addResult(s[0].shape);
    if (!result)
      return false;
    for (int64_t i = 0, e = result->size(); i < e; ++i) {
      for (size_t k = 0; k < cells.size(); ++k)
        cells[k] = sources[k][i];
      (*result)[i] = kernel(cells.data());
      if ((*result)[i].status == Status::Trap)
        return s.require(false, kTraps);
    }
  }
  return true;
}

bool noteFaults(Step &s) {
  if (!llvm::all_of(s.results[0].cells(), std::mem_fn(&Cell::isKnown)))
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
