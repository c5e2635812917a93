// Sees, and can skip, every pattern attempt and every fold.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Compat/RewriteHooks.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/OpDefinition.h"

#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace mlir::guard {
namespace {

using FoldFn = LogicalResult (*)(void *model, Operation *, ArrayRef<Attribute>,
                                 SmallVectorImpl<OpFoldResult> &);

/// A virtual table entry has no room for a closure, so this is global.
struct Installed {
  RewriteHooks hooks;
  llvm::DenseMap<FoldFn *, FoldFn> originalFolds;
};

Installed &installed() {
  static Installed state;
  return state;
}

/// In the Itanium C++ ABI, a pointer to a virtual member starts with its offset
/// in the table, plus 1 on some targets.
FoldFn *foldEntryOf(void *model) {
  auto member = &OperationName::InterfaceConcept::foldHook;
  uintptr_t offset = 0;
  std::memcpy(&offset, static_cast<const void *>(&member), sizeof(offset));
  return *static_cast<FoldFn **>(model) + (offset / sizeof(FoldFn));
}

LogicalResult interceptFold(void *model, Operation *op,
                            ArrayRef<Attribute> operands,
                            SmallVectorImpl<OpFoldResult> &results) {
  FoldFn original = installed().originalFolds.lookup(foldEntryOf(model));
  // MLIR reads the value of a constant by folding it.
  if (op->hasTrait<OpTrait::ConstantLike>() || !installed().hooks.aroundRewrite)
    return original(model, op, operands, results);
  LogicalResult folded = failure();
  installed().hooks.aroundRewrite(
      op, "", [&] { folded = original(model, op, operands, results); });
  return folded;
}

void patchFolds(MLIRContext *context) {
  auto pageSize = static_cast<uintptr_t>(sysconf(_SC_PAGESIZE));
  llvm::DenseSet<uintptr_t> writable;
  for (RegisteredOperationName name : context->getRegisteredOperations()) {
    FoldFn *entry = foldEntryOf(name.getAsOpaquePointer());
    if (*entry == interceptFold)
      continue;
    uintptr_t page = reinterpret_cast<uintptr_t>(entry) & ~(pageSize - 1);
    if (!writable.contains(page) &&
        mprotect(reinterpret_cast<void *>(page), pageSize,
                 PROT_READ | PROT_WRITE) != 0)
      continue;
    writable.insert(page);
    installed().originalFolds[entry] = std::exchange(*entry, interceptFold);
  }
}

/// The action keeps its pattern private, but prints its name.
std::string patternNameOf(const tracing::Action &action) {
  std::string text;
  llvm::raw_string_ostream os(text);
  action.print(os);
  StringRef name = StringRef(text).split("pattern: ").second.trim();
  for (StringRef scope : {"(anonymous namespace)::", "{anonymous}::"})
    name.consume_front(scope);
  return name.empty() ? "a pattern without a name" : name.str();
}

void handleAction(function_ref<void()> apply, const tracing::Action &action) {
  const RewriteHooks &hooks = installed().hooks;
  if (action.getTag() == "pass-execution" && hooks.skipsPass &&
      hooks.skipsPass())
    return;
  if (action.getTag() != "apply-pattern" || !hooks.aroundRewrite)
    return apply();
  hooks.aroundRewrite(cast<Operation *>(action.getContextIRUnits().front()),
                      patternNameOf(action), apply);
}

} // namespace

void installRewriteHooks(MLIRContext *context, RewriteHooks hooks) {
  installed().hooks = std::move(hooks);
  patchFolds(context);
  context->registerActionHandler(handleAction);
}

} // namespace mlir::guard
