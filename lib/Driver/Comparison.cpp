// guard-opt BEFORE --compare=AFTER, and its part in mlir-guard diff.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Equivalence/CompareModules.h"
#include "Input/ForeignAttributes.h"
#include "Input/ForeignContainers.h"
#include "Input/GivenProperties.h"
#include "Input/Input.h"
#include "Input/Parse.h"
#include "Input/TmTensor.h"
#include "OptRun.h"
#include "Robust/Run/Malformed.h"
#include "Support/Text.h"
#include "Upgrade/Upgrade.h"
#include "Wrap/CompilerCheck.h"

#include "mlir/IR/Verifier.h"

namespace mlir::guard {

/// Calls `use` if the file holds a sound module. Each file gets a context of
/// its own, in which its resources keep their names.
static void withModule(OptRun &run, llvm::MemoryBufferRef file,
                       function_ref<void(ModuleOp)> use) {
  std::unique_ptr<llvm::MemoryBuffer> converted;
  if (llvm::Error error =
          run.convert(file, run.options.robust->limits).moveInto(converted))
    return (void)run.fail(llvm::toString(std::move(error)));
  if (converted)
    file = *converted;
  DialectRegistry registry;
  run.registry.appendTo(registry);
  std::optional<OldTosaInput> old;
  if (run.options.upgrades || converted)
    if (llvm::Error error =
            OldTosaInput::open(file, registry, run.options.argmaxSkipsNaN)
                .moveInto(old))
      return (void)run.fail(llvm::toString(std::move(error)));
  (void)addTmTensorDialect(registry, file);
  GivenProperties given(file, registry);
  (void)run.diagnose(file, [&](MLIRContext &context) {
    context.appendDialectRegistry(registry);
    std::optional<FindingRecorder> recorder(std::in_place, &context);
    OwningOpRef<ModuleOp> module = parseVerified(file, context);
    std::vector<Finding> said = std::move(recorder->findings);
    recorder.reset();
    std::vector<Finding> lost = given.findDropped(context);
    if (old) {
      old->restore();
      llvm::for_each(said, OldTosaInput::unmask);
    }
    llvm::for_each(said, emit);
    if (old && module && failed(old->upgrade(*module)))
      return;
    if (module) {
      llvm::append_range(lost, findIgnoredAttributes(*module));
      llvm::append_range(lost, expandTmTensor(*module));
    }
    if (std::optional<Finding> flaw =
            module ? findMalformed(*module)
                   : explainRefusal(file, context, old.has_value(),
                                    ParserError::of(said)))
      emit(*flaw);
    else if (!lost.empty())
      llvm::for_each(lost, emit);
    else if (module) {
      adoptForeignContainers(*module);
      if (succeeded(verify(*module)))
        use(*module);
    }
  });
}

static bool areSame(ModuleOp before, ModuleOp after,
                    const ValueOptions &options, StringRef name) {
  ValueChecker checker(options);
  ValueTally tally;
  std::vector<Finding> findings = compareModules(before, after, checker, tally);
  if (options.progress)
    options.progress("");
  Finding summary = tally.summarize(
      FileLineColLoc::get(after.getContext(), name, /*line=*/0, /*column=*/0));
  // Each of the others has an error of its own.
  summary.notes.erase(summary.notes.begin(),
                      summary.notes.begin() +
                          static_cast<ptrdiff_t>(tally.notChecked.size()));
  if (findings.empty() && tally.same == 0) {
    summary.notes.clear();
    findings.emplace_back(summary.location).message =
        "nothing is checked: the first file defines no function";
  }
  llvm::for_each(tally.findings, emit);
  llvm::for_each(findings, emit);
  emit(summary);
  return findings.empty();
}

LogicalResult runComparison(OptRun &run, llvm::MemoryBufferRef before) {
  const std::optional<RobustOptions> &options = run.options.robust;
  if (!options || !options->values || run.hasPasses() ||
      !run.config.inputSplitMarker().empty())
    return run.fail("--compare takes two whole files and no passes; to check "
                    "passes, use --robust=values");
  if (llvm::Error error = checkInputFiles(options->values->inputFiles))
    return run.fail("--robust: " + llvm::toString(std::move(error)));
  StringRef path = *run.options.compareWith;
  if (path.empty() ||
      (path == "-" && before.getBufferIdentifier() == "<stdin>"))
    return run.fail("--compare: name the second file");
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> after =
      readInput(path, !run.options.tosaTranslate.empty());
  if (!after)
    return run.fail(llvm::toString(after.takeError()));

  Ending ending = run.inChild(options->limits, [&](raw_ostream &) {
    bool isSame = false;
    withModule(run, before, [&](ModuleOp old) {
      withModule(run, **after, [&](ModuleOp now) {
        ClockPause pause;
        isSame = areSame(old, now, *options->values,
                         (*after)->getBufferIdentifier());
      });
    });
    return success(isSame);
  });
  if (ending.returned())
    return success(ending.code == 0);
  return run.fail("reading and comparing the files " + ending.description +
                  "; check each with --tosa-preverify");
}

LogicalResult runDiff(OptRun &run, llvm::MemoryBufferRef file) {
  const std::optional<RobustOptions> &options = run.options.robust;
  if (!options || !options->values)
    return run.fail("--diff needs --robust=values");
  Ending ending = run.inChild(options->limits, [&](raw_ostream &) {
    bool isSame = false;
    withModule(run, file, [&](ModuleOp module) {
      ClockPause pause;
      wrap::RemoteCompiler compiler(run.options.diffFolder);
      Finding finding = wrap::checkCompiler(module, compiler, *options->values,
                                            options->reproducer);
      emit(finding);
      isSame = !finding.isError();
    });
    return success(isSame);
  });
  if (ending.returned())
    return success(ending.code == 0);
  return run.fail("reading and evaluating the file " + ending.description);
}

} // namespace mlir::guard
