// guard-tosa-to-linalg, and the registration of all passes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TosaToLinalg.h"

#include "Lowering/OwnLowering.h"
#include "Rules/Repairs/Repairs.h"
#include "Rules/Repairs/Restatement.h"

#include "Compat/ElementTypes.h"
#include "PassDetail.h"
#include "Semantics/Array.h"
#include "Support/Refuse.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

#include <mutex>

namespace mlir::guard {

#define GEN_PASS_DEF_GUARDOWNLOWERING
#define GEN_PASS_DEF_GUARDPLAINELEMENTS
#define GEN_PASS_DEF_GUARDREQUIRENOTOSA
#include "Passes/Passes.h.inc"

namespace {

bool isUnsigned(Type type) {
  return getElementTypeOrSelf(type).isUnsignedInteger();
}

/// The lowering to LLVM takes no sparse constant, and no resource of rank 0 or
/// of i1.
void makeConstantDense(Operation *op) {
  constexpr int64_t kMaxElements = 1 << 24;
  Attribute payload = payloadOf(op->getResult(0));
  if (auto sparse = dyn_cast<SparseElementsAttr>(payload);
      sparse && sparse.getElementType().isIntOrFloat() &&
      eval::boundedCount(sparse.getType().getShape(), kMaxElements))
    return setConstPayload(
        op,
        DenseElementsAttr::get(sparse.getType(),
                               llvm::to_vector(sparse.getValues<Attribute>())));
  auto resource = dyn_cast<DenseResourceElementsAttr>(payload);
  AsmResourceBlob *blob =
      resource ? resource.getRawHandle().getBlob() : nullptr;
  if (!blob)
    return;
  ShapedType type = resource.getType();
  ArrayRef<char> bytes = blob->getData();
  bool isSplat = false;
  if (type.getElementType().isInteger(1)) {
    if (eval::boundedCount(type.getShape(), INT64_MAX) ==
        static_cast<int64_t>(bytes.size()))
      setConstPayload(op,
                      DenseElementsAttr::get(
                          type, SmallVector<bool>(bytes.begin(), bytes.end())));
  } else if (type.getRank() == 0 && type.getElementType().isIntOrFloat() &&
             DenseElementsAttr::isValidRawBuffer(type, bytes, isSplat)) {
    setConstPayload(op, DenseElementsAttr::getFromRawBuffer(type, bytes));
  }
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
    // An op comes after its constants.
    for (Operation *op : ops) {
      if (kindOf(op->getName()) == OpKind::Const)
        makeConstantDense(op);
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

/// The repairs that are needed whenever they fit, and so are not worth a trial.
void restate(Operation *op) {
  OpKind kind = kindOf(op->getName());
  auto isDynamic = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && !tensor.hasStaticShape();
  };
  // These are lowered to the extents of their operands, whatever their type.
  if (((kind >= OpKind::Abs && kind <= OpKind::ReduceSum) ||
       llvm::is_contained({OpKind::ArgMax, OpKind::Cast, OpKind::Reverse},
                          kind)) &&
      llvm::any_of(op->getOperandTypes(), isDynamic))
    kExactResultType.apply(op);
  if (sumsInWiderFloat(op))
    kWidening.apply(op);
  else if (kind == OpKind::ArithmeticRightShift)
    kRoundingSpelledOut.apply(op);
  else if (kind == OpKind::Mul)
    kShiftSpelledOut.apply(op);
  else if (kind == OpKind::CondIf || kind == OpKind::WhileLoop)
    kScalarCondition.apply(op);
}

/// x * 0, x + 0 and the like are folded with no regard for NaN or broadcasting,
/// and the constant may show only once other ops have been folded.
void barFolds(Operation *op) {
  OpKind kind = kindOf(op->getName());
  if (llvm::is_contained({OpKind::Add, OpKind::Exp, OpKind::IntDiv, OpKind::Log,
                          OpKind::Mul, OpKind::Select, OpKind::Sub},
                         kind))
    kFoldBarrier.apply(op);
  // It may be decomposed into a mul.
  if (kind == OpKind::DepthwiseConv2D) {
    Value weight = op->getOperand(1);
    op->setOperand(
        1, Restatement(op).add(OpKind::Identity, weight, weight.getType()));
  }
}

struct GuardOwnLowering : impl::GuardOwnLoweringBase<GuardOwnLowering> {
  void runOnOperation() override {
    std::vector<Operation *> ops;
    getOperation().walk([&](Operation *op) { ops.push_back(op); });
    for (Operation *op : ops)
      if (!lowerExtreme(op) && !lowerConversion(op) && !lowerResize(op))
        restate(op);
    getOperation().walk(barFolds);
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

std::string repairsBefore(StringRef passes, StringRef options) {
  return ("tosa-repair{required=true before=" + passes + " " + options + "}")
      .str();
}

std::string tosaToLinalgPipeline(StringRef options, StringRef checks) {
  std::string rest = llvm::join(ArrayRef(kUsualLowering), ",");
  // Like any conversion, it folds the ops that it does not know.
  if (PassInfo::lookup("lower-quant-ops"))
    rest.insert(0, "lower-quant-ops,");
  SmallVector<std::string> steps = {
      repairsBefore("tosa-infer-shapes", options),
      "func.func(tosa-infer-shapes),guard-require-ranks", checks.str(),
      "guard-plain-elements,guard-own-lowering",
      repairsBefore("tosa-to-mlprogram," + rest, options),
      "tosa-to-mlprogram,func.func(" + rest + ")",
      // This also drops the shapes that nothing uses any more.
      "cse,guard-require-no-tosa"};
  llvm::erase(steps, "");
  return llvm::join(steps, ",");
}

void registerPublicPasses() {
  static std::once_flag once;
  std::call_once(once, [] {
    registerTosaPreverify();
    registerTensorPreverify();
    registerTosaRepair();
    registerGuardRobust();
    registerGuardInsertChecks();
    registerGuardLowerChecks();
    registerPassPipeline(
        "guard-tosa-to-linalg",
        "Lower all of a model's TOSA to linalg, tensor, arith, scf and "
        "ml_program",
        [](OpPassManager &manager, StringRef options,
           function_ref<LogicalResult(const Twine &)> fail) {
          if (!options.empty() &&
              (!options.starts_with("disable=") ||
               options.find_first_of(" {}") != StringRef::npos))
            return fail("guard-tosa-to-linalg takes no option but disable=");
          return parsePassPipeline(tosaToLinalgPipeline(options), manager);
        },
        [](function_ref<void(const mlir::detail::PassOptions &)>) {});
  });
}

void registerGuardPasses() {
  registerPublicPasses();
  static std::once_flag once;
  std::call_once(once, registerGuardSinglePasses);
}

} // namespace mlir::guard
