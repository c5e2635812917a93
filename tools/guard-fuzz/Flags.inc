// utils/update-docs makes this file from python/mlir_guard/_option_table.py.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

cl::opt<double> timeout{"timeout", cl::cat(category), cl::desc("Seconds of processor time for one pass on one program (default: 0.1)"), cl::value_desc("S"), cl::init(0.1)};
cl::opt<uint64_t> memory{"memory", cl::cat(category), cl::desc("Megabytes of resident memory for one program; 0 is no limit (default: 2048)"), cl::value_desc("MB"), cl::init(2048)};
cl::list<std::string> enable{"enable", cl::cat(category), cl::desc("Rules to switch on, such as spec-*"), cl::value_desc("GLOB"), cl::CommaSeparated};
cl::list<std::string> disable{"disable", cl::cat(category), cl::desc("Rules to switch off"), cl::value_desc("GLOB"), cl::CommaSeparated};
cl::opt<bool> warningsAsErrors{"warnings-as-errors", cl::cat(category), cl::desc("Make errors of the warnings of rules; in Python and mlir-guard, of all warnings")};
cl::opt<bool> values{"values", cl::cat(category), cl::desc("Compare results across each pass")};
cl::opt<unsigned> trials{"trials", cl::cat(category), cl::desc("How many inputs to compare on (default: 16)"), cl::value_desc("N"), cl::init(16)};
cl::opt<uint64_t> maxWork{"max-work", cl::cat(category), cl::desc("Scalar operations for one comparison (default: 10000000)"), cl::value_desc("N"), cl::init(10000000)};
cl::opt<bool> allowUnregisteredDialect{"allow-unregistered-dialect", cl::cat(category), cl::desc("Accept ops of unknown dialects")};
cl::list<std::string> loadPassPlugin{"load-pass-plugin", cl::cat(category), cl::desc("Load passes"), cl::value_desc("FILE")};
cl::list<std::string> loadDialectPlugin{"load-dialect-plugin", cl::cat(category), cl::desc("Load dialects"), cl::value_desc("FILE")};
cl::opt<fuzz::PassSet> passes{"passes", cl::cat(category), cl::desc("Which built-in pipelines to test (default: all)"), cl::values(clEnumValN(fuzz::PassSet::All, "all", "Both kinds"), clEnumValN(fuzz::PassSet::Tosa, "tosa", "The passes on TOSA"), clEnumValN(fuzz::PassSet::Later, "later", "Those after it: linalg, bufferization, scf, affine"))};
cl::list<std::string> passPipeline{"pass-pipeline", cl::cat(category), cl::desc("Test this instead; if it is repeated, each case draws one"), cl::value_desc("PASSES")};
cl::list<std::string> ops{"ops", cl::cat(category), cl::desc("Generate only these ops, with the constants and helpers that they need"), cl::value_desc("GLOB"), cl::CommaSeparated};
cl::opt<uint64_t> seed{"seed", cl::cat(category), cl::desc("The seed of the first case (default: 0)"), cl::value_desc("N"), cl::init(0)};
cl::opt<uint64_t> cases{"cases", cl::cat(category), cl::desc("How many seeds to run (default: 10000)"), cl::value_desc("N"), cl::init(10000)};
cl::opt<double> seconds{"seconds", cl::cat(category), cl::desc("End the campaign after this long; 0 is no limit (default: 0)"), cl::value_desc("S"), cl::init(0)};
cl::opt<std::string> shard{"shard", cl::cat(category), cl::desc("Run only part K of N of those (default: 1/1)"), cl::value_desc("K/N"), cl::init("1/1")};
cl::opt<unsigned> maxOps{"max-ops", cl::cat(category), cl::desc("The most ops in a generated program, without constants; most get 1 to 3 (default: 12)"), cl::value_desc("N"), cl::init(12)};
cl::opt<bool> refusals{"refusals", cl::cat(category), cl::desc("Also list and reduce what a pass refuses with a message")};
cl::opt<double> needPredicted{"need-predicted", cl::cat(category), cl::desc("Fail unless this fraction of the faults was predicted (default: 1)"), cl::value_desc("SHARE"), cl::init(1)};
cl::opt<double> needConfirmed{"need-confirmed", cl::cat(category), cl::desc("Fail unless this fraction of the reported hazards really broke (default: 0)"), cl::value_desc("SHARE"), cl::init(0)};
cl::opt<bool> needChanged{"need-changed", cl::cat(category), cl::desc("Fail if a pipeline changes no case (default: true)"), cl::init(true)};
cl::opt<std::string> tool{"tool", cl::cat(category), cl::desc("Test this tool like mlir-opt from outside; with files, also a compiler's driver"), cl::value_desc("PROGRAM")};
cl::list<std::string> toolArg{"tool-arg", cl::cat(category), cl::desc("An argument that the tool needs"), cl::value_desc("ARG")};
cl::opt<std::string> compiler{"compiler", cl::cat(category), cl::desc("Sweep each op through this compiler: guard, iree:BACKEND or a command"), cl::value_desc("COMPILER")};
cl::opt<std::string> folder{"o", cl::cat(category), cl::desc("Write summary.json and the reduced cases there"), cl::value_desc("FOLDER")};
cl::opt<bool> print{"print", cl::cat(category), cl::desc("Print the programs instead of a summary")};
