// The properties that a file gives its ops. MLIR's readers drop those that an
// op does not have, without a word, so only the file can show them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_INPUT_GIVENPROPERTIES_H
#define GUARD_LIB_INPUT_GIVENPROPERTIES_H

#include "Support/Finding.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::guard {

class GivenProperties {
public:
  /// Comes before parsing. An op that has no properties at all is refused with
  /// any, so harmless ones are blanked out of `file`, which must be private to
  /// this process.
  GivenProperties(llvm::MemoryBufferRef file, const DialectRegistry &registry);

  /// An error for the first op with each property that is dropped, and is not
  /// harmless.
  std::vector<Finding> findDropped(MLIRContext &context);

private:
  struct Property {
    StringRef op, name, value;
    /// From `<{` to `}>`; empty for a quoted mode.
    StringRef list;
    bool isQuotedMode = false;
  };

  void scan();
  /// Of a generic op, from just after its name.
  void readList(StringRef op, StringRef rest);
  /// TOSA's modes used to be strings. Where they no longer are, its parser
  /// drops one, in `{...}` too.
  void readQuotedMode(size_t start, size_t end);
  void blankHarmless(const DialectRegistry &registry);
  bool isHarmless(const Property &property);
  /// Empty if there is no such alias.
  StringRef definitionOf(StringRef alias);

  llvm::MemoryBufferRef file;
  std::vector<Property> properties;
  std::optional<llvm::StringMap<StringRef>> aliases;
};

/// The same for bytecode, which lists properties without their names.
std::vector<Finding> findUnreadProperties(llvm::MemoryBufferRef file,
                                          MLIRContext &context);

} // namespace mlir::guard

#endif // GUARD_LIB_INPUT_GIVENPROPERTIES_H
