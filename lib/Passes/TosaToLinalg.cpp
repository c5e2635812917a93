// guard-tosa-to-linalg, and the registration of all passes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TosaToLinalg.h"

#include "Rules/Repairs/Repairs.h"
#include "Rules/Repairs/Restatement.h"

#include "Compat/ElementTypes.h"
#include "Lowering/Pipelines.h"
#include "PassDetail.h"
#include "Support/Refuse.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

#include <mutex>

namespace mlir::guard {

#define GEN_PASS_DEF_GUARDPLAINELEMENTS
#define GEN_PASS_DEF_GUARDREQUIRENOTOSA
#include "Passes/Passes.h.inc"

namespace {

bool isUnsigned(Type type) {
  return getElementTypeOrSelf(type).isUnsignedInteger();
}

/// arith.constant takes neither a quantized nor an unsigned tensor.
void makeConstantPlain(Operation *op) {
  Value result = op->getResult(0);
  Type element = getElementTypeOrSelf(result);
  if (!isQuantized(element) && !element.isUnsignedInteger())
    return;
  if (result.use_empty())
    return op->erase();
  Restatement edit(op);
  Type stored = edit.builder.getIntegerType(
      storageTypeOf(element).getIntOrFloatBitWidth());
  if (auto dense = dyn_cast<DenseIntElementsAttr>(payloadOf(result)))
    setConstPayload(op, dense.bitcast(stored));
  else if (auto blob = dyn_cast<DenseResourceElementsAttr>(payloadOf(result)))
    setConstPayload(op, DenseResourceElementsAttr::get(
                            blob.getType().clone(stored), blob.getRawHandle()));
  else
    return;
  edit.retype(result, withElement(result.getType(), stored),
              [&](Value value) { return edit.reinterpret(value, element); });
}

struct GuardPlainElements : impl::GuardPlainElementsBase<GuardPlainElements> {
  void runOnOperation() override {
    std::vector<Operation *> ops;
    getOperation().walk([&](Operation *op) { ops.push_back(op); });
    for (Operation *op : ops) {
      kStorageTypes.apply(op);
      if (llvm::any_of(op->getOperandTypes(), isUnsigned) ||
          llvm::any_of(op->getResultTypes(), isUnsigned))
        kWidening.apply(op);
    }
    // Last, since an op reads its parameters from them.
    OpKindCache kinds;
    getOperation().walk([&](Operation *op) {
      if (kinds(op) == OpKind::Const)
        makeConstantPlain(op);
    });
  }
};

struct GuardRequireNoTosa : impl::GuardRequireNoTosaBase<GuardRequireNoTosa> {
  void runOnOperation() override {
    WalkResult walk = getOperation().walk([](Operation *op) -> WalkResult {
      // Its user is the cause.
      if (op->getName().getDialectNamespace() != "tosa" ||
          (op->hasTrait<OpTrait::ConstantLike>() && !op->use_empty() &&
           op->user_begin()->getName().getDialectNamespace() == "tosa"))
        return success();
      return refuse(op,
                    "'" + op->getName().getStringRef() +
                        "' op is left: MLIR has no lowering for it with these "
                        "types",
                    "express it with other ops, or with other element types");
    });
    if (walk.wasInterrupted())
      signalPassFailure();
    markAllAnalysesPreserved();
  }
};

} // namespace

std::string tosaToLinalgPipeline(StringRef checks) {
  SmallVector<StringRef> steps = {
      "func.func(tosa-infer-shapes),guard-require-ranks", checks,
      PassInfo::lookup("lower-quant-ops") ? "func.func(lower-quant-ops)" : "",
      "func.func(tosa-make-broadcastable),guard-plain-elements",
      "func.func(tosa-optional-decompositions,tosa-make-broadcastable)",
      "tosa-to-mlprogram", eval::kFromTosa,
      // This also drops the shapes that nothing uses any more.
      "cse,guard-require-no-tosa"};
  llvm::erase(steps, "");
  return llvm::join(steps, ",");
}

void registerGuardPasses() {
  static std::once_flag once;
  std::call_once(once, [] {
    registerGuardSinglePasses();
    registerPassPipeline(
        "guard-tosa-to-linalg",
        "Lower all of a model's TOSA to linalg, tensor, arith, scf and "
        "ml_program",
        [](OpPassManager &manager, StringRef options,
           function_ref<LogicalResult(const Twine &)> fail) {
          if (!options.empty())
            return fail("guard-tosa-to-linalg takes no options");
          return parsePassPipeline(tosaToLinalgPipeline(), manager);
        },
        [](function_ref<void(const mlir::detail::PassOptions &)>) {});
  });
}

} // namespace mlir::guard
