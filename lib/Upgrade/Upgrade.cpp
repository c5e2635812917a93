// Reads the TOSA of any release up to this one, and gives this one's.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Upgrade.h"

#include "Compat/Release.h"
#include "DialectName.h"
#include "Input/OtherSpellings.h"
#include "OldDialect.h"
#include "Support/Text.h"
#include "Upgrader.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/Memory.h"

namespace mlir::guard {

llvm::Expected<OldTosaInput>
OldTosaInput::open(llvm::MemoryBufferRef file, DialectRegistry &registry,
                   std::optional<bool> argmaxSkipsNaN) {
  using llvm::sys::Memory;
  // A copy would double the memory that the weights take.
  char *bytes = const_cast<char *>(file.getBufferStart());
  if (std::error_code error = Memory::protectMappedMemory(
          {bytes, file.getBufferSize()}, Memory::MF_READ | Memory::MF_WRITE))
    return makeError("cannot upgrade the input in place: " + error.message());
  OldTosaInput input;
  input.age.isBytecode = isBytecode(file);
  input.age.producer = Producer::of(file.getBuffer());
  input.age.argmaxSkipsNaN = argmaxSkipsNaN;
  StringRef text = file.getBuffer();
  auto change = [&](StringRef part, std::string read) {
    read.resize(part.size(), ' ');
    input.changed.push_back(
        {bytes + (part.data() - text.data()), part.str(), std::move(read)});
  };
  for (size_t offset : upgrade::findDialectNames(text))
    change(text.substr(offset, 1), upgrade::kOldDialect.str());
  if (!input.age.isBytecode) {
    for (StringRef data : findByteBooleans(text))
      change(data, packBooleans(data));
    for (StringRef name : findOldExpansions(text)) {
      auto [quote, rest] = name.split("tensor");
      change(name, (quote + upgrade::kOldDialect + rest).str());
    }
  }
  input.disguise();
  upgrade::addOldDialect(registry, file);
  return input;
}

void OldTosaInput::disguise() const {
  for (const Change &change : changed)
    llvm::copy(change.read, change.place);
}

void OldTosaInput::restore() const {
  for (const Change &change : changed)
    llvm::copy(change.given, change.place);
}

void OldTosaInput::unmask(Finding &finding) {
  std::string mask = ("'" + upgrade::kOldDialect + ".").str();
  if (size_t at = finding.message.find(mask); at != std::string::npos) {
    StringRef name =
        StringRef(finding.message).substr(at + mask.size()).split('\'').first;
    finding.message.replace(at + 1, mask.size() - 1 + name.size(),
                            upgrade::fullNameOf(name));
  }
}

/// tosa-translate names each op after its block, and around that puts the text
/// of the location that it had.
static void recoverNodeNames(Operation *root) {
  MLIRContext *context = root->getContext();
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](NameLoc named) -> std::optional<std::pair<Attribute, WalkResult>> {
        auto block = dyn_cast<NameLoc>(named.getChildLoc());
        auto file =
            dyn_cast<FileLineColLoc>((block ? block : named).getChildLoc());
        if (!file || file.getLine() != 0)
          return std::nullopt;
        std::string name = block ? named.getName().str() : "";
        if (StringRef(name).starts_with("loc("))
          if (auto had =
                  dyn_cast_or_null<LocationAttr>(parseAttribute(name, context)))
            name = nodeNameOf(had);
        Attribute location = file;
        if (!name.empty())
          location = NameLoc::get(StringAttr::get(context, name), file);
        return std::pair(location, WalkResult::skip());
      });
  replacer.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/false,
                                        /*replaceLocs=*/true);
}

LogicalResult
OldTosaInput::upgrade(Operation *root,
                      function_ref<void(Operation *)> prepare) const {
  MLIRContext *context = root->getContext();
  if (age.isBytecode && !changed.empty()) {
    // An attribute may have shared the dialect's string.
    AttrTypeReplacer replacer;
    replacer.addReplacement([&](StringAttr text) {
      return text == upgrade::kOldDialect ? StringAttr::get(context, "tosa")
                                          : text;
    });
    replacer.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/true,
                                          /*replaceLocs=*/true);
  }
  if (root->hasAttr("tosa.fbs_version"))
    recoverNodeNames(root);
  // Printing an op that is not valid may crash, or show its weights.
  bool printsOps = context->shouldPrintOpOnDiagnostic();
  context->printOpOnDiagnostic(false);
  bool works =
      succeeded(upgrade::Upgrader(context, kMlirRelease, age).run(root));
  if (works && prepare)
    prepare(root);
  works = works && succeeded(verify(root));
  context->printOpOnDiagnostic(printsOps);
  return success(works);
}

} // namespace mlir::guard
