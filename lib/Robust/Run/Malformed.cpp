// What only an assertion build of MLIR would stop at.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Malformed.h"

#include "Check/WellFormed.h"
#include "Guard/Check/Facts.h"
#include "Support/Hashing.h"

#include "mlir/IR/AffineMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {
namespace {

class MalformedFinder {
public:
  MalformedFinder() {
    // The walker remembers what it has seen, so each attribute is read once.
    walker.addWalk([&](Attribute attr) { return stopIf(flawOf(attr)); });
    walker.addWalk([&](Type type) { return stopIf(flawOf(type)); });
  }

  /// Worded to follow the name of the op; empty if all is well.
  std::string inspect(Operation *op) {
    if (llvm::is_contained(op->getOperands(), Value()))
      return "has a missing operand";
    forEachDefinedValue(op, [&](Value value) {
      if (const char *typeFlaw = findTypeFlaw(value.getType()))
        flaw = describe(value.getType(), typeFlaw);
    });
    if (flaw.empty() && hasNewAttributes(op))
      (void)walker.walk<WalkOrder::PreOrder>(op->getAttrDictionary());
    if (flaw.empty() && op->getNumResults() == 1)
      if (Attribute payload = facts.payloadOf(op->getResult(0)))
        flaw = findConstantFlaw(payload, op->getResult(0).getType());
    return flaw;
  }

private:
  static std::string describe(Type type, const char *typeFlaw) {
    if (!type)
      return "has a value without a type";
    return llvm::formatv("has the type {0}, which {1}", type, typeFlaw);
  }

  static std::string flawOf(Type type) {
    const char *typeFlaw = findTypeFlaw(type);
    return typeFlaw ? describe(type, typeFlaw) : "";
  }

  static std::string flawOf(Attribute attr) {
    auto map = dyn_cast<AffineMapAttr>(attr);
    if (!map)
      return findPayloadFlaw(attr);
    bool hasMarker = false;
    for (AffineExpr result : map.getValue().getResults())
      result.walk([&](AffineExpr expr) {
        auto constant = dyn_cast<AffineConstantExpr>(expr);
        hasMarker |= constant && ShapedType::isDynamic(constant.getValue());
      });
    return hasMarker ? "has an affine map that computes with the marker of a "
                       "dynamic extent"
                     : "";
  }

  WalkResult stopIf(std::string found) {
    flaw = std::move(found);
    return flaw.empty() ? WalkResult::advance() : WalkResult::interrupt();
  }

  /// Making an op's attribute dictionary is slow, and most ops repeat
  /// another's.
  bool hasNewAttributes(Operation *op) {
    return seen.insert(OpHash().addAttributes(op).get()).second;
  }

  std::string flaw;
  AttrTypeWalker walker;
  llvm::DenseSet<size_t> seen;
  Facts facts;
};

} // namespace

std::optional<Finding> findMalformed(Operation *root) {
  MalformedFinder finder;
  std::optional<Finding> finding;
  root->walk([&](Operation *op) {
    std::string flaw = finder.inspect(op);
    if (flaw.empty())
      return WalkResult::advance();
    finding.emplace(op);
    finding->message = "'" + finding->opName + "' op " + flaw;
    return WalkResult::interrupt();
  });
  return finding;
}

} // namespace mlir::guard
