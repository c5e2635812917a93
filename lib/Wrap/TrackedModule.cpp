// One module that goes through the states which a tool has printed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TrackedModule.h"

#include "Process/IRTransfer.h"
#include "Support/Hashing.h"

#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

#include <deque>
#include <map>

namespace mlir::guard::wrap {

namespace {
/// The ops of a symbol table.
struct Contents {
  explicit Contents(Operation *table) {
    for (Operation &op : table->getRegion(0).front()) {
      auto name =
          op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
      if (op.hasTrait<OpTrait::IsIsolatedFromAbove>() &&
          op.getNumOperands() + op.getNumResults() == 0)
        isolated[name ? name.getValue() : ""].push_back(&op);
      else if (name &&
               op.getNumOperands() + op.getNumResults() + op.getNumRegions() ==
                   0)
        isolated[name.getValue()].push_back(&op);
      else
        wired.push_back(&op);
    }
  }

  /// Those that can be replaced one by one, by name.
  std::map<StringRef, std::deque<Operation *>> isolated;
  /// Those that may share values.
  SmallVector<Operation *> wired;
};
} // namespace

static uint64_t hashOf(ArrayRef<Operation *> ops) {
  OpHash hash;
  for (Operation *root : ops)
    root->walk<WalkOrder::PreOrder>(
        [&](Operation *op) { hash.addWiredOp(op); });
  return hash.get();
}

static void putInPlaceOf(ArrayRef<Operation *> old, ArrayRef<Operation *> now) {
  for (auto [kept, twin] : llvm::zip_equal(old, now)) {
    kept->moveBefore(twin);
    twin->dropAllReferences();
  }
  for (Operation *twin : now)
    twin->erase();
}

/// Gives the symbol table `target` the contents of `source`.
static void graft(Operation *target, Operation *source) {
  Contents old(target), now(source);
  if (old.wired.size() == now.wired.size() &&
      hashOf(old.wired) == hashOf(now.wired))
    putInPlaceOf(old.wired, now.wired);
  for (auto &[name, twins] : now.isolated)
    for (auto [kept, twin] : llvm::zip(old.isolated[name], twins)) {
      bool isTable = kept->hasTrait<OpTrait::SymbolTable>() &&
                     kept->getName() == twin->getName();
      if (isTable)
        graft(kept, twin);
      if (isTable || hashOf(kept) == hashOf(twin))
        putInPlaceOf(kept, twin);
    }
  Block &body = target->getRegion(0).front();
  body.clear();
  body.getOperations().splice(body.end(),
                              source->getRegion(0).front().getOperations());
  target->setAttrs(source->getAttrDictionary());
}

/// The parser makes a new resource each time, under a name with a new suffix.
/// That would pass for a change, and seed an elided one differently.
void TrackedModule::shareResources(ModuleOp next, StringRef text) {
  llvm::DenseMap<const void *, DenseResourceElementsHandle> shared;
  rebindResources(next, [&](DenseResourceElementsHandle handle) {
    auto [entry, isNew] = shared.try_emplace(handle.getResource(), handle);
    if (!isNew)
      return entry->second;
    std::string identity = handle.getKey().str();
    if (const AsmResourceBlob *blob = handle.getBlob())
      identity = llvm::toHex(llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(
          {blob->getData().begin(), blob->getData().size()})));
    else if (!text.contains("dense_resource<" + identity + ">"))
      identity = handle.getKey().rsplit('_').first;
    entry->second = resources.try_emplace(identity, handle).first->second;
    if (entry->second.getResource() != handle.getResource())
      handle.getResource()->setBlob({});
    return entry->second;
  });
}

bool TrackedModule::update(ModuleOp next, StringRef text) {
  OwningOpRef<ModuleOp> owner(next);
  if (text.contains("dense_resource<"))
    shareResources(next, text);
  if (!module) {
    module = std::move(owner);
    return true;
  }
  uint64_t before = fingerprint(*module);
  graft(*module, next);
  return fingerprint(*module) != before;
}

} // namespace mlir::guard::wrap
