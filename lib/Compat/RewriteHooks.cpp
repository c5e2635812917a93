// Sees, and can skip, every pattern attempt and every fold.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "RewriteHooks.h"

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
  FoldObserver observer = nullptr;
  /// What `patchFolds` last saw, and how it went.
  MLIRContext *context = nullptr;
  size_t opCount = 0;
  bool isPatched = false;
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
  if (op->hasTrait<OpTrait::ConstantLike>())
    return original(model, op, operands, results);

  LogicalResult folded = failure();
  auto fold = [&] { folded = original(model, op, operands, results); };
  if (installed().hooks.aroundRewrite)
    installed().hooks.aroundRewrite(op, "", fold);
  else
    fold();
  if (succeeded(folded) && installed().observer && !results.empty() &&
      !operands.empty() && !llvm::is_contained(operands, Attribute()))
    installed().observer(op, operands, results);
  return folded;
}

bool patchFolds(MLIRContext *context) {
  Installed &state = installed();
  ArrayRef<RegisteredOperationName> names = context->getRegisteredOperations();
  if (state.context == context && state.opCount == names.size())
    return state.isPatched;
  state.context = context;
  state.opCount = names.size();

  auto pageSize = static_cast<uintptr_t>(sysconf(_SC_PAGESIZE));
  llvm::DenseSet<uintptr_t> writable;
  for (RegisteredOperationName name : names) {
    FoldFn *entry = foldEntryOf(name.getAsOpaquePointer());
    if (*entry == interceptFold)
      continue;
    uintptr_t page = reinterpret_cast<uintptr_t>(entry) & ~(pageSize - 1);
    if (writable.insert(page).second &&
        mprotect(reinterpret_cast<void *>(page), pageSize,
                 PROT_READ | PROT_WRITE) != 0)
      return state.isPatched = false;
    state.originalFolds[entry] = std::exchange(*entry, interceptFold);
  }
  return state.isPatched = true;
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

bool installRewriteHooks(MLIRContext *context, RewriteHooks hooks) {
  installed().hooks = std::move(hooks);
  context->registerActionHandler(handleAction);
  return patchFolds(context);
}

bool observeFolds(MLIRContext *context, FoldObserver observer) {
  if (installed().observer != observer)
    installed().observer = observer;
  return patchFolds(context);
}

} // namespace mlir::guard
