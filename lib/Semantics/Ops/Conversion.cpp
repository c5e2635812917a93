// tosa.rescale and apply_scale.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/EvaluationViews.h"
#include "Families.h"
#include "Semantics/Algebra.h"

namespace mlir::guard::eval {

/// On wide numbers.
template <typename D>
static Cell scale(const D &w, Cell value, Cell multiplier, Cell shift,
                  bool roundsTwice) {
  constexpr Sign kSigned = Sign::Signed;
  Cell place = w.sub(shift, w.constant(1));
  Cell half = w.shl(w.constant(1), place);
  if (roundsTwice)
    half = w.select(
        w.lt(kSigned, shift, w.constant(32)), half,
        w.add(half, w.select(isNegative(w, value), w.constant(-(1 << 30)),
                             w.constant(1 << 30))));
  Cell product = w.mul(value, multiplier);
  Cell scaled = w.shr(kSigned, w.add(product, half), shift);
  Cell overflows = w.either(w.mulOverflows(kSigned, value, multiplier),
                            w.addOverflows(kSigned, product, half));
  return w.poisonIf(w.ge(Sign::Unsigned, place, w.constant(63)),
                    w.poisonIf(w.either(overflows, exceeds(w, scaled, 32)),
                               scaled, Status::Overflow),
                    Status::BadShift);
}

Cell applyScale(int64_t value, int64_t multiplier, int64_t shift) {
  return scale(Integers(Format(), Format()), Cell::ofInteger(value),
               Cell::ofInteger(multiplier), Cell::ofInteger(shift),
               /*roundsTwice=*/false);
}

namespace {

bool rescale(Step &s) {
  RescaleView view = viewRescale(s.op);
  if (!s.requireTypes(!s[0].format.isFloat() && !s.format().isFloat() &&
                      !rescaleContradictsItsTypes(s.op)) ||
      !s.require(!view.perChannel || s[0].rank() > 0, "has no channels"))
    return false;
  bool isInexact = viewScaleRounding(s.op) == ScaleRounding::Inexact;
  if (isInexact && s.holdsTerms())
    return runUninterpreted(s);
  Format from = Format::ofInteger(s[0].format.width, view.inputUnsigned);
  Format to = Format::ofInteger(s.format().width, view.outputUnsigned);
  int64_t channels = view.perChannel ? s[0].shape.back() : 1;
  Extents multipliers, shifts;
  int64_t inputZero = 0, outputZero = 0;
  if (!s.read(view.multiplier, channels, multipliers) ||
      !s.read(view.shift, channels, shifts) ||
      !s.readZeroPoints(inputZero, outputZero) || !s.addResult(s[0].shape))
    return false;
  // An unsigned zero point may be stored in a signless tensor.
  if (from.isUnsigned)
    inputZero = from.wrap(inputZero).integer;
  if (to.isUnsigned)
    outputZero = to.wrap(outputZero).integer;

  Format wide;
  ScalarOp scalar = scalarOpOf(s, 1);
  scalar.operands.append(2, &wide);
  Kernel kernel = kernelOf<Integers>(scalar, [&](const auto &d, Cell x,
                                                 Cell multiplier, Cell shift) {
    constexpr Sign kSigned = Sign::Signed;
    auto w = d.wide();
    Cell value = w.sub(d.widen(signOf(from), x), w.constant(inputZero));
    Cell sum = w.add(
        scale(w, value, multiplier, shift, view.scale32 && view.doubleRound),
        w.constant(outputZero));
    Cell limit = w.shl(w.constant(1), w.sub(shift, w.constant(1)));
    Cell overflows = exceeds(w, sum, 32);
    if (view.scale32)
      overflows = w.either(
          overflows, w.either(w.lt(kSigned, value, w.sub(w.constant(0), limit)),
                              w.ge(kSigned, value, limit)));
    sum = extreme(w, Extreme::Greatest, kSigned, sum,
                  w.constant(static_cast<int64_t>(to.lowest())));
    sum = extreme(w, Extreme::Least, kSigned, sum,
                  w.constant(static_cast<int64_t>(
                      std::min<WideInt>(to.highest(), INT64_MAX))));
    return w.poisonIf(overflows, w.resize(kSigned, sum), Status::Overflow);
  });
  for (auto [i, out, in] :
       llvm::enumerate(s.results[0].cells(), s[0].cells())) {
    int64_t multiplier = multipliers[i % channels],
            shift = shifts[i % channels];
    // apply_scale takes more, since a mul is lowered to it.
    if (!in.isKnown() && !in.isSymbolic())
      out = in;
    else if (shift < 2 || shift > 62)
      out = Cell::lacking(Status::BadShift);
    else if (!llvm::isUInt<31>(multiplier))
      out = Cell::lacking(Status::BadOperand);
    else
      out = kernel(
          std::array{in, Cell::ofInteger(multiplier), Cell::ofInteger(shift)}
              .data());
    if (isInexact && out.isKnown()) {
      // It may be scaled in f32, and rounded either way.
      out.status = Status::Unstable;
      out.error = 1 + (std::abs(static_cast<float>(out.integer)) * 0x1p-22F);
    }
  }
  return true;
}

bool applyScaleOp(Step &s) {
  if (!s.requireTypes(!s.format().isFloat() && s[1].format.width <= 32))
    return false;
  bool roundsTwice = viewScaleRounding(s.op) == ScaleRounding::Double;
  // The three differ in width.
  Format wide;
  ScalarOp scalar{
      s.op, {&wide, &wide, &wide}, &s.format(), 0, s.interpreter.options};
  Kernel kernel = kernelOf<Integers>(
      scalar, [&](const auto &w, Cell value, Cell multiplier, Cell shift) {
        Cell scaled = scale(w, value, multiplier, shift, roundsTwice);
        Sign sign = signOf(s.format());
        return w.poisonIf(w.resizeOverflows(sign, scaled),
                          w.resize(sign, scaled), Status::Overflow);
      });
  return mapKernel(
      s,
      [&](const Cell *x) {
        std::array<Cell, 3> operands;
        for (auto [i, operand] : llvm::enumerate(operands))
          operand = converted(s, x[i], s[i].format, wide, signOf(s[i].format));
        return kernel(operands.data());
      },
      3);
}

} // namespace

void addConversionOps(Handlers &handlers) {
  handlers.add({OpKind::Rescale}, rescale);
  handlers.add({OpKind::ApplyScale}, applyScaleOp);
}

} // namespace mlir::guard::eval
