// Keeps what a file holds from steering the terminal.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "EscapingPrinter.h"

#include "Report/Entry.h"
#include "Support/Text.h"

#include "mlir/Bytecode/BytecodeReader.h"

namespace mlir::guard {

static bool startsEscapeSequence(StringRef text) {
  return text.contains('\x1B') || text.contains("\xC2\x9B");
}

static bool needsEscaping(const Diagnostic &diagnostic) {
  WalkResult paths = diagnostic.getLocation()->walk([](Location part) {
    auto place = dyn_cast<FileLineColLoc>(part);
    return place && printable(place.getFilename(), SIZE_MAX) !=
                        place.getFilename().getValue()
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return paths.wasInterrupted() || startsEscapeSequence(diagnostic.str()) ||
         llvm::any_of(diagnostic.getNotes(), needsEscaping);
}

EscapingPrinter::EscapingPrinter(MLIRContext *context,
                                 llvm::MemoryBufferRef source)
    : handler(context, [source, isSourceUnsafe = std::optional<bool>()](
                           Diagnostic &diagnostic) mutable {
        // The source may be huge, and most runs have nothing to say.
        if (!isSourceUnsafe)
          isSourceUnsafe =
              !isBytecode(source) && startsEscapeSequence(source.getBuffer());
        if (!*isSourceUnsafe && !needsEscaping(diagnostic))
          return failure();
        // Its message has the name already.
        Finding finding = findingOf(diagnostic);
        finding.nodeName.clear();
        printTextReport(ReportEntry(finding), llvm::errs());
        return success();
      }) {}

} // namespace mlir::guard
