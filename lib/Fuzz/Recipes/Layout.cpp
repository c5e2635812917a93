// The ops that move elements, and those along one axis.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Fuzz/Recipes.h"

#include <numeric>

namespace mlir::guard::fuzz {
namespace {

Value ranked(ProgramBuilder &p, Holding holding = Holding::Anything) {
  return p.input(holding, /*minRank=*/1);
}

void reduce(ProgramBuilder &p, OpKind kind) {
  bool isLogical = kind == OpKind::ReduceAll || kind == OpKind::ReduceAny;
  Value input = ranked(p, isLogical ? Holding::Booleans : Holding::Numbers);
  Dims shape = dimsOf(input);
  int64_t axis = p.dice.below(shape.size());
  Type element = elementOf(input);
  TosaOp op = p.tosa(kind, input);
  if (kind == OpKind::ArgMax) {
    shape.erase(shape.begin() + axis);
    element = p.builder.getIntegerType(p.dice.chance(80) ? 32 : 64);
  } else {
    shape[axis] = 1;
  }
  if (kind == OpKind::ArgMax || kind == OpKind::ReduceMax ||
      kind == OpKind::ReduceMin)
    op.ignoresNaN(p.dice.chance(20));
  p.add(op.axis(axis), tensorOf(shape, element));
}

void reverse(ProgramBuilder &p, OpKind kind) {
  Value input = ranked(p);
  p.add(p.tosa(kind, input).axis(p.dice.below(rankOf(input))), input.getType());
}

void concat(ProgramBuilder &p, OpKind kind) {
  SmallVector<Value> inputs{ranked(p)};
  Type element = elementOf(inputs.front());
  Dims shape = dimsOf(inputs.front());
  int64_t axis = p.dice.below(shape.size());
  for (int64_t more = p.dice.oneOf({0, 1, 1, 1, 2}); more > 0; --more) {
    Dims part = shape;
    part[axis] = p.extent();
    shape[axis] += part[axis];
    inputs.push_back(p.operand(part, element));
  }
  if (kind == OpKind::Concat)
    p.add(p.tosa(kind, inputs).axis(axis), tensorOf(shape, element));
  else
    p.add(nameOf(kind), inputs, tensorOf(shape, element),
          p.named("dim", p.builder.getI64IntegerAttr(axis)));
}

void pad(ProgramBuilder &p, OpKind kind) {
  Value input = ranked(p);
  Type element = elementOf(input);
  Dims shape = dimsOf(input);
  bool isSpatial = shape.size() == 4 && p.dice.chance(60);
  Dims padding;
  for (auto [dim, extent] : llvm::enumerate(shape))
    for (int side = 0; side < 2; ++side)
      extent += padding.emplace_back(
          isSpatial && (dim == 0 || dim == 3) ? 0 : p.dice.oneOf({0, 0, 1, 2}));
  double value = p.dice.oneOf({0, 0, 1});
  p.add(p.tosa(kind, input)
            .list("padding", padding)
            .padValue(p.number(element, value), element,
                      value == 0 && p.dice.chance(70)),
        tensorOf(shape, element));
}

void reshape(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Anything);
  int64_t count = cast<RankedTensorType>(input.getType()).getNumElements();
  Dims shape(p.dice.between(count == 1 ? 0 : 1, 4), 1);
  for (int64_t factor = 2; count > 1; ++factor)
    for (; count % factor == 0; count /= factor)
      shape[p.dice.below(shape.size())] *= factor;
  Dims target = shape;
  if (!target.empty() && p.dice.chance(30))
    target[p.dice.below(target.size())] = -1;
  p.add(p.tosa(kind, input).list("shape", target),
        tensorOf(shape, elementOf(input)));
}

void slice(ProgramBuilder &p, OpKind kind) {
  Value input = ranked(p);
  Dims start;
  Dims size;
  Dims shape;
  for (int64_t extent : dimsOf(input)) {
    start.push_back(p.dice.chance(50) ? 0 : p.dice.below(extent));
    int64_t rest = extent - start.back();
    shape.push_back(p.dice.chance(50) ? rest : p.dice.between(1, rest));
    size.push_back(shape.back() == rest && p.dice.chance(10) ? -1
                                                             : shape.back());
  }
  p.add(p.tosa(kind, input).list("start", start).list("size", size),
        tensorOf(shape, elementOf(input)));
}

void tile(ProgramBuilder &p, OpKind kind) {
  Value input = ranked(p);
  Dims shape = dimsOf(input);
  Dims multiples;
  for (int64_t &extent : shape)
    extent *= multiples.emplace_back(p.dice.oneOf({1, 1, 2, 3}));
  p.add(p.tosa(kind, input).list("multiples", multiples),
        tensorOf(shape, elementOf(input)));
}

void transpose(ProgramBuilder &p, OpKind kind) {
  Value input = ranked(p);
  Dims perms(rankOf(input));
  std::iota(perms.begin(), perms.end(), 0);
  for (size_t i = perms.size(); i > 1; --i)
    std::swap(perms[i - 1], perms[p.dice.below(i)]);
  Dims shape;
  for (int64_t dim : perms)
    shape.push_back(dimsOf(input)[dim]);
  p.add(p.tosa(kind, input).list("perms", perms),
        tensorOf(shape, elementOf(input)));
}

void gather(ProgramBuilder &p, OpKind kind) {
  Value values = p.input(Holding::Numbers, 3, 3);
  Dims shape = dimsOf(values);
  int64_t places = std::exchange(shape[1], p.extent());
  Value indices =
      p.bounded({shape[0], shape[1]}, p.builder.getI32Type(), 0, places - 1);
  p.add(p.tosa(kind, {values, indices}), tensorOf(shape, elementOf(values)));
}

void scatter(ProgramBuilder &p, OpKind kind) {
  Value values = p.input(Holding::Numbers, 3, 3);
  Dims shape = dimsOf(values);
  shape[1] = p.dice.between(1, shape[1]);
  RankedTensorType type =
      tensorOf({shape[0], shape[1]}, p.builder.getI32Type());
  Value indices =
      p.dice.chance(50)
          ? p.argument(type)
          : p.constant(type, llvm::to_vector(llvm::seq<int64_t>(0, shape[1])));
  Value input = p.operand(shape, elementOf(values));
  p.add(p.tosa(kind, {values, indices, input}), values.getType());
}

void resize(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Numbers, 4, 4);
  Dims shape = dimsOf(input);
  Dims scale;
  Dims offset;
  Dims border;
  for (int64_t &extent : MutableArrayRef(shape).slice(1, 2)) {
    int64_t numerator = scale.emplace_back(p.dice.oneOf({1, 1, 2, 2, 4}));
    int64_t denominator = scale.emplace_back(p.dice.oneOf({1, 1, 2}));
    int64_t span = ((extent - 1) * numerator) -
                   offset.emplace_back(p.dice.oneOf({0, 0, 0, -1}));
    span += border.emplace_back(p.dice.between(0, numerator - 1));
    border.back() -= span % denominator;
    extent = (span / denominator) + 1;
  }
  bool isBilinear = p.dice.chance(50);
  Type element = elementOf(input);
  if (isBilinear && !isa<FloatType>(element))
    element = widened(element);
  p.add(p.tosa(kind, input)
            .list("scale", scale)
            .list("offset", offset)
            .list("border", border)
            .resizeMode(isBilinear),
        tensorOf(shape, element));
}

} // namespace

void addLayoutRecipes(RecipeRegistry &registry) {
  using K = OpKind;
  registry.add({K::ReduceAll, K::ReduceAny, K::ReduceMax, K::ReduceMin,
                K::ReduceProduct, K::ReduceSum},
               reduce, 2);
  registry.add(K::ArgMax, reduce, 4);
  registry.add(K::Reverse, reverse, 4);
  registry.add(K::Concat, concat, 6);
  registry.add(K::TensorConcat, concat, 2);
  registry.add(K::Pad, pad, 6);
  registry.add(K::Reshape, reshape, 7);
  registry.add(K::Slice, slice, 7);
  registry.add(K::Tile, tile, 4);
  registry.add(K::Transpose, transpose, 7);
  registry.add(K::Gather, gather, 4);
  registry.add(K::Scatter, scatter, 3);
  registry.add(K::Resize, resize, 4);
}

} // namespace mlir::guard::fuzz
