// The convolutions, fully_connected and matmul.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "DotProducts.h"

namespace mlir::guard::eval {

/// Far beyond any level of the specification, and safe to multiply.
constexpr int64_t kMaxWindowParameter = INT32_MAX;

int64_t windowCount(int64_t input, int64_t before, int64_t after,
                    int64_t kernel, int64_t stride, int64_t dilation) {
  if (std::min({input, kernel, stride, dilation}) < 1 ||
      std::min(before, after) < 0 ||
      std::max({before, after, kernel, stride, dilation}) > kMaxWindowParameter)
    return -1;
  int64_t travel = input + before + after - ((kernel - 1) * dilation) - 1;
  return travel < 0 ? -1 : (travel / stride) + 1;
}

namespace {

constexpr const char *kMismatch = "has operands whose shapes do not agree";

/// Sets what does not depend on shapes. The first `count` operands take part.
bool prepare(Step &s, size_t count, Type accumulator, DotProducts &job) {
  const Format *format =
      accumulator ? s.interpreter.formatOf(accumulator) : &s.format();
  if (!format)
    return false;
  job.accumulator = *format;
  job.isSymbolic = s.holdsTerms();
  bool isFloat = s.format().isFloat();
  return s.requireTypes(format->isFloat() == isFloat &&
                        llvm::all_of(ArrayRef(s.operands).take_front(count),
                                     [&](const Array &operand) {
                                       return operand.format.isFloat() ==
                                              isFloat;
                                     })) &&
         s.readZeroPoints(job.rowZero, job.filterZero) &&
         s.require(!isFloat || (job.rowZero == 0 && job.filterZero == 0),
                   "has a float zero point other than 0");
}

/// Where a convolution's window lies, on its 0 to 3 spatial axes.
struct Geometry {
  Extents input, kernel, output, pad, stride, dilation;
  bool isTransposed = false;

  int64_t outputExtent(size_t axis) const {
    int64_t before = pad[2 * axis];
    int64_t after = pad[(2 * axis) + 1];
    if (!isTransposed)
      return windowCount(input[axis], before, after, kernel[axis], stride[axis],
                         dilation[axis]);
    if (std::min({input[axis], kernel[axis], stride[axis]}) < 1 ||
        std::min(before, after) <= -kernel[axis] ||
        std::max({before, after, stride[axis]}) > kMaxWindowParameter)
      return -1;
    return toExtent((WideInt(input[axis] - 1) * stride[axis]) + kernel[axis] +
                    before + after);
  }

  /// The input position that a tap reads; out of range for padding.
  int64_t source(size_t axis, int64_t position, int64_t tap) const {
    if (!isTransposed)
      return (position * stride[axis]) - pad[2 * axis] + (tap * dilation[axis]);
    int64_t distance = position - pad[2 * axis] - tap;
    return distance % stride[axis] == 0 ? distance / stride[axis] : -1;
  }

