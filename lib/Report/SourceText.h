// What a report says of the text at a finding.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REPORT_SOURCETEXT_H
#define GUARD_LIB_REPORT_SOURCETEXT_H

#include "Entry.h"

namespace mlir::guard {

/// Relative to the working directory where it lies below that, once symbolic
/// links are resolved. Code scanning looks files up from the repository's root.
std::string pathInRepository(StringRef file);

class SourceText {
public:
  explicit SourceText(llvm::MemoryBufferRef input) : input(input) {}

  /// The name of the op at `place`, in UTF-16 code units from 1; its end is
  /// exclusive. Nothing if the column or the text is not known.
  std::optional<std::pair<int64_t, int64_t>>
  columnsAt(const ReportEntry::Place &place);

  /// Gives each a fingerprint that stays when lines or values are renumbered.
  void addFingerprints(MutableArrayRef<ReportEntry> entries);

private:
  struct Line {
    StringRef text;
    bool isAscii;
  };
  /// Empty if it is not in the input.
  Line lineAt(const ReportEntry::Place &place);

  llvm::MemoryBufferRef input;
  std::vector<Line> lines;
};

} // namespace mlir::guard

#endif // GUARD_LIB_REPORT_SOURCETEXT_H
