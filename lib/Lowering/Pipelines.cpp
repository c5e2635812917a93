// Every pipeline that Guard composes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Pipelines.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::guard::lowering {

static std::string inOrder(SmallVector<std::string> passes) {
  llvm::erase(passes, "");
  return llvm::join(passes, ",");
}

/// The pass that repairs or refuses what `passes` would get wrong.
static std::string repairsBefore(StringRef passes, StringRef options = "") {
  return ("tosa-repair{required=true before=" + passes + " " + options + "}")
      .str();
}

std::string fromTosa() {
  return "func.func(" + llvm::join(ArrayRef(kUsual).drop_front(2), ",") + ")";
}

std::string bufferize(StringRef options) {
  return "one-shot-bufferize{bufferize-function-boundaries "
         "allow-return-allocs-from-loops " +
         options.str() + "}";
}

std::string tosaToLinalg(StringRef options, StringRef checks) {
  std::string rest = llvm::join(ArrayRef(kUsual), ",");
  // Like any conversion, it folds the ops that it does not know.
  if (PassInfo::lookup("lower-quant-ops"))
    rest.insert(0, "lower-quant-ops,");
  return inOrder({repairsBefore("tosa-infer-shapes", options),
                  "func.func(tosa-infer-shapes),guard-require-ranks",
                  checks.str(), "guard-plain-elements,guard-own-lowering",
                  repairsBefore("tosa-to-mlprogram," + rest, options),
                  "tosa-to-mlprogram,func.func(" + rest + ")",
                  // This also drops the shapes that nothing uses any more.
                  "cse,guard-require-no-tosa"});
}

std::string compile(bool hasRunTimeChecks) {
  // Ahead of any fold, and on scalars.
  std::string early =
      inOrder({hasRunTimeChecks ? "guard-insert-checks" : "",
               "guard-branch-on-selects,convert-elementwise-to-linalg",
               "guard-expand-ops,guard-restate-rounding",
               hasRunTimeChecks ? "guard-mark-poison" : ""});
  return inOrder(
      {"guard-inline-globals,symbol-dce,tosa-preverify{before=}",
       tosaToLinalg("", early), "guard-restate-sums",
       hasRunTimeChecks ? "guard-check-poison" : "",
       repairsBefore("canonicalize"),
       "canonicalize,guard-prepare-entries,reconcile-unrealized-casts,cse",
       "guard-branch-on-selects,convert-elementwise-to-linalg",
       "guard-unshare-tensors",
       bufferize("function-boundary-type-conversion=identity-layout-map"),
       "guard-copy-strided-casts,guard-free-early",
       "buffer-deallocation-pipeline,lower-affine",
       hasRunTimeChecks ? "guard-check-bounds,cse" : "",
       "guard-lower-checks,guard-outline-loops,memref-expand", kToLoops.str(),
       "guard-lower-float8,convert-complex-to-standard,guard-lower-arithmetic",
       "guard-split-blocks", kToLLVM.str()});
}

} // namespace mlir::guard::lowering