  /// The terms of one output pixel: for each tap, `channels` channels from
  /// `firstChannel` on.
  void gather(const Array &image, int64_t pixel, int64_t firstChannel,
              int64_t channels, MutableArrayRef<const Cell *> terms) const {
    std::array<int64_t, 3> position{}, tap{};
    for (size_t axis = output.size(); axis-- > 0; pixel /= output[axis])
      position[axis] = pixel % output[axis];
    do {
      int64_t offset = pixel;
      bool isInside = true;
      for (size_t axis = 0; axis < input.size() && isInside; ++axis) {
        int64_t at = source(axis, position[axis], tap[axis]);
        isInside = at >= 0 && at < input[axis];
        offset = isInside ? (offset * input[axis]) + at : 0;
      }
      if (isInside)
        gatherStrided(image, (offset * image.shape.back()) + firstChannel, 1,
                      terms.take_front(channels));
      else
        std::fill_n(terms.begin(), channels, nullptr);
      terms = terms.drop_front(channels);
    } while (nextIndex(tap, kernel));
  }
};

bool readGeometry(Step &s, const ConvView &view, Geometry &geometry) {
  size_t axes = s.kind == OpKind::Conv3D ? 3 : 2;
  if (s.kind == OpKind::FullyConnected)
    axes = 0;
  geometry.isTransposed = s.kind == OpKind::TransposeConv2D;
  if (!s.requireRank(s[0], axes + 2) || !s.requireRank(s[1], axes + 2) ||
      !s.requireRank(s[2], 1) || !s.read(view.pad, 2 * axes, geometry.pad) ||
      !s.read(view.stride, axes, geometry.stride) ||
      !s.read(view.dilation, geometry.isTransposed ? 0 : axes,
              geometry.dilation))
    return false;
  geometry.input = Extents(ArrayRef(s[0].shape).slice(1, axes));
  geometry.kernel =
      Extents(ArrayRef(s[1].shape)
                  .slice(s.kind == OpKind::DepthwiseConv2D ? 0 : 1, axes));
  for (size_t axis = 0; axis < axes; ++axis)
    if (!s.require(geometry.output.emplace_back(geometry.outputExtent(axis)) >
                       0,
                   "has a window that does not fit its input"))
      return false;
  return true;
}

bool convolveDepthwise(Step &s, const Geometry &geometry, DotProducts job) {
  const Array &weight = s[1];
  int64_t multiplier = weight.shape[3];
  job.filters = multiplier;
  job.depth = weight.shape[0] * weight.shape[1];
  for (int64_t channel = 0; channel < weight.shape[2]; ++channel) {
    if (s[2].size() != 1)
      job.biases = s[2].cells().slice(channel * multiplier, multiplier);
    auto gatherRow = [&](int64_t pixel, MutableArrayRef<const Cell *> terms) {
      geometry.gather(s[0], pixel, channel, 1, terms);
    };
    auto gatherFilter = [&](int64_t m, MutableArrayRef<const Cell *> terms) {
      gatherStrided(weight, (channel * multiplier) + m, job.rowStride, terms);
    };
    if (!job.compute(s, gatherRow, gatherFilter))
      return false;
    job.output += multiplier;
  }
  return true;
}

bool holdsNonFinite(const Array &array) {
  return array.format.isFloat() &&
         llvm::any_of(array.cells(), [](const Cell &cell) {
           return !cell.isKnown() || !std::isfinite(cell.real);
         });
}

bool convolve(Step &s) {
  ConvView view = viewConv(s.op, s.kind);
  Geometry geometry;
  DotProducts job;
  if (!readGeometry(s, view, geometry) || !prepare(s, 3, view.accumulator, job))
    return false;
  const Array &input = s[0], &weight = s[1], &bias = s[2];
  bool isDepthwise = s.kind == OpKind::DepthwiseConv2D;
  int64_t channels = input.shape.back();
  int64_t outputs =
      isDepthwise ? weight.shape[2] * weight.shape[3] : weight.shape[0];
  Extents shape{input.shape[0]};
  shape.append(geometry.output);
  shape.push_back(outputs);
  if (!s.require(
          channels == (isDepthwise ? weight.shape[2] : weight.shape.back()) &&
              (bias.size() == 1 || bias.size() == outputs),
          kMismatch) ||
      !s.addResult(shape))
    return false;
  const Array &result = s.results[0];
  if (result.size() == 0)
    return true;

  // Decomposed, it multiplies each input with zeros that pad the kernel.
  if (geometry.isTransposed && !job.isSymbolic && holdsNonFinite(input)) {
    std::fill(result.cells().begin(), result.cells().end(), unstable());
    return true;
  }
  job.rows = result.size() / outputs;
  job.biases = bias.cells();
  job.output = result.cells().data();
  job.rowStride = outputs;
  if (isDepthwise)
    return convolveDepthwise(s, geometry, job);
  job.filters = outputs;
  job.depth = weight.size() / outputs;
  return job.compute(
      s,
      [&](int64_t pixel, MutableArrayRef<const Cell *> terms) {
        if (!terms.empty())
          geometry.gather(input, pixel, 0, channels, terms);
      },
      [&](int64_t filter, MutableArrayRef<const Cell *> terms) {
        gatherStrided(weight, filter * job.depth, 1, terms);
      });
}

bool multiplyMatrices(Step &s) {
  const Array &a = s[0], &b = s[1];
  DotProducts job;
  if (!s.requireRank(a, 3) || !s.requireRank(b, 3) ||
      !s.require(a.shape[0] == b.shape[0] && a.shape[2] == b.shape[1],
                 kMismatch) ||
      !prepare(s, 2, {}, job) ||
      !s.addResult({a.shape[0], a.shape[1], b.shape[2]}))
    return false;
  job.rows = a.shape[1];
  job.depth = a.shape[2];
  job.filters = job.rowStride = b.shape[2];
  for (int64_t batch = 0; batch < a.shape[0]; ++batch) {
    job.output = s.results[0].cells().data() + (batch * job.rows * job.filters);
    auto gatherRow = [&](int64_t row, MutableArrayRef<const Cell *> terms) {
      gatherStrided(a, ((batch * job.rows) + row) * job.depth, 1, terms);
    };
    auto gatherColumn = [&](int64_t column,
                            MutableArrayRef<const Cell *> terms) {
      gatherStrided(b, (batch * job.depth * job.filters) + column, job.filters,
                    terms);
    };
    if (!job.compute(s, gatherRow, gatherColumn))
      return false;
  }
  return true;
}

} // namespace

void addConvolutionOps(Handlers &handlers) {
  handlers.add({OpKind::Conv2D, OpKind::Conv3D, OpKind::DepthwiseConv2D,
                OpKind::FullyConnected, OpKind::TransposeConv2D},
               convolve);
  handlers.add({OpKind::MatMul}, multiplyMatrices);
}

} // namespace mlir::guard::eval
