// From a seed to a program and a pipeline.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Cases.h"

#include "Check/Inspection.h"
#include "Guard/Rules/Rules.h"
#include "Input/GivenProperties.h"
#include "Input/Input.h"
#include "Input/Parse.h"
#include "Mutations.h"
#include "Reduce/Slice.h"
#include "Support/Hashing.h"
#include "Support/Text.h"

#include "llvm/Support/GlobPattern.h"

namespace mlir::guard::fuzz {

Cases::Cases(MLIRContext &context, unsigned maxOps, std::vector<Subject> given)
    : context(&context), maxOps(maxOps), subjects(std::move(given)),
      focusOfSubject(subjects.size()) {
  addElementwiseRecipes(registry);
  addLayoutRecipes(registry);
  addProductRecipes(registry);
  addStructureRecipes(registry);
  addTensorRecipes(registry);
  llvm::erase_if(registry.recipes, [&](const Recipe &recipe) {
    return !lookupOp(&context, recipe.kind);
  });
}

llvm::Error Cases::chooseRecipes(ArrayRef<std::string> globs) {
  std::vector<bool> isChosen(registry.recipes.size(), globs.empty());
  for (StringRef text : globs) {
    llvm::Expected<llvm::GlobPattern> glob = llvm::GlobPattern::create(text);
    if (!glob)
      return makeError("bad op pattern '" + printable(text) +
                       "': " + llvm::toString(glob.takeError()));
    bool matchesAny = false;
    for (auto [index, recipe] : llvm::enumerate(registry.recipes))
      if (glob->match(lookupOp(context, recipe.kind)->getStringRef()))
        isChosen[index] = matchesAny = true;
    if (!matchesAny)
      return makeError("'" + printable(text) +
                       "' matches no op that can be generated; those have "
                       "names such as 'tosa.add' and 'tensor.pad'");
  }
  for (auto [index, recipe] : llvm::enumerate(registry.recipes)) {
    if (!isChosen[index])
      continue;
    everything.insert(everything.end(), recipe.weight, index);
    for (auto [subject, focus] : llvm::zip(subjects, focusOfSubject))
      if (subject.isAbout(recipe.kind))
        focus.insert(focus.end(), recipe.weight, index);
  }
  return llvm::Error::success();
}

llvm::Expected<Cases> Cases::create(MLIRContext &context,
                                    const Options &options) {
  for (StringRef dialect : {"arith", "func", "quant", "tensor", "tosa"})
    if (!context.getOrLoadDialect(dialect))
      return makeError("the dialect '" + dialect + "' is not registered");
  llvm::Expected<std::vector<Subject>> subjects =
      createSubjects(context, options);
  if (!subjects)
    return subjects.takeError();
  Cases cases(context, options.maxOps, std::move(*subjects));
  if (llvm::Error error = cases.chooseRecipes(options.ops))
    return error;
  for (StringRef path : options.inputFiles)
    if (llvm::Error error = cases.load(path, {0, options.limits.megabytes}))
      return error;
  return cases;
}

llvm::Error Cases::load(StringRef path, Limits limits) {
  if (llvm::Error error = readInput(path).moveInto(files.emplace_back()))
    return error;
  llvm::MemoryBufferRef file = *files.back();
  FindingRecorder recorder(context);
  auto parse = [&]() -> OwningOpRef<ModuleOp> {
    GivenProperties given(file, context->getDialectRegistry());
    OwningOpRef<ModuleOp> module = parseVerified(file, *context);
    llvm::for_each(given.findDropped(*context), emit);
    return anyError(recorder.findings) ? nullptr : std::move(module);
  };
  Ending trial = runIsolated(context, limits, Echo::No, [&](raw_ostream &) {
                   (void)parse().release();
                   return 0;
                 }).ending;
  OwningOpRef<ModuleOp> module = trial.returned() ? parse() : nullptr;
  if (!module)
    return makeError("cannot read '" + printable(path, 4096) + "': " +
                     (recorder.findings.empty()
                          ? "reading it " + trial.description
                          : recorder.findings.front().message));
  RuleSelection rules =
      llvm::cantFail(RuleSelection::create(builtinRules(), {}));
  bool isValid = !anyError(applyRules(*module, rules));
  inputs.push_back({std::move(module), isValid});
  return llvm::Error::success();
}

size_t Cases::subjectIndexOf(uint64_t seed) const {
  // A later case takes a dozen passes, and so would take most of the time.
  constexpr int kPercentLater = 5;
  size_t later = llvm::count_if(subjects, std::mem_fn(&Subject::isLater));
  size_t others = subjects.size() - later;
  if (later != 0 &&
      (others == 0 || Dice(seed, kMaxAttempts + 2).chance(kPercentLater)))
    return others + Dice(seed).below(later);
  return Dice(seed).below(others);
}

const Subject &Cases::subjectOf(uint64_t seed) const {
  return subjects[subjectIndexOf(seed)];
}

OwningOpRef<ModuleOp> Cases::generate(Dice &dice, const Menu &focus) const {
  ProgramBuilder program(context, dice);
  int64_t count = dice.chance(25) ? dice.between(1, maxOps)
                                  : dice.between(1, std::min(maxOps, 3U));
  const Recipe *recipe = nullptr;
  for (int64_t i = 0; i < count; ++i) {
    // Many patterns merge an op with another of its kind.
    if (!recipe || !dice.chance(20))
      recipe = &registry.recipes[dice.among(
          !focus.empty() && dice.chance(60) ? focus : everything)];
    recipe->build(program, recipe->kind);
  }
  return program.finish();
}

/// One of the user's programs, or a run of ops from a large one.
Program Cases::excerpt(Dice &dice) const {
  constexpr size_t kWindow = 32;
  const Program &input = inputs[dice.below(inputs.size())];
  ModuleOp module = *input.module;
  Slice slice;
  if (!module.getBody()->empty())
    slice.ops = sliceableOpsAround(&*std::next(
        module.begin(), dice.below(module.getBody()->getOperations().size())));
  if (slice.ops.size() <= kWindow)
    return {module.clone(), input.isValid};
  int64_t start = dice.below(slice.ops.size() - kWindow + 1);
  slice.ops =
      withParameters(ArrayRef(slice.ops).slice(start, kWindow), slice.ops);
  return {buildSlice(module, slice), input.isValid};
}

OwningOpRef<ModuleOp> Cases::soundProgram(uint64_t seed) const {
  Dice dice(seed, 1);
  OwningOpRef<ModuleOp> module = generate(dice, {});
  for (int left = dice.oneOf({0, 0, 1, 1, 2}); left > 0; --left)
    loosen(*module, dice);
  return module;
}

Program Cases::candidate(uint64_t seed, unsigned attempt) const {
  Dice dice(seed, attempt + 1);
  Program program =
      inputs.empty()
          ? Program{generate(dice, focusOfSubject[subjectIndexOf(seed)]), true}
          : excerpt(dice);
  // Drawn for the seed, or the verifier would sift the damaged programs out.
  Dice plan(seed, kMaxAttempts + 1);
  int damages = plan.oneOf({0, 0, 0, 1, 1, 2});
  int loosenings = plan.oneOf({0, 0, 1, 1, 1, 2, 3});
  // Little else gets through the lowering.
  if (subjectOf(seed).isLater()) {
    damages = 0;
    loosenings = plan.oneOf({0, 0, 1});
  }
  uint64_t original = fingerprint(*program.module);
  for (int i = 0; i < damages; ++i)
    damage(*program.module, dice);
  for (int i = 0; i < loosenings; ++i)
    loosen(*program.module, dice);
  program.isValid &= damages == 0;
  program.isMutated =
      inputs.empty() || fingerprint(*program.module) != original;
  return program;
}

} // namespace mlir::guard::fuzz
