// Gives another dialect its meaning by the user's own lowering.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "UserLowering.h"

#include "FunctionSummary.h"
#include "Process/IRTransfer.h"
#include "Semantics/Evaluator.h"
#include "Support/Finding.h"
#include "Support/OpQueries.h"
#include "Support/Pipeline.h"
#include "Support/Text.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard {

/// The module without the functions that this one cannot reach.
static OwningOpRef<ModuleOp> copyWithSymbols(const Comparand &program) {
  llvm::SetVector<Operation *> ops;
  if (program.symbols)
    for (Operation &op : program.symbols->getRegion(0).getOps())
      if (!isa<FunctionOpInterface>(op) && op.getNumOperands() == 0 &&
          !op.hasTrait<OpTrait::IsTerminator>() &&
          !op.hasTrait<OpTrait::SymbolTable>())
        ops.insert(&op);
  ops.insert(program.function);
  for (size_t i = 0; i < ops.size(); ++i)
    ops[i]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr reference) {
        if (Operation *symbol =
                eval::findSymbol(program, reference.getRootReference()))
          ops.insert(symbol);
      });
    });

  OwningOpRef<ModuleOp> copy = ModuleOp::create(program.function->getLoc());
  if (isa_and_present<ModuleOp>(program.symbols))
    (*copy)->setDiscardableAttrs(
        program.symbols->getDiscardableAttrDictionary());
  IRMapping mapping;
  for (Operation *op : ops)
    copy->push_back(op->clone(mapping));
  // Or the lowering might drop it as dead.
  SymbolTable::setSymbolVisibility(mapping.lookup(program.function),
                                   SymbolTable::Visibility::Public);
  return copy;
}

/// In a child, since a crash here is not the fault of the pass under test.
static llvm::Error lower(ModuleOp module, const ValueOptions &options) {
  MLIRContext *context = module.getContext();
  IRTransfer transfer(module);
  IsolatedRun run =
      runIsolated(context, options.limits, Echo::No, [&](raw_ostream &reply) {
        FindingRecorder recorder(context);
        PassManager manager(context, ModuleOp::getOperationName());
        if (!llvm::errorToBool(parseInto(manager, options.lowering)) &&
            succeeded(manager.run(module)) && succeeded(transfer.send(reply)))
          return 0;
        for (const Finding &finding : recorder.findings)
          if (finding.isError())
            reply << finding.message << '\n';
        return 1;
      });
  StringRef reply = run.reply->getBuffer();
  if (!run.ending.returned())
    return makeError("the lowering " + run.ending.description);
  if (run.ending.code != 0)
    return makeError("the lowering says: " +
                     printable(reply.split('\n').first));
  if (failed(transfer.receive(reply)))
    return makeError("what the lowering made cannot be read back");
  return llvm::Error::success();
}

namespace {
/// One side of a comparison.
struct Side {
  Side(const Comparand &given, const ValueOptions &options)
      : original(given.function), copy(copyWithSymbols(given)), program(given) {
    if (llvm::Error error = lower(*copy, options)) {
      problem = llvm::toString(std::move(error));
      if (!needsLowering(*copy))
        problem.clear();
      return;
    }
    program = {copy->lookupSymbol(SymbolTable::getSymbolName(original)), *copy};
    auto function = dyn_cast_or_null<FunctionOpInterface>(program.function);
    if (!function || function.isExternal())
      problem = "the lowering removes or renames the function";
  }

  /// The copy is about to go. Null if no one op of the original became `op`.
  void pointAtOriginal(Operation *&op) {
    if (op && (*copy)->isAncestor(op))
      op = findOnlyOpAt(original, op->getLoc());
  }

  Operation *original;
  OwningOpRef<ModuleOp> copy;
  Comparand program;
  /// Empty if `program` can be compared.
  std::string problem;
};
} // namespace

ValueVerdict compareLowered(
    const Comparand &before, const Comparand &after,
    const ValueOptions &options,
    function_ref<ValueVerdict(const Comparand &, const Comparand &)> compare) {
  Side old(before, options), now(after, options);
  ValueVerdict verdict;
  if (!old.problem.empty() || !now.problem.empty()) {
    verdict.message = kLoweringFails;
    verdict.cannotRunAfter = old.problem.empty();
    verdict.notes = {(verdict.cannotRunAfter ? now : old).problem};
    return verdict;
  }
  verdict = compare(old.program, now.program);
  for (Side *side : {&old, &now}) {
    side->pointAtOriginal(verdict.op);
    side->pointAtOriginal(verdict.lostOp);
  }
  return verdict;
}

bool needsLowering(Operation *root) {
  return root
      ->walk([](Operation *op) {
        return op->getParentOfType<FunctionOpInterface>() &&
                       !op->hasTrait<OpTrait::IsTerminator>() &&
                       !eval::canEvaluate(op->getName())
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

llvm::Error addDialectsOfLowering(StringRef lowering,
                                  DialectRegistry &registry) {
  OpPassManager passes(ModuleOp::getOperationName());
  if (llvm::Error error = parseInto(passes, lowering))
    return makeError("lower=: " + llvm::toString(std::move(error)));
  passes.getDependentDialects(registry);
  return llvm::Error::success();
}

} // namespace mlir::guard
