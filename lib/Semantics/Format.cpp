// How the elements of a type are held, rounded and stored.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Format.h"

#include "Compat/ElementTypes.h"
#include "Compat/EvaluationViews.h"
#include "Guard/Semantics/Elements.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Format.h"

#include <cmath>

namespace mlir::guard::eval {

StringRef describe(Status status) {
  switch (status) {
  case Status::Known:
    return "known";
  case Status::Unstable:
    return "unstable";
  case Status::Symbolic:
    return "a term";
  case Status::Poison:
    return "undefined (poison)";
  case Status::Overflow:
  case Status::Wrapped:
    return "undefined (overflow)";
  case Status::BadShift:
    return "undefined (shift out of range)";
  case Status::BadIndex:
    return "undefined (index out of range)";
  case Status::BadOperand:
    return "undefined (operand out of range)";
  case Status::Uninitialised:
    return "undefined (uninitialised)";
  case Status::Race:
    return "undefined (a race)";
  case Status::Trap:
    return "undefined";
  }
  return "";
}

static APFloat converted(APFloat value, const llvm::fltSemantics &semantics) {
  bool losesInfo = false;
  value.convert(semantics, APFloat::rmNearestTiesToEven, &losesInfo);
  return value;
}

static double toDouble(const APFloat &value) {
  return converted(value, APFloat::IEEEdouble()).convertToDouble();
}

Format Format::ofInteger(unsigned width, bool isUnsigned) {
  Format format;
  format.width = width;
  format.isUnsigned = isUnsigned || width == 1;
  return format;
}

Format Format::ofFloat(const llvm::fltSemantics &semantics) {
  Format format;
  APFloat largest = APFloat::getLargest(semantics);
  format.width = APFloat::semanticsSizeInBits(semantics);
  format.semantics = &semantics;
  format.precision = static_cast<int>(APFloat::semanticsPrecision(semantics));
  format.minExponent = APFloat::semanticsMinExponent(semantics);
  format.largest = toDouble(largest);
  format.smallest = std::ldexp(1.0, format.minExponent - format.precision + 1);
  format.unitRoundoff = std::ldexp(1.0, -format.precision);
  format.hasInfinity =
      APFloat(semantics, largest.bitcastToAPInt() + 1).isInfinity();
  return format;
}

std::optional<Format> Format::of(Type element) {
  if (isMxInt8(element))
    return ofInteger(8);
  Type storage = storageTypeOf(element);
  unsigned width = bitWidthOf(storage);
  if (width == 0 || width > 64)
    return std::nullopt;
  if (auto floating = dyn_cast<FloatType>(storage))
    return ofFloat(floating.getFloatSemantics());
  return ofInteger(width, isUnsignedElement(element));
}

Format Format::ofAny(Type element) {
  if (std::optional<Format> number = of(element))
    return *number;
  Format format;
  format.kind = Kind::Handle;
  auto complex = dyn_cast<ComplexType>(element);
  if (std::optional<Format> part =
          complex ? of(complex.getElementType()) : std::nullopt;
      part && part->isFloat()) {
    format.kind = Kind::Complex;
    format.partSemantics = part->semantics;
  }
  return format;
}

double Format::round(double value) const {
  if (width == 64 || value == 0 || !std::isfinite(value))
    return value;
  if (width == 32 && precision == 24 && std::abs(value) <= largest)
    return static_cast<float>(value);
  if (std::abs(value) > 2 * largest)
    return std::copysign(HUGE_VAL, value);
  // A sum with this has its last place where the result's is, so the host
  // rounds.
  constexpr int kFraction = 52, kBias = 1023;
  int exponent =
      static_cast<int>(llvm::bit_cast<uint64_t>(std::abs(value)) >> kFraction);
  uint64_t biased =
      std::max(exponent, minExponent + kBias) + kFraction + 1 - precision;
  auto large = llvm::bit_cast<double>(biased << kFraction);
  double result = std::copysign((std::abs(value) + large) - large, value);
  return std::abs(result) > largest ? std::copysign(HUGE_VAL, value) : result;
}

Cell Format::fromBits(uint64_t bits) const {
  if (!isFloat())
    return wrap(bits);
  if (semantics == &APFloat::IEEEsingle())
    return Cell::ofReal(llvm::bit_cast<float>(static_cast<uint32_t>(bits)));
  APInt stored(width, asUnsigned(static_cast<int64_t>(bits)));
  return Cell::ofReal(toDouble(APFloat(*semantics, stored)));
}

uint64_t Format::toBits(const Cell &cell) const {
  if (!isFloat())
    return asUnsigned(cell.integer);
  if (semantics == &APFloat::IEEEsingle())
    return llvm::bit_cast<uint32_t>(static_cast<float>(cell.real));
  return converted(APFloat(cell.real), *semantics)
      .bitcastToAPInt()
      .getZExtValue();
}

std::string Format::print(const Cell &cell) const {
  if (!cell.isKnown())
    return describe(cell.status).str();
  if (width == 1)
    return cell.integer ? "true" : "false";
  if (!isFloat())
    return isUnsigned ? std::to_string(asUnsigned(cell.integer))
                      : std::to_string(cell.integer);
  if (std::isnan(cell.real))
    return "nan";
  std::string text;
  llvm::raw_string_ostream(text)
      << llvm::format("%.*g", width > 32 ? 17 : 9, cell.real);
  return text;
}

} // namespace mlir::guard::eval
