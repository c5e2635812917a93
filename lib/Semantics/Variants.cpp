// The other ways in which an op may rightly be run.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Variants.h"

#include "Reals.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::guard::eval {

static Array mapCells(const Array &array, function_ref<Cell(Cell)> change) {
  Array result = Array::make(array.format, array.shape);
  for (auto [out, in] : llvm::zip(result.cells(), array.cells()))
    out = change(in);
  return result;
}

Array narrowed(const Array &array, const Format &format) {
  return mapCells(array, [&](Cell cell) {
    if (!cell.isKnown())
      return cell;
    if (format.isFloat())
      return roundReal(format, cell.real, cell.error);
    return llvm::isInt<32>(cell.integer) ? cell
                                         : Cell::lacking(Status::Overflow);
  });
}

void applyChoices(const EvaluationOptions &options, const Step &step,
                  MutableArrayRef<Array> arrays) {
  OpKind kind = step.kind;
  if (!isTosa(kind) && !options.takesOtherChoices)
    return;
  auto module = options.takesOtherChoices ? step.op->getParentOfType<ModuleOp>()
                                          : nullptr;
  bool flushesAll = module && module->hasAttr(kMayFlushAttrName);
  for (Array &array : arrays) {
    const Format &format = array.format;
    // Processors flush the denormals of bf16, whatever the dialect.
    if (array.layout || (!isTosa(kind) && !flushesAll &&
                         format.semantics != &APFloat::BFloat()))
      continue;
    if (options.isLenient && !format.isFloat())
      for (Cell &cell : array.cells())
        if (cell.status == Status::Wrapped)
          cell.status = Status::Known;
    if (!options.takesOtherChoices || !format.isFloat() || format.width < 16)
      continue;
    double leastNormal = std::ldexp(1.0, format.minExponent);
    array = mapCells(array, [&](Cell cell) {
      if (cell.isKnown() && std::abs(cell.real) < leastNormal)
        cell.real = flushesAll ? std::copysign(0.0, cell.real) : 0;
      return cell;
    });
  }
}

void allowReassociation(Step &s) {
  StringRef name = s.op->getName().getStringRef();
  if ((s.kind != OpKind::Add && s.kind != OpKind::Sub && name != "arith.addf" &&
       name != "arith.subf") ||
      !s.format().isFloat())
    return;
  for (auto [sum, a, b] :
       llvm::zip(s.results[0].cells(), s[0].cells(), s[1].cells()))
    if (sum.isKnown() && std::isfinite(sum.real))
      sum.error = std::max<float>(
          sum.error,
          static_cast<float>(s.format().epsilon() / kMargin *
                             std::max(std::abs(a.real), std::abs(b.real))));
}

void addNoise(const EvaluationOptions &options, Random &signs,
              const Array &array) {
  if (!array.format.isFloat() || array.layout)
    return;
  for (Cell &cell : array.cells()) {
    bool isUp = options.noise == EvaluationOptions::Noise::RandomSigns
                    ? signs.next() % 2 != 0
                    : cell.real > 0;
    double error = std::exchange(cell.error, 0);
    cell.real += isUp ? error : -error;
  }
}

} // namespace mlir::guard::eval
