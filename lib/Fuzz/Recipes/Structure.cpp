// Control flow, variables, custom ops, shape arithmetic and block scaling.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/ElementTypes.h"
#include "Fuzz/Recipes.h"

#include "mlir/AsmParser/AsmParser.h"

namespace mlir::guard::fuzz {
namespace {

void yield(ProgramBuilder &p, ValueRange values) {
  p.tosa(OpKind::Yield, values).create({});
}

Value combine(ProgramBuilder &p, OpKind kind, Value lhs, Value rhs, Type type) {
  return p.tosa(kind, {lhs, rhs}).create(type)->getResult(0);
}

void branch(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Numbers);
  Type type = input.getType();
  Value condition =
      p.operand(Dims(p.dice.chance(20) ? 1 : 0, 1), p.builder.getI1Type());
  // A branch takes its values as arguments, or from around it.
  bool isIsolated = p.dice.chance(70);
  SmallVector<Value> operands{condition};
  if (isIsolated)
    operands.push_back(input);
  Operation *op = p.add(p.tosa(kind, operands), type, /*numRegions=*/2);
  for (Region &region : op->getRegions())
    p.fillRegion(region, ValueRange(operands).drop_front(), [&](Block &block) {
      Value value = isIsolated ? block.getArgument(0) : input;
      yield(p, p.dice.chance(30) ? value
                                 : combine(p, OpKind::Add, value, value, type));
    });
}

void loop(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Numbers);
  Dims scalar(p.dice.chance(20) ? 1 : 0, 1);
  RankedTensorType counter = tensorOf(scalar, p.builder.getI32Type());
  SmallVector<Type> types{counter, input.getType()};
  Operation *op = p.add(p.tosa(kind, {p.constant(counter, 0), input}), types,
                        /*numRegions=*/2);
  p.fillRegion(op->getRegion(0), types, [&](Block &block) {
    yield(p, combine(p, OpKind::Greater, p.constant(counter, 2),
                     block.getArgument(0),
                     tensorOf(scalar, p.builder.getI1Type())));
  });
  p.fillRegion(op->getRegion(1), types, [&](Block &block) {
    Value carried = block.getArgument(1);
    yield(p, {combine(p, OpKind::Add, block.getArgument(0),
                      p.constant(counter, 1), counter),
              combine(p, OpKind::Maximum, carried, carried, input.getType())});
  });
}

void useVariable(ProgramBuilder &p, OpKind kind) {
  Value value = p.input(Holding::Numbers);
  StringAttr name = p.declareVariable(cast<RankedTensorType>(value.getType()));
  if (kind == OpKind::VariableWrite || isQuantized(elementOf(value)))
    p.add(p.tosa(OpKind::VariableWrite, value).attribute("name", name), {});
  p.add(p.tosa(OpKind::VariableRead, {}).attribute("name", name),
        value.getType());
}

void custom(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Anything);
  TosaOp op = p.tosa(kind, input);
  for (StringRef name :
       {"operator_name", "domain_name", "implementation_attrs"})
    op.attribute(name, p.builder.getStringAttr("any"));
  p.add(op, input.getType());
}

/// A shape of one entry, computed by an op of this kind, and that entry.
std::pair<Value, int64_t> computeExtent(ProgramBuilder &p, OpKind kind) {
  auto shape = [&](ArrayRef<int64_t> entries) {
    return buildConstShape(p.builder, entries);
  };
  auto make = [&](TosaOp &op, int64_t entry) {
    Type type = getShapeType(p.builder.getContext(), 1);
    return std::pair(Value(op.create(type)->getResult(0)), entry);
  };
  auto apply = [&](ArrayRef<int64_t> operands, int64_t entry) {
    TosaOp op =
        p.tosa(kind, llvm::map_to_vector(operands, [&](int64_t operand) {
                 return shape(operand);
               }));
    return make(op, entry);
  };
  switch (kind) {
  case OpKind::Dim: {
    Value tensor = p.input(Holding::Anything, /*minRank=*/1);
    return make(p.tosa(kind, tensor).axis(0), dimsOf(tensor)[0]);
  }
  case OpKind::SliceShape: {
    Value one = p.constant(tensorOf(1, p.builder.getI32Type()), 1);
    TosaOp op = p.tosa(kind, {shape({2, 3}), one, one});
    return make(op, 3);
  }
  case OpKind::ConcatShape:
  case OpKind::Log2FloorShape:
    return apply(3, kind == OpKind::ConcatShape ? 3 : 1);
  case OpKind::Exp2Shape:
    return apply(2, 4);
  case OpKind::Log2CeilShape:
    return apply(3, 2);
  case OpKind::AddShape:
    return apply({3, 2}, 5);
  case OpKind::MulShape:
    return apply({3, 2}, 6);
  case OpKind::MaxShape:
    return apply({3, 2}, 3);
  case OpKind::DivCeilShape:
  case OpKind::MinShape:
    return apply({3, 2}, 2);
  default: // The difference, the remainder and the quotient rounded down.
    return apply({3, 2}, 1);
  }
}

void computeShape(ProgramBuilder &p, OpKind kind) {
  auto [target, count] = computeExtent(p, kind);
  Type element = p.element(Holding::Numbers);
  Value input = p.operand({1, count}, element);
  p.add(p.tosa(OpKind::Reshape, {input, target}), tensorOf(count, element));
}

void blockScale(ProgramBuilder &p, OpKind kind) {
  constexpr int64_t kBlock = 32;
  MLIRContext *context = p.builder.getContext();
  Type data = parseType(p.dice.oneOf({"f8E5M2", "f8E4M3FN"}), context);
  Type scale = parseType("f8E8M0FNU", context);
  Type real = p.builder.getF32Type();
  int64_t blocks = p.dice.between(1, 2);
  int64_t rows = p.extent();
  RankedTensorType values = tensorOf({1, rows, blocks * kBlock}, data);
  RankedTensorType scales = tensorOf({1, rows, blocks}, scale);
  // Not offered to later ops, which could do nothing with the scales.
  if (kind == OpKind::CastToBlockScaled) {
    p.tosa(kind, p.argument(values.clone(real)))
        .blockSize32()
        .create({values, scales});
    return;
  }
  SmallVector<Value> operands{p.argument(values), p.argument(scales)};
  Type result = values.clone(real);
  if (kind == OpKind::MatMulTBlockScaled) {
    operands.append({p.argument(values), p.argument(scales)});
    result = tensorOf({1, rows, rows}, real);
  }
  p.add(p.tosa(kind, operands).blockSize32(), result);
}

} // namespace

void addStructureRecipes(RecipeRegistry &registry) {
  using K = OpKind;
  registry.add(K::CondIf, branch, 3);
  registry.add(K::WhileLoop, loop, 3);
  registry.add({K::VariableRead, K::VariableWrite}, useVariable, 1);
  registry.add(K::Custom, custom, 1);
  registry.add({K::AddShape, K::ConcatShape, K::Dim, K::DivCeilShape,
                K::DivFloorShape, K::Exp2Shape, K::Log2CeilShape,
                K::Log2FloorShape, K::MaxShape, K::MinShape, K::ModShape,
                K::MulShape, K::SliceShape, K::SubShape},
               computeShape, 1);
  registry.add(
      {K::CastFromBlockScaled, K::CastToBlockScaled, K::MatMulTBlockScaled},
      blockScale, 1);
}

} // namespace mlir::guard::fuzz
