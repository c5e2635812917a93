// Finds the line of an op that spells out a location of its own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "SourceLines.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::guard {

static std::vector<Operation *> listOps(Block &block) {
  std::vector<Operation *> ops;
  block.walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  return ops;
}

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
  if (isBytecode(input) || llvm::all_of(ops, isPlaced))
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
  std::vector<Operation *> twins = listOps(block);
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

} // namespace mlir::guard
