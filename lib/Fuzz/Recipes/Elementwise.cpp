// Elementwise ops and conversions.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/ElementTypes.h"
#include "Fuzz/Recipes.h"
#include "Guard/Check/Operands.h"

#include <cmath>

namespace mlir::guard::fuzz {
namespace {

/// A shape that broadcasts to that of `full`.
Dims broadcastingTo(ProgramBuilder &p, Value full) {
  Dims shape = dimsOf(full);
  if (p.dice.chance(50))
    return shape;
  for (int64_t &extent : shape)
    extent = p.dice.chance(50) ? 1 : extent;
  if (!shape.empty() && p.dice.chance(30))
    shape.erase(shape.begin(), shape.begin() + p.dice.below(shape.size()) + 1);
  return shape;
}

SmallVector<Value, 3> broadcastPair(ProgramBuilder &p, Value full) {
  SmallVector<Value, 3> pair{
      full, p.operand(broadcastingTo(p, full), elementOf(full))};
  if (p.dice.chance(35))
    std::swap(pair[0], pair[1]);
  return pair;
}

template <Holding Held>
void unary(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Held);
  p.add(p.tosa(kind, input), input.getType());
}

template <Holding Held>
void binary(ProgramBuilder &p, OpKind kind) {
  Value full = p.input(Held);
  TosaOp op = p.tosa(kind, broadcastPair(p, full));
  if (kind == OpKind::Maximum || kind == OpKind::Minimum)
    op.ignoresNaN(p.dice.chance(20));
  p.add(op, full.getType());
}

void compare(ProgramBuilder &p, OpKind kind) {
  Value full = p.input(Holding::Numbers);
  p.add(p.tosa(kind, broadcastPair(p, full)),
        tensorOf(dimsOf(full), p.builder.getI1Type()));
}

void shiftOrDivide(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Integers);
  Value amount = p.bounded(broadcastingTo(p, input), elementOf(input),
                           kind == OpKind::IntDiv ? 1 : 0, 3);
  TosaOp op = p.tosa(kind, {input, amount});
  if (kind == OpKind::ArithmeticRightShift)
    op.flag("round", p.dice.chance(50));
  p.add(op, input.getType());
}

void mul(ProgramBuilder &p, OpKind kind) {
  Value full = p.input(Holding::Numbers);
  Type element = elementOf(full);
  int64_t shift =
      element.isInteger(32) && p.dice.chance(40) ? p.dice.between(1, 4) : 0;
  if (!isa<FloatType>(element) && widthOf(element) < 32 && p.dice.chance(70))
    element = p.builder.getI32Type();
  p.add(p.tosa(kind, broadcastPair(p, full)).mulShift(shift),
        tensorOf(dimsOf(full), element));
}

void select(ProgramBuilder &p, OpKind kind) {
  Value full = p.input(Holding::Anything);
  SmallVector<Value, 3> operands = broadcastPair(p, full);
  operands.insert(operands.begin(),
                  p.operand(broadcastingTo(p, full), p.builder.getI1Type()));
  p.add(p.tosa(kind, operands), full.getType());
}

void negate(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Numbers);
  Type element = elementOf(input);
  int64_t inputZeroPoint = p.zeroPoint(element);
  p.add(p.tosa(kind, input)
            .zeroPoints(inputZeroPoint, element, p.zeroPoint(element), element),
        input.getType());
}

void clamp(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Numbers);
  Type element = elementOf(input);
  auto low = static_cast<double>(
      p.dice.between(isUnsignedElement(element) ? 0 : -3, 3));
  double high = low + static_cast<double>(p.dice.between(0, 4));
  // The whole range of the type, which canonicalize looks out for.
  if (auto [lowest, highest] = integerRange(element); p.dice.chance(20)) {
    if (element.isF32()) {
      low = -(high = INFINITY);
    } else if (lowest.isKnown() && widthOf(element) <= 48) {
      low = static_cast<double>(*lowest);
      high = static_cast<double>(*highest);
    }
  }
  Type bounds =
      isUnsignedElement(element)
          ? p.builder.getIntegerType(widthOf(element), /*isSigned=*/false)
          : element;
  p.add(p.tosa(kind, input)
            .clampBounds(p.number(bounds, low), p.number(bounds, high))
            .ignoresNaN(p.dice.chance(20)),
        input.getType());
}

