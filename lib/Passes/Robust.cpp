// guard-robust.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "DisabledRules.h"
#include "Equivalence/UserLowering.h"
#include "Guard/Guard.h"
#include "PassDetail.h"
#include "PassOptions.h"
#include "Process/FileUses.h"
#include "Robust/Supervisor.h"
#include "Support/Pipeline.h"
#include "Support/Text.h"

#include "llvm/Support/Process.h"

namespace mlir::guard {

#define GEN_PASS_DEF_GUARDROBUST
#include "Passes/Passes.h.inc"

namespace {

/// Writes over the terminal's last line. Empty text clears it.
void showProgress(StringRef text) {
  constexpr size_t kWidth = 72;
  llvm::errs() << "\r\033[K" << printable(text, kWidth);
}

class GuardRobust : public impl::GuardRobustBase<GuardRobust> {
public:
  using GuardRobustBase::GuardRobustBase;

  llvm::Expected<RobustOptions> getOptions() const {
    DialectRegistry unused;
    if (llvm::Error error = addDialectsOfLowering(lower, unused))
      return error;
    llvm::Expected<RobustOptions> options = readRobustOptions(*this);
    if (options && options->values &&
        llvm::sys::Process::StandardErrIsDisplayed())
      options->values->progress = showProgress;
    return options;
  }

  /// Reads options that come apart from the passes.
  llvm::Expected<RobustOptions> readWithoutPipeline(StringRef text) {
    if (llvm::Error error = readOptions(*this, text))
      return error;
    if (pipeline.hasValue())
      return makeError(
          "it guards the passes that it is given, and takes no pipeline=");
    return getOptions();
  }

  /// Takes the place of `pipeline=`, for passes that have no name to parse.
  std::optional<OpPassManager> givenPasses;

  void getDependentDialects(DialectRegistry &registry) const override {
    offerRuleOptions(enable, disable);
    OpPassManager passes = givenPasses.value_or(OpPassManager());
    if (!llvm::errorToBool(parseInto(passes, pipeline)))
      passes.getDependentDialects(registry);
    llvm::consumeError(addDialectsOfLowering(lower, registry));
  }

  void runOnOperation() override {
    if (llvm::Error error = supervise()) {
      emitError(UnknownLoc::get(&getContext()))
          << "guard-robust: " << llvm::toString(std::move(error));
      signalPassFailure();
    }
  }

private:
  template <typename Given>
  friend llvm::Expected<RobustOptions> guard::readRobustOptions(const Given &);

  /// A pass is not told which files its host reads and writes.
  llvm::Error checkReproducer(Operation *root) const {
    // A program that builds its own pipeline has flags of its own.
    FileUses uses = givenPasses ? FileUses() : FileUses::ofCommandLine();
    uses.addInput("-");
    if (auto place = root->getLoc()->findInstanceOf<FileLineColLoc>())
      uses.addInput(place.getFilename());
    for (const std::string &path : inputs)
      uses.addInput(path);
    uses.addOutput("reproducer", reproducer);
    return uses.check("reproducer");
  }

  llvm::Error supervise() {
    Operation *root = getOperation();
    // Another thread could be holding a lock at the moment of the fork.
    if (root->getParentOp())
      return makeError(
          "it must run on the top-level op; nest its pipeline instead, as in "
          "guard-robust{pipeline=func.func(...)}");
    if (llvm::Error error = checkReproducer(root))
      return error;
    OpPassManager passes =
        givenPasses.value_or(OpPassManager(root->getName().getStringRef()));
    if (llvm::Error error = parseInto(passes, pipeline))
      return error;
    llvm::Expected<RobustOptions> options = getOptions();
    if (!options)
      return options.takeError();
    shareDisabledRules(passes, &*options);
    auto checks = PassChecks::create(std::move(*options));
    if (!checks)
      return checks.takeError();
    if (failed(runSupervised(root, passes, *checks)))
      signalPassFailure();
    return llvm::Error::success();
  }
};

} // namespace

llvm::Expected<RobustOptions> parseRobustOptions(StringRef text) {
  return GuardRobust().readWithoutPipeline(text);
}

llvm::Error addRobust(OpPassManager &manager,
                      function_ref<void(OpPassManager &)> addPasses,
                      StringRef options) {
  auto pass = std::make_unique<GuardRobust>();
  if (llvm::Error error = pass->readWithoutPipeline(options).takeError())
    return error;
  addPasses(pass->givenPasses.emplace(manager.getOpAnchorName(),
                                      manager.getNesting()));
  manager.addPass(std::move(pass));
  return llvm::Error::success();
}

} // namespace mlir::guard
