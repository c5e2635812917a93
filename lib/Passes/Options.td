// utils/update-docs makes this file from python/mlir_guard/_option_table.py.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

defvar tosaPreverifyOptions = [
  Option<"timeout", "timeout", "double", "0", "In guard-opt, seconds for one later pass on one op; 0 is no limit (default: 20, plus 1 for each kilobyte of input up to 300, plus 1 for each megabyte after that)">,
  Option<"memory", "memory", "int64_t", "-1", "Megabytes of resident memory; 0 is no limit (default: three quarters of the machine's, or of what the cgroup allows)">,
  ListOption<"enable", "enable", "std::string", "Rules to switch on, such as spec-*">,
  ListOption<"disable", "disable", "std::string", "Rules to switch off">,
  Option<"warningsAsErrors", "warnings-as-errors", "bool", "false", "Make errors of the warnings of rules; in Python and mlir-guard, of all warnings">,
  ListOption<"before", "before", "std::string", "The passes that follow, in order, to try hazards on; also all, or a pipeline (default: those that follow in guard-opt, or else canonicalize, for TOSA after tosa-optional-decompositions)">,
  Option<"usualLowering", "usual-lowering", "bool", "false", "Also warn of the hazards of MLIR's passes from TOSA to linalg">,
  Option<"maxPerRule", "max-per-rule", "unsigned", "10", "Show this many findings of a rule, and count the rest; 0 shows all (default: 10)">,
];

defvar tensorPreverifyOptions = [
  Option<"timeout", "timeout", "double", "0", "In guard-opt, seconds for one later pass on one op; 0 is no limit (default: 20, plus 1 for each kilobyte of input up to 300, plus 1 for each megabyte after that)">,
  Option<"memory", "memory", "int64_t", "-1", "Megabytes of resident memory; 0 is no limit (default: three quarters of the machine's, or of what the cgroup allows)">,
  ListOption<"enable", "enable", "std::string", "Rules to switch on, such as spec-*">,
  ListOption<"disable", "disable", "std::string", "Rules to switch off">,
  Option<"warningsAsErrors", "warnings-as-errors", "bool", "false", "Make errors of the warnings of rules; in Python and mlir-guard, of all warnings">,
  ListOption<"before", "before", "std::string", "The passes that follow, in order, to try hazards on; also all, or a pipeline (default: those that follow in guard-opt, or else canonicalize, for TOSA after tosa-optional-decompositions)">,
  Option<"maxPerRule", "max-per-rule", "unsigned", "10", "Show this many findings of a rule, and count the rest; 0 shows all (default: 10)">,
];

defvar repairOptions = [
  Option<"timeout", "timeout", "double", "0", "In guard-opt, seconds for one later pass on one op; 0 is no limit (default: 20, plus 1 for each kilobyte of input up to 300, plus 1 for each megabyte after that)">,
  Option<"memory", "memory", "int64_t", "-1", "Megabytes of resident memory; 0 is no limit (default: three quarters of the machine's, or of what the cgroup allows)">,
  ListOption<"enable", "enable", "std::string", "Rules to switch on, such as spec-*">,
  ListOption<"disable", "disable", "std::string", "Rules to switch off">,
  Option<"warningsAsErrors", "warnings-as-errors", "bool", "false", "Make errors of the warnings of rules; in Python and mlir-guard, of all warnings">,
  ListOption<"before", "before", "std::string", "The passes that follow, in order, to try hazards on; also all, or a pipeline (default: those that follow in guard-opt, or else canonicalize, for TOSA after tosa-optional-decompositions)">,
  Option<"maxPerRule", "max-per-rule", "unsigned", "10", "Show this many findings of a rule, and count the rest; 0 shows all (default: 10)">,
  Option<"unsafe", "unsafe", "bool", "false", "Also apply the repairs that guess at what was meant">,
  Option<"required", "required", "bool", "false", "The result must be right: a hazard that is left is an error, even if it takes special values or could not be tried">,
];

defvar robustOptions = [
  Option<"timeout", "timeout", "double", "300", "Seconds for one pass on one op, and for parsing and for printing; 0 is no limit (default: 300)">,
  Option<"memory", "memory", "int64_t", "-1", "Megabytes of resident memory; 0 is no limit (default: three quarters of the machine's, or of what the cgroup allows)">,
  ListOption<"enable", "enable", "std::string", "Rules to switch on, such as spec-*">,
  ListOption<"disable", "disable", "std::string", "Rules to switch off">,
  Option<"warningsAsErrors", "warnings-as-errors", "bool", "false", "Make errors of the warnings of rules; in Python and mlir-guard, of all warnings">,
  Option<"values", "values", "bool", "false", "Compare results across each pass">,
  Option<"requireChecked", "require-checked", "bool", "false", "A function whose results cannot be compared is an error">,
  Option<"requireProved", "require-proved", "bool", "false", "So is one that is tested, but not proved">,
  ListOption<"inputs", "inputs", "std::string", "Your own inputs to compare on, one file per argument">,
  Option<"seed", "seed", "uint64_t", "0", "The seed of the inputs to compare on (default: 0)">,
  Option<"trials", "trials", "unsigned", "16", "How many inputs to compare on (default: 16)">,
  Option<"maxWork", "max-work", "uint64_t", "20000000000", "Scalar operations for one comparison; without values, for all together (default: 20000000000, or 250000000 without values)">,
  Option<"lower", "lower", "std::string", "", "Passes that give your dialect its meaning; they run on both sides of a comparison">,
  Option<"pipeline", "pipeline", "std::string", "", "The passes to run in robust mode, as for --pass-pipeline">,
  Option<"reproducer", "reproducer", "std::string", "", "Write the smallest module that shows the first fault, with its pipeline">,
  Option<"recover", "recover", "bool", "false", "Leave out what breaks, warn, and go on">,
];

defvar insertChecksOptions = [
  ListOption<"disable", "disable", "std::string", "Rules to switch off">,
  Option<"values", "values", "bool", "true", "Check indices, divisors and other values as well as extents (default: true)">,
];

defvar lowerChecksOptions = [
  Option<"toAssert", "assert", "bool", "false", "Lower to cf.assert, for other runtimes">,
];
