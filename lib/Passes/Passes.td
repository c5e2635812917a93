// Guard's passes. --help shows only those that registerPublicPasses names.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_PASSES_PASSES_TD
#define GUARD_PASSES_PASSES_TD

include "mlir/Pass/PassBase.td"
include "Passes/Options.td"

class CheckingPass<string name> : PassBase<name, "::mlir::guard::CheckingPass">;

def TosaPreverify : CheckingPass<"tosa-preverify"> {
  let summary = "Report TOSA and tensor ops that have no meaning, or that a "
                "following pass breaks on";
  let description = [{
    Checks every op against Guard's rules and leaves the IR as it is. Fails if
    any finding is an error.
  }];
  let options = tosaPreverifyOptions;
}

def TensorPreverify : CheckingPass<"tensor-preverify"> {
  let summary = "Like tosa-preverify, without the rules for TOSA ops";
  let options = tensorPreverifyOptions;
}

def TosaRepair : CheckingPass<"tosa-repair"> {
  let summary = "Like tosa-preverify, but repair what can be repaired";
  let description = [{
    Restates each op that a rule or a hazard finds fault with, if a trial shows
    that the finding then goes away and the values stay. Each repair is a remark.
    Fails if an error is left.
  }];
  let options = repairOptions;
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
    and the ops that saturate, and computed shapes and zero points. It has narrow
    floats summed in f32 where TOSA says so, and keeps x * 0 and the like from being folded.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::linalg::LinalgDialect", "::mlir::math::MathDialect",
    "::mlir::tensor::TensorDialect",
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
  let options = insertChecksOptions;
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
  let options = robustOptions;
}

def GuardLowerChecks : Pass<"guard-lower-checks", "::mlir::ModuleOp"> {
  let summary = "Lower guard ops, so that a failed check ends the call with a "
                "status";
  let description = [{
    A failed check calls the runtime of Guard-c/Runtime.h, which frees what the
    call has allocated and returns the rule, op, location and values from its
    entry. Run it after bufferization.
  }];
  let options = lowerChecksOptions;
}

def GuardCheckBounds : Pass<"guard-check-bounds", "::mlir::ModuleOp"> {
  let summary = "Put guard ops around buffer accesses and integer divisions";
  let description = [{
    A step of --compile, between bufferization and the lowering of linalg. It
    covers what no rule does, and turns each cf.assert into a guard op.
  }];
  let dependentDialects = ["::mlir::guard::GuardDialect"];
}

def GuardMarkPoison : Pass<"guard-mark-poison", "::mlir::ModuleOp"> {
  let summary = "Mark each op that may make poison, for guard-check-poison";
  let description = [{
    A step of --compile, after convert-elementwise-to-linalg and before TOSA is
    lowered.
  }];
  let dependentDialects = ["::mlir::linalg::LinalgDialect"];
}

def GuardRestateRounding : Pass<"guard-restate-rounding", "::mlir::ModuleOp"> {
  let summary = "Restate truncf with a rounding mode, and ceiling divisions";
  let description = [{
    A step of --compile. The lowering to LLVM would round every truncf to the
    nearest, and index.ceildivs and affine ceildiv would negate the lowest index.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def GuardCheckPoison : Pass<"guard-check-poison", "::mlir::ModuleOp"> {
  let summary = "Put a guard op ahead of each use of a value that may be poison";
  let description = [{
    A step of --compile, after guard-mark-poison and once TOSA has been lowered.
    Poison that a select or a slice drops passes.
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

def GuardRestateSums : Pass<"guard-restate-sums", "::mlir::ModuleOp"> {
  let summary = "Prepare sums of products for the runtime, and widen long sums";
  let description = [{
    A step of --compile, once TOSA has been lowered.
  }];
}

def GuardUnshareTensors : Pass<"guard-unshare-tensors", "::mlir::ModuleOp"> {
  let summary = "Make empty, filled and splat tensors anew for each use";
  let description = [{
    A step of --compile, just ahead of bufferization.
  }];
  let dependentDialects = ["::mlir::linalg::LinalgDialect"];
}

def GuardFreeEarly : Pass<"guard-free-early", "::mlir::ModuleOp"> {
  let summary = "Free each buffer that stays in its block after its last use";
  let description = [{
    A step of --compile, between bufferization and deallocation.
  }];
}

def GuardOutlineLoops : Pass<"guard-outline-loops", "::mlir::ModuleOp"> {
  let summary = "Make one function of all linalg ops that are equal";
  let description = [{
    A step of --compile, after guard-lower-checks. Sums of products become calls
    of the runtime.
  }];
}

def GuardSplitBlocks : Pass<"guard-split-blocks", "::mlir::ModuleOp"> {
  let summary = "Split the long blocks of functions";
  let description = [{
    A step of --compile. convert-scf-to-cf would take quadratic time.
  }];
  let dependentDialects = ["::mlir::cf::ControlFlowDialect"];
}

def GuardInlineGlobals : Pass<"guard-inline-globals", "::mlir::ModuleOp"> {
  let summary = "Put the value of each constant global where it is read";
  let description = [{
    The first step of --compile.
  }];
  let dependentDialects = ["::mlir::tensor::TensorDialect"];
}

def GuardExpandOps : Pass<"guard-expand-ops", "::mlir::ModuleOp"> {
  let summary = "Expand linalg.softmax, math.ipowi and math.fpowi";
  let description = [{
    A step of --compile, after convert-elementwise-to-linalg.
  }];
  let dependentDialects = ["::mlir::math::MathDialect", "::mlir::scf::SCFDialect"];
}

def GuardLowerFloat8 : Pass<"guard-lower-float8", "::mlir::ModuleOp"> {
  let summary = "Hold floats of 8 bits as bytes, and compute with them in f64";
  let description = [{
    A step of --compile, once linalg has become loops.
  }];
}

#endif // GUARD_PASSES_PASSES_TD
