// Findings, and how they become MLIR diagnostics.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Finding.h"

#include "Text.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectInterface.h"
#include "llvm/ADT/StringExtras.h"

#include <mutex>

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

/// Counts `attr` and its parts off `budget`, a shared part at each use.
static void countParts(Attribute attr, int &budget) {
  if (--budget > 0)
    attr.walkImmediateSubElements(
        [&](Attribute part) { countParts(part, budget); }, [](Type) {});
}

Location abridged(Location location) {
  int budget = 1024;
  countParts(location, budget);
  if (budget > 0)
    return location;
  MLIRContext *context = location.getContext();
  Location place = UnknownLoc::get(context);
  if (auto found = location->findInstanceOf<FileLineColLoc>())
    place = found;
  std::string node = nodeNameOf(location);
  return node.empty() ? place
                      : NameLoc::get(StringAttr::get(context, node), place);
}

std::string describePasses(ArrayRef<StringRef> passes) {
  return "pass '" + llvm::join(passes, "' or '") + "'";
}

Finding findingOf(const Diagnostic &diagnostic) {
  Finding finding(diagnostic.getLocation());
  finding.severity = diagnostic.getSeverity();
  finding.message = diagnostic.str();
  finding.nodeName = nodeNameOf(finding.location);
  for (const Diagnostic &note : diagnostic.getNotes())
    finding.notes.push_back({note.getLocation(), note.str()});
  return finding;
}

/// A diagnostic has no room for a finding's fields, and with threads it reaches
/// its handler late. So the finding waits here, in the context, and its
/// diagnostic ends with a ticket: an empty string at an address of its own.
class FindingLedger : public DialectInterface::Base<FindingLedger> {
public:
  explicit FindingLedger(Dialect *dialect) : Base(dialect) {}

  static FindingLedger *lookup(MLIRContext *context) {
    return builtin(context)->getRegisteredInterface<FindingLedger>();
  }
  static FindingLedger &getOrCreate(MLIRContext *context) {
    if (!lookup(context))
      builtin(context)->addInterfaces<FindingLedger>();
    return *lookup(context);
  }

  void remember(Diagnostic &diagnostic, const Finding &finding) {
    auto entry = std::make_unique<Entry>(Entry{"", finding});
    const char *ticket = entry->ticket;
    diagnostic << entry->ticket;
    std::scoped_lock lock(mutex);
    entries[ticket] = std::move(entry);
  }

  Finding recall(const Diagnostic &diagnostic) {
    std::scoped_lock lock(mutex);
    for (const DiagnosticArgument &argument : diagnostic.getArguments())
      if (argument.getKind() ==
          DiagnosticArgument::DiagnosticArgumentKind::String)
        if (auto found = entries.find(argument.getAsString().begin());
            found != entries.end())
          return found->second->finding;
    return findingOf(diagnostic);
  }

private:
  struct Entry {
    /// Like a string literal, which a diagnostic does not copy.
    const char ticket[1];
    Finding finding;
  };

  static Dialect *builtin(MLIRContext *context) {
    return context->getLoadedDialect<BuiltinDialect>();
  }

  std::mutex mutex;
  llvm::DenseMap<const char *, std::unique_ptr<Entry>> entries;
};

FindingRecorder::FindingRecorder(MLIRContext *context, bool passOn)
    : handler(context,
              [this, passOn, &ledger = FindingLedger::getOrCreate(context)](
                  Diagnostic &diagnostic) {
                findings.push_back(ledger.recall(diagnostic));
                return failure(passOn);
              }) {}

void emit(const Finding &finding) {
  // Not Operation::emitError, which would append the op with all its weights.
  Diagnostic diagnostic(abridged(finding.location), finding.severity);
  diagnostic << Twine(finding.message) +
                    attribution(finding.nodeName, finding.ruleId);
  for (const Finding::Note &note : finding.notes)
    diagnostic.attachNote(note.location ? abridged(*note.location)
                                        : diagnostic.getLocation())
        << Twine(note.text);
  MLIRContext *context = finding.location.getContext();
  if (FindingLedger *ledger = FindingLedger::lookup(context))
    ledger->remember(diagnostic, finding);
  context->getDiagEngine().emit(std::move(diagnostic));
}

} // namespace mlir::guard
