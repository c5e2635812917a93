// Why the parser refused a file, where its own message does not say.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/OtherReleases.h"
#include "Compat/Release.h"
#include "Compat/TosaSyntax.h"
#include "Input.h"
#include "OtherSpellings.h"
#include "Support/Text.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

/// At column 0, so that the line, which the parser has shown, is not shown
/// again.
static Location lineOf(llvm::MemoryBufferRef input, unsigned line,
                       MLIRContext &context) {
  return FileLineColLoc::get(&context, input.getBufferIdentifier(), line, 0);
}

static Finding blameInput(Location location, const Twine &message) {
  Finding finding(location);
  finding.message = message.str();
  finding.atFault = AtFault::Input;
  return finding;
}

static std::string describeReleases(unsigned first, unsigned last) {
  if (first == 0)
    return llvm::formatv("MLIR {0} or earlier", last);
  std::string text = "MLIR " + llvm::utostr(first);
  for (unsigned release = first + 1; release <= last; ++release)
    text += (release == last ? " or " : ", ") + llvm::utostr(release);
  return text;
}

constexpr StringLiteral kAddUpgrade =
    "add --tosa-upgrade, or upgrade=True in Python";

static void noteGenericText(Finding &finding, llvm::MemoryBufferRef input) {
  finding.note(
      "print it as generic text with the tool of the project that "
      "wrote it, such as iree-opt, and read that with --tosa-upgrade: TOOL " +
      printable(input.getBufferIdentifier(), 4096) +
      " --mlir-print-op-generic -o generic.mlir");
  finding.note(
      "or have Guard do that: add --tool=TOOL, or tool=TOOL in Python; "
      "for a check, along with the upgrade");
}

static void noteBuild(Finding &finding, unsigned release) {
  if (isOlderThanGuard(release))
    finding.note(kAddUpgrade);
  else if (llvm::is_contained(kSupportedReleases, release))
    finding.note(llvm::formatv("use Guard for MLIR {0}: in its checkout, "
                               "utils/build {0} makes build/{0}/bin/guard-opt",
                               release));
  else
    finding.note("Guard has no build for that; export the model again");
}

static std::optional<Finding> explainSyntax(llvm::MemoryBufferRef input,
                                            MLIRContext &context) {
  SmallVector<ForeignSyntax> signs = findForeignSyntax(input.getBuffer());
  if (signs.empty())
    return std::nullopt;
  unsigned first = signs.front().first;
  unsigned last = signs.front().last;
  Finding finding = blameInput(
      lineOf(input, signs.front().line, context),
      llvm::formatv(
          "this TOSA is written for {0}, but this is Guard for MLIR {1}",
          describeReleases(first, last), kMlirRelease));
  for (const ForeignSyntax &sign : signs) {
    bool narrows = sign.first > first || sign.last < last;
    if (narrows || finding.notes.empty())
      finding.notes.push_back(
          {lineOf(input, sign.line, context),
           llvm::formatv("{0} belongs to {1}", sign.description,
                         describeReleases(sign.first, sign.last))});
    first = std::max(first, sign.first);
    last = std::min(last, sign.last);
  }
  if (first <= last)
    noteBuild(finding, last);
  else
    finding.note("no one release has all of that; export the model again");
  return finding;
}

static std::optional<Finding> explainBytecode(llvm::MemoryBufferRef input,
                                              MLIRContext &context) {
  std::optional<Producer> producer = Producer::of(input.getBuffer());
  std::optional<unsigned> reader =
      producer ? producer->otherReader() : std::nullopt;
  if (!reader)
    return std::nullopt;
  auto [release, isBetween] = *producer;
  Finding finding =
      blameInput(lineOf(input, 0, context),
                 llvm::formatv("this bytecode was written by {0} {1}, but this "
                               "is Guard for MLIR {2}",
                               isBetween ? "a build ahead of MLIR" : "MLIR",
                               release, kMlirRelease));
  if (!producer->isNewerThanGuard() ||
      llvm::is_contained(kSupportedReleases, *reader))
    noteBuild(finding, *reader);
  if (producer->isNewerThanGuard()) {
    finding.message += ", which cannot read newer bytecode";
    noteGenericText(finding, input);
  }
  return finding;
}

std::optional<Finding> explainNewerBytecode(llvm::MemoryBufferRef input,
                                            MLIRContext &context) {
  std::optional<Producer> producer = Producer::of(input.getBuffer());
  return producer && producer->isNewerThanGuard()
             ? explainBytecode(input, context)
             : std::nullopt;
}

static unsigned lineAt(llvm::MemoryBufferRef input, StringRef part) {
  return input.getBuffer()
             .take_front(part.data() - input.getBufferStart())
             .count('\n') +
         1;
}

