// From a seed to a program and a pipeline.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Cases.h"

#include "Check/Inspection.h"
#include "Guard/Rules/Rules.h"
#include "Input/Chunks.h"
#include "Input/GivenProperties.h"
#include "Input/Input.h"
#include "Input/Parse.h"
#include "Mutations.h"
#include "Process/MutedErrors.h"
#include "Support/Hashing.h"
#include "Support/Text.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/Support/GlobPattern.h"

namespace mlir::guard::fuzz {

RecipeRegistry recipesFor(MLIRContext &context) {
  RecipeRegistry registry;
  addElementwiseRecipes(registry);
  addLayoutRecipes(registry);
  addProductRecipes(registry);
  addStructureRecipes(registry);
  addTensorRecipes(registry);
  llvm::erase_if(registry.recipes, [&](const Recipe &recipe) {
    return !lookupOp(&context, recipe.kind);
  });
  return registry;
}

Cases::Cases(MLIRContext &context, unsigned maxOps)
    : context(&context), maxOps(maxOps), registry(recipesFor(context)) {}

llvm::Error Cases::chooseRecipes(ArrayRef<std::string> globs) {
  focusOfSubject.resize(subjects.size());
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
  Cases cases(context, options.maxOps);
  if (options.drawsAnyPass()) {
    llvm::StringSet<> dialects;
    for (StringRef name : context.getAvailableDialects())
      dialects.insert(name);
    std::vector<std::string> passes = listRegisteredPasses();
    llvm::erase_if(passes,
                   [](StringRef name) { return name.starts_with("guard-"); });
    cases.passMenu.emplace(passes, dialects);
  } else if (llvm::Error error =
                 createSubjects(context, options).moveInto(cases.subjects)) {
    return error;
  }
  std::string problem;
  for (StringRef path : options.inputFiles)
    if (llvm::Error error =
            cases.load(path, {0, options.limits.megabytes}, problem))
      return error;
  if (!options.inputFiles.empty() && cases.inputs.empty())
    return makeError(problem);
  if (cases.passMenu) {
    // Some releases print what is wrong with the options of a RUN line.
    MutedErrors muted(/*isMuted=*/true);
    cases.subjects = createSubjects(context, cases.passMenu->pipelines);
  }
  if (llvm::Error error = cases.chooseRecipes(options.ops))
    return error;
  return cases;
}

std::vector<InputChunk> splitTests(llvm::MemoryBufferRef file) {
  if (isBytecode(file) || file.getBufferSize() == 0)
    return {{file.getBuffer()}};
  MutedErrors muted(/*isMuted=*/true);
  return splitIntoChunks(file, "// -----");
}

std::string describePlace(Location location, StringRef ignoredFile) {
  std::string text;
  location->walk([&](Location part) {
    auto place = dyn_cast<FileLineColLoc>(part);
    if (!place || place.getLine() == 0 || place.getFilename() == ignoredFile)
      return WalkResult::advance();
    text = printable(place.getFilename(), 4096) + ":" +
           std::to_string(place.getLine());
    return WalkResult::interrupt();
  });
  return text;
}

void Cases::addInputs(OwningOpRef<ModuleOp> module) {
  static const RuleSelection rules =
      llvm::cantFail(RuleSelection::create(builtinRules(), {}));
  bool isValid = !anyError(applyRules(*module, rules));
  for (const Excerpt &excerpt : findExcerpts(*module)) {
    Operation *root = excerpt.function ? excerpt.function : *module;
    Input &input = inputs.emplace_back(Input{excerpt, {}, isValid, false});
    root->walk<WalkOrder::PreOrder>([&](Operation *op) {
      input.hasTosa |= op->getName().getDialectNamespace() == "tosa";
      if (input.place.empty())
        input.place = describePlace(op->getLoc());
    });
    if (passMenu)
      passMenu->addProgram(root);
  }
  modules.push_back(std::move(module));
}

llvm::Error Cases::load(StringRef path, Limits limits, std::string &problem) {
  std::unique_ptr<llvm::MemoryBuffer> file;
  if (llvm::Error error = readInput(path).moveInto(file))
    return error;
  if (passMenu)
    passMenu->startFile(file->getBuffer());
  size_t first = files.size();
  for (const InputChunk &chunk : splitTests(*file))
    files.push_back(llvm::MemoryBuffer::getMemBufferCopy(
        chunk.padded(), file->getBufferIdentifier()));

  FindingRecorder recorder(context);
  auto parse = [&](llvm::MemoryBufferRef chunk) -> OwningOpRef<ModuleOp> {
    recorder.findings.clear();
    GivenProperties given(chunk, context->getDialectRegistry());
    OwningOpRef<ModuleOp> module = parseVerified(chunk, *context);
    llvm::for_each(given.findDropped(*context), emit);
    return anyError(recorder.findings) ? nullptr : std::move(module);
  };
  auto rehearse = [&](auto chunks) {
    return runIsolated(context, limits, Echo::No,
                       [&](raw_ostream &) {
                         for (const auto &chunk : chunks)
                           (void)parse(*chunk).release();
                         return 0;
                       })
        .ending;
  };
  auto chunks = ArrayRef(files).drop_front(first);
  bool areAllSafe = rehearse(chunks).returned();
  for (const auto &chunk : chunks) {
    Ending trial = areAllSafe ? Ending() : rehearse(ArrayRef(chunk));
    OwningOpRef<ModuleOp> module = trial.returned() ? parse(*chunk) : nullptr;
    if (module && (chunks.size() == 1 || !module->getBody()->empty())) {
      ++readChunks;
      addInputs(std::move(module));
      continue;
    }
    skippedChunks += !module;
    if (problem.empty())
      problem =
          "cannot read '" + printable(path, 4096) + "': " +
          (!trial.returned()           ? "reading it " + trial.description
           : recorder.findings.empty() ? "it is empty"
                                       : recorder.findings.front().message);
  }
  return llvm::Error::success();
}

size_t Cases::inputIndexOf(uint64_t seed) const {
  return Dice(seed, kMaxAttempts + 3).below(inputs.size());
}

std::string Cases::placeOf(uint64_t seed) const {
  return inputs[inputIndexOf(seed)].place;
}

OwningOpRef<ModuleOp> Cases::unmutated(uint64_t seed, unsigned attempt) const {
  Dice dice(seed, attempt + 1);
  return inputs[inputIndexOf(seed)].excerpt.build(dice);
}

size_t Cases::subjectIndexOf(uint64_t seed) const {
  if (passMenu) {
    Dice dice(seed);
    size_t index = passMenu->draw(inputIndexOf(seed), dice);
    while (subjects[index].stages.empty())
      index = passMenu->draw(inputIndexOf(seed), dice);
    return index;
  }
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

OwningOpRef<ModuleOp> Cases::soundProgram(uint64_t seed) const {
  Dice dice(seed, 1);
  OwningOpRef<ModuleOp> module = generate(dice, {});
  for (int left = dice.oneOf({0, 0, 1, 1, 2}); left > 0; --left)
    loosen(*module, dice);
  return module;
}

Program Cases::candidate(uint64_t seed, unsigned attempt) const {
  Dice dice(seed, attempt + 1);
  const Input *input = hasFiles() ? &inputs[inputIndexOf(seed)] : nullptr;
  Program program =
      input
          ? Program{input->excerpt.build(dice), input->isValid}
          : Program{generate(dice, focusOfSubject[subjectIndexOf(seed)]), true};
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
  if (input && (!input->hasTosa || plan.chance(40))) {
    // A neighbour is likely to have the same types and dialects.
    constexpr int64_t kNear = 8;
    size_t donor = inputIndexOf(seed) + (kNear * inputs.size()) +
                   dice.between(-kNear, kNear);
    OwningOpRef<ModuleOp> other =
        inputs[donor % inputs.size()].excerpt.build(dice);
    program.isMutated = edit(program.module, *other, dice);
    program.isValid &= !program.isMutated;
    return program;
  }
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
