// The arguments and results of one call of compiled code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Frame.h"

#include "Semantics/Buffers.h"
#include "Semantics/Effects.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <cstring>

namespace mlir::guard::eval {

/// Also the alignment that bufferization may assume of an argument.
constexpr size_t kGuardBytes = 256;

size_t bytesOf(const Format &format) {
  return llvm::PowerOf2Ceil(llvm::divideCeil(format.width, 8));
}

size_t countWords(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return 1;
  return shaped.hasRank() ? 3 + (2 * shaped.getRank()) : 2;
}

static bool canBePassed(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (memref)
    return memref.getLayout().isIdentity() || declaredLayoutOf(memref);
  return isa<RankedTensorType>(type) || !isa<ShapedType>(type);
}

static bool isLoweringOf(Type lowered, Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped) {
    std::optional<Format> format = Format::of(lowered);
    return format && format->width == elementFormatOf(type)->width;
  }
  auto descriptor = dyn_cast<LLVM::LLVMStructType>(lowered);
  return descriptor && shaped.hasRank() &&
         descriptor.getBody().size() == (shaped.getRank() == 0 ? 3U : 5U) &&
         descriptor.getBody()[2].isInteger(64);
}

bool followsConvention(ModuleOp lowered, FunctionType signature) {
  auto entry = lowered.lookupSymbol<FunctionOpInterface>(kEntryName);
  size_t words = 0;
  for (Type type : signature.getInputs()) {
    if (!canBePassed(type))
      return false;
    words += countWords(type);
  }
  if (!entry || entry.getNumArguments() != words ||
      entry.getNumResults() != std::min(signature.getNumResults(), 1U))
    return false;
  if (signature.getNumResults() == 0)
    return true;
  Type result = entry.getResultTypes().front();
  if (signature.getNumResults() == 1)
    return isLoweringOf(result, signature.getResult(0));
  auto results = dyn_cast<LLVM::LLVMStructType>(result);
  return results && llvm::all_of_zip(results.getBody(), signature.getResults(),
                                     isLoweringOf);
}

Frame::Frame(FunctionType signature, ArrayRef<Array> inputs,
             const Surroundings &around, uint8_t poison)
    : signature(signature) {
  std::vector<uint64_t> addresses(inputs.size());
  for (size_t number = 0; number < inputs.size(); ++number) {
    Type type = signature.getInput(number);
    const Array &input = inputs[number];
    if (!isa<ShapedType>(type)) {
      pass(input.format.toBits(input[0]));
      continue;
    }
    size_t bytes = bytesOf(input.format);
    int64_t span = 0;
    std::optional<Layout> layout =
        layoutFor(type, input.shape, span, around.padsLayouts);
    if (!layout)
      llvm::report_bad_alloc_error("an argument has enormous strides");
    std::vector<uint8_t> &buffer =
        buffers.emplace_back((span * bytes) + (3 * kGuardBytes), poison);
    auto start = reinterpret_cast<uint64_t>(buffer.data());
    uint64_t address = llvm::alignTo(start + kGuardBytes, kGuardBytes);
    forEachOffset(input.shape, layout->strides, layout->offset,
                  [&](int64_t i, int64_t offset) {
                    uint64_t bits = input.format.toBits(input[i]);
                    std::memcpy(&buffer[address - start + (offset * bytes)],
                                &bits, bytes);
                  });
    for (size_t i = 0; i < number && around.overlaps; ++i)
      if (isa<MemRefType>(type) && signature.getInput(i) == type &&
          inputs[i].shape == input.shape)
        address = addresses[i];
    pass(addresses[number] = address);
    pass(address);
    pass(layout->offset);
    for (int64_t word :
         llvm::concat<const int64_t>(input.shape, layout->strides))
      pass(word);
  }
  returned.push_back(0);
  for (Type type : signature.getResults())
    returned.resize(returned.size() + countWords(type));
  arguments.push_back(returned.data());
}

static Cell load(const Format &format, const char *address) {
  uint64_t bits = 0;
  std::memcpy(&bits, address, bytesOf(format));
  return format.fromBits(bits);
}

static Array readStrided(const Format &format, ArrayRef<int64_t> shape,
                         ArrayRef<int64_t> strides, int64_t first,
                         const char *data) {
  auto bytes = static_cast<int64_t>(bytesOf(format));
  Array array = Array::make(format, shape);
  forEachOffset(shape, strides, first, [&](int64_t i, int64_t offset) {
    array[i] = load(format, data + (offset * bytes));
  });
  return array;
}

Array readDense(const Format &format, ArrayRef<int64_t> shape,
                const void *data) {
  return readStrided(format, shape, stridesOf(shape), 0,
                     static_cast<const char *>(data));
}

std::optional<Array> readWords(Type type, ArrayRef<int64_t> words) {
  constexpr uint64_t kMaxRank = 256;
  Format format = *elementFormatOf(type);
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return Array::scalar(format, format.fromBits(words[0]));
  uint64_t rank = shaped.hasRank() ? shaped.getRank() : words[0];
  if (rank > kMaxRank)
    return std::nullopt;
  if (!shaped.hasRank())
    words =
        ArrayRef(reinterpret_cast<const int64_t *>(words[1]), 3 + (2 * rank));
  ArrayRef<int64_t> shape = words.slice(3, rank);
  if (!boundedCount(shape, INT32_MAX))
    return std::nullopt;
  return readStrided(format, shape, words.take_back(rank), words[2],
                     reinterpret_cast<const char *>(words[1]));
}

std::vector<Effect> Frame::readArguments() const {
  std::vector<Effect> state;
  auto next = words.begin();
  for (auto [number, type] : llvm::enumerate(signature.getInputs())) {
    Extents own(next, next + static_cast<ptrdiff_t>(countWords(type)));
    next += static_cast<ptrdiff_t>(own.size());
    if (auto array =
            isa<MemRefType>(type) ? readWords(type, own) : std::nullopt)
      state.push_back({labelArgument(number), *array});
  }
  return state;
}

std::optional<std::vector<Array>> Frame::readResults() const {
  std::vector<Array> results;
  const auto *fields = reinterpret_cast<const char *>(returned.data());
  size_t position = 0;
  auto nextField = [&](size_t size, size_t alignment) {
    position = llvm::alignTo(position, alignment) + size;
    return fields + position - size;
  };
  for (Type type : signature.getResults()) {
    Format format = *elementFormatOf(type);
    auto bytes = static_cast<int64_t>(bytesOf(format));
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped) {
      results.push_back(
          Array::scalar(format, load(format, nextField(bytes, bytes))));
      continue;
    }
    Extents descriptor(countWords(shaped));
    size_t size = descriptor.size_in_bytes();
    std::memcpy(descriptor.data(), nextField(size, sizeof(int64_t)), size);
    std::optional<Array> array = readWords(type, descriptor);
    if (!array)
      return std::nullopt;
    results.push_back(*array);
  }
  return results;
}

} // namespace mlir::guard::eval
