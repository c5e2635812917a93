// Guard's passes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_PASSES_PASSES_TD
#define GUARD_PASSES_PASSES_TD

include "mlir/Pass/PassBase.td"

class PreverifyPass<string name, string defaultBefore> : Pass<name> {
  let options = [
    ListOption<"before", "before", "std::string",
               "The passes that follow, in order, whose known faults are "
               "reported (default: " # defaultBefore # ")">,
    ListOption<"enable", "enable", "std::string",
               "Globs of rules to switch on, such as spec-*">,
    ListOption<"disable", "disable", "std::string",
               "Globs of rules to switch off">,
    Option<"maxPerRule", "max-per-rule", "unsigned", "kDefaultMaxPerRule",
           "Show this many findings of a rule and count the rest; 0 shows all">,
  ];
}

def TosaPreverify : PreverifyPass<"tosa-preverify",
                                  "tosa-optional-decompositions,canonicalize"> {
  let summary = "Report TOSA and tensor ops that have no meaning, or that a "
                "following pass is known to break on";
  let description = [{
    Checks every op against Guard's rules and leaves the IR as it is. Fails if
    any finding is an error.
  }];
}

def TensorPreverify : PreverifyPass<"tensor-preverify", "canonicalize"> {
  let summary = "Like tosa-preverify, without the rules for TOSA ops";
}

#endif // GUARD_PASSES_PASSES_TD
