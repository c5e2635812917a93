// Finds the line of an op that spells out a location of its own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "SourceLines.h"

#include "Conversion.h"
#include "Support/Lexing.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::guard {

/// Tells Guard's fused locations from the frontend's.
static StringAttr markOf(MLIRContext *context) {
  return StringAttr::get(context, "guard.line");
}

bool hasLineIn(Location location, StringRef file) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  return place && place.getFilename() == file;
}

void detachSourceLines(Operation *root) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](FusedLoc fused) -> std::optional<Attribute> {
    if (fused.getMetadata() != markOf(root->getContext()))
      return std::nullopt;
    ArrayRef<Location> parts = fused.getLocations();
    return parts.size() == 2 ? LocationAttr(parts.back())
                             : UnknownLoc::get(root->getContext());
  });
  replacer.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/false,
                                        /*replaceLocs=*/true);
}

void attachSourceLines(Operation *root, llvm::MemoryBufferRef input) {
  StringRef file = input.getBufferIdentifier();
  auto isPlaced = [&](Operation *op) { return hasLineIn(op->getLoc(), file); };
  std::vector<Operation *> ops;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  if (isBytecode(input) || file.ends_with(kConvertedSuffix) ||
      llvm::all_of(ops, isPlaced))
    return;

  // A context of its own, or the resources would be added a second time.
  MLIRContext *context = root->getContext();
  MLIRContext scratch(context->getDialectRegistry(),
                      MLIRContext::Threading::DISABLED);
  scratch.allowUnregisteredDialects(context->allowsUnregisteredDialects());
  ScopedDiagnosticHandler quiet(&scratch, [](Diagnostic &) {});
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(input), SMLoc());
  FallbackAsmResourceMap otherResources;
  Block block;
  AsmParserState positions;
  if (failed(parseAsmSourceFile(
          sources, &block,
          ParserConfig(&scratch, /*verifyAfterParse=*/false, &otherResources),
          &positions)))
    return;

  // The lists differ at most by a module that was implied.
  std::vector<Operation *> twins;
  block.walk<WalkOrder::PreOrder>([&](Operation *op) { twins.push_back(op); });
  for (auto [op, twin] : llvm::zip(llvm::reverse(ops), llvm::reverse(twins))) {
    const AsmParserState::OperationDefinition *definition =
        positions.getOpDef(twin);
    if (!definition || isPlaced(op))
      continue;
    auto [line, column] = sources.getLineAndColumn(definition->loc.Start);
    op->setLoc(FusedLoc::get(
        context,
        {FileLineColLoc::get(context, file, line, column), op->getLoc()},
        markOf(context)));
  }
}

std::string withLines(StringRef text, StringRef file) {
  std::string result, aliases;
  // A fused location can name only an alias that comes before it.
  std::optional<size_t> firstOp;
  // For each open bracket, the line and column at which the op in it starts.
  SmallVector<std::pair<size_t, size_t>> starts{{1, 1}};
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

} // namespace mlir::guard
