// Text outside TOSA that another release writes, and this parser refuses.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OtherSpellings.h"

#include "Support/Lexing.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

namespace mlir::guard {

/// Calls `visit` with the offset of each string, and of each `word` that is
/// outside of strings and comments.
static void scan(StringRef text, StringRef word,
                 function_ref<void(size_t)> visit) {
  const char starts[] = {'"', '/', word.empty() ? '"' : word.front()};
  for (size_t i = 0;
       (i = text.find_first_of({starts, sizeof(starts)}, i)) != StringRef::npos;
       ++i) {
    if (text[i] == '"') {
      visit(i);
      i = endOfString(text, i);
    } else if (text.substr(i).starts_with("//")) {
      i = std::min(text.find('\n', i), text.size());
    } else if (!word.empty() && text.substr(i).starts_with(word)) {
      visit(i);
    }
  }
}

/// How many booleans the type has that follows a constant's data; else 0.
static uint64_t countBooleans(StringRef rest) {
  auto consume = [&](StringRef token) {
    return (rest = rest.ltrim()).consume_front(token);
  };
  if (!consume(">") || !consume(":") ||
      !(consume("tensor<") || consume("vector<")))
    return 0;
  uint64_t count = 1;
  for (uint64_t extent = 0; !rest.consumeInteger(10, extent) && consume("x");)
    count = llvm::SaturatingMultiply(count, extent);
  return (consume("i1") || consume("ui1") || consume("si1")) &&
                 (consume(">") || consume(","))
             ? count
             : 0;
}

std::vector<StringRef> findByteBooleans(StringRef text) {
  std::vector<StringRef> found;
  scan(text, "", [&](size_t start) {
    if (!text.substr(start).starts_with("\"0x") ||
        !text.take_front(start).ends_with("dense<"))
      return;
    size_t end = endOfString(text, start);
    StringRef digits = text.slice(start + 3, end);
    // A single element is spelled alike in both forms.
    if (digits.size() < 4 || digits.size() % 2 != 0 ||
        digits.size() / 2 != countBooleans(text.substr(end + 1)))
      return;
    while (digits.consume_front("00") || digits.consume_front("01") ||
           digits.consume_front("FF"))
      ;
    if (digits.empty())
      found.push_back(text.slice(start, end + 1));
  });
  return found;
}

std::string packBooleans(StringRef quoted) {
  StringRef digits = quoted.drop_front(3).drop_back();
  size_t count = digits.size() / 2;
  std::vector<uint8_t> bits(llvm::divideCeil(count, 8));
  for (size_t i = 0; i < count; ++i)
    if (digits[(2 * i) + 1] != '0')
      bits[i / 8] |= 1U << (i % 8);
  std::string packed = "\"0x" + llvm::toHex(bits) + "\"";
  packed.resize(quoted.size(), ' ');
  return packed;
}

std::vector<StringRef> findOldExpansions(StringRef text) {
  constexpr StringLiteral kQuoted = "\"tensor.expand_shape\"";
  StringRef bare = kQuoted.trim('"');
  std::vector<StringRef> found;
  if (!text.contains(bare))
    return found;
  scan(text, bare, [&](size_t start) {
    StringRef name = text[start] == '"' ? StringRef(kQuoted) : bare;
    StringRef rest = text.substr(start);
    if (!rest.consume_front(name))
      return;
    rest = rest.ltrim();
    // The name of a location may be followed by a parenthesis too.
    if (name == kQuoted && !rest.consume_front("("))
      return;
    if (rest.ltrim().starts_with("%") &&
        !rest.split("tensor<").first.contains("output_shape"))
      found.push_back(text.substr(start, name.size()));
  });
  return found;
}

} // namespace mlir::guard
