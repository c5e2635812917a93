// Guard's passes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_PASSES_PASSES_TD
#define GUARD_PASSES_PASSES_TD

include "mlir/Pass/PassBase.td"

class PreverifyPass<string name, string defaultBefore, list<Option> more = []>
    : PassBase<name, "::mlir::guard::CheckingPass"> {
  let options = more # [
    ListOption<"before", "before", "std::string",
               "The passes that follow, in order, which are tried on what "
               "hazards suspect; also all, or a pipeline (default: those that "
               "follow in guard-opt, or else " # defaultBefore # ")">,
    ListOption<"enable", "enable", "std::string",
               "Globs of rules to switch on, such as spec-*">,
    ListOption<"disable", "disable", "std::string",
               "Globs of rules to switch off">,
    Option<"warningsAreErrors", "warnings-as-errors", "bool", "false",
           "Report what would be a warning as an error">,
    Option<"maxPerRule", "max-per-rule", "unsigned", "kDefaultMaxPerRule",
           "Show this many findings of a rule and count the rest; 0 shows all">,
    Option<"timeout", "timeout", "double", "0",
           "In guard-opt: seconds that each pass may take; 0 for no limit "
           "(default: 20, and more for a larger input)">,
  ];
}

def TosaPreverify : PreverifyPass<"tosa-preverify",
                                  "tosa-optional-decompositions,canonicalize", [
    Option<"usualLowering", "usual-lowering", "bool", "false",
           "Also warn of the hazards of MLIR's passes from TOSA to linalg">]> {
  let summary = "Report TOSA and tensor ops that have no meaning, or that a "
                "following pass breaks on";
  let description = [{
    Checks every op against Guard's rules and leaves the IR as it is. Fails if
    any finding is an error.
  }];
}

def TensorPreverify : PreverifyPass<"tensor-preverify", "canonicalize"> {
  let summary = "Like tosa-preverify, without the rules for TOSA ops";
}

def TosaRepair : PreverifyPass<"tosa-repair",
                               "tosa-optional-decompositions,canonicalize", [
    Option<"unsafe", "unsafe", "bool", "false",
           "Also apply the repairs that guess at what was meant">,
    Option<"required", "required", "bool", "false",
           "The result must be right: a hazard that is left is an error, even "
           "if it takes special values or could not be tried">]> {
  let summary = "Like tosa-preverify, but repair what can be repaired";
  let description = [{
    Restates each op that a rule or a hazard finds fault with, if a trial shows
    that the finding then goes away and the values stay. Each repair is a remark.
    Fails if an error is left.
  }];
}

def GuardPlainElements : Pass<"guard-plain-elements", "::mlir::ModuleOp"> {
  let summary = "Make TOSA ops compute on signless integers";
  let description = [{
    A step of guard-tosa-to-linalg. Quantized and unsigned types stay in
    signatures, behind casts that keep the bits.
  }];
}

