// The ops of the tensor dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Fuzz/Recipes.h"

namespace mlir::guard::fuzz {
namespace {

/// An input whose elements can also stand alone, as scalars.
Value plainInput(ProgramBuilder &p, int64_t minRank = 1) {
  Value input = p.input(Holding::Anything, minRank);
  return elementOf(input).isSignlessIntOrFloat()
             ? input
             : p.operand(dimsOf(input), p.builder.getF32Type());
}

SmallVector<Value> indicesInto(ProgramBuilder &p, Value tensor) {
  SmallVector<Value> indices;
  for (int64_t extent : dimsOf(tensor))
    indices.push_back(p.index(p.dice.below(extent)));
  return indices;
}

/// Turns some entries of `list` into operands. Returns how many.
int32_t makeDynamic(ProgramBuilder &p, Dims &list,
                    SmallVectorImpl<Value> &operands) {
  int32_t count = 0;
  for (int64_t &entry : list)
    if (p.dice.chance(15)) {
      operands.push_back(p.index(std::exchange(entry, ShapedType::kDynamic)));
      ++count;
    }
  return count;
}

/// Offers a result with dynamic extents to later ops, under its static type.
void settle(ProgramBuilder &p, Operation *op, ArrayRef<int64_t> shape) {
  Value result = op->getResult(0);
  if (!llvm::equal(dimsOf(result), shape) && p.dice.chance(70))
    p.add(nameOf(OpKind::TensorCast), result,
          tensorOf(shape, elementOf(result)));
}

NamedAttribute namedList(ProgramBuilder &p, StringRef name,
                         ArrayRef<int64_t> list) {
  return p.named(name, p.builder.getDenseI64ArrayAttr(list));
}

NamedAttribute segments(ProgramBuilder &p, ArrayRef<int32_t> sizes) {
  return p.named("operandSegmentSizes", p.builder.getDenseI32ArrayAttr(sizes));
}

/// Fills a region that takes an index per dimension and yields `value`.
void yieldEverywhere(ProgramBuilder &p, Operation *op, Value value) {
  SmallVector<Type> indices(rankOf(op->getResult(0)), p.builder.getIndexType());
  p.fillRegion(op->getRegion(0), indices,
               [&](Block &) { p.add("tensor.yield", value, {}); });
}

void loosenAndSettle(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Anything, /*minRank=*/1);
  Dims loose = dimsOf(input);
  loose[p.dice.below(loose.size())] = ShapedType::kDynamic;
  settle(p, p.add(nameOf(kind), input, tensorOf(loose, elementOf(input))),
         dimsOf(input));
}

void bitcast(ProgramBuilder &p, OpKind kind) {
  Value input = plainInput(p);
  Type bits =
      p.builder.getIntegerType(elementOf(input).getIntOrFloatBitWidth());
  p.add(nameOf(kind), input, tensorOf(dimsOf(input), bits));
}

void measure(ProgramBuilder &p, OpKind kind) {
  SmallVector<Value> operands{p.input(Holding::Anything, /*minRank=*/1)};
  if (kind == OpKind::TensorDim)
    operands.push_back(p.index(p.dice.below(rankOf(operands.front()))));
  p.add(nameOf(kind), operands, p.builder.getIndexType());
}

void accessElement(ProgramBuilder &p, OpKind kind) {
  Value tensor = plainInput(p, /*minRank=*/0);
  SmallVector<Value> operands = indicesInto(p, tensor);
  operands.insert(operands.begin(), tensor);
  if (kind == OpKind::TensorInsert)
    operands.insert(operands.begin(), p.scalar(elementOf(tensor)));
  p.add(nameOf(kind), operands,
        kind == OpKind::TensorInsert ? tensor.getType() : elementOf(tensor));
}

void accessSlice(ProgramBuilder &p, OpKind kind) {
  Value whole = p.input(Holding::Anything, /*minRank=*/1);
  Dims offsets;
  Dims sizes;
  Dims strides;
  for (int64_t extent : dimsOf(whole)) {
    int64_t offset = offsets.emplace_back(p.dice.below(extent));
    int64_t stride = strides.emplace_back(p.dice.oneOf({1, 1, 2}));
    sizes.push_back(p.dice.between(1, ((extent - 1 - offset) / stride) + 1));
  }
  Dims shape = sizes;
  SmallVector<Value> operands{whole};
  SmallVector<int32_t> counts{1};
  bool inserts = kind == OpKind::TensorInsertSlice;
  if (inserts) {
    operands.insert(operands.begin(), p.operand(shape, elementOf(whole)));
    counts.push_back(1);
  }
  counts.append({makeDynamic(p, offsets, operands),
                 inserts ? 0 : makeDynamic(p, sizes, operands),
                 makeDynamic(p, strides, operands)});
  Operation *op =
      p.add(nameOf(kind), operands,
            inserts ? whole.getType() : tensorOf(sizes, elementOf(whole)),
            {namedList(p, "static_offsets", offsets),
             namedList(p, "static_sizes", sizes),
             namedList(p, "static_strides", strides), segments(p, counts)});
  if (!inserts)
    settle(p, op, shape);
}

void pad(ProgramBuilder &p, OpKind kind) {
  Value input = plainInput(p);
  Value padding = p.scalar(elementOf(input));
  Dims shape = dimsOf(input);
  Dims low;
  Dims high;
  for (int64_t &extent : shape) {
    extent += low.emplace_back(p.dice.between(0, 1));
    extent += high.emplace_back(p.dice.between(0, 1));
  }
  SmallVector<Value> operands{input};
  SmallVector<int32_t> counts{1, makeDynamic(p, low, operands),
                              makeDynamic(p, high, operands)};
  yieldEverywhere(
      p,
      p.add(nameOf(kind), operands, tensorOf(shape, elementOf(input)),
            {namedList(p, "static_low", low), namedList(p, "static_high", high),
             segments(p, counts)},
            /*numRegions=*/1),
      padding);
}

void regroup(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Anything, /*minRank=*/2);
  Dims fine = dimsOf(input);
  Dims coarse;
  SmallVector<Attribute> groups;
  int64_t merged = p.dice.below(fine.size() - 1);
  for (int64_t dim = 0; dim < rankOf(input); ++dim) {
    Dims group{dim};
    coarse.push_back(fine[dim]);
    if (dim == merged)
      coarse.back() *= fine[group.emplace_back(++dim)];
    groups.push_back(p.builder.getI64ArrayAttr(group));
  }
  SmallVector<NamedAttribute> attributes{
      p.named("reassociation", p.builder.getArrayAttr(groups))};
  Type element = elementOf(input);
  if (kind == OpKind::TensorCollapseShape) {
    p.add(nameOf(kind), input, tensorOf(coarse, element), attributes);
    return;
  }
  attributes.push_back(namedList(p, "static_output_shape", fine));
  p.add(nameOf(kind), p.operand(coarse, element), input.getType(), attributes);
}

