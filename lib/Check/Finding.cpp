// Findings, and how they become MLIR diagnostics.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Check/Finding.h"

#include "Guard/Support/Text.h"

namespace mlir::guard {

Finding::Finding(Operation *op)
    : location(reportedLocationOf(op)),
      opName(printable(op->getName().getStringRef())),
      nodeName(nodeNameOf(op->getLoc())), op(op) {}

static bool holdsWeights(Operation *op) {
  constexpr size_t kMaxShownBytes = 256;
  return llvm::any_of(op->getAttrDictionary(), [](NamedAttribute named) {
    Attribute attr = named.getValue();
    if (auto sparse = dyn_cast<SparseElementsAttr>(attr))
      attr = sparse.getIndices();
    if (auto array = dyn_cast<DenseArrayAttr>(attr))
      return array.getRawData().size() > kMaxShownBytes;
    auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attr);
    return dense && dense.getRawData().size() > kMaxShownBytes;
  });
}

Location reportedLocationOf(Operation *op) {
  auto place = op->getLoc()->findInstanceOf<FileLineColLoc>();
  if (!place || !holdsWeights(op))
    return op->getLoc();
  return FileLineColLoc::get(place.getFilename(), place.getLine(),
                             /*column=*/0);
}

std::string nodeNameOf(Location location) {
  std::string name;
  location->walk([&](Location part) {
    auto named = dyn_cast<NameLoc>(part);
    // TensorFlow puts the node's type first, as a name that ends in a colon.
    if (!named || named.getName().empty() ||
        named.getName().getValue().ends_with(":"))
      return WalkResult::advance();
    name = named.getName().str();
    return WalkResult::interrupt();
  });
  return name;
}

void emit(const Finding &finding) {
  // Not Operation::emitError, which would append the op with all its weights.
  Diagnostic diagnostic(finding.location, finding.severity);
  diagnostic << Twine(finding.message);
  if (!finding.nodeName.empty())
    diagnostic << " (node \"" + Twine(printable(finding.nodeName)) + "\")";
  if (!finding.ruleId.empty())
    diagnostic << " [" + Twine(finding.ruleId) + "]";
  for (const Finding::Note &note : finding.notes)
    diagnostic.attachNote(note.location) << Twine(note.text);
  finding.location.getContext()->getDiagEngine().emit(std::move(diagnostic));
}

} // namespace mlir::guard
