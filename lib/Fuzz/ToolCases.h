// From a seed to a mutation of the user's files, in a foreign tool's dialects.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_TOOLCASES_H
#define GUARD_LIB_FUZZ_TOOLCASES_H

#include "Campaign.h"
#include "Edits.h"
#include "PassMenu.h"
#include "Wrap/Harness.h"

namespace mlir::guard::fuzz {

/// The tool reads the files, and Guard holds them as ops that are not
/// registered. So only the tool can tell whether a mutation is valid.
class ToolCases {
public:
  explicit ToolCases(wrap::Harness &harness)
      : harness(harness), standIns("", harness.reader.context) {}

  /// Counts the chunks in `results`. Fails if none can be read.
  llvm::Error load(ArrayRef<std::string> paths, Results &results);

  size_t countInputs() const { return inputs.size(); }
  enum class Form : uint8_t { Plain, WithLocations, Unmutated };
  std::string print(size_t input, uint64_t seed, Form form) const;

  /// Has a program for each input.
  std::optional<PassMenu> menu;

private:
  /// Each chunk in generic form; empty if the tool does not read it.
  wrap::Words readChunks(llvm::MemoryBufferRef file) const;

  wrap::Harness &harness;
  wrap::ForeignModule standIns;
  std::vector<OwningOpRef<ModuleOp>> modules;
  std::vector<Excerpt> inputs;
};

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_TOOLCASES_H