void table(ProgramBuilder &p, OpKind kind) {
  Dims shape = dimsOf(p.input(Holding::Anything));
  bool isWide = p.dice.chance(50);
  Type element = p.builder.getIntegerType(isWide ? 16 : 8);
  Value input = p.operand(shape, element);
  Value entries = p.operand(isWide ? 513 : 256, element);
  p.add(p.tosa(kind, {input, entries}),
        tensorOf(shape, isWide ? p.builder.getI32Type() : element));
}

void convert(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Anything);
  p.add(p.tosa(kind, input),
        tensorOf(dimsOf(input), p.element(Holding::Anything)));
}

void rescale(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Integers);
  Type from = elementOf(input);
  Type to = p.element(Holding::Integers);
  bool scale32 = widthOf(from) <= 32 && p.dice.chance(70);
  bool perChannel = rankOf(input) > 0 && p.dice.chance(40);
  Dims multipliers(perChannel ? dimsOf(input).back() : 1);
  for (int64_t &multiplier : multipliers)
    multiplier = p.dice.between(8, 15) << (scale32 ? 27 : 11);
  int64_t inputZeroPoint = p.zeroPoint(from);
  int64_t outputZeroPoint = p.zeroPoint(to);
  p.add(p.tosa(kind, input)
            .flag("scale32", scale32)
            .flag("per_channel", perChannel)
            .list("multiplier", multipliers)
            .list("shift", Dims(multipliers.size(), scale32 ? 32 : 16))
            .zeroPoints(inputZeroPoint, from, outputZeroPoint, to)
            .rounding(scale32 && p.dice.chance(50))
            .unsignedSides(isUnsignedElement(from), isUnsignedElement(to)),
        tensorOf(dimsOf(input), to));
}

void applyScale(ProgramBuilder &p, OpKind kind) {
  Dims shape = dimsOf(p.input(Holding::Anything));
  Type i32 = p.builder.getI32Type();
  Value input = p.operand(shape, i32);
  Value multiplier = p.bounded(shape, i32, 1 << 29, 1 << 30);
  Value shift = p.bounded(shape, p.builder.getI8Type(), 30, 34);
  p.add(p.tosa(kind, {input, multiplier, shift}).rounding(p.dice.chance(50)),
        input.getType());
}

} // namespace

void addElementwiseRecipes(RecipeRegistry &registry) {
  using K = OpKind;
  registry.add({K::Ceil, K::Cos, K::Erf, K::Floor, K::Rsqrt, K::Sigmoid, K::Sin,
                K::Tanh},
               unary<Holding::Floats>, 1);
  registry.add({K::Exp, K::Log, K::Reciprocal}, unary<Holding::Floats>, 3);
  registry.add({K::BitwiseNot, K::Clz}, unary<Holding::Integers>, 1);
  registry.add(K::LogicalNot, unary<Holding::Booleans>, 2);
  registry.add(K::Abs, unary<Holding::Numbers>, 3);
  registry.add(K::Identity, unary<Holding::Anything>, 2);
  registry.add({K::Add, K::Sub}, binary<Holding::Numbers>, 6);
  registry.add({K::Maximum, K::Minimum}, binary<Holding::Numbers>, 3);
  registry.add(K::Pow, binary<Holding::Floats>, 1);
  registry.add({K::BitwiseAnd, K::BitwiseOr, K::BitwiseXor},
               binary<Holding::Integers>, 1);
  registry.add({K::LogicalAnd, K::LogicalOr, K::LogicalXor},
               binary<Holding::Booleans>, 1);
  registry.add({K::Equal, K::Greater, K::GreaterEqual}, compare, 3);
  registry.add({K::LogicalLeftShift, K::LogicalRightShift}, shiftOrDivide, 1);
  registry.add({K::ArithmeticRightShift, K::IntDiv}, shiftOrDivide, 3);
  registry.add(K::Mul, mul, 6);
  registry.add(K::Select, select, 5);
  registry.add(K::Negate, negate, 4);
  registry.add(K::Clamp, clamp, 5);
  registry.add(K::Table, table, 3);
  registry.add(K::Cast, convert, 6);
  registry.add(K::Rescale, rescale, 5);
  registry.add(K::ApplyScale, applyScale, 1);
}

} // namespace mlir::guard::fuzz
