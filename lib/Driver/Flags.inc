// utils/update-docs makes this file from python/mlir_guard/_option_table.py.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

cl::opt<bool> tosaUpgrade{"tosa-upgrade", cl::cat(category), cl::desc("Read the TOSA of older releases too, and the generic text of newer ones")};
cl::opt<std::string> tosaTranslate{"tosa-translate", cl::cat(category), cl::desc("Read a .tosa file with this program of tosa-tools, and upgrade it"), cl::value_desc("PROGRAM")};
cl::opt<llvm::cl::boolOrDefault> argmaxSkipsNan{"argmax-skips-nan", cl::cat(category), cl::desc("For the upgrade: whether argmax is that of MLIR 20 or earlier (default: what the file shows)"), cl::value_desc("true|false")};
cl::opt<std::string> tool{"tool", cl::cat(category), cl::desc("Have this tool like mlir-opt print the input as generic text, and upgrade that"), cl::value_desc("PROGRAM")};
cl::opt<ReportFormat> diagnosticsFormat{"diagnostics-format", cl::cat(category), cl::desc("How findings are written (default: text)"), cl::values(clEnumValN(ReportFormat::Text, "text", "As MLIR diagnostics"), clEnumValN(ReportFormat::Json, "json", "As one JSON report"), clEnumValN(ReportFormat::Sarif, "sarif", "As SARIF 2.1.0"))};
cl::opt<std::string> diagnosticsFile{"diagnostics-file", cl::cat(category), cl::desc("Write the findings to this file too"), cl::value_desc("FILE")};
cl::list<std::string> toolArg{"tool-arg", cl::cat(category), cl::desc("An argument that the tool needs"), cl::value_desc("ARG")};
