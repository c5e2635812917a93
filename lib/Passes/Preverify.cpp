// tosa-preverify and tensor-preverify.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Passes/Passes.h"

#include "Guard/Compat/TosaPasses.h"
#include "Guard/Rules/Rules.h"

namespace mlir::guard {

#define GEN_PASS_DEF_TENSORPREVERIFY
#define GEN_PASS_DEF_TOSAPREVERIFY
#include "Guard/Passes/Passes.h.inc"

namespace {

template <typename Base, bool IncludeTosa>
class PreverifyPass : public Base {
public:
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    SelectionOptions options{{this->enable.begin(), this->enable.end()},
                             {this->disable.begin(), this->disable.end()},
                             {this->before.begin(), this->before.end()},
                             IncludeTosa};
    if (options.before.empty() && !this->before.hasValue()) {
      if (IncludeTosa)
        options.before.emplace_back(kDecompositionsPass);
      options.before.emplace_back(kCanonicalizePass);
    }
    llvm::Expected<RuleSelection> created =
        RuleSelection::create(builtinRules(), options);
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

} // namespace
} // namespace mlir::guard
