// Draws the passes to run on mutations of the user's files.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_PASSMENU_H
#define GUARD_LIB_FUZZ_PASSMENU_H

#include "Dice.h"
#include "Support/Pipeline.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::guard::fuzz {

using Passes = std::vector<PassCall>;

/// The passes that this process has registered, in the order of their names.
std::vector<std::string> listRegisteredPasses();

class PassMenu {
public:
  /// `passes` are the names of all that there are. The name of a pass may say
  /// which of `dialects` it is for. One that this process lacks is another
  /// project's own, and is drawn more often.
  PassMenu(ArrayRef<std::string> passes, const llvm::StringSet<> &dialects);

  /// For the programs that follow: takes the pipelines of the RUN lines.
  void startFile(StringRef text);
  /// Programs are numbered in the order in which they are added.
  void addProgram(Operation *program);

  /// A position in `pipelines`.
  size_t draw(size_t program, Dice &dice) const;
  /// Whether it could be drawn.
  bool suits(size_t program, size_t pipeline) const;

  /// Each pass alone, and then those of the files.
  std::vector<Passes> pipelines;

private:
  using Choices = std::vector<size_t>;
  struct Program {
    /// The pipelines of its file, and the passes for its dialects.
    Choices own, fitting;
  };

  llvm::StringSet<> names;
  llvm::StringMap<Choices> passesOfDialect;
  /// Those whose name has no dialect.
  Choices general;
  Choices ofFile;
  llvm::StringMap<size_t> positions;
  std::vector<Program> programs;
};

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_PASSMENU_H
