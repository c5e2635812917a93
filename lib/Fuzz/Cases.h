// From a seed to a program and a pipeline.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_CASES_H
#define GUARD_LIB_FUZZ_CASES_H

#include "Edits.h"
#include "Input/Chunks.h"
#include "PassMenu.h"
#include "Recipes.h"
#include "Subject.h"

namespace mlir::guard::fuzz {

struct Program {
  OwningOpRef<ModuleOp> module;
  /// Whether it certainly has a meaning, if the verifier accepts it.
  bool isValid;
  /// False if no mutation has found anything to change in a user's program.
  bool isMutated = true;
};

/// Those for the ops that this release has.
RecipeRegistry recipesFor(MLIRContext &context);

/// The parts of a file of tests, as --split-input-file has them.
std::vector<InputChunk> splitTests(llvm::MemoryBufferRef file);
/// The first `FILE:LINE` in it; empty if there is none.
std::string describePlace(Location location, StringRef ignoredFile = "");

/// A seed has a sequence of candidates. Its case is the first that the verifier
/// does not reject.
class Cases {
public:
  static constexpr unsigned kMaxAttempts = 40;

  static llvm::Expected<Cases> create(MLIRContext &context,
                                      const Options &options);

  ArrayRef<Subject> getSubjects() const { return subjects; }
  size_t subjectIndexOf(uint64_t seed) const;
  const Subject &subjectOf(uint64_t seed) const;
  Program candidate(uint64_t seed, unsigned attempt) const;
  /// One that is never damaged, for where no rule could tell.
  OwningOpRef<ModuleOp> soundProgram(uint64_t seed) const;

  bool hasFiles() const { return !inputs.empty(); }
  /// With files: the part of them that a seed mutates, where that is, and the
  /// candidate without its mutations.
  size_t inputIndexOf(uint64_t seed) const;
  std::string placeOf(uint64_t seed) const;
  OwningOpRef<ModuleOp> unmutated(uint64_t seed, unsigned attempt) const;

  uint64_t readChunks = 0, skippedChunks = 0;

private:
  /// Indices into the recipes, each as often as its recipe's weight.
  using Menu = std::vector<unsigned>;
  struct Input {
    Excerpt excerpt;
    std::string place;
    bool isValid, hasTosa;
  };

  Cases(MLIRContext &context, unsigned maxOps);

  llvm::Error chooseRecipes(ArrayRef<std::string> globs);
  /// `problem` gets the reason for the first chunk that is skipped.
  llvm::Error load(StringRef path, Limits limits, std::string &problem);
  void addInputs(OwningOpRef<ModuleOp> module);
  OwningOpRef<ModuleOp> generate(Dice &dice, const Menu &focus) const;

  MLIRContext *context;
  unsigned maxOps;
  std::vector<Subject> subjects;
  RecipeRegistry registry;
  Menu everything;
  std::vector<Menu> focusOfSubject;
  /// The resources of `modules` lie in these.
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  std::vector<OwningOpRef<ModuleOp>> modules;
  std::vector<Input> inputs;
  /// Set if passes are drawn to suit each input. Its pipelines are `subjects`.
  std::optional<PassMenu> passMenu;
};

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_CASES_H