void flatten(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Anything);
  Dims shape{1, cast<RankedTensorType>(input.getType()).getNumElements()};
  Value target = p.constant(tensorOf(2, p.builder.getI32Type()), shape);
  p.add(nameOf(kind), {input, target}, tensorOf(shape, elementOf(input)));
}

void gather(ProgramBuilder &p, OpKind kind) {
  Value source = p.input(Holding::Anything, /*minRank=*/1);
  Dims shape = dimsOf(source);
  int64_t places = std::exchange(shape[0], p.extent());
  Value indices =
      p.bounded({shape[0], 1}, p.builder.getI32Type(), 0, places - 1);
  p.add(nameOf(kind), {source, indices}, tensorOf(shape, elementOf(source)),
        namedList(p, "gather_dims", 0));
}

/// The ops that make a tensor from scalars and sizes.
void create(ProgramBuilder &p, OpKind kind) {
  Dims shape = p.shape(p.dice.between(1, 2));
  Type element =
      p.dice.chance(50) ? Type(p.builder.getF32Type()) : p.builder.getI32Type();
  Value value = p.scalar(element);
  Dims sizes = shape;
  SmallVector<Value> operands;
  if (kind == OpKind::TensorFromElements) {
    operands.assign(tensorOf(shape, element).getNumElements(), value);
  } else {
    if (kind == OpKind::TensorSplat)
      operands.push_back(value);
    makeDynamic(p, sizes, operands);
  }
  OperationState state(p.builder.getUnknownLoc(), nameOf(kind), operands,
                       tensorOf(sizes, element));
  // Not offered to later ops, since reading it is undefined.
  if (kind == OpKind::TensorEmpty) {
    p.builder.create(state);
    return;
  }
  bool hasBody = kind == OpKind::TensorGenerate;
  Operation *op = p.add(nameOf(kind), operands, state.types, {}, hasBody);
  if (hasBody)
    yieldEverywhere(p, op, value);
  settle(p, op, shape);
}

} // namespace

void addTensorRecipes(RecipeRegistry &registry) {
  using K = OpKind;
  registry.add(K::TensorCast, loosenAndSettle, 3);
  registry.add(K::TensorBitcast, bitcast, 1);
  registry.add({K::TensorDim, K::TensorRank}, measure, 1);
  registry.add({K::TensorExtract, K::TensorInsert}, accessElement, 2);
  registry.add({K::TensorExtractSlice, K::TensorInsertSlice}, accessSlice, 2);
  registry.add(K::TensorPad, pad, 2);
  registry.add({K::TensorCollapseShape, K::TensorExpandShape}, regroup, 2);
  registry.add(K::TensorReshape, flatten, 1);
  registry.add(K::TensorGather, gather, 1);
  registry.add({K::TensorEmpty, K::TensorFromElements, K::TensorGenerate,
                K::TensorSplat},
               create, 1);
}

} // namespace mlir::guard::fuzz
