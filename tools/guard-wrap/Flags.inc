// utils/update-docs makes this file from python/mlir_guard/_option_table.py.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

cl::opt<double> timeout{"timeout", cl::cat(category), cl::desc("Seconds for each run of the tool; set it to catch a hang (default: no limit)"), cl::value_desc("S"), cl::init(0)};
cl::opt<int64_t> memory{"memory", cl::cat(category), cl::desc("Megabytes of resident memory; 0 is no limit (default: three quarters of the machine's, or of what the cgroup allows)"), cl::value_desc("MB"), cl::init(-1)};
cl::list<std::string> enable{"enable", cl::cat(category), cl::desc("Rules to switch on, such as spec-*"), cl::value_desc("GLOB"), cl::CommaSeparated};
cl::list<std::string> disable{"disable", cl::cat(category), cl::desc("Rules to switch off"), cl::value_desc("GLOB"), cl::CommaSeparated};
cl::opt<bool> warningsAsErrors{"warnings-as-errors", cl::cat(category), cl::desc("Make errors of the warnings of rules; in Python and mlir-guard, of all warnings")};
cl::opt<bool> rules{"rules", cl::cat(category), cl::desc("Apply Guard's rules to the input")};
cl::opt<bool> values{"values", cl::cat(category), cl::desc("Compare results across each pass")};
cl::opt<bool> requireChecked{"require-checked", cl::cat(category), cl::desc("A function whose results cannot be compared is an error")};
cl::opt<bool> requireProved{"require-proved", cl::cat(category), cl::desc("So is one that is tested, but not proved")};
cl::list<std::string> inputs{"inputs", cl::cat(category), cl::desc("Your own inputs to compare on, one file per argument"), cl::value_desc("FILE.npy"), cl::CommaSeparated};
cl::opt<uint64_t> seed{"seed", cl::cat(category), cl::desc("The seed of the inputs to compare on (default: 0)"), cl::value_desc("N"), cl::init(0)};
cl::opt<unsigned> trials{"trials", cl::cat(category), cl::desc("How many inputs to compare on (default: 16)"), cl::value_desc("N"), cl::init(16)};
cl::opt<uint64_t> maxWork{"max-work", cl::cat(category), cl::desc("Scalar operations for one comparison (default: 20000000000, or 64000000 with --observe)"), cl::value_desc("N"), cl::init(20000000000)};
cl::opt<std::string> lower{"lower", cl::cat(category), cl::desc("Passes that give your dialect its meaning; they run on both sides of a comparison"), cl::value_desc("PASSES")};
cl::opt<std::string> observe{"observe", cl::cat(category), cl::desc("Leave the run as the tool's own, and add what values finds to this folder"), cl::value_desc("DIR")};
cl::opt<std::string> reproducer{"reproducer", cl::cat(category), cl::desc("Write the smallest module that shows the first fault, with its pipeline"), cl::value_desc("FILE")};
cl::opt<std::string> error{"error", cl::cat(category), cl::desc("Blame and reduce a message of the tool that matches, as if it were a crash"), cl::value_desc("REGEX")};
cl::opt<std::string> input{"input", cl::cat(category), cl::desc("The file that the command reads; it can then be any command, such as a script"), cl::value_desc("FILE")};
cl::opt<bool> recover{"recover", cl::cat(category), cl::desc("Leave out what breaks, warn, and go on")};
cl::list<std::string> optional{"optional", cl::cat(category), cl::desc("Passes that nothing depends on, which recovery may leave out without a comparison"), cl::value_desc("PASS"), cl::CommaSeparated};
cl::opt<bool> readBack{"read-back", cl::cat(category), cl::desc("Have the tool parse its own output, in a second run (default: true)"), cl::init(true)};
cl::opt<ReportFormat> diagnosticsFormat{"diagnostics-format", cl::cat(category), cl::desc("How findings are written (default: text)"), cl::values(clEnumValN(ReportFormat::Text, "text", "As MLIR diagnostics"), clEnumValN(ReportFormat::Json, "json", "As one JSON report"), clEnumValN(ReportFormat::Sarif, "sarif", "As SARIF 2.1.0"))};
cl::opt<std::string> diagnosticsFile{"diagnostics-file", cl::cat(category), cl::desc("Write the findings to this file too"), cl::value_desc("FILE")};
