// The arguments and results of one call of compiled code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Frame.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <cstring>

namespace mlir::guard::eval {

/// Also the alignment that bufferization may assume of an argument.
constexpr size_t kGuardBytes = 256;

static size_t bytesOf(const Format &format) {
  return llvm::PowerOf2Ceil(llvm::divideCeil(format.width, 8));
}

static size_t descriptorWords(ShapedType type) {
  return 3 + (2 * type.getRank());
}

/// Inputs are passed dense and row-major.
static bool acceptsDense(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || memref.getLayout().isIdentity())
    return true;
  auto strided = dyn_cast<StridedLayoutAttr>(memref.getLayout());
  return strided && ShapedType::isDynamic(strided.getOffset()) &&
         llvm::all_of(strided.getStrides(), ShapedType::isDynamic);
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
    auto shaped = dyn_cast<ShapedType>(type);
    if ((shaped && !shaped.hasRank()) || !acceptsDense(type))
      return false;
    words += shaped ? descriptorWords(shaped) : 1;
  }
  if (!entry || entry.getNumArguments() != words || entry.getNumResults() != 1)
    return false;
  Type result = entry.getResultTypes().front();
  if (signature.getNumResults() == 1)
    return isLoweringOf(result, signature.getResult(0));
  auto results = dyn_cast<LLVM::LLVMStructType>(result);
  return results && llvm::all_of_zip(results.getBody(), signature.getResults(),
                                     isLoweringOf);
}

Frame::Frame(FunctionType signature, ArrayRef<Array> inputs, uint8_t poison)
    : signature(signature) {
  for (auto [type, input] : llvm::zip(signature.getInputs(), inputs)) {
    if (!isa<ShapedType>(type)) {
      pass(input.format.toBits(input[0]));
      continue;
    }
    size_t bytes = bytesOf(input.format);
    std::vector<uint8_t> &buffer = buffers.emplace_back(
        (input.size() * bytes) + (3 * kGuardBytes), poison);
    auto start = reinterpret_cast<uint64_t>(buffer.data());
    uint64_t address = llvm::alignTo(start + kGuardBytes, kGuardBytes);
    for (auto [i, cell] : llvm::enumerate(input.cells())) {
      uint64_t bits = input.format.toBits(cell);
      std::memcpy(buffer.data() + (address - start) + (i * bytes), &bits,
                  bytes);
    }
    for (uint64_t word : {address, address, uint64_t{0}})
      pass(word);
    for (int64_t extent : input.shape)
      pass(extent);
    for (int64_t stride : stridesOf(input.shape))
      pass(stride);
  }

  for (Type type : signature.getResults()) {
    auto shaped = dyn_cast<ShapedType>(type);
    returned.resize(returned.size() + (shaped ? descriptorWords(shaped) : 1));
  }
  arguments.push_back(returned.data());
}

static Cell load(const Format &format, const char *address) {
  uint64_t bits = 0;
  std::memcpy(&bits, address, bytesOf(format));
  return format.fromBits(bits);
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
    Extents descriptor(descriptorWords(shaped));
    size_t size = descriptor.size_in_bytes();
    std::memcpy(descriptor.data(), nextField(size, sizeof(int64_t)), size);
    ArrayRef<int64_t> shape = ArrayRef(descriptor).slice(3, shaped.getRank());
    if (!boundedCount(shape, INT32_MAX))
      return std::nullopt;
    const auto *data = reinterpret_cast<const char *>(descriptor[1]);
    const Array &array = results.emplace_back(Array::make(format, shape));
    forEachOffset(shape, ArrayRef(descriptor).take_back(shape.size()),
                  descriptor[2], [&](int64_t i, int64_t offset) {
                    array[i] = load(format, data + (offset * bytes));
                  });
  }
  return results;
}

} // namespace mlir::guard::eval
