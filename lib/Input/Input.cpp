// Reads the input, and refuses what is no MLIR or is past the limits.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Input.h"

#include "Support/Lexing.h"
#include "Support/Limits.h"
#include "Support/Text.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace mlir::guard {

/// A flatbuffer starts with a small offset. Text may spell its identifier too.
static bool isBinary(StringRef bytes) {
  return bytes.take_front(4).contains('\0');
}

bool isTosaFlatbuffer(StringRef bytes) {
  return isBinary(bytes) && bytes.substr(4, 4) == "TOSA";
}

/// What the file is and what to do with it; empty if it may be MLIR.
static StringRef describeForeignFile(StringRef path, StringRef bytes) {
  if (isBinary(bytes) && bytes.substr(4, 4) == "TFL3")
    return "a TensorFlow Lite model; give it to mlir-guard check or diff, or "
           "convert it to MLIR first, as tosa-converter-for-tflite does";
  if (isTosaFlatbuffer(bytes))
    return "a TOSA flatbuffer (.tosa); give it to mlir-guard, or to guard-opt "
           "with --tosa-translate=tosa-translate, after pip install tosa-tools";
  // The first field of a model is its IR version; the second, mostly its
  // producer.
  if (bytes.starts_with("\x08") &&
      (path.ends_with_insensitive(".onnx") || bytes.substr(2, 1) == "\x12"))
    return "an ONNX model; give it to mlir-guard check or diff, or import it "
           "first, as torch-mlir and onnx-mlir do";
  if (bytes.starts_with("PK\x03\x04"))
    return "a zip archive, such as a saved PyTorch model; export it to MLIR "
           "first";
  if (bytes.starts_with("\x1f\x8b"))
    return "compressed with gzip; unpack it first";
  if (bytes.starts_with("version https://git-lfs"))
    return "a Git LFS pointer; fetch the file with git lfs pull";
  if (isBinary(bytes))
    return "neither UTF-8 text nor MLIR bytecode; if it is text, save it as "
           "UTF-8";
  return {};
}

/// Where text is past a limit that must hold before it is parsed, and which.
/// MLIR's parser recurses on each bracket, and reads the rest of a shape again
/// for each extent.
static std::optional<std::pair<size_t, std::string>>
findExcess(StringRef text) {
  // Up to here, the rule on ranks can name the op.
  constexpr size_t kMaxParsedRank = 4 * kMaxRank;
  auto isInShape = [](char character) {
    return llvm::isDigit(character) || character == 'x' || character == '?';
  };
  SmallVector<char> open;
  for (size_t i = 0; i < text.size(); ++i) {
    switch (text[i]) {
    case '"':
      i = endOfString(text, i);
      break;
    case '/':
      if (text.substr(i).starts_with("//"))
        i = std::min(text.find_first_of("\r\n", i), text.size());
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      open.push_back(text[i]);
      if (open.size() > kMaxNesting)
        return {{i, "nests brackets deeper than the limit of " +
                        std::to_string(kMaxNesting)}};
      if (text.substr(i + 1).take_while(isInShape).count('x') > kMaxParsedRank)
        return {
            {i, "has a rank past the limit of " + std::to_string(kMaxRank)}};
      break;
    case '>':
      if (!open.empty() && open.back() == '<' && text[i - 1] != '-')
        open.pop_back();
      break;
    case ')':
    case ']':
    case '}':
      // A `<` that is still open was a comparison.
      while (!open.empty() && open.pop_back_val() == '<')
        ;
      break;
    default:
      break;
    }
  }
  return std::nullopt;
}

LogicalResult decodeText(std::unique_ptr<llvm::MemoryBuffer> &file) {
  StringRef bytes = file->getBuffer();
  ArrayRef<char> units(bytes.data(), bytes.size());
  std::string text;
  if (bytes.consume_front("\xef\xbb\xbf")) {
    text = bytes;
  } else if (llvm::hasUTF16ByteOrderMark(units)) {
    if (bytes.size() % 2 != 0 || !llvm::convertUTF16ToUTF8String(units, text))
      return failure();
  } else if (!isBytecode(*file) && !bytes.contains('\n') &&
             bytes.contains('\r')) {
    // MLIR counts only line feeds, and would put every finding in line 1.
    text = bytes;
    std::replace(text.begin(), text.end(), '\r', '\n');
  } else {
    return success();
  }
  file =
      llvm::MemoryBuffer::getMemBufferCopy(text, file->getBufferIdentifier());
  return success();
}

/// What is wrong with the file, to follow its name; empty if nothing is.
static std::string admit(StringRef path,
                         std::unique_ptr<llvm::MemoryBuffer> &file) {
  if (isBytecode(*file))
    return {};
  if (failed(decodeText(file)))
    return "is damaged UTF-16; save it as UTF-8";
  StringRef text = file->getBuffer();
  if (StringRef kind = describeForeignFile(path, text); !kind.empty())
    return "is " + kind.str();
  if (text.starts_with("ML") && text.take_front(16).contains("MLIR"))
    return "is bytecode that was recoded as text, as a redirect in PowerShell "
           "does; write it again with -o";
  if (auto excess = findExcess(text))
    return excess->second + ", in line " +
           std::to_string(text.take_front(excess->first).count('\n') + 1);
  return {};
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readInput(StringRef path,
                                                              bool takesTosa) {
  auto file = readFile(path, [&](StringRef start) {
    return !isBytecode({start, path}) &&
           !(takesTosa && isTosaFlatbuffer(start)) &&
           !llvm::hasUTF16ByteOrderMark({start.data(), start.size()}) &&
           !describeForeignFile(path, start).empty();
  });
  if (!file || (takesTosa && isTosaFlatbuffer((*file)->getBuffer())))
    return file;
  if (std::string flaw = admit(path, *file); !flaw.empty())
    return makeError(describeInput(path) + " " + flaw);
  return file;
}

} // namespace mlir::guard
