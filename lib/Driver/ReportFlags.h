// The flags that choose a report.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_DRIVER_REPORTFLAGS_H
#define GUARD_LIB_DRIVER_REPORTFLAGS_H

#include "DriverOptions.h"

#include "llvm/Support/CommandLine.h"

namespace mlir::guard {

struct ReportFlags {
  llvm::cl::opt<ReportFormat> format{
      "diagnostics-format", llvm::cl::desc("How findings are written"),
      llvm::cl::values(
          clEnumValN(ReportFormat::Text, "text", "As MLIR diagnostics"),
          clEnumValN(ReportFormat::Json, "json", "As one JSON report"),
          clEnumValN(ReportFormat::Sarif, "sarif", "As SARIF 2.1.0"))};
  llvm::cl::opt<std::string> file{
      "diagnostics-file", llvm::cl::value_desc("file"),
      llvm::cl::desc("Write the findings to this file too")};
};

} // namespace mlir::guard

#endif // GUARD_LIB_DRIVER_REPORTFLAGS_H
