// tosa.rescale and apply_scale.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/EvaluationViews.h"
#include "Families.h"

namespace mlir::guard::eval {

Cell applyScale(WideInt value, int64_t multiplier, int64_t shift,
                bool roundsTwice) {
  if (shift < 1 || shift > 63)
    return Cell::lacking(Status::BadShift);
  WideInt half = WideInt(1) << (shift - 1);
  if (roundsTwice && shift > 31)
    half += value >= 0 ? 1 << 30 : -(1 << 30);
  Cell sum = Format().exactly((value * multiplier) + half);
  return sum.isKnown() ? Format::ofInteger(32).exactly(sum.integer >> shift)
                       : sum;
}

namespace {

bool rescale(Step &s) {
  RescaleView view = viewRescale(s.op);
  if (!s.requireTypes(!s[0].format.isFloat() && !s.format().isFloat() &&
                      !rescaleContradictsItsTypes(s.op)) ||
      !s.require(!view.perChannel || s[0].rank() > 0, "has no channels"))
    return false;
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
  bool isInexact = viewScaleRounding(s.op) == ScaleRounding::Inexact;

  auto scale = [&](Cell x, int64_t multiplier, int64_t shift) {
    WideInt value = from.valueOf(from.wrap(x.integer)) - inputZero;
    // apply_scale takes more, since a mul is lowered to it.
    if (shift < 2 || shift > 62)
      return Cell::lacking(Status::BadShift);
    if (!llvm::isUInt<31>(multiplier))
      return Cell::lacking(Status::BadOperand);
    Cell scaled =
        applyScale(value, multiplier, shift, view.scale32 && view.doubleRound);
    if (!scaled.isKnown())
      return scaled;
    WideInt limit = WideInt(1) << (shift - 1);
    if ((view.scale32 && (value < -limit || value >= limit)) ||
        !llvm::isInt<32>(scaled.integer + outputZero))
      return Cell::lacking(Status::Overflow);
    Cell result =
        s.format().wrap(to.saturate(scaled.integer + outputZero).integer);
    if (isInexact) {
      // It may be scaled in f32, and rounded either way.
      result.status = Status::Unstable;
      result.error =
          1 + (std::abs(static_cast<float>(result.integer)) * 0x1p-22F);
    }
    return result;
  };
  for (int64_t i = 0, e = s[0].size(); i < e; ++i)
    s.results[0][i] =
        s[0][i].isKnown()
            ? scale(s[0][i], multipliers[i % channels], shifts[i % channels])
            : s[0][i];
  return true;
}

bool applyScaleOp(Step &s) {
  if (!s.requireTypes(!s.format().isFloat() && s[1].format.width <= 32) ||
      !broadcastOperands(s, 3) || !s.addResult(s[0].shape))
    return false;
  bool roundsTwice = viewScaleRounding(s.op) == ScaleRounding::Double;
  for (auto [out, value, multiplier, shift] : llvm::zip(
           s.results[0].cells(), s[0].cells(), s[1].cells(), s[2].cells())) {
    out = Cell::lacking(
        std::max({value.status, multiplier.status, shift.status}));
    if (out.isKnown())
      out = applyScale(value.integer, multiplier.integer, shift.integer,
                       roundsTwice);
    if (out.isKnown())
      out = s.format().exactly(out.integer);
  }
  return true;
}

} // namespace

void addConversionOps(Handlers &handlers) {
  handlers.add({OpKind::Rescale}, rescale);
  handlers.add({OpKind::ApplyScale}, applyScaleOp);
}

} // namespace mlir::guard::eval
