// Reduces elements by a kind that an attribute names.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Combiner.h"

#include "Semantics/Algebra.h"

#include "llvm/ADT/StringSwitch.h"

namespace mlir::guard::eval {

Combiner::Combiner(const Step &s, StringRef kind, const Format &format)
    : format(format), name(kind) {
  if (kind == "add" || kind == "mul")
    name += format.isFloat() ? "f" : "i";
  else if (!kind.ends_with("i") && !kind.ends_with("f"))
    name += "i";
  KernelMaker make = findKernelMaker("arith." + name);
  if (make && format.isNumber() && format.isFloat() == (name.back() == 'f'))
    kernel =
        make({s.op, {&format, &format}, &format, 0, s.interpreter.options});
}

Combiner::Combiner(const Step &s, Extreme which) : format(s.format()) {
  ScalarOp scalar{s.op, {&format, &format}, &format, 0, s.interpreter.options};
  if (format.isFloat())
    kernel = kernelOf<Floats>(scalar, [=, skipsNaN = ignoresNaN(s.op, s.kind)](
                                          const auto &d, Cell a, Cell b) {
      return d.extreme(which, skipsNaN, a, b);
    });
  else
    kernel = kernelOf<Integers>(
        scalar, [=, sign = signOf(format)](const auto &d, Cell a, Cell b) {
          return extreme(d, which, sign, a, b);
        });
}

Cell Combiner::identity() const {
  Format sign = Format::ofInteger(format.width);
  sign.isUnsigned = false;
  return llvm::StringSwitch<Cell>(name)
      .Case("mulf", Cell::ofReal(1))
      .Case("muli", Cell::ofInteger(1))
      .Case("maximumf", Cell::ofReal(-HUGE_VAL))
      .Case("minimumf", Cell::ofReal(HUGE_VAL))
      // An infinity or a NaN would serve.
      .Case("maxnumf", unstable())
      .Case("minnumf", unstable())
      .Case("andi", format.wrap(-1))
      .Case("minui", format.wrap(-1))
      .Case("maxsi", format.wrap(sign.lowest()))
      .Case("minsi", format.wrap(sign.highest()))
      .Default(Cell());
}

/// Whether the factors, in some order, leave the range of normal numbers.
static bool mayLeaveRange(const Format &format, ArrayRef<Cell> factors) {
  double small = 1, large = 1;
  for (const Cell &factor : factors)
    if (double size = std::abs(factor.real); size != 0 && std::isfinite(size))
      (size < 1 ? small : large) *= size;
  return large > format.largest ||
         (large > 1 && small < std::ldexp(1.0, format.minExponent));
}

Cell Combiner::combine(ArrayRef<Cell> terms) const {
  if (terms.empty() || !kernel)
    return identity();
  if (terms.size() > 2 && name == "addf" &&
      llvm::none_of(terms, std::mem_fn(&Cell::isSymbolic))) {
    Sum sum(format);
    for (const Cell &term : terms)
      sum.add(term);
    Cell total = sum.total();
    return total.isKnown() ? roundReal(format, total.real, total.error) : total;
  }
  Cell pair[2] = {terms.front()};
  for (const Cell &term : terms.drop_front()) {
    pair[1] = term;
    pair[0] = kernel(pair);
  }
  return terms.size() > 2 && name == "mulf" && pair[0].isKnown() &&
                 mayLeaveRange(format, terms)
             ? unstable()
             : pair[0];
}

} // namespace mlir::guard::eval
