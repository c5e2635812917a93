// A tool's IR, held as ops that are not registered.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_FOREIGNMODULE_H
#define GUARD_LIB_WRAP_FOREIGNMODULE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::guard::wrap {

/// MLIR takes an unknown type or attribute in some places only, and not in a
/// memref. So a builtin one stands in for each, until the IR is printed.
class ForeignModule {
public:
  /// `text` is in generic form, as a tool prints it. `context` has no dialects.
  ForeignModule(StringRef text, MLIRContext &context);

  /// Null if the text does not parse.
  ModuleOp get() const { return module.get(); }

  /// Parses more such text, with the same stand-ins. Null if that fails.
  OwningOpRef<ModuleOp> parse(StringRef text, MLIRContext &context);

  /// Takes a copy of the module, or a slice of it, and leaves it unusable.
  std::string print(ModuleOp copy, bool withLocations) const;
  /// Puts the real types and attributes into text that has the stand-ins.
  std::string reveal(StringRef text) const;

  static bool isStandIn(Type type);

  /// Makes `op` print under a name that no pass knows.
  static void hide(Operation *op);
  /// Undoes that, in generic form.
  static std::string unhide(StringRef text);

private:
  std::string conceal(StringRef text);

  llvm::StringMap<size_t> numbers;
  std::vector<StringRef> spellings;
  OwningOpRef<ModuleOp> module;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_FOREIGNMODULE_H