static std::optional<Finding> explainSpelling(llvm::MemoryBufferRef input,
                                              MLIRContext &context) {
  for (auto [find, what] :
       {std::pair(&findByteBooleans, "this boolean constant has a byte for "
                                     "each element, as a newer MLIR writes it"),
        std::pair(&findOldExpansions,
                  "this 'tensor.expand_shape' has no 'output_shape', as in "
                  "MLIR 18 or earlier")})
    if (std::vector<StringRef> found = find(input.getBuffer());
        !found.empty()) {
      Finding finding = blameInput(
          lineOf(input, lineAt(input, found.front()), context), what);
      finding.note(kAddUpgrade);
      return finding;
    }
  return std::nullopt;
}

/// `isSure` asks for an op that is known to be new.
static std::optional<Finding> explainNewOp(MLIRContext &context, bool isSure,
                                           const ParserError &error) {
  StringRef message = error.message;
  StringRef name = message.split('\'').second.split('\'').first;
  bool isUnknown =
      message.starts_with("unregistered operation '") ||
      (message.starts_with("custom op '") && message.contains("' is unknown"));
  if (!isUnknown || (isSure && !isNewerOp(name)) ||
      !context.getDialectRegistry().getDialectAllocator(name.split('.').first))
    return std::nullopt;
  Finding finding = blameInput(
      FileLineColLoc::get(&context, error.file, error.line, 0),
      llvm::formatv(isSure ? "'{0}' is a new op, which MLIR {1} does not have"
                           : "MLIR {1} does not have '{0}': it is a new op, or "
                             "one that was removed, or misspelt",
                    name, kMlirRelease));
  finding.opName = name;
  finding.note("have the frontend decompose it, or export the model for an "
               "earlier release");
  return finding;
}

/// By the op in the line at which the parser has stopped.
static std::optional<Finding> explainNewSyntax(llvm::MemoryBufferRef input,
                                               MLIRContext &context,
                                               const ParserError &error) {
  constexpr size_t kMaxLineLength = 600;
  if (error.file != input.getBufferIdentifier())
    return std::nullopt;
  StringRef text = input.getBuffer();
  for (unsigned line = 1; line < error.line && !text.empty(); ++line)
    text = text.split('\n').second;
  StringRef op = text.take_front(kMaxLineLength).split('\n').first.ltrim();
  if (op.starts_with("%"))
    op = op.split('=').second.ltrim();
  if (!hasNewerSyntax(op))
    return std::nullopt;
  Finding finding =
      blameInput(lineOf(input, error.line, context),
                 llvm::formatv("this '{0}' is in the custom syntax of a newer "
                               "MLIR, but this is Guard for MLIR {1}",
                               op.split(' ').first, kMlirRelease));
  noteGenericText(finding, input);
  return finding;
}

static std::optional<Finding> explainDump(llvm::MemoryBufferRef input,
                                          MLIRContext &context) {
  size_t states = input.getBuffer().count("// -----// IR Dump ");
  if (states < 2)
    return std::nullopt;
  Finding finding =
      blameInput(lineOf(input, 0, context),
                 llvm::formatv("this is a dump of {0} states of a program, as "
                               "--mlir-print-ir-after-all writes",
                               states));
  finding.note("add --split-input-file to check each of them");
  return finding;
}

static std::optional<Finding> explainColours(llvm::MemoryBufferRef input,
                                             MLIRContext &context) {
  StringRef text = input.getBuffer();
  size_t place = text.find("\x1B[");
  if (place == StringRef::npos)
    return std::nullopt;
  StringRef before = text.take_front(place);
  StringRef line = before.substr(before.rfind('\n') + 1);
  // Within a string or a comment, the parser would not have minded.
  if (line.contains('"') || line.contains("//"))
    return std::nullopt;
  Finding finding = blameInput(lineOf(input, before.count('\n') + 1, context),
                               "this text holds a terminal's colour codes");
  finding.note("save it again without colours");
  return finding;
}

ParserError ParserError::of(ArrayRef<Finding> findings) {
  const Finding *first = llvm::find_if(
      findings, [](const Finding &each) { return each.isError(); });
  if (first == findings.end())
    return {};
  if (auto place = first->location->findInstanceOf<FileLineColLoc>())
    return {place.getFilename().str(), first->message, place.getLine()};
  return {"", first->message};
}

std::optional<Finding> explainRefusal(llvm::MemoryBufferRef input,
                                      MLIRContext &context, bool hasUpgraded,
                                      const ParserError &error) {
  if (std::optional<Finding> finding = explainNewerBytecode(input, context))
    return finding;
  if (isBytecode(input))
    return hasUpgraded ? blameInput(lineOf(input, 0, context),
                                    "this bytecode is cut short or damaged, or "
                                    "has ops that Guard does not know")
                       : explainBytecode(input, context);
  if (std::optional<Finding> finding =
          explainNewOp(context, /*isSure=*/true, error))
    return finding;
  if (std::optional<Finding> finding = explainNewSyntax(input, context, error))
    return finding;
  for (auto explain :
       {explainColours, explainSyntax, explainSpelling, explainDump})
    if (!hasUpgraded ||
        (explain != explainSyntax && explain != explainSpelling))
      if (std::optional<Finding> finding = explain(input, context))
        return finding;
  return explainNewOp(context, /*isSure=*/false, error);
}

} // namespace mlir::guard
