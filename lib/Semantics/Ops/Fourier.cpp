// tosa.fft2d and rfft2d, as the plain sums that define them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/EvaluationViews.h"
#include "Families.h"

#include <complex>

namespace mlir::guard::eval {

namespace {

using Complex = std::complex<double>;

/// One H x W image, and what all its outputs share.
struct Image {
  std::vector<Complex> values;
  double magnitude = 0, error = 0;
  Status status = Status::Known;

  Image(ArrayRef<Array> parts, int64_t start, int64_t size) {
    for (int64_t i = start; i < start + size; ++i) {
      Cell real = parts[0][i];
      Cell imaginary = parts.size() == 2 ? parts[1][i] : Cell::ofReal(0);
      values.emplace_back(real.real, imaginary.real);
      magnitude += std::abs(real.real) + std::abs(imaginary.real);
      error += static_cast<double>(real.error) + imaginary.error;
      status = std::max({status, real.status, imaginary.status});
    }
  }
};

bool transform(Step &s) {
  const Array &input = s[0];
  const Format &format = s.format();
  bool isReal = s.kind == OpKind::RFFT2D;
  if (!s.requireTypes(format.isFloat() && format.storesLike(s.format(1)) &&
                      format.storesLike(input.format) &&
                      format.storesLike(s.operands.back().format)) ||
      !s.requireRank(input, 3) ||
      !s.require(s.operands.back().shape == input.shape,
                 "has operands whose shapes do not agree"))
    return false;
  int64_t height = input.shape[1], width = input.shape[2];
  int64_t size = height * width;
  Extents shape{input.shape[0], height, isReal ? (width / 2) + 1 : width};
  if (!s.require(llvm::isPowerOf2_64(height) && llvm::isPowerOf2_64(width),
                 "needs extents that are powers of two") ||
      !s.addResult(shape) || !s.addResult(shape) ||
      !s.interpreter.spend(WideInt(s.results[0].size()) * size * 8))
    return false;
  if (input.size() == 0)
    return true;

  double sign = !isReal && viewFftIsInverse(s.op) ? 1 : -1;
  std::vector<Complex> roots(size);
  for (int64_t i = 0; i < size; ++i)
    roots[i] = std::polar(1.0, sign * 2 * llvm::numbers::pi * i / size);

  for (int64_t batch = 0, out = 0; batch < shape[0]; ++batch) {
    Image image(s.operands, batch * size, size);
    // The angles are rounded as well as the sums.
    double error = image.error + (format.epsilon() * image.magnitude *
                                  (8 + height + width + std::sqrt(size)));
    auto finish = [&](double value) {
      if (image.status != Status::Known)
        return Cell::lacking(image.status);
      return image.magnitude < format.largest / 2
                 ? roundReal(format, value, error)
                 : unstable();
    };
    for (int64_t k = 0; k < height * shape[2]; ++k, ++out) {
      int64_t stepY = k / shape[2] * width, stepX = k % shape[2] * height;
      Complex sum = 0;
      for (int64_t y = 0; y < height; ++y)
        for (int64_t x = 0; x < width; ++x)
          sum += image.values[(y * width) + x] *
                 roots[((y * stepY) + (x * stepX)) & (size - 1)];
      s.results[0][out] = finish(sum.real());
      s.results[1][out] = finish(sum.imag());
    }
  }
  return true;
}

} // namespace

void addFourierOps(Handlers &handlers) {
  handlers.add({OpKind::FFT2D, OpKind::RFFT2D}, transform);
}

} // namespace mlir::guard::eval
