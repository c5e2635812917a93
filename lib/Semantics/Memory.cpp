// Reads and writes one cell of a tensor or a memref.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Buffers.h"
#include "Semantics/Terms/TermAlgebra.h"

#include <cfloat>
#include <cmath>

namespace mlir::guard::eval {

Extents Memory::strides() const {
  if (!layout)
    return stridesOf(array.shape);
  Extents strides;
  // The stride of an extent of 1 may be anything.
  for (auto [extent, stride] : llvm::zip(array.shape, layout->strides))
    strides.push_back(extent > 1 ? stride * lanes() : 0);
  return strides;
}

std::optional<int64_t> Memory::locate(ArrayRef<int64_t> index) const {
  if (index.size() != array.shape.size())
    return std::nullopt;
  int64_t position = layout ? layout->offset : 0, step = 0;
  for (size_t axis = 0; axis < index.size(); ++axis) {
    if (index[axis] < 0 || index[axis] >= array.shape[axis])
      return std::nullopt;
    if (!layout)
      position = (position * array.shape[axis]) + index[axis];
    else if (__builtin_mul_overflow(index[axis], layout->strides[axis],
                                    &step) ||
             __builtin_add_overflow(position, step, &position))
      return std::nullopt;
  }
  if (position >= array.size() || position < 0 ||
      __builtin_mul_overflow(position, lanes(), &position))
    return std::nullopt;
  return position;
}

bool Memory::holds(WideInt position) const {
  if (position < 0 || position >= array.size())
    return false;
  return !layout || layout->base + ((position + 1) *
                                    std::max<int64_t>(layout->bytes, 1)) <=
                        array.size();
}

Cell *Memory::find(int64_t position) const {
  if (holds(position) && (!layout || !layout->isOutside))
    return &array[layout ? layout->base +
                               (position * std::max<int64_t>(layout->bytes, 1))
                         : position];
  interpreter.stop(Outcome::Kind::Undefined,
                   "a memref is freed, or reaches outside its buffer");
  return nullptr;
}

Races::Accesses &Memory::accessesOf(const Cell *cell) const {
  std::vector<Races::Accesses> &accesses = layout->allocation->accesses;
  accesses.resize(array.size());
  return accesses[cell - array.cells().data()];
}

/// Two terms that differ may yet have one value, which would be no race.
static bool stopAtRace(Interpreter &interpreter) {
  return interpreter.stop(interpreter.options.path ? Outcome::Kind::Unsupported
                                                   : Outcome::Kind::Undefined,
                          "iterations of a parallel loop race for memory");
}

/// The bytes of an inexact float are unstable, and keep its error, negated.
static void split(const EvaluationOptions &options, const Format &format,
                  const Cell &number, MutableArrayRef<Cell> bytes) {
  if (number.isSymbolic()) {
    for (auto [i, byte] : llvm::enumerate(bytes))
      byte = TermLogic(options).byteOf(format, number, i);
    return;
  }
  uint64_t bits = format.toBits(number);
  for (Cell &byte : bytes) {
    byte = Format::ofInteger(8).fromBits(std::exchange(bits, bits >> 8));
    byte.status = number.status;
    if (number.isKnown() && format.isFloat() &&
        (number.error > 0 || std::isnan(number.real))) {
      byte.status = Status::Unstable;
      byte.error = -std::max(number.error, FLT_TRUE_MIN);
    }
  }
}

static Cell join(const EvaluationOptions &options, const Format &format,
                 ArrayRef<Cell> bytes) {
  if (llvm::any_of(bytes, std::mem_fn(&Cell::isSymbolic)))
    return TermLogic(options).fromBytes(format, bytes);
  uint64_t bits = 0;
  Status status = Status::Known;
  bool isInexactFloat = format.isFloat();
  for (const Cell &byte : llvm::reverse(bytes)) {
    bits = (bits << 8) | (byte.integer & 0xFF);
    status = std::max(status, byte.status);
    isInexactFloat &= byte.error < 0 && byte.error == bytes.front().error;
  }
  Cell number = format.fromBits(bits);
  number.status = isInexactFloat ? Status::Known : status;
  if (isInexactFloat && std::isfinite(number.real))
    number.error = -bytes.front().error;
  return number;
}

bool Memory::readWithCare(int64_t position, Cell &cell) const {
  const Cell *first = find(position);
  if (!first)
    return false;
  cell = layout->bytes == 0 ? *first
                            : join(interpreter.options, array.format,
                                   ArrayRef(first, layout->bytes));
  return !interpreter.races.isWatching() ||
         interpreter.races.read(accessesOf(first)) || stopAtRace(interpreter);
}

bool Memory::writeWithCare(int64_t position, const Cell &cell) const {
  Cell *first = find(position);
  if (!first)
    return false;
  if (layout->allocation->home == Home::Constant)
    return interpreter.stop(Outcome::Kind::Undefined,
                            "it writes to a constant");
  MutableArrayRef<Cell> bytes(first, layout->bytes);
  Cell old = bytes.empty() || !interpreter.races.isWatching()
                 ? *first
                 : join(interpreter.options, array.format, bytes);
  if (bytes.empty())
    *first = cell;
  else
    split(interpreter.options, array.format, cell, bytes);
  return !interpreter.races.isWatching() ||
         interpreter.races.write(accessesOf(first),
                                 old.integer != cell.integer ||
                                     old.status != cell.status) ||
         stopAtRace(interpreter);
}

} // namespace mlir::guard::eval
