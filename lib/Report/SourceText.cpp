// What a report says of the text at a finding.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "SourceText.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace mlir::guard {

std::string pathInRepository(StringRef file) {
  SmallString<128> folder, real;
  if (llvm::sys::fs::real_path(".", folder))
    return file.str();
  if (!folder.ends_with("/"))
    folder += "/";
  // A link in the repository may lead out of it, and is then the file's name.
  bool isResolved = !llvm::sys::fs::real_path(file, real);
  StringRef path =
      isResolved && (real.starts_with(folder) || file.starts_with(".."))
          ? real.str()
          : file;
  path.consume_front(folder);
  return llvm::sys::path::remove_leading_dotslash(path).str();
}

SourceText::Line SourceText::lineAt(const ReportEntry::Place &place) {
  if (place.file != input.getBufferIdentifier() || isBytecode(input))
    return {};
  if (lines.empty())
    for (StringRef text : llvm::split(input.getBuffer(), '\n'))
      lines.push_back({text, llvm::isASCII(text)});
  return static_cast<size_t>(place.line - 1) < lines.size()
             ? lines[place.line - 1]
             : Line();
}

static bool isInName(char character) {
  return llvm::isAlnum(character) || StringRef("_.$-\"").contains(character);
}

std::optional<std::pair<int64_t, int64_t>>
SourceText::columnsAt(const ReportEntry::Place &place) {
  auto [text, isAscii] = lineAt(place);
  if (place.column < 1 || static_cast<size_t>(place.column) > text.size())
    return std::nullopt;
  int64_t start = place.column;
  // Of the bytes of a character only the first counts, and twice if it has
  // four.
  for (unsigned char byte : text.take_front(isAscii ? 0 : place.column - 1))
    start += (byte >= 0xF0) - ((byte & 0xC0) == 0x80);
  size_t length = text.drop_front(place.column).take_while(isInName).size();
  return std::pair(start, start + 1 + static_cast<int64_t>(length));
}

/// Without spaces, and without the names of values and aliases.
static std::string withoutNumbering(StringRef text) {
  constexpr size_t kMaxBytes = 200;
  std::string kept;
  while (!text.empty() && kept.size() < kMaxBytes && !text.starts_with("//")) {
    bool isSigil = StringRef("%#^").contains(text.front());
    if (!llvm::isSpace(text.front()))
      kept += text.front();
    text = isSigil ? text.drop_front().drop_while(isInName) : text.drop_front();
  }
  return kept;
}

void SourceText::addFingerprints(MutableArrayRef<ReportEntry> entries) {
  if (entries.empty())
    return;
  std::string file = pathInRepository(input.getBufferIdentifier());
  llvm::StringMap<unsigned> counts;
  for (ReportEntry &entry : entries) {
    StringRef text = entry.place ? lineAt(*entry.place).text : "";
    if (entry.place && entry.place->column > 0)
      text = text.substr(entry.place->column - 1);
    std::string hash =
        llvm::utohexstr(llvm::xxh3_64bits(llvm::join_items(
                            '\n', file, entry.rule, entry.kind, entry.op,
                            entry.node, withoutNumbering(text))),
                        /*LowerCase=*/true);
    entry.fingerprint = hash + ":" + std::to_string(++counts[hash]);
  }
}

} // namespace mlir::guard
