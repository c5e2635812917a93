// A plugin of passes that go wrong in every way that robust mode must contain.
// Each acts on the ops that carry a `fault` attribute, which names the way.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#undef NDEBUG

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <cassert>
#include <csignal>
#include <cstring>
#include <unistd.h>

using namespace mlir;

namespace {

int recurse(const volatile char *outer) {
  volatile char frame[256] = {*outer};
  return *outer == 'x' ? 0 : recurse(frame) + frame[1];
}

void allocateWithoutEnd() {
  constexpr size_t kStep = 1 << 20;
  for (char *volatile block = nullptr;;)
    std::memset(block = new char[kStep], 1, kStep);
}

[[gnu::noinline]] void crashElsewhere() {
  while (true)
    std::raise(SIGSEGV);
}

void corrupt(Operation *op, StringRef way) {
  Builder builder(op->getContext());
  Value result = op->getResult(0);
  auto type = dyn_cast<RankedTensorType>(result.getType());
  if (way == "element-type")
    result.setType(type.clone(builder.getI1Type()));
  else if (way == "negative-extent")
    result.setType(RankedTensorType::get({-7}, type.getElementType()));
  else if (way == "swap-operands")
    op->setOperands({op->getOperand(1), op->getOperand(0)});
}

/// Returns whether the pass should fail.
bool misbehave(Operation *op) {
  if (Attribute folded = op->getAttr("folded")) {
    OperationState constant(op->getLoc(), "arith.constant");
    constant.addAttribute("value", folded);
    constant.addTypes(op->getResultTypes());
    op->replaceAllUsesWith(OpBuilder(op).create(constant));
  }
  auto attr = op->getAttrOfType<StringAttr>("fault");
  if (!attr)
    return false;
  StringRef way = attr.getValue();
  if (way == "abort")
    std::abort();
  // Again and again, as a bad access does once a handler has returned.
  while (way == "segfault" ||
         (way == "race" && op->getContext()->isMultithreadingEnabled()))
    std::raise(SIGSEGV);
  assert(way != "assert" && "the op was marked");
  assert(way != "assert-elsewhere" && "another check");
  if (way == "segfault-elsewhere")
    crashElsewhere();
  // Only while its block is one of a cycle, or while it has a user.
  if (way == "abort-in-cycle" &&
      llvm::is_contained(op->getBlock()->getSuccessors(), op->getBlock()))
    std::abort();
  if (way == "abort-if-used" && !op->use_empty())
    std::abort();
  if (way == "fatal-exit")
    llvm::report_fatal_error("no way to go on", /*gen_crash_diag=*/false);
  if (way == "print")
    (llvm::outs() << "not IR\n").flush();
  while (way == "chatter")
    llvm::errs() << "one\nand\ntwo\nand\n";
  if (way == "fatal")
    llvm::report_fatal_error("no way to go on");
  if (way == "exit")
    std::exit(0);
  while (way == "loop")
    usleep(1000);
  if (way == "nap") {
    llvm::errs() << "napping\n";
    for (int i = 0; i < 50; ++i)
      usleep(10000);
  }
  while (way == "babble")
    llvm::errs() << "the same line again\n";
  if (way == "allocate")
    allocateWithoutEnd();
  if (way == "recurse")
    recurse("");
  if (way == "warn")
    op->emitWarning("an ordinary warning");
  if (way == "refuse")
    op->emitError("an ordinary error");
  if (way == "erase") {
    op->erase();
    return false;
  }
  if (op->getNumResults() == 1)
    corrupt(op, way);
  if (way == "signature")
    op->setAttr("function_type",
                TypeAttr::get(FunctionType::get(op->getContext(), {}, {})));
  op->removeAttr("fault");
  return way == "refuse" || way == "fail";
}

struct MarkedOpPattern : RewritePattern {
  explicit MarkedOpPattern(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &) const override {
    misbehave(op);
    if (op->hasAttr("unseen"))
      op->removeAttr("unseen");
    return success();
  }
};

template <typename Derived>
using FaultyPass = PassWrapper<Derived, OperationPass<>>;

/// Goes wrong in plain code, where there is no pattern to blame.
struct FaultyWalk : FaultyPass<FaultyWalk> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyWalk)
  StringRef getArgument() const override { return "faulty-walk"; }
  void runOnOperation() override {
    getOperation()->walk([&](Operation *op) {
      if (misbehave(op))
        signalPassFailure();
    });
  }
};

struct Nameless : FaultyPass<Nameless> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Nameless)
  void runOnOperation() override {}
};

/// FaultyWalk under a name that ends like those of Guard's own checks.
struct FaultyPreverify : FaultyPass<FaultyPreverify> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyPreverify)
  StringRef getArgument() const override { return "faulty-preverify"; }
  void runOnOperation() override {
    getOperation()->walk([](Operation *op) { misbehave(op); });
  }
};

/// Takes math.sqrt to another dialect, though not rightly.
struct RootPattern : RewritePattern {
  explicit RootPattern(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    misbehave(op);
    if (op->getName().getStringRef() != "math.sqrt")
      return failure();
    OperationState lowered(op->getLoc(), "arith.negf", op->getOperands(),
                           op->getResultTypes());
    rewriter.replaceOp(op, OpBuilder(op).create(lowered));
    return success();
  }
};

