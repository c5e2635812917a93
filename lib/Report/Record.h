// What guard-wrap --observe keeps of one run, for mlir-guard report.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REPORT_RECORD_H
#define GUARD_LIB_REPORT_RECORD_H

#include "Entry.h"

#include <map>

namespace mlir::guard {

/// It has no fingerprints yet. Those depend on the folder that a report is made
/// in, and a test runs in another.
struct Record {
  /// As JSON. Of `text`, the input, it keeps the lines that have a finding.
  std::string print(StringRef text) const;
  /// Adds the findings of such JSON to `findings`. Gives the input, as far as
  /// it was kept.
  static llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
  readFindings(StringRef printed, std::vector<ReportEntry> &findings);

  std::string command, input;
  std::vector<ReportEntry> findings;
  unsigned same = 0, proved = 0;
  /// By reason.
  std::map<std::string, unsigned> notChecked;
  /// For some of those reasons, the first few functions that they apply to.
  std::map<std::string, std::vector<std::string>> uncheckedFunctions;
  /// Of chunks that the tool does not take, as in a test of its errors.
  unsigned refused = 0;
};

} // namespace mlir::guard

#endif // GUARD_LIB_REPORT_RECORD_H
