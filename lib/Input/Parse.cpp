// The one way in which Guard parses a module.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Parse.h"

#include "SourceLines.h"
#include "Support/OpQueries.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::guard {

OwningOpRef<ModuleOp> parseUnverified(llvm::MemoryBufferRef file,
                                      MLIRContext &context) {
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(file, /*RequiresNullTerminator=*/false),
      SMLoc());
  FallbackAsmResourceMap otherResources;
  return parseSourceFile<ModuleOp>(
      sources,
      ParserConfig(&context, /*verifyAfterParse=*/false, &otherResources));
}

OwningOpRef<ModuleOp> parseQuietly(llvm::MemoryBufferRef file,
                                   MLIRContext &context) {
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  return parseUnverified(file, context);
}

OwningOpRef<ModuleOp> parseVerified(llvm::MemoryBufferRef file,
                                    MLIRContext &context, bool *wasSilent) {
  // Not freed if it is refused: it may not be fit to take apart.
  ModuleOp module = parseUnverified(file, context).release();
  if (!module)
    return nullptr;
  attachSourceLines(module, file);
  if (succeeded(verify(module)))
    return module;
  if (std::optional<Finding> rejected = findSilentlyRejected(module)) {
    emit(*rejected);
    if (wasSilent)
      *wasSilent = true;
  }
  return nullptr;
}

std::optional<Finding> findSilentlyRejected(Operation *root) {
  FindingRecorder recorder(root->getContext());
  Operation *rejected = nullptr;
  if (failed(verify(root)) && !anyError(recorder.findings))
    root->walk([&](Operation *op) {
      if (succeeded(verify(op, /*verifyRecursively=*/false)))
        return WalkResult::advance();
      rejected = op;
      return WalkResult::interrupt();
    });
  if (!rejected)
    return std::nullopt;
  Finding finding(rejected);
  finding.message =
      "'" + finding.opName +
      "' op is rejected by MLIR's verifier, which gives no reason";
  for (const std::string &line : describeTypes(rejected))
    finding.note(line);
  for (OpOperand &operand : rejected->getOpOperands())
    if (Operation *source = operand.get().getDefiningOp();
        source && !source->hasTrait<OpTrait::ConstantLike>())
      finding.note("operand #" + Twine(operand.getOperandNumber()) +
                   " is computed by '" + source->getName().getStringRef() +
                   "'");
  finding.note("a verifier often fails so where it needs a constant; try one "
               "for each operand that is a parameter");
  return finding;
}

} // namespace mlir::guard
