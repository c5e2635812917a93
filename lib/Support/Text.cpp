// Small helpers for messages.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Support/Text.h"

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

std::string printable(StringRef text, size_t limit) {
  bool isCut = text.size() > limit;
  // Never cut inside a UTF-8 sequence.
  while (isCut && limit > 0 && (text[limit] & 0xC0) == 0x80)
    --limit;
  std::string result;
  for (unsigned char byte : text.take_front(limit)) {
    if (byte < 0x20 || byte == 0x7F)
      result += "\\" + llvm::utohexstr(byte, /*LowerCase=*/false, /*Width=*/2);
    else
      result += static_cast<char>(byte);
  }
  return isCut ? result + "..." : result;
}

} // namespace mlir::guard
