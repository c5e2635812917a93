// A function that grows op by op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ProgramBuilder.h"

#include "Compat/ElementTypes.h"
#include "Guard/Semantics/Elements.h"

#include "mlir/AsmParser/AsmParser.h"

namespace mlir::guard::fuzz {

/// Larger results are not used again, so that a program stays quick to run.
constexpr int64_t kMaxReusedElements = 512;

unsigned widthOf(Type element) { return bitWidthOf(storageTypeOf(element)); }

Type widened(Type element) {
  unsigned width = widthOf(element);
  return IntegerType::get(element.getContext(),
                          width == 16 ? 48 : std::max(width, 32U));
}

ProgramBuilder::ProgramBuilder(MLIRContext *context, Dice &dice)
    : dice(dice), builder(context),
      module(ModuleOp::create(builder.getUnknownLoc())) {
  builder.setInsertionPointToEnd(module->getBody());
  function = add("func.func", {}, {},
                 {named("sym_name", builder.getStringAttr("main"))}, 1);
  body = builder.createBlock(&function->getRegion(0));
}

void fitSignature(Operation *function) {
  Region &body = function->getRegion(0);
  function->setAttr("function_type",
                    TypeAttr::get(FunctionType::get(
                        function->getContext(), body.getArgumentTypes(),
                        body.back().back().getOperandTypes())));
}

OwningOpRef<ModuleOp> ProgramBuilder::finish() {
  SmallVector<Value> results;
  for (Operation &op : *body)
    for (Value result : op.getResults())
      // A few ops stay dead, and a few results get a second user.
      if (isa<TensorType, IndexType, IntegerType, FloatType>(
              result.getType()) &&
          dice.chance(result.use_empty() ? 97 : 4))
        results.push_back(result);
  add("func.return", results, {});
  fitSignature(function);
  return std::move(module);
}

Type ProgramBuilder::element(Holding holding) {
  if (holding == Holding::Anything && dice.chance(10))
    holding = Holding::Booleans;
  if (holding == Holding::Booleans)
    return builder.getI1Type();
  bool isFloat = holding == Holding::Floats ||
                 (holding != Holding::Integers && dice.chance(50));
  bool isUsual = dice.chance(75);
  StringRef text;
  if (isFloat && isUsual)
    text = dice.oneOf({"f32", "f32", "f32", "f16", "bf16"});
  else if (isFloat)
    text = dice.oneOf({"f64", "f64", "f32", "f8E5M2", "f8E4M3FN"});
  else if (isUsual)
    text = dice.oneOf({"i32", "i32", "i32", "i8", "i8", "i16"});
  else
    text = dice.oneOf({"i64", "i64", "ui8", "ui8", "ui16", "ui32", "i48", "i4",
                       "!quant.uniform<i8:f32, 0.5>",
                       "!quant.uniform<u8:f32, 0.25:128>"});
  return parseType(text, builder.getContext());
}

int64_t ProgramBuilder::extent() {
  return dice.oneOf({1, 1, 2, 2, 3, 3, 4, 5});
}

Dims ProgramBuilder::shape(int64_t rank) {
  Dims shape(rank);
  for (int64_t &each : shape)
    each = extent();
  return shape;
}

static bool holds(Type element, Holding holding) {
  switch (holding) {
  case Holding::Floats:
    return isa<FloatType>(element);
  case Holding::Integers:
    return !isa<FloatType>(element) && !element.isInteger(1);
  case Holding::Booleans:
    return element.isInteger(1);
  case Holding::Numbers:
    return !element.isInteger(1);
  case Holding::Anything:
    break;
  }
  return true;
}

Value ProgramBuilder::input(Holding holding, int64_t minRank, int64_t maxRank) {
  // The newest first, since most patterns are about an op and the one before.
  for (Value tensor : llvm::reverse(tensors))
    if (holds(elementOf(tensor), holding) && rankOf(tensor) >= minRank &&
        rankOf(tensor) <= maxRank && dice.chance(85))
      return tensor;
  Dims dims = shape(dice.between(minRank, maxRank));
  return fresh(tensorOf(dims, element(holding)));
}

Value ProgramBuilder::operand(ArrayRef<int64_t> shape, Type element) {
  RankedTensorType type = tensorOf(shape, element);
  for (Value tensor : llvm::reverse(tensors))
    if (tensor.getType() == type && dice.chance(20))
      return tensor;
  return fresh(type);
}

TypedAttr ProgramBuilder::number(Type element, double value) {
  Type stored = storageTypeOf(element);
  if (isa<FloatType>(stored))
    return builder.getFloatAttr(stored, value);
  APInt bits(64, static_cast<int64_t>(value), /*isSigned=*/true);
  return builder.getIntegerAttr(stored, bits.sextOrTrunc(bitWidthOf(stored)));
}

DenseElementsAttr
ProgramBuilder::payload(RankedTensorType type,
                        function_ref<double(int64_t)> valueAt) {
  SmallVector<Attribute> values;
  for (int64_t i = 0, e = type.getNumElements(); i < e; ++i)
    values.push_back(number(type.getElementType(), valueAt(i)));
  return DenseElementsAttr::get(
      type.clone(storageTypeOf(type.getElementType())), values);
}

Value ProgramBuilder::constant(RankedTensorType type,
                               ArrayRef<int64_t> values) {
  auto valueAt = [&](int64_t i) {
    return static_cast<double>(values[i % values.size()]);
  };
  return buildConst(builder, payload(type, valueAt), type);
}

Value ProgramBuilder::fresh(RankedTensorType type) {
  if (dice.chance(55))
    return tensors.emplace_back(argument(type));
  // Folds look out for splats, and above all for 0 and 1.
  if (dice.chance(55))
    return constant(type, dice.oneOf({0, 0, 1, 1, 2, -1, -3, 7, 100}));
  double step = isa<FloatType>(type.getElementType()) ? 0.5 : 1;
  auto valueAt = [&](int64_t) {
    return step * static_cast<double>(dice.between(-7, 7));
  };
  return buildConst(builder, payload(type, valueAt), type);
}

Value ProgramBuilder::bounded(ArrayRef<int64_t> shape, Type element,
                              int64_t low, int64_t high) {
  RankedTensorType type = tensorOf(shape, element);
  if (dice.chance(35))
    return argument(type);
  Dims values(dice.chance(50) ? 1 : type.getNumElements());
  for (int64_t &value : values)
    value = dice.between(low, high);
  return constant(type, values);
}

Value ProgramBuilder::argument(Type type) {
  return body->addArgument(type, builder.getUnknownLoc());
}

Value ProgramBuilder::index(int64_t value) {
  if (dice.chance(20))
    return argument(builder.getIndexType());
  return add("arith.constant", {}, builder.getIndexType(),
             named("value", builder.getIndexAttr(value)))
      ->getResult(0);
}

Value ProgramBuilder::scalar(Type type) {
  if (dice.chance(50) || !type.isSignlessIntOrFloat())
    return argument(type);
  auto value = static_cast<double>(dice.between(0, 3));
  return add("arith.constant", {}, type, named("value", number(type, value)))
      ->getResult(0);
}

int64_t ProgramBuilder::zeroPoint(Type element) {
  if (isa<FloatType>(element) || widthOf(element) != 8 || dice.chance(50))
    return 0;
  return isUnsignedElement(element) ? dice.oneOf({3, 128})
                                    : dice.oneOf({-128, -3, 5});
}

Operation *ProgramBuilder::offer(Operation *op) {
  for (Value result : op->getResults())
    if (auto type = dyn_cast<RankedTensorType>(result.getType());
        type && type.hasStaticShape() &&
        type.getNumElements() <= kMaxReusedElements)
      tensors.push_back(result);
  return op;
}

Operation *ProgramBuilder::add(StringRef name, ValueRange operands,
                               TypeRange results,
                               ArrayRef<NamedAttribute> attributes,
                               unsigned numRegions) {
  OperationState state(builder.getUnknownLoc(), name, operands, results,
                       attributes);
  for (unsigned i = 0; i < numRegions; ++i)
    state.addRegion();
  return offer(builder.create(state));
}

void ProgramBuilder::fillRegion(Region &region, TypeRange arguments,
                                function_ref<void(Block &)> fill) {
  OpBuilder::InsertionGuard guard(builder);
  SmallVector<Value> outside = std::exchange(tensors, {});
  SmallVector<Location> places(arguments.size(), builder.getUnknownLoc());
  fill(*builder.createBlock(&region, {}, arguments, places));
  tensors = std::move(outside);
}

StringAttr ProgramBuilder::declareVariable(RankedTensorType type) {
  OpBuilder ahead(function);
  StringAttr name = builder.getStringAttr("state" + Twine(variableCount++));
  // A quantized type has no literal, and counts on being written first.
  buildVariable(ahead, name, type,
                isQuantized(type.getElementType())
                    ? Attribute()
                    : payload(type, [](int64_t) { return 1.0; }));
  return name;
}

} // namespace mlir::guard::fuzz
