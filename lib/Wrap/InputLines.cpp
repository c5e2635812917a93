// Keeps the lines of ops whose locations would hide them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "InputLines.h"

#include "Support/Lexing.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <optional>

namespace mlir::guard::wrap {

using llvm::StringRef;

std::string withLines(StringRef text, StringRef file) {
  std::string result, aliases;
  // A fused location can name only an alias that comes before it.
  std::optional<size_t> firstOp;
  // For each open bracket, the line and column at which the op in it starts.
  llvm::SmallVector<std::pair<size_t, size_t>> starts{{1, 1}};
  size_t line = 1;
  bool isLineStart = true;
  for (size_t i = 0, lineStart = 0, end = 0; i < text.size(); i = end) {
    StringRef rest = text.substr(i);
    end = i + 1;
    bool isComment = rest.starts_with("//");
    if (isLineStart && !llvm::isSpace(rest.front()) && !isComment) {
      isLineStart = false;
      starts.back() = {line, i - lineStart + 1};
      StringRef head =
          rest.take_until([](char c) { return c == '(' || c == '\n'; });
      if (starts.size() == 1 && head.starts_with("#") &&
          head.ends_with("= loc") && head.size() < rest.size()) {
        end = endOfBrackets(text, i + head.size());
        if (firstOp && !text.slice(i, end).contains('\n')) {
          aliases += text.slice(i, end).str() + " ";
          continue;
        }
      } else if (!firstOp && starts.size() == 1 &&
                 !StringRef("#!").contains(rest.front())) {
        firstOp = result.size();
      }
    }
    if (rest.front() == '"') {
      end = endOfString(text, i) + 1;
    } else if (isComment) {
      end = std::min(text.find('\n', i), text.size());
    } else if (StringRef("({[").contains(rest.front())) {
      starts.push_back(starts.back());
    } else if (StringRef(")}]").contains(rest.front()) && starts.size() > 1) {
      starts.pop_back();
    } else if (rest.starts_with(" loc(") && !StringRef(result).ends_with("=")) {
      end = endOfBrackets(text, i + 4);
      result += llvm::formatv(" loc(fused[\"{0}\":{1}:{2}, {3}])", file,
                              starts.back().first, starts.back().second,
                              text.slice(i + 5, end - 1));
      line += text.slice(i, end).count('\n');
      continue;
    }
    result += text.slice(i, end);
    line += text.slice(i, end).count('\n');
    if (rest.front() == '\n') {
      lineStart = end;
      isLineStart = true;
    }
  }
  return result.insert(firstOp.value_or(0), aliases);
}

} // namespace mlir::guard::wrap