def GuardOwnLowering : Pass<"guard-own-lowering", "::mlir::ModuleOp"> {
  let summary = "Lower the TOSA ops that MLIR gets wrong for edge values";
  let description = [{
    A step of guard-tosa-to-linalg. It lowers float maxima and minima, resize
    and the ops that saturate, has narrow floats summed in f32 where TOSA says
    so, and keeps x * 0 and the like from being folded.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::linalg::LinalgDialect",
    "::mlir::math::MathDialect", "::mlir::tensor::TensorDialect",
  ];
}

def GuardRequireNoTosa : Pass<"guard-require-no-tosa", "::mlir::ModuleOp"> {
  let summary = "Refuse the TOSA ops that a lowering has left";
  let description = [{
    The last step of guard-tosa-to-linalg.
  }];
}

def GuardExposeNodes : Pass<"guard-expose-nodes", "::mlir::ModuleOp"> {
  let summary = "Make each public function return the value of each named node";
  let description = [{
    Each result has its node's name in the attribute `guard.node`, and in the
    C interface. Of the ops that share a name, the last gives the value. The
    function's own results follow, each with the name of its node, if it has one.
  }];
}

def GuardInsertChecks : Pass<"guard-insert-checks"> {
  let summary = "Check at run time what the rules cannot decide before";
  let description = [{
    Puts guard ops ahead of each TOSA and tensor op for the constraints that its
    rules leave unknown, and makes 0 broadcast with 1 come out empty. An op that
    is certain to break a rule is an error. Run it before any pass that folds.
  }];
  let options = [
    Option<"values", "values", "bool", "true",
           "Check indices, divisors and other values as well as extents">,
    ListOption<"disable", "disable", "std::string",
               "Globs of rules to switch off">,
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::guard::GuardDialect",
    "::mlir::scf::SCFDialect", "::mlir::tensor::TensorDialect",
  ];
}

def GuardRobust : Pass<"guard-robust"> {
  let summary = "Run a pipeline supervised, and turn any fault into a diagnostic";
  let description = [{
    Runs `pipeline` in a child process, checks the IR around every pass, and on a
    fault finds the pattern or fold and the op to blame. It must run on the
    top-level op.
  }];
  let options = [
    Option<"pipeline", "pipeline", "std::string", "",
           "The passes to run, as for --pass-pipeline">,
    Option<"timeout", "timeout", "double", "300",
           "Seconds that one pass may take; 0 for no limit">,
    Option<"memory", "memory", "int64_t", "-1",
           "Megabytes that the run may use; 0 for no limit (default: three "
           "quarters of the machine's)">,
    Option<"recover", "recover", "bool", "false",
           "Leave out the rewrites that break legal input, and go on">,
    Option<"values", "values", "bool", "false",
           "Run each function before and after each pass, and compare results">,
    Option<"requireChecked", "require-checked", "bool", "false",
           "With values: a function that cannot be checked is an error">,
    ListOption<"inputs", "inputs", "std::string",
               "With values: one .npy file per argument, in place of seeded inputs">,
    Option<"seed", "seed", "uint64_t", "ValueOptions().seed",
           "With values: the seed of the inputs">,
    Option<"trials", "trials", "unsigned", "ValueOptions().trials",
           "With values: how many inputs to try">,
    Option<"maxWork", "max-work", "uint64_t", "ValueOptions().maxWork",
           "With values: scalar operations to spend on one comparison">,
    Option<"warningsAreErrors", "warnings-as-errors", "bool", "false",
           "Report what would be a warning as an error">,
    Option<"reproducer", "reproducer", "std::string", "",
           "Write the smallest module that shows the fault to this file">,
    ListOption<"enable", "enable", "std::string",
               "Globs of rules to switch on, such as spec-*">,
    ListOption<"disable", "disable", "std::string",
               "Globs of rules to switch off">,
  ];
}

def GuardLowerChecks : Pass<"guard-lower-checks", "::mlir::ModuleOp"> {
  let summary = "Lower guard ops, so that a failed check ends the call with a "
                "status";
  let description = [{
    A failed check calls the runtime of Guard-c/Runtime.h, which frees what the
    call has allocated and returns the rule, op, location and values from its
    entry. Run it after bufferization.
  }];
  let options = [
    Option<"toAssert", "assert", "bool", "false",
           "Lower to cf.assert instead, for other runtimes">,
  ];
}

def GuardCheckBounds : Pass<"guard-check-bounds", "::mlir::ModuleOp"> {
  let summary = "Put guard ops around buffer accesses and integer divisions";
  let description = [{
    A step of --compile, between bufferization and the lowering of linalg. It
    covers what no rule does, and turns each cf.assert into a guard op.
  }];
  let dependentDialects = ["::mlir::guard::GuardDialect"];
}

def GuardCheckPoison : Pass<"guard-check-poison", "::mlir::ModuleOp"> {
  let summary = "Put a guard op ahead of each use of a value that may be poison";
  let description = [{
    A step of --compile, after convert-elementwise-to-linalg and before TOSA is
    lowered. Poison that a select or a slice drops passes.
  }];
  let dependentDialects = [
    "::mlir::guard::GuardDialect", "::mlir::linalg::LinalgDialect",
  ];
}

def GuardBranchOnSelects : Pass<"guard-branch-on-selects", "::mlir::ModuleOp"> {
  let summary = "Turn each select between whole tensors into an scf.if";
  let description = [{
    A step of --compile. convert-elementwise-to-linalg would give the result the
    extents of the first tensor.
  }];
  let dependentDialects = ["::mlir::scf::SCFDialect"];
}

def GuardCopyStridedCasts
    : Pass<"guard-copy-strided-casts", "::mlir::ModuleOp"> {
  let summary = "Copy each slice that bufferization casts to the plain layout";
  let description = [{
    A step of --compile, between bufferization and deallocation.
  }];
}

def GuardLowerArithmetic : Pass<"guard-lower-arithmetic", "::mlir::ModuleOp"> {
  let summary = "Lower log1p, expm1, ceildivsi and floordivsi";
  let description = [{
    A step of --compile. convert-math-to-llvm would lose small arguments, and
    arith-expand may overflow.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::func::FuncDialect",
    "::mlir::LLVM::LLVMDialect",
  ];
}

def GuardRequireRanks : Pass<"guard-require-ranks", "::mlir::ModuleOp"> {
  let summary = "Refuse TOSA ops on unranked tensors, which no lowering takes";
  let description = [{
    A step of guard-tosa-to-linalg, after shape inference.
  }];
}

def GuardPrepareEntries : Pass<"guard-prepare-entries", "::mlir::ModuleOp"> {
  let summary = "Refuse what cannot be safely called, and note the signatures";
  let description = [{
    A step of --compile, between the lowering of TOSA and bufferization.
  }];
}

#endif // GUARD_PASSES_PASSES_TD
