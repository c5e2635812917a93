// tosa-preverify and tensor-preverify.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Passes/Passes.h"

#include "PassOptions.h"

#include "Guard/Compat/TosaPasses.h"
#include "Guard/Guard.h"
#include "Guard/Rules/Rules.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::guard {

#define GEN_PASS_DEF_TENSORPREVERIFY
#define GEN_PASS_DEF_TOSAPREVERIFY
#include "Guard/Passes/Passes.h.inc"

namespace {

/// What the two passes have in common.
struct Preverify {
  virtual ~Preverify() = default;
  virtual void setDefaultBefore(ArrayRef<std::string> passes) = 0;
  virtual SelectionOptions getSelectionOptions() const = 0;
};

/// MLIR offers no way into nested pass managers, but it asks every pass for its
/// dialects, in order. While this is set, ours answer by adding themselves.
thread_local SmallVectorImpl<Preverify *> *rollCall = nullptr;

template <typename Base, bool IncludeTosa>
class PreverifyPass : public Base, public Preverify {
public:
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    if (rollCall)
      rollCall->push_back(const_cast<PreverifyPass *>(this));
  }

  void setDefaultBefore(ArrayRef<std::string> passes) override {
    if (!hasBefore())
      this->before = passes;
  }

  SelectionOptions getSelectionOptions() const override {
    SelectionOptions options{{this->enable.begin(), this->enable.end()},
                             {this->disable.begin(), this->disable.end()},
                             {this->before.begin(), this->before.end()},
                             IncludeTosa,
                             this->warningsAreErrors};
    if (!hasBefore()) {
      if (IncludeTosa)
        options.before.emplace_back(kDecompositionsPass);
      options.before.emplace_back(kCanonicalizePass);
    }
    return options;
  }

  LogicalResult initialize(MLIRContext *context) override {
    llvm::Expected<RuleSelection> created =
        RuleSelection::create(builtinRules(), getSelectionOptions());
    if (!created)
      return emitError(UnknownLoc::get(context))
             << this->getArgument() << ": "
             << llvm::toString(created.takeError());
    selection = std::make_shared<RuleSelection>(std::move(*created));
    return success();
  }

  void runOnOperation() override {
    for (const Finding &finding :
         checkRules(this->getOperation(), *selection, this->maxPerRule)) {
      emit(finding);
      if (finding.isError())
        this->signalPassFailure();
    }
    this->markAllAnalysesPreserved();
  }

private:
  bool hasBefore() const {
    return !this->before.empty() || this->before.hasValue();
  }

  /// Shared with the copies that the pass manager makes for its threads.
  std::shared_ptr<const RuleSelection> selection;
};

struct TosaPreverify
    : PreverifyPass<impl::TosaPreverifyBase<TosaPreverify>, true> {
  using PreverifyPass::PreverifyPass;
};

struct TensorPreverify
    : PreverifyPass<impl::TensorPreverifyBase<TensorPreverify>, false> {
  using PreverifyPass::PreverifyPass;
};

bool isPreverify(const PassCall &call) {
  return call.name == TosaPreverify::getArgumentName() ||
         call.name == TensorPreverify::getArgumentName();
}

} // namespace

std::optional<SelectionOptions> connectPreverify(OpPassManager &manager) {
  SmallVector<Preverify *> passes;
  DialectRegistry unused;
  rollCall = &passes;
  manager.getDependentDialects(unused);
  rollCall = nullptr;
  if (passes.empty())
    return std::nullopt;
  std::vector<PassCall> calls = flatten(
      manager, [](StringRef pass) { return builtinRules().hasHazardOf(pass); });
  // A pass that holds a pipeline of its own, as guard-robust does, has answered
  // for passes that are gone again.
  if (static_cast<size_t>(llvm::count_if(calls, isPreverify)) != passes.size())
    return SelectionOptions();

  std::vector<std::string> following;
  bool isFollowed = false;
  auto pass = passes.rbegin();
  for (const PassCall &call : llvm::reverse(calls)) {
    if (!isPreverify(call)) {
      isFollowed = true;
      if (PassInfo::lookup(call.name) || builtinRules().hasHazardOf(call.name))
        following.insert(following.begin(), call.str());
    } else if (Preverify *each = *pass++; isFollowed) {
      each->setDefaultBefore(following);
    }
  }
  return passes.front()->getSelectionOptions();
}

llvm::Error addChecked(OpPassManager &manager,
                       function_ref<void(OpPassManager &)> addPasses,
                       StringRef options) {
  std::unique_ptr<Pass> pass = createTosaPreverify();
  if (llvm::Error error = readOptions(*pass, options))
    return error;
  manager.addPass(std::move(pass));
  addPasses(manager);
  connectPreverify(manager);
  return llvm::Error::success();
}

} // namespace mlir::guard
