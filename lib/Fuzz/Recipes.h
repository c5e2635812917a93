// How to add one valid op of each kind to a program. A recipe follows what the
// op means; which element types and ranks a release accepts is left to its
// verifier.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_RECIPES_H
#define GUARD_LIB_FUZZ_RECIPES_H

#include "ProgramBuilder.h"

namespace mlir::guard::fuzz {

struct Recipe {
  OpKind kind;
  void (*build)(ProgramBuilder &, OpKind);
  /// How often it is chosen, beside the others.
  unsigned weight;
};

struct RecipeRegistry {
  void add(ArrayRef<OpKind> kinds, decltype(Recipe::build) build,
           unsigned weight) {
    for (OpKind kind : kinds)
      recipes.push_back({kind, build, weight});
  }

  std::vector<Recipe> recipes;
};

void addElementwiseRecipes(RecipeRegistry &registry);
void addLayoutRecipes(RecipeRegistry &registry);
void addProductRecipes(RecipeRegistry &registry);
void addStructureRecipes(RecipeRegistry &registry);
void addTensorRecipes(RecipeRegistry &registry);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_RECIPES_H
