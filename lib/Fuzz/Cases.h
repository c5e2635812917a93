// From a seed to a program and a pipeline.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_CASES_H
#define GUARD_LIB_FUZZ_CASES_H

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

private:
  /// Indices into the recipes, each as often as its recipe's weight.
  using Menu = std::vector<unsigned>;

  Cases(MLIRContext &context, unsigned maxOps, std::vector<Subject> subjects);

  llvm::Error chooseRecipes(ArrayRef<std::string> globs);
  llvm::Error load(StringRef path, Limits limits);
  OwningOpRef<ModuleOp> generate(Dice &dice, const Menu &focus) const;
  Program excerpt(Dice &dice) const;

  MLIRContext *context;
  unsigned maxOps;
  std::vector<Subject> subjects;
  RecipeRegistry registry;
  Menu everything;
  std::vector<Menu> focusOfSubject;
  /// The resources of `inputs` lie in these.
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  std::vector<Program> inputs;
};

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_CASES_H
