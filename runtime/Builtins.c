// What lowered code would otherwise take from MLIR's runner library, or from a
// recent C compiler's.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard-c/Model.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

typedef struct RankedMemRef {
  char *allocated, *data;
  int64_t offset;
  /// The sizes, then the strides.
  int64_t layout[];
} RankedMemRef;

typedef struct UnrankedMemRef {
  int64_t rank;
  const RankedMemRef *ranked;
} UnrankedMemRef;

static void copyAxes(int64_t bytes, int64_t rank, const int64_t *sizes,
                     const char *from, const int64_t *fromStrides, char *to,
                     const int64_t *toStrides) {
  if (rank == 0)
    memmove(to, from, bytes);
  else if (rank == 1 && *fromStrides == 1 && *toStrides == 1)
    memmove(to, from, *sizes * bytes);
  else
    for (int64_t i = 0; i < *sizes; ++i)
      copyAxes(bytes, rank - 1, sizes + 1, from + i * *fromStrides * bytes,
               fromStrides + 1, to + i * *toStrides * bytes, toStrides + 1);
}

void memrefCopy(int64_t bytes, const UnrankedMemRef *source,
                const UnrankedMemRef *target) {
  int64_t rank = source->rank;
  const RankedMemRef *from = source->ranked, *to = target->ranked;
  for (int64_t axis = 0; axis < rank; ++axis)
    if (from->layout[axis] == 0)
      return;
  copyAxes(bytes, rank, from->layout, from->data + from->offset * bytes,
           from->layout + rank, to->data + to->offset * bytes,
           to->layout + rank);
}

typedef union FloatBits {
  float real;
  uint32_t bits;
} FloatBits;

/// Rounds to nearest even. A bf16 is returned in the low half of a float.
float __truncsfbf2(float value) {
  uint32_t bits = (FloatBits){.real = value}.bits;
  bits = isnan(value) ? bits | 0x400000 : bits + 0x7FFF + (bits >> 16 & 1);
  return (FloatBits){.bits = bits >> 16}.real;
}

/// Rounds to an odd float first, so that rounding twice does no harm.
float __truncdfbf2(double value) {
  FloatBits near = {.real = (float)value};
  if (near.real != value && !isnan(value))
    near.bits = (near.bits - (fabs(near.real) > fabs(value))) | 1;
  return __truncsfbf2(near.real);
}

typedef struct Float8Format {
  int fractionBits, bias;
  /// The bits just past those of the largest number: an infinity, or else NaN.
  uint32_t overflow;
} Float8Format;

static Float8Format formatOf(int32_t element) {
  return element == GuardFloat8E5M2 ? (Float8Format){2, 15, 0x7C}
                                    : (Float8Format){3, 7, 0x7F};
}

double guardWidenFloat8(uint32_t bits, int32_t element) {
  Float8Format format = formatOf(element);
  uint32_t size = bits & 0x7F, one = 1U << format.fractionBits;
  int exponent = size < one ? 1 : (int)(size / one);
  double value = ldexp(size < one ? size : one + size % one,
                       exponent - format.bias - format.fractionBits);
  if (size >= format.overflow)
    value = size == 0x7C ? INFINITY : NAN;
  return bits & 0x80 ? -value : value;
}

/// Rounds to nearest even.
uint32_t guardNarrowFloat8(double value, int32_t element) {
  Float8Format format = formatOf(element);
  uint32_t sign = signbit(value) ? 0x80 : 0;
  if (!isfinite(value))
    return sign | (isnan(value) ? 0x7F : format.overflow);
  int least = 1 - format.bias;
  int exponent = fabs(value) < ldexp(1, least) ? least : ilogb(value);
  // A fraction that is rounded up to 2 carries into the exponent.
  uint32_t size =
      ((uint32_t)(exponent - least) << format.fractionBits) +
      (uint32_t)nearbyint(ldexp(fabs(value), format.fractionBits - exponent));
  return sign | (size < format.overflow ? size : format.overflow);
}
