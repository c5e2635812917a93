// Findings as SARIF 2.1.0, of the shape that GitHub code scanning takes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REPORT_SARIF_H
#define GUARD_LIB_REPORT_SARIF_H

#include "Guard/Check/Rule.h"

#include "llvm/Support/JSON.h"

namespace mlir::guard {

/// `entries` are those of the JSON report. Code scanning drops a result without
/// a place, so one that has none is put at the top of `inputFile`.
void printSarifReport(const llvm::json::Array &entries,
                      const RuleRegistry &registry, StringRef inputFile,
                      raw_ostream &os);

} // namespace mlir::guard

#endif // GUARD_LIB_REPORT_SARIF_H
