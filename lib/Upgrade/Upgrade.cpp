// Reads the TOSA of any release up to this one, and gives this one's.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Upgrade.h"

#include "Compat/Release.h"
#include "DialectName.h"
#include "OldDialect.h"
#include "Support/Text.h"
#include "Upgrader.h"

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
  for (size_t offset : upgrade::findDialectNames(file.getBuffer()))
    input.changed.push_back(bytes + offset);
  input.disguise();
  upgrade::addOldDialect(registry, file);
  return input;
}

void OldTosaInput::disguise() const {
  for (char *letter : changed)
    *letter = upgrade::kOldDialect.front();
}

void OldTosaInput::restore() const {
  for (char *letter : changed)
    *letter = 't';
}

LogicalResult OldTosaInput::upgrade(Operation *root) const {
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
  // Printing an op that is not valid may crash, or show its weights.
  bool printsOps = context->shouldPrintOpOnDiagnostic();
  context->printOpOnDiagnostic(false);
  bool works =
      succeeded(upgrade::Upgrader(context, kMlirRelease, age).run(root)) &&
      succeeded(verify(root));
  context->printOpOnDiagnostic(printsOps);
  return success(works);
}

} // namespace mlir::guard