/// Tries the pattern once on each op.
template <typename Derived, typename Pattern>
struct PatternPass : FaultyPass<Derived> {
  void runOnOperation() override {
    MLIRContext *context = &this->getContext();
    struct Rewriter : PatternRewriter {
      explicit Rewriter(MLIRContext *context) : PatternRewriter(context) {}
    } rewriter(context);
    RewritePatternSet patterns(context);
    patterns.add<Pattern>(context);
    FrozenRewritePatternSet frozen(std::move(patterns));
    PatternApplicator applicator(frozen);
    applicator.applyDefaultCostModel();
    this->getOperation()->walk(
        [&](Operation *op) { (void)applicator.matchAndRewrite(op, rewriter); });
  }

private:
  friend Derived;
  PatternPass() = default;
};

/// Goes wrong in a pattern, which also takes the attribute `unseen` off each
/// op.
struct FaultyPattern : PatternPass<FaultyPattern, MarkedOpPattern> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyPattern)
  StringRef getArgument() const override { return "faulty-pattern"; }
};

/// A lowering that leaves what it cannot lower, under two names.
struct FaultyRoots : PatternPass<FaultyRoots, RootPattern> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyRoots)
  StringRef getArgument() const override { return "faulty-roots"; }
};

struct ConvertFaultyRoots : PatternPass<ConvertFaultyRoots, RootPattern> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConvertFaultyRoots)
  StringRef getArgument() const override { return "convert-faulty-roots"; }
};

/// Moves the store ahead of each loop into the loop's first iteration. That is
/// the same, unless the loop has none.
struct SinkInitialization : FaultyPass<SinkInitialization> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SinkInitialization)
  StringRef getArgument() const override { return "sink-initialization"; }
  void runOnOperation() override {
    SmallVector<Operation *> loops;
    getOperation()->walk([&](Operation *op) {
      Operation *previous = op->getPrevNode();
      if (op->getName().getStringRef() == "scf.for" && previous &&
          previous->getName().getStringRef() == "memref.store")
        loops.push_back(op);
    });
    llvm::for_each(loops, sink);
  }

  static void sink(Operation *loop) {
    Block &body = loop->getRegion(0).front();
    OpBuilder builder = OpBuilder::atBlockBegin(&body);
    OperationState compare(loop->getLoc(), "arith.cmpi");
    compare.addOperands({body.getArgument(0), loop->getOperand(0)});
    compare.addAttribute("predicate", builder.getI64IntegerAttr(/*eq*/ 0));
    compare.addTypes(builder.getI1Type());
    OperationState branch(loop->getLoc(), "scf.if");
    branch.addOperands(builder.create(compare)->getResult(0));
    Block &then = branch.addRegion()->emplaceBlock();
    branch.addRegion();
    builder.create(branch);
    builder.setInsertionPointToEnd(&then);
    loop->getPrevNode()->moveBefore(
        builder.create(OperationState(loop->getLoc(), "scf.yield")));
  }
};

/// Makes one transpose of two, but composes them in the wrong order. That is
/// the same only if they commute.
struct MergeTransposes : FaultyPass<MergeTransposes> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MergeTransposes)
  StringRef getArgument() const override { return "merge-transposes"; }
  void runOnOperation() override {
    getOperation()->walk([](Operation *outer) {
      auto second = outer->getAttrOfType<DenseI32ArrayAttr>("perms");
      Operation *inner =
          second ? outer->getOperand(0).getDefiningOp() : nullptr;
      if (!inner || inner->getName() != outer->getName())
        return;
      SmallVector<int32_t> merged;
      for (int32_t axis :
           inner->getAttrOfType<DenseI32ArrayAttr>("perms").asArrayRef())
        merged.push_back(second[axis]);
      outer->setOperand(0, inner->getOperand(0));
      outer->setAttr("perms",
                     DenseI32ArrayAttr::get(outer->getContext(), merged));
    });
  }
};

/// Stands for a downstream's way into its own dialect and out again: it renames
/// each op that has an attribute of the pass's name.
template <typename Derived>
struct Renaming : FaultyPass<Derived> {
  void runOnOperation() override {
    this->getOperation()->walk([&](Operation *op) {
      auto name = op->getAttrOfType<StringAttr>(this->getArgument());
      if (!name)
        return;
      op->removeAttr(this->getArgument());
      OperationState renamed(op->getLoc(), name.getValue(), op->getOperands(),
                             op->getResultTypes(), op->getAttrs());
      op->replaceAllUsesWith(OpBuilder(op).create(renamed));
      op->erase();
    });
  }

private:
  friend Derived;
  Renaming() = default;
};

struct IntoNpu : Renaming<IntoNpu> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(IntoNpu)
  StringRef getArgument() const override { return "into_npu"; }
};

struct OutOfNpu : Renaming<OutOfNpu> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OutOfNpu)
  StringRef getArgument() const override { return "out_of_npu"; }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "FaultyPasses", "1", [] {
            PassRegistration<FaultyWalk>();
            // Its dump has a pass without a name, and so does not parse.
            PassPipelineRegistration<>(
                "faulty-pipeline", "", [](OpPassManager &manager) {
                  manager.addPass(std::make_unique<Nameless>());
                  manager.addPass(std::make_unique<FaultyWalk>());
                  manager.addPass(std::make_unique<Nameless>());
                });
            PassRegistration<FaultyPreverify>();
            PassRegistration<MergeTransposes>();
            PassRegistration<IntoNpu>();
            PassRegistration<OutOfNpu>();
            PassRegistration<FaultyPattern>();
            PassRegistration<FaultyRoots>();
            PassRegistration<ConvertFaultyRoots>();
            PassRegistration<SinkInitialization>();
          }};
}
