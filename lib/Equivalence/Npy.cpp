// Reads and writes NumPy's .npy files.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Npy.h"

#include "Semantics/Reals.h"
#include "Semantics/Types.h"
#include "Support/Text.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::guard::eval {

namespace {

llvm::Error problem(const Twine &text) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), text);
}

struct Header {
  Format format;
  size_t bytes = 0;
  bool isBigEndian = false;
  bool isColumnMajor = false;
  Extents shape;
};

uint64_t readUnsigned(StringRef bytes, bool isBigEndian) {
  uint64_t value = 0;
  for (size_t i = 0; i < bytes.size(); ++i)
    value = (value << 8) |
            static_cast<uint8_t>(bytes[isBigEndian ? i : bytes.size() - 1 - i]);
  return value;
}

/// What follows `'key':` in the header's dictionary.
StringRef fieldOf(StringRef dictionary, StringRef key) {
  return dictionary.split(("'" + key + "'").str()).second.ltrim(": ");
}

std::optional<Format> formatOfDtype(char kind, size_t bytes) {
  if (kind == 'b' && bytes == 1)
    return Format::ofInteger(1);
  if (!llvm::isPowerOf2_64(bytes) || bytes > 8)
    return std::nullopt;
  // These are the bits of a float that NumPy has no type for.
  if (kind == 'V' || (kind == 'f' && bytes == 1))
    kind = 'u';
  if (kind == 'i' || kind == 'u')
    return Format::ofInteger(8 * bytes, kind == 'u');
  if (kind != 'f')
    return std::nullopt;
  if (bytes == 2)
    return Format::ofFloat(APFloat::IEEEhalf());
  return Format::ofFloat(bytes == 4 ? APFloat::IEEEsingle()
                                    : APFloat::IEEEdouble());
}

llvm::Expected<Header> parseHeader(std::string dictionary) {
  std::replace(dictionary.begin(), dictionary.end(), '"', '\'');
  Header header;
  StringRef dtype = fieldOf(dictionary, "descr");
  StringRef order = fieldOf(dictionary, "fortran_order");
  StringRef shape = fieldOf(dictionary, "shape");
  header.isColumnMajor = order.starts_with("True");
  if (dtype.empty() || !shape.consume_front("(") || !shape.contains(')') ||
      !(header.isColumnMajor || order.starts_with("False")))
    return problem("has a malformed header");

  dtype = dtype.drop_front().split('\'').first;
  std::optional<Format> format;
  if (StringRef code = dtype.ltrim("<>|=");
      !code.substr(1).getAsInteger(10, header.bytes))
    format = formatOfDtype(code.front(), header.bytes);
  if (!format)
    return problem("has dtype '" + printable(dtype, 20) +
                   "'; only bool, integers and floats can be read");
  header.format = *format;
  header.isBigEndian = dtype[0] == '>';

  for (shape = shape.split(')').first.trim(); !shape.empty();
       shape = shape.split(',').second.trim())
    if (shape.split(',').first.trim(" L").getAsInteger(
            10, header.shape.emplace_back()))
      return problem("has a malformed shape");
  return header;
}

llvm::Expected<Array> parseNpy(StringRef data) {
  if (!data.consume_front("\x93NUMPY") || data.size() < 6)
    return problem("is not a .npy file");
  if (data[0] < 1 || data[0] > 3)
    return problem("has an unknown .npy version");
  size_t lengthBytes = data[0] == 1 ? 2 : 4;
  uint64_t length = readUnsigned(data.substr(2, lengthBytes), false);
  data = data.drop_front(2 + lengthBytes);
  if (length > data.size())
    return problem("ends inside its header");
  llvm::Expected<Header> header = parseHeader(data.take_front(length).str());
  if (!header)
    return header.takeError();
  data = data.drop_front(length);
  std::optional<int64_t> count = boundedCount(header->shape, int64_t{1} << 32);
  if (!count || *count * header->bytes > data.size())
    return problem("has " + Twine(data.size()) +
                   " bytes of data, which does not match its shape " +
                   printList(header->shape));

  Array array = Array::make(header->format, header->shape);
  Extents strides = stridesOf(array.shape);
  if (header->isColumnMajor)
    for (int64_t axis = 0, stride = 1; axis < array.rank(); ++axis)
      strides[axis] = std::exchange(stride, stride * array.shape[axis]);
  forEachOffset(array.shape, strides, 0, [&](int64_t position, int64_t offset) {
    uint64_t bits =
        readUnsigned(data.substr(offset * header->bytes, header->bytes),
                     header->isBigEndian);
    array[position] =
        array.format.fromBits(array.format.width == 1 ? bits != 0 : bits);
  });
  return array;
}

} // namespace

llvm::Expected<Array> readNpyFile(StringRef path) {
  auto failure = [&](const Twine &what) {
    return problem("'" + printable(path) + "' " + what);
  };
  // A device or a pipe might never end.
  if (llvm::sys::fs::exists(path) && !llvm::sys::fs::is_regular_file(path))
    return failure("is not a regular file");
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return failure("cannot be read: " + buffer.getError().message());
  llvm::Expected<Array> array = parseNpy((*buffer)->getBuffer());
  if (!array)
    return failure(llvm::toString(array.takeError()));
  return array;
}

std::string dtypeOf(const Format &format) {
  if (format.semantics == &APFloat::BFloat())
    return "|V2";
  if (format.width == 1)
    return "|b1";
  char integer = format.isUnsigned ? 'u' : 'i';
  char kind = format.isFloat() ? 'f' : integer;
  std::optional<Format> stored = formatOfDtype(kind, format.width / 8);
  if (!stored || !stored->storesLike(format))
    return "";
  return std::string{'<', kind} + std::to_string(format.width / 8);
}

std::string printNpy(const Array &array) {
  std::string header = "{'descr': '" + dtypeOf(array.format) +
                       "', 'fortran_order': False, 'shape': (";
  for (int64_t extent : array.shape)
    header += std::to_string(extent) + ", ";
  header += "), }\n";
  std::string file("\x93NUMPY\x01\0", 8);
  auto append = [&](uint64_t bits, unsigned bytes) {
    for (unsigned i = 0; i < bytes; ++i)
      file += static_cast<char>(bits >> (8 * i));
  };
  append(header.size(), 2);
  file += header;
  for (const Cell &cell : array.cells())
    append(array.format.toBits(cell), (array.format.width + 7) / 8);
  return file;
}

llvm::Expected<Array> convertInput(const Array &array, Type type) {
  std::optional<Format> format = elementFormatOf(type);
  bool holdsBits = format && format->isFloat() && !array.format.isFloat() &&
                   array.format.isUnsigned &&
                   format->width == array.format.width &&
                   (format->width == 8 || getElementTypeOrSelf(type).isBF16());
  if (!format || (format->isFloat() != array.format.isFloat() && !holdsBits))
    return problem(array.format.isFloat() ? "holds floats" : "holds integers");
  if (!fitsType(array.shape, type))
    return problem("has shape " + printList(array.shape));
  Array result = Array::make(*format, array.shape);
  for (auto [out, in] : llvm::zip(result.cells(), array.cells())) {
    if (holdsBits)
      out = format->fromBits(array.format.toBits(in));
    else
      out = format->isFloat() ? convertReal(*format, in)
                              : format->exactly(array.format.valueOf(in));
    if (!out.isKnown())
      return problem("holds the value " + array.format.print(in));
    out.error = 0;
  }
  return result;
}

} // namespace mlir::guard::eval
