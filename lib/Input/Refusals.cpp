// Why the parser refused a file, where its own message does not say.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/OtherReleases.h"
#include "Compat/Release.h"
#include "Compat/TosaSyntax.h"
#include "Input.h"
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

static void noteBuild(Finding &finding, unsigned release) {
  if (isOlderThanGuard(release))
    finding.note("add --tosa-upgrade, or upgrade=True in Python");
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
  noteBuild(finding, *reader);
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

std::optional<Finding> explainRefusal(llvm::MemoryBufferRef input,
                                      MLIRContext &context, bool hasUpgraded) {
  if (isBytecode(input))
    return hasUpgraded ? blameInput(lineOf(input, 0, context),
                                    "this bytecode is cut short or damaged, or "
                                    "has ops that Guard does not know")
                       : explainBytecode(input, context);
  for (auto explain : {explainColours, explainSyntax, explainDump})
    if (std::optional<Finding> finding = explain(input, context);
        finding && (!hasUpgraded || explain != explainSyntax))
      return finding;
  return std::nullopt;
}

} // namespace mlir::guard
