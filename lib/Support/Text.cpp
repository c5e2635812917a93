// Small helpers for messages.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::guard {

std::string suggestNearest(StringRef name, ArrayRef<StringRef> candidates) {
  if (candidates.empty())
    return {};
  // A name that only lacks a prefix or a suffix is nearer than any other.
  auto distance = [&](StringRef candidate) {
    unsigned edits = name.edit_distance(candidate);
    // A glob is compared with as much of the candidate as it spells out.
    if (StringRef stem = name.rtrim('*'); stem.size() < name.size())
      edits = stem.edit_distance(candidate.take_front(stem.size()));
    bool isPart = edits > 2 && name.size() > 3 && candidate.contains(name);
    return std::make_tuple(isPart ? 3 : edits, edits, candidate);
  };
  StringRef nearest =
      *llvm::min_element(candidates, [&](StringRef a, StringRef b) {
        return distance(a) < distance(b);
      });
  return ("; did you mean '" + nearest + "'?").str();
}

/// How many bytes of a control character `text` starts with. That includes the
/// C1 range, and what reverses the direction of the text.
static size_t controlLength(StringRef text) {
  auto isIn = [&](StringRef first, StringRef last) {
    StringRef start = text.take_front(first.size());
    return start.size() == first.size() && start >= first && start <= last;
  };
  if (isIn({"\0", 1}, "\x1F") || text.starts_with("\x7F"))
    return 1;
  if (isIn("\xC2\x80", "\xC2\x9F"))
    return 2;
  // NOLINTBEGIN(misc-misleading-bidirectional)
  bool isDirectional = isIn("\xE2\x80\xA8", "\xE2\x80\xAE") ||
                       isIn("\xE2\x81\xA6", "\xE2\x81\xA9");
  // NOLINTEND(misc-misleading-bidirectional)
  return isDirectional ? 3 : 0;
}

std::string printable(StringRef text, size_t limit) {
  bool isCut = text.size() > limit;
  // Never cut inside a UTF-8 sequence.
  while (isCut && limit > 0 && (text[limit] & 0xC0) == 0x80)
    --limit;
  std::string result;
  size_t toEscape = 0;
  for (text = text.take_front(limit); !text.empty(); text = text.drop_front()) {
    toEscape = toEscape > 1 ? toEscape - 1 : controlLength(text);
    if (toEscape != 0)
      result += "\\" + llvm::toHex(text.take_front());
    else
      result += text.front();
  }
  return isCut ? result + "..." : result;
}

std::string attribution(StringRef node, StringRef rule) {
  std::string text;
  if (!node.empty())
    text += " (node \"" + printable(node) + "\")";
  if (!rule.empty())
    text += " [" + printable(rule) + "]";
  return text;
}

} // namespace mlir::guard
