// Findings as a JSON report. docs/reports.md has the schema.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REPORT_JSON_H
#define GUARD_LIB_REPORT_JSON_H

#include "Support/Finding.h"

#include "llvm/Support/JSON.h"

namespace mlir::guard {

/// Raised only by a change that could break a reader; adding a key is none.
constexpr int kReportVersion = 1;

/// One entry of the report. It outlives the finding's context.
llvm::json::Value toReportEntry(const Finding &finding);
/// An error that has no place in any IR, such as a file that cannot be opened.
llvm::json::Value toReportEntry(StringRef error);

void printJsonReport(const llvm::json::Array &entries, raw_ostream &os);

/// The same entries as lines of text, without the source lines that MLIR shows.
void printTextReport(const llvm::json::Array &entries, raw_ostream &os);

} // namespace mlir::guard

#endif // GUARD_LIB_REPORT_JSON_H
