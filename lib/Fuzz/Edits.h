// Mutations of IR of any dialect, whose ops need not be registered.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_EDITS_H
#define GUARD_LIB_FUZZ_EDITS_H

#include "Dice.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::guard::fuzz {

/// A part of one of the user's files that is small enough for a case.
struct Excerpt {
  /// A copy of it. Of a long function, that has a run of its ops.
  OwningOpRef<ModuleOp> build(Dice &dice) const;

  ModuleOp module;
  /// Null for the whole module.
  Operation *function;
};

/// The module itself, or one for each function of a large one.
std::vector<Excerpt> findExcerpts(ModuleOp module);

/// Makes a few edits, after which the verifier may reject the module. Ops are
/// spliced in from `donor`, which must be of the same context. Returns
/// whether it found anything to edit.
bool edit(OwningOpRef<ModuleOp> &module, ModuleOp donor, Dice &dice);

/// Changes just one extent, rank or element type, all through the module.
/// Returns whether it found one.
bool editTypes(OwningOpRef<ModuleOp> &module, Dice &dice);

/// Changes one number or one element type in all the types of dialects, which
/// are closed to `edit`. `text` stays as it is if it has none.
std::string editTypesOfDialects(StringRef text, Dice &dice);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_EDITS_H
