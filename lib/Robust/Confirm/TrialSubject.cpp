// The IR of a trial. Ops are only ever unlinked, since the parent's pointers to
// them stay in use.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TrialSubject.h"

#include "Robust/Run/Run.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard {

static constexpr StringLiteral kNumbered = "guard-trial";

OpNumbers::OpNumbers(Operation *root) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
}

void OpNumbers::apply() const {
  auto file = StringAttr::get(ops.front()->getContext(), kNumbered);
  for (auto [number, op] : llvm::enumerate(ops))
    op->setLoc(FileLineColLoc::get(file, number, /*column=*/0));
}

Operation *OpNumbers::lookup(Location location) const {
  auto place = location->findInstanceOf<FileLineColLoc>();
  return place && place.getFilename() == kNumbered &&
                 place.getLine() < ops.size()
             ? ops[place.getLine()]
             : nullptr;
}

/// The functions of `block` that are tied to `seeds` by symbols. Only with
/// `followsUsers` do callers count as well as callees.
static llvm::SetVector<Operation *>
findConnected(Block &block, ArrayRef<Operation *> seeds, bool followsUsers) {
  llvm::DenseMap<StringAttr, Operation *> symbols;
  for (auto function : block.getOps<FunctionOpInterface>())
    symbols[function.getNameAttr()] = function;
  llvm::DenseMap<Operation *, SmallVector<Operation *>> ties;
  auto tie = [&](Operation *user) {
    if (auto uses = symbols.size() > 1 ? SymbolTable::getSymbolUses(user)
                                       : std::nullopt)
      for (const SymbolTable::SymbolUse &use : *uses)
        if (Operation *used =
                symbols.lookup(use.getSymbolRef().getRootReference())) {
          ties[user].push_back(used);
          if (followsUsers)
            ties[used].push_back(user);
        }
  };
  if (followsUsers)
    llvm::for_each(llvm::make_pointer_range(block), tie);

  llvm::SetVector<Operation *> connected;
  for (Operation *seed : seeds)
    if (Operation *holder = block.findAncestorOpInBlock(*seed))
      connected.insert(holder);
  for (size_t i = 0; i < connected.size(); ++i) {
    if (!followsUsers)
      tie(connected[i]);
    llvm::ArrayRef<Operation *> next = ties[connected[i]];
    connected.insert(next.begin(), next.end());
  }
  return connected;
}

ModuleOp isolateFunctions(Operation *root, ArrayRef<Operation *> wanted) {
  ModuleOp module = ModuleOp::create(root->getLoc());
  bool isWhole = isa<ModuleOp>(root);
  Operation *source = isWhole ? root : root->getParentOp();
  if (!source) {
    module.push_back(root);
    return module;
  }

  module->setDiscardableAttrs(source->getDiscardableAttrDictionary());
  Block &block = isWhole ? *cast<ModuleOp>(root).getBody() : *root->getBlock();
  llvm::SetVector<Operation *> kept = findConnected(block, wanted, isWhole);
  for (Operation &op : llvm::make_early_inc_range(block))
    if (!op.hasTrait<OpTrait::IsTerminator>() &&
        (kept.contains(&op) || !isa<FunctionOpInterface>(op)))
      op.moveBefore(module.getBody(), module.getBody()->end());
  return module;
}

std::vector<Operation *> splitOffFunctions(ModuleOp module) {
  SmallVector<Operation *> all;
  llvm::append_range(all, module.getOps<FunctionOpInterface>());
  llvm::SetVector<Operation *> half =
      findConnected(*module.getBody(), ArrayRef(all).take_back(all.size() / 2),
                    /*followsUsers=*/true);
  if (half.size() >= all.size() ||
      !llvm::all_of(half, llvm::IsaPred<FunctionOpInterface>))
    return {};
  std::vector<Operation *> taken;
  for (Operation *function : all)
    if (half.contains(function))
      taken.emplace_back(function)->remove();
  return taken;
}

static void unlink(Operation *op) {
  op->dropAllReferences();
  op->remove();
}

/// Whether the users of `op` would have met something else, had it stayed.
static bool informsUsers(Operation *op) {
  return op->hasTrait<OpTrait::ConstantLike>() ||
         llvm::any_of(op->getResultTypes(), [](Type type) {
           auto shaped = dyn_cast<ShapedType>(type);
           return shaped && !shaped.hasStaticShape();
         });
}

void setAside(ModuleOp module, ArrayRef<Operation *> ops) {
  llvm::SetVector<Operation *> holders;
  llvm::SetVector<Operation *> aside(ops.begin(), ops.end());
  bool isWhole = false;
  for (size_t i = 0; i < aside.size(); ++i) {
    Operation *op = aside[i];
    Operation *holder = module.getBody()->findAncestorOpInBlock(*op);
    if (!holder)
      continue;
    holders.insert(holder);
    isWhole |= op == holder || op->hasTrait<OpTrait::IsTerminator>();
    if (isWhole)
      continue;
    if (informsUsers(op))
      for (Operation *user : op->getUsers())
        if (!user->hasTrait<OpTrait::IsTerminator>())
          aside.insert(user);

    // With one result more, it does not fold away.
    OpBuilder builder(op);
    OperationState state(builder.getUnknownLoc(),
                         UnrealizedConversionCastOp::getOperationName());
    state.addOperands(op->getOperands());
    state.addTypes(op->getResultTypes());
    state.addTypes(builder.getI1Type());
    op->replaceAllUsesWith(builder.create(state)->getResults().drop_back());
    unlink(op);
  }

  auto verifies = [&] {
    ChildRun run = runInChild(module.getContext(), {}, [&] {
      return succeeded(verify(module)) ? std::vector<Finding>()
                                       : std::vector{Finding(module)};
    });
    return run.ending.returned() && run.findings.empty();
  };
  if (!isWhole && verifies())
    return;
  for (Operation *op : findConnected(*module.getBody(), holders.getArrayRef(),
                                     /*followsUsers=*/true))
    unlink(op);
}

} // namespace mlir::guard
