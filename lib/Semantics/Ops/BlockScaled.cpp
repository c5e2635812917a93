// The ops on block-scaled tensors: data, and a power of two for each block of
// its last dimension.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "DotProducts.h"

namespace mlir::guard::eval {

namespace {

constexpr const char *kMismatch = "has operands whose shapes do not agree";

/// !tosa.mxint8 counts sixty-fourths.
constexpr double kMxIntUnit = 1.0 / 64;

bool readScaleShape(Step &s, const Array &data, Extents &shape) {
  int64_t block = viewBlockSize(s.op, s.kind);
  if (!s.require(data.rank() > 0 && block > 0 && data.shape.back() % block == 0,
                 "has a partial block"))
    return false;
  shape = data.shape;
  shape.back() /= block;
  return true;
}

/// The exact values, as f64.
std::optional<Array> unscale(Step &s, const Array &data, const Array &scales) {
  Extents scaleShape;
  if (!s.requireTypes(scales.format.isFloat() && s.format().isFloat()) ||
      !readScaleShape(s, data, scaleShape) ||
      !s.require(scales.shape == scaleShape, kMismatch))
    return std::nullopt;
  std::optional<Array> values = s.interpreter.allocate(
      Format::ofFloat(APFloat::IEEEdouble()), data.shape);
  int64_t block = viewBlockSize(s.op, s.kind);
  for (int64_t i = 0; values && i < data.size(); ++i) {
    Cell cell = data[i];
    const Cell &scale = scales[i / block];
    if (!data.format.isFloat())
      cell.real = static_cast<double>(cell.integer) * kMxIntUnit;
    cell.real *= scale.real;
    cell.status = std::max(cell.status, scale.status);
    if (cell.isKnown() && (cell.error > 0 || scale.error > 0))
      cell = unstable();
    (*values)[i] = cell;
  }
  return values;
}

bool castFrom(Step &s) {
  std::optional<Array> values = unscale(s, s[0], s[1]);
  if (!values)
    return false;
  s.operands[0] = *values;
  return mapKernel(
      s,
      [&](const Cell *x) {
        return x->isKnown() ? convertReal(s.format(), *x) : *x;
      },
      1);
}

/// Scales a block so that its largest value lies in the format's top binade.
/// Where that value then saturates, the next scale may be taken instead.
Cell scaleBlock(const Format &format, ArrayRef<Cell> block,
                MutableArrayRef<Cell> data, bool avoidsSaturation) {
  double greatest = 0;
  Status status = Status::Known;
  for (const Cell &cell : block) {
    status = std::max(status, cell.status);
    if (cell.error > 0 || !std::isfinite(cell.real))
      status = std::max(status, Status::Unstable);
    greatest = std::max(greatest, std::abs(cell.real));
  }
  if (status != Status::Known) {
    std::fill(data.begin(), data.end(), Cell::lacking(status));
    return Cell::lacking(status);
  }
  int top = format.isFloat() ? std::ilogb(format.largest) : 0;
  int exponent =
      greatest == 0 ? -127 : std::clamp(std::ilogb(greatest) - top, -127, 127);
  double limit = format.isFloat() ? format.largest : 127 * kMxIntUnit;
  if (avoidsSaturation && exponent < 127 &&
      std::ldexp(greatest, -exponent) > limit)
    ++exponent;
  for (auto [out, in] : llvm::zip(data, block)) {
    double value = std::ldexp(in.real, -exponent);
    out = format.isFloat()
              ? Cell::ofReal(format.round(
                    std::clamp(value, -format.largest, format.largest)))
              : format.saturate(
                    std::llrint(std::clamp(value, -2.0, 2.0) / kMxIntUnit));
  }
  return Cell::ofReal(std::ldexp(1.0, exponent));
}

bool castTo(Step &s) {
  Extents scaleShape;
  if (!s.requireTypes(s[0].format.isFloat() && s.format(1).isFloat()) ||
      !readScaleShape(s, s[0], scaleShape) || !s.addResult(s[0].shape) ||
      !s.addResult(scaleShape))
    return false;
  int64_t block = viewBlockSize(s.op, s.kind);
  for (auto [i, scale] : llvm::enumerate(s.results[1].cells()))
    scale = scaleBlock(s.format(), s[0].cells().slice(i * block, block),
                       s.results[0].cells().slice(i * block, block),
                       s.interpreter.options.takesOtherChoices);
  return true;
}

bool multiplyTransposed(Step &s) {
  std::optional<Array> a = unscale(s, s[0], s[1]);
  std::optional<Array> b = a ? unscale(s, s[2], s[3]) : std::nullopt;
  if (!b || !s.requireRank(*a, 3) || !s.requireRank(*b, 3) ||
      !s.require(a->shape[2] == b->shape[2] &&
                     (b->shape[0] == 1 || b->shape[0] == a->shape[0]),
                 kMismatch) ||
      !s.addResult({a->shape[0], a->shape[1], b->shape[1]}))
    return false;
  DotProducts job;
  job.accumulator = s.format();
  job.rows = a->shape[1];
  job.depth = a->shape[2];
  job.filters = job.rowStride = b->shape[1];
  for (int64_t batch = 0; batch < a->shape[0]; ++batch) {
    auto rowsOf = [&](const Array &array) {
      return [&](int64_t row, MutableArrayRef<const Cell *> terms) {
        int64_t first = batch % array.shape[0] * array.shape[1];
        gatherStrided(array, (first + row) * job.depth, 1, terms);
      };
    };
    job.output = s.results[0].cells().data() + (batch * job.rows * job.filters);
    if (!job.compute(s, rowsOf(*a), rowsOf(*b)))
      return false;
  }
  return true;
}

} // namespace

void addBlockScaledOps(Handlers &handlers) {
  handlers.add({OpKind::CastFromBlockScaled}, castFrom);
  handlers.add({OpKind::CastToBlockScaled}, castTo);
  handlers.add({OpKind::MatMulTBlockScaled}, multiplyTransposed);
}

} // namespace mlir::guard::eval
