// To and from a layout of tiles.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Buffers.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::eval {

namespace {

/// Calls `visit(i, offset)` for each element of `packed`, with its offset in
/// `plain`, or -1 if it is padding.
bool forEachPacked(Step &s, const Array &plain, const Array &packed,
                   bool mayPad, function_ref<void(int64_t, int64_t)> visit) {
  Extents tiledAxes = listAttribute(s.op, "inner_dims_pos");
  Extents outerAxes = listAttribute(s.op, "outer_dims_perm");
  Extents written = listAttribute(s.op, "static_inner_tiles"), tiles;
  if (outerAxes.empty())
    outerAxes = llvm::to_vector<4>(llvm::seq(plain.rank()));
  if (!readMixed(s,
                 {"", written,
                  s.op->getOperands().take_back(
                      llvm::count(written, ShapedType::kDynamic))},
                 tiles))
    return false;
  Extents tileOf(plain.rank(), 1), expected;
  for (auto [axis, tile] : llvm::zip(tiledAxes, tiles)) {
    if (!s.require(tile > 0, "has a tile below 1") ||
        !s.require(mayPad || plain.shape[axis] % tile == 0,
                   "has a tile that leaves a rest, and no padding"))
      return false;
    tileOf[axis] = tile;
  }
  for (int64_t axis : outerAxes)
    expected.push_back(toExtent(ceilDivide(plain.shape[axis], tileOf[axis])));
  llvm::append_range(expected, tiles);
  if (!s.require(expected == packed.shape,
                 "has operands whose shapes do not agree") ||
      !s.interpreter.spend(WideInt(packed.size()) * kWorkPerOp))
    return false;

  Extents index(packed.rank(), 0), position(plain.rank());
  Memory memory(s.interpreter, plain);
  for (int64_t i = 0; i < packed.size(); ++i, nextIndex(index, packed.shape)) {
    for (auto [axis, at] : llvm::zip(outerAxes, index))
      position[axis] = at * tileOf[axis];
    for (auto [axis, at] :
         llvm::zip(tiledAxes, ArrayRef(index).drop_front(plain.rank())))
      position[axis] += at;
    visit(i, memory.locate(position).value_or(-1));
  }
  return true;
}

template <bool Packs>
bool relayout(Step &s) {
  std::optional<Array> result =
      copyToValue(s.interpreter, s.operands[0])
          ? s.interpreter.allocate(s[0].format, s[1].shape)
          : std::nullopt;
  if (!result)
    return false;
  size_t dynamicTiles = llvm::count(listAttribute(s.op, "static_inner_tiles"),
                                    ShapedType::kDynamic);
  bool hasPadding = s.operands.size() > 2 + dynamicTiles;
  auto move = [&](int64_t i, int64_t offset) {
    if (Packs)
      (*result)[i] = offset < 0 ? s[2][0] : s[0][offset];
    else if (offset >= 0)
      (*result)[offset] = s[0][i];
  };
  return s.requireTypes(!s[1].layout || s[1].layout->element.empty()) &&
         forEachPacked(s, Packs ? s[0] : *result, Packs ? *result : s[0],
                       !Packs || hasPadding, move) &&
         (s[1].layout ? writeBuffer(s.interpreter, s[1], *result)
                      : s.addResult(*result));
}

} // namespace

void addPackOps(Handlers &handlers) {
  handlers.add({"linalg.pack", "tensor.pack"}, relayout<true>);
  handlers.add({"linalg.unpack", "tensor.unpack"}, relayout<false>);
}

} // namespace mlir::guard::eval
