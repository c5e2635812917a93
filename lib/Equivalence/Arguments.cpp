// The shapes and integers that a function may be called with.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Arguments.h"

#include "Semantics/Buffers.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard::eval {

Choice resized(Choice choice, const Group &group, int64_t size) {
  for (size_t member : group)
    choice.sizes[member] = size;
  return choice;
}

bool maySteer(Type type) {
  constexpr int64_t kLongestIndex = 6;
  FlatType flat(type);
  return flat.shape && flat.element.empty() &&
         boundedCount(*flat.shape, kLongestIndex) && flat.format.isNumber() &&
         !flat.format.isFloat() &&
         (!isa<ShapedType>(type) || getElementTypeOrSelf(type).isIndex());
}

Arguments::Arguments(TypeRange types, int64_t rankIfUnranked) {
  llvm::DenseSet<Type> memrefs;
  for (Type type : types) {
    FlatType flat(type);
    Extents shape =
        flat.shape.value_or(Extents(rankIfUnranked, ShapedType::kDynamic));
    for (auto [axis, extent] : llvm::enumerate(shape))
      if (ShapedType::isDynamic(extent))
        dynamicAxes.push_back(axis);
    llvm::append_range(shape, flat.element);
    bool steers = maySteer(type);
    integerCount += steers ? *boundedCount(shape, INT64_MAX) : 0;
    arguments.push_back({flat.format, shape, steers});

    mayOverlap |= isa<BaseMemRefType>(type) && !memrefs.insert(type).second;
    if (std::optional<Layout> layout = declaredLayoutOf(type))
      hasOpenLayout |= ShapedType::isDynamic(layout->offset) ||
                       ShapedType::isDynamicShape(layout->strides);
  }
}

std::vector<Group> Arguments::groups() const {
  std::vector<Group> groups;
  auto add = [&](function_ref<bool(size_t)> isMember) {
    Group group(llvm::make_filter_range(llvm::seq(numDynamic()), isMember));
    if (!llvm::is_contained(groups, group))
      groups.push_back(group);
  };
  size_t few = std::min<size_t>(numDynamic(), 8);
  for (size_t i = 0; i < few; ++i)
    add([&](size_t k) { return dynamicAxes[k] == dynamicAxes[i]; });
  for (size_t i = 0; i < few; ++i)
    add([&](size_t k) { return k == i; });
  for (size_t i = 0; i < few; ++i)
    for (size_t j = 0; j < i; ++j)
      add([&](size_t k) { return k == i || k == j; });
  if (few > 0)
    add([](size_t) { return true; });
  return groups;
}

Choice Arguments::imitate(ArrayRef<int64_t> shape, int64_t otherwise) const {
  Choice choice;
  for (const Argument &argument : arguments)
    for (auto [axis, extent] : llvm::enumerate(argument.shape)) {
      if (!ShapedType::isDynamic(extent))
        continue;
      if (argument.shape.size() == shape.size())
        choice.sizes.push_back(shape[axis]);
      else
        choice.sizes.push_back(
            argument.shape.size() == 1
                ? boundedCount(shape, INT32_MAX).value_or(otherwise)
                : otherwise);
    }
  for (size_t i = 0; i < integerCount; ++i)
    choice.integers.push_back(shape[i % shape.size()]);
  return choice;
}

std::optional<std::vector<Extents>>
Arguments::shapesFor(ArrayRef<int64_t> sizes, int64_t room) const {
  std::vector<Extents> shapes;
  for (const Argument &argument : arguments) {
    for (int64_t &extent : shapes.emplace_back(argument.shape))
      if (ShapedType::isDynamic(extent))
        extent = std::exchange(sizes, sizes.drop_front()).front();
    std::optional<int64_t> count = boundedCount(shapes.back(), room);
    if (!count)
      return std::nullopt;
    room -= *count;
  }
  return shapes;
}

std::vector<Array>
Arguments::fill(ArrayRef<Extents> shapes, ArrayRef<int64_t> integers,
                Random &random,
                function_ref<Style(const Format &, size_t)> styleOf) const {
  std::vector<Array> inputs;
  for (auto [argument, shape] : llvm::zip(arguments, shapes)) {
    const Format &format = argument.format;
    inputs.push_back(
        seededArray(format, shape, styleOf(format, inputs.size()), random));
    if (argument.steers && !integers.empty())
      for (Cell &cell : inputs.back().cells())
        cell =
            format.wrap(std::exchange(integers, integers.drop_front()).front());
  }
  return inputs;
}

Extents Arguments::readSizes(ArrayRef<Array> inputs) const {
  Extents sizes;
  for (auto [argument, input] : llvm::zip(arguments, inputs))
    for (auto [declared, extent] : llvm::zip(argument.shape, input.shape))
      if (ShapedType::isDynamic(declared))
        sizes.push_back(extent);
  return sizes;
}

Extents Arguments::readIntegers(ArrayRef<Array> inputs) const {
  Extents integers;
  for (auto [argument, input] : llvm::zip(arguments, inputs))
    if (argument.steers)
      for (const Cell &cell : input.cells())
        integers.push_back(cell.integer);
  return integers;
}

} // namespace mlir::guard::eval
