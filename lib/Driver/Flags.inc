// utils/update-docs makes this file from python/mlir_guard/_option_table.py.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

cl::opt<bool> tosaUpgrade{"tosa-upgrade", cl::cat(category), cl::desc("Read the TOSA of older releases too")};
cl::opt<llvm::cl::boolOrDefault> argmaxSkipsNan{"argmax-skips-nan", cl::cat(category), cl::desc("For the upgrade: whether argmax is that of MLIR 20 or earlier (default: what the file shows)"), cl::value_desc("true|false")};
cl::opt<ReportFormat> diagnosticsFormat{"diagnostics-format", cl::cat(category), cl::desc("How findings are written (default: text)"), cl::values(clEnumValN(ReportFormat::Text, "text", "As MLIR diagnostics"), clEnumValN(ReportFormat::Json, "json", "As one JSON report"), clEnumValN(ReportFormat::Sarif, "sarif", "As SARIF 2.1.0"))};
cl::opt<std::string> diagnosticsFile{"diagnostics-file", cl::cat(category), cl::desc("Write the findings to this file too"), cl::value_desc("FILE")};
