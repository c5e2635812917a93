// Finds where a file names the dialect of its TOSA ops. What is wrong with the
// file is left for MLIR's readers to say.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "DialectName.h"

#include "Support/Lexing.h"

#include "mlir/Bytecode/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

#include <optional>

namespace mlir::guard::upgrade {

using llvm::StringRef;

static bool isOpName(StringRef name) {
  static const llvm::StringSet<> names = {
      "tosa.div",
#define GUARD_OP(Kind, Name) Name,
#define GUARD_OLD_NAME(Kind, Name) Name,
#include "Guard/Compat/OpKinds.def"
  };
  return name.starts_with("tosa.") && names.contains(name);
}

static bool isInName(char character) {
  return llvm::isAlnum(character) || StringRef("_$.#!@%^").contains(character);
}

static std::vector<size_t> findInText(StringRef text) {
  std::vector<size_t> offsets;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      size_t end = endOfString(text, i);
      // The name of a location may be followed by a parenthesis too.
      StringRef rest = text.substr(end + 1).ltrim();
      if (rest.consume_front("(") &&
          (rest.ltrim().starts_with("%") || rest.ltrim().starts_with(")")) &&
          isOpName(text.slice(i + 1, end)))
        offsets.push_back(i + 1);
      i = end;
    } else if (text.substr(i).starts_with("//")) {
      i = std::min(text.find_first_of("\r\n", i), text.size());
    } else if (isInName(text[i])) {
      StringRef word = text.substr(i).take_while(isInName);
      if (isOpName(word))
        offsets.push_back(i);
      i += word.size() - 1;
    }
  }
  return offsets;
}

/// The trailing zeros of the first byte count the bytes that follow.
static std::optional<uint64_t> takeNumber(StringRef &bytes) {
  if (bytes.empty())
    return std::nullopt;
  auto first = static_cast<uint8_t>(bytes.front());
  unsigned more = llvm::countr_zero(first);
  if (bytes.size() <= more)
    return std::nullopt;
  uint64_t value = 0;
  for (unsigned i = more; i > 0; --i)
    value = (value << 8) | static_cast<uint8_t>(bytes[i]);
  bytes = bytes.drop_front(more + 1);
  return more == 8 ? value : ((value << 8) | first) >> (more + 1);
}

static StringRef findStringSection(StringRef file) {
  constexpr uint8_t kIsAligned = 0x80;
  StringRef rest = file.drop_front(4);
  takeNumber(rest);
  // After the version comes the producer.
  for (rest = rest.split('\0').second; !rest.empty();) {
    auto kind = static_cast<uint8_t>(rest.front());
    rest = rest.drop_front();
    std::optional<uint64_t> size = takeNumber(rest);
    std::optional<uint64_t> alignment =
        kind & kIsAligned ? takeNumber(rest) : std::optional<uint64_t>(1);
    if (!size || !alignment || !llvm::isPowerOf2_64(*alignment))
      break;
    rest = rest.substr((0 - (file.size() - rest.size())) & (*alignment - 1));
    if ((kind & ~kIsAligned) == bytecode::Section::kString)
      return rest.take_front(*size);
    rest = rest.substr(*size);
  }
  return {};
}

/// The section has the sizes of the strings, last first, and then their bytes.
static std::vector<size_t> findInBytecode(StringRef file) {
  StringRef sizes = findStringSection(file), strings = sizes;
  for (uint64_t left = takeNumber(sizes).value_or(0); left > 0; --left) {
    std::optional<uint64_t> size = takeNumber(sizes);
    if (!size || *size > strings.size())
      break;
    if (StringRef last = strings.take_back(*size); last == StringRef("tosa", 5))
      return {static_cast<size_t>(last.data() - file.data())};
    strings = strings.drop_back(*size);
  }
  return {};
}

std::vector<size_t> findDialectNames(StringRef file) {
  return file.starts_with("ML\xEFR") ? findInBytecode(file) : findInText(file);
}

} // namespace mlir::guard::upgrade
