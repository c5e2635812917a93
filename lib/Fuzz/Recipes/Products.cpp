// Convolutions, pooling, matmul and the Fourier transforms.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Fuzz/Recipes.h"

namespace mlir::guard::fuzz {
namespace {

/// The element types that go with that of an input.
struct ProductTypes {
  ProductTypes(ProgramBuilder &p, Type input)
      : weight(input), accumulator(input), result(input) {
    unsigned width = widthOf(input);
    if (!isa<FloatType>(input)) {
      accumulator = result = widened(input);
      weight = width == 16 ? p.builder.getI8Type() : input;
    } else if (width == 8) {
      accumulator = result = p.builder.getF16Type();
    } else if (input.isBF16() || (input.isF16() && p.dice.chance(50))) {
      accumulator = p.builder.getF32Type();
    }
  }

  Type weight, accumulator, result;
};

TosaOp &addZeroPoints(ProgramBuilder &p, TosaOp &op, Type first, Type second) {
  int64_t firstValue = p.zeroPoint(first);
  return op.zeroPoints(firstValue, first, p.zeroPoint(second), second);
}

/// A window on each spatial axis of an input.
struct Windows {
  Windows(ProgramBuilder &p, Value input, bool isPool) : shape(dimsOf(input)) {
    // The decompositions look out for a pointwise kernel.
    bool isPointwise = p.dice.chance(30);
    for (int64_t &extent : MutableArrayRef(shape).drop_front().drop_back()) {
      int64_t size =
          kernel.emplace_back(isPointwise ? 1 : p.dice.between(1, 3));
      int64_t step =
          stride.emplace_back(isPointwise ? 1 : p.dice.between(1, 2));
      int64_t spread =
          dilation.emplace_back(isPool ? 1 : p.dice.oneOf({1, 1, 2}));
      int64_t span = ((size - 1) * spread) + 1;
      int64_t most = isPool ? size - 1 : 2;
      int64_t before = p.dice.chance(50) ? 0 : p.dice.between(0, most);
      int64_t after =
          std::max<int64_t>(p.dice.chance(50) ? 0 : p.dice.between(0, most),
                            span - extent - before);
      // Frontends also leave a remainder.
      if ((extent + before + after - span) % step != 0 && p.dice.chance(80)) {
        if (after < most)
          ++after;
        else
          step = stride.back() = 1;
      }
      pad.append({before, after});
      extent = ((extent + before + after - span) / step) + 1;
    }
  }

  Dims shape, kernel, stride, dilation, pad;
};

void finishConvolution(ProgramBuilder &p, OpKind kind, Value input,
                       ArrayRef<int64_t> weightShape, ArrayRef<int64_t> shape,
                       function_ref<void(TosaOp &)> addLists) {
  ProductTypes types(p, elementOf(input));
  Value weight = p.operand(weightShape, types.weight);
  Value bias = p.operand(p.dice.chance(20) ? 1 : shape.back(), types.result);
  TosaOp op = p.tosa(kind, {input, weight, bias});
  addLists(addZeroPoints(p, op, elementOf(input), types.weight));
  p.add(op.accumulator(types.accumulator), tensorOf(shape, types.result));
}

void convolve(ProgramBuilder &p, OpKind kind) {
  int64_t rank = kind == OpKind::Conv3D ? 5 : 4;
  Value input = p.input(Holding::Numbers, rank, rank);
  Windows windows(p, input, /*isPool=*/false);
  Dims weight = windows.kernel;
  weight.push_back(windows.shape.back());
  if (kind == OpKind::DepthwiseConv2D)
    windows.shape.back() *= weight.emplace_back(p.dice.between(1, 2));
  else
    weight.insert(weight.begin(), windows.shape.back() = p.extent());
  finishConvolution(p, kind, input, weight, windows.shape, [&](TosaOp &op) {
    op.list("pad", windows.pad)
        .list("stride", windows.stride)
        .list("dilation", windows.dilation);
  });
}

void convolveTransposed(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Numbers, 4, 4);
  Dims shape = dimsOf(input);
  Dims weight{p.extent()};
  Dims stride;
  Dims pad;
  for (int64_t &extent : MutableArrayRef(shape).slice(1, 2)) {
    int64_t size = weight.emplace_back(p.dice.between(1, 3));
    extent = ((extent - 1) * stride.emplace_back(p.dice.between(1, 2))) + size;
    for (int side = 0; side < 2; ++side)
      extent += pad.emplace_back(
          p.dice.oneOf({0, 0, 1, size > 1 && extent > 1 ? -1 : 0}));
  }
  weight.push_back(std::exchange(shape.back(), weight.front()));
  finishConvolution(p, kind, input, weight, shape, [&](TosaOp &op) {
    op.list("out_pad", pad).list("stride", stride).list("out_shape", shape);
  });
}

void fullyConnect(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Numbers, 2, 2);
  int64_t channels = p.extent();
  finishConvolution(p, kind, input, {channels, dimsOf(input)[1]},
                    {dimsOf(input)[0], channels}, [](TosaOp &) {});
}

void pool(ProgramBuilder &p, OpKind kind) {
  Value input = p.input(Holding::Numbers, 4, 4);
  Type element = elementOf(input);
  Windows windows(p, input, /*isPool=*/true);
  TosaOp op = p.tosa(kind, input);
  op.list("kernel", windows.kernel)
      .list("stride", windows.stride)
      .list("pad", windows.pad);
  if (kind == OpKind::MaxPool2D)
    op.ignoresNaN(p.dice.chance(20));
  else
    addZeroPoints(p, op, element, element)
        .accumulator(isa<FloatType>(element) ? Type(p.builder.getF32Type())
                                             : p.builder.getI32Type());
  p.add(op, tensorOf(windows.shape, element));
}

void matmul(ProgramBuilder &p, OpKind kind) {
  Value a = p.input(Holding::Numbers, 3, 3);
  Type element = elementOf(a);
  Dims shape = dimsOf(a);
  int64_t inner = std::exchange(shape[2], p.extent());
  TosaOp op =
      p.tosa(kind, {a, p.operand({shape[0], inner, shape[2]}, element)});
  addZeroPoints(p, op, element, element);
  p.add(op, tensorOf(shape, ProductTypes(p, element).result));
}

void transform(ProgramBuilder &p, OpKind kind) {
  Dims shape{p.extent(), p.dice.oneOf({1, 2, 4}), p.dice.oneOf({1, 2, 4})};
  Type element = p.element(Holding::Floats);
  SmallVector<Value> inputs{p.operand(shape, element)};
  if (kind == OpKind::FFT2D)
    inputs.push_back(p.operand(shape, element));
  else
    shape[2] = (shape[2] / 2) + 1;
  TosaOp op = p.tosa(kind, inputs);
  if (kind == OpKind::FFT2D)
    op.flag("inverse", p.dice.chance(50));
  p.add(op, SmallVector<Type>(2, tensorOf(shape, element)));
}

} // namespace

void addProductRecipes(RecipeRegistry &registry) {
  using K = OpKind;
  registry.add({K::Conv2D, K::DepthwiseConv2D}, convolve, 6);
  registry.add(K::Conv3D, convolve, 3);
  registry.add(K::TransposeConv2D, convolveTransposed, 5);
  registry.add(K::FullyConnected, fullyConnect, 3);
  registry.add({K::AvgPool2D, K::MaxPool2D}, pool, 4);
  registry.add(K::MatMul, matmul, 4);
  registry.add({K::FFT2D, K::RFFT2D}, transform, 2);
}

} // namespace mlir::guard::fuzz
