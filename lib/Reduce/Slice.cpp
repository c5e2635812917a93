// Builds a slice in three steps. It copies the ops that stay, with their old
// operands. It brings back the symbols that they refer to. Then it gives each
// operand a value in the copy.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Slice.h"

#include "Redaction.h"
#include "Structure.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard {

void Slice::keepOnly(ArrayRef<Operation *> ops, Operation *scope) {
  llvm::DenseSet<Operation *> whole(ops.begin(), ops.end()), around{scope};
  for (Operation *op : ops)
    while (op != scope && (op = op->getParentOp()) && around.insert(op).second)
      ;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (around.contains(op) && !whole.contains(op))
      return WalkResult::advance();
    if (!whole.contains(op) && !endsBlock(op))
      dropped.insert(op);
    return WalkResult::skip();
  });
}

namespace {

/// The name of a branch without a condition that may stand for `branch`.
OperationName jumpFor(Operation *branch) {
  bool isOfLLVM = branch->getName().getDialectNamespace() == "llvm";
  return {isOfLLVM ? "llvm.br" : "cf.br", branch->getContext()};
}

class SliceBuilder {
public:
  SliceBuilder(Operation *anchor, const Slice &slice)
      : anchor(anchor), slice(slice) {}

  BuiltSlice build() && {
    OwningOpRef<ModuleOp> module;
    Operation *root = anchor;
    while (!isa<ModuleOp>(root) && root->getParentOp())
      root = root->getParentOp();
    if (isa<ModuleOp>(root)) {
      module = cast<ModuleOp>(copy(root));
    } else {
      module = ModuleOp::create(root->getLoc());
      module->push_back(copy(root));
    }
    finish(*module);
    return {std::move(module), mapping.lookup(anchor), std::move(kept)};
  }

  /// `function` gives its name and attributes.
  OwningOpRef<ModuleOp> buildFunction(ArrayRef<Operation *> ops,
                                      Operation *function) && {
    OwningOpRef<ModuleOp> module = ModuleOp::create(ops.front()->getLoc());
    Operation *shell = function->cloneWithoutRegions();
    module->push_back(shell);
    if (auto from = ops.front()->getParentOfType<ModuleOp>()) {
      module.get()->setDiscardableAttrs(from->getDiscardableAttrDictionary());
      for (Operation &op : *from.getBody())
        leaveOut(&op, module->getBody());
    }
    shell->removeAttr("arg_attrs");
    shell->removeAttr("res_attrs");
    setSignature(shell, {}, {});
    Block *body = &shell->getRegion(0).emplaceBlock();
    for (Operation *op : ops)
      body->push_back(copy(op));
    body->push_back(Operation::create(
        OperationState(shell->getLoc(), func::ReturnOp::getOperationName())));
    edited.insert(shell);
    // Its name may be that of the function which it was cut from.
    references.erase(declaredName(shell));
    finish(*module);
    return module;
  }

private:
  bool isDropped(Operation *op) const {
    if (op->getParentOp()->isProperAncestor(anchor))
      return !op->isAncestor(anchor) && !endsBlock(op);
    return slice.dropped.contains(op);
  }

  Operation *copyShell(Operation *op) {
    // With an empty mapping, so that it keeps its old operands for now.
    Operation *shell = op->cloneWithoutRegions();
    mapping.map(op, shell);
    mapping.map(op->getResults(), shell->getResults());
    addReferences(op, references);
    if (anchor->isProperAncestor(op) && !hasImpliedBody(op->getParentOp()))
      kept.push_back(op);
    return shell;
  }

  Operation *copy(Operation *op) {
    Operation *shell = copyShell(op);
    for (auto [from, to] : llvm::zip(op->getRegions(), shell->getRegions()))
      copyRegion(from, to);
    return shell;
  }

  void leaveOut(Operation *op, Block *to) {
    if (StringAttr name = declaredName(op))
      symbols.push_back({name, op, to});
    noteEdit(to);
  }

  void noteEdit(Block *block) {
    for (Operation *op = block->getParentOp(); op; op = op->getParentOp())
      edited.insert(op);
  }

  /// But for the op that ends it, which is returned.
  Operation *copyBody(Block &from, Block *to) {
    for (Operation &op : from) {
      if (isDropped(&op)) {
        leaveOut(&op, to);
      } else if (endsBlock(&op)) {
        return &op;
      } else if (slice.inlined.contains(&op)) {
        copyInline(&op, to);
      } else {
        Operation *shell = copyShell(&op);
        to->push_back(shell);
        for (auto [inner, copied] :
             llvm::zip(op.getRegions(), shell->getRegions()))
          copyRegion(inner, copied);
      }
    }
    return nullptr;
  }

  void copyInline(Operation *op, Block *to) {
    noteEdit(to);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (Operation *end = copyBody(block, to);
            end && end->getNumSuccessors() == 0 &&
            end->getOperandTypes() == op->getResultTypes())
          for (auto [result, value] :
               llvm::zip(op->getResults(), end->getOperands()))
            aliases[result] = value;
  }

  Block *addBlock(Block *from, Region &to) {
    Block *block = &to.emplaceBlock();
    mapping.map(from, block);
    for (BlockArgument argument : from->getArguments())
      mapping.map(argument,
                  block->addArgument(argument.getType(), argument.getLoc()));
    return block;
  }

  void copyStraight(Region &from, Region &to) {
    Block *body = addBlock(&from.front(), to);
    noteEdit(body);
    Operation *exit = nullptr;
    for (Block &block : from)
      if (Operation *end = copyBody(block, body);
          end && end->getNumSuccessors() == 0)
        exit = end;
    if (exit)
      body->push_back(copy(exit));
  }

  SmallVector<Block *> successorsOf(Block *block) const {
    if (block->empty())
      return {};
    if (auto found = slice.decided.find(&block->back());
        found != slice.decided.end())
      return {block->back().getSuccessor(found->second)};
    return llvm::to_vector(block->getSuccessors());
  }

  void copyRegion(Region &from, Region &to) {
    if (from.empty())
      return;
    if (slice.straightened.contains(&from))
      return copyStraight(from, to);
    llvm::SetVector<Block *> reached;
    reached.insert(&from.front());
    if (llvm::none_of(from, [&](Block &block) {
          return !block.empty() && slice.decided.contains(&block.back());
        }))
      for (Block &block : from)
        reached.insert(&block);
    llvm::DenseMap<Block *, unsigned> ways{{&from.front(), 1}};
    llvm::DenseSet<Block *> jumpedTo;
    for (size_t i = 0; i < reached.size(); ++i)
      for (Block *next : successorsOf(reached[i])) {
        reached.insert(next);
        ++ways[next];
        if (slice.decided.contains(&reached[i]->back()))
          jumpedTo.insert(next);
      }
    // A block that only a decided branch leads to takes the branch's place.
    auto isJoined = [&](Block *block) {
      return jumpedTo.contains(block) && ways[block] == 1;
    };
    SmallVector<Block *> heads;
    for (Block &block : from)
      if (reached.contains(&block) && !isJoined(&block)) {
        addBlock(&block, to);
        heads.push_back(&block);
      }
    for (Block *head : heads)
      copyChain(head, isJoined);
  }

  void copyChain(Block *head, function_ref<bool(Block *)> isJoined) {
    Block *body = mapping.lookup(head);
    Operation *end = copyBody(*head, body);
    while (end && slice.decided.contains(end)) {
      noteEdit(body);
      Block *next = successorsOf(end->getBlock()).front();
      if (!isJoined(next)) {
        OperationState jump(end->getLoc(), jumpFor(end));
        jump.addSuccessors(mapping.lookup(next));
        jump.addOperands(next->getArguments());
        body->push_back(Operation::create(jump));
        jumps.insert(&body->back());
        return;
      }
      end = copyBody(*next, body);
    }
    if (!end)
      return;
    body->push_back(copy(end));
    for (BlockOperand &successor : body->back().getBlockOperands())
      successor.set(mapping.lookup(successor.get()));
  }

  void restoreSymbols() {
    // What comes back is no part of what could be dropped.
    size_t keptCount = kept.size();
    for (size_t known = 0; known != references.size();) {
      known = references.size();
      for (size_t i = symbols.size(); i-- > 0;) {
        auto [name, op, block] = symbols[i];
        if (mapping.contains(op) || !references.contains(name))
          continue;
        block->push_front(isFunction(op) ? copyShell(op) : copy(op));
        if (isFunction(op))
          block->front().setAttr(SymbolTable::getVisibilityAttrName(),
                                 StringAttr::get(op->getContext(), "private"));
        else
          block->front().walk(emptyData);
      }
    }
    kept.resize(keptCount);
  }

  /// Null if the op that gave it is gone.
  Value lookUp(Value old) const {
    // In a graph region, an op may yield its own result.
    for (size_t left = aliases.size(); left > 0 && aliases.contains(old);
         --left)
      old = aliases.lookup(old);
    return mapping.lookupOrNull(old);
  }

  bool hasFreeSignature(Operation *op) const {
    FunctionType type = signatureOf(op);
    return !slice.keepsSignatures && type && !op->getRegion(0).empty() &&
           op->getRegion(0).getNumArguments() == type.getNumInputs() &&
           !references.contains(declaredName(op));
  }

  /// The op by which a function of one block returns; null for any other.
  static Operation *findReturn(Operation *function) {
    Region &body = function->getRegion(0);
    if (!body.hasOneBlock() || body.front().empty())
      return nullptr;
    Operation *last = &body.front().back();
    return endsBlock(last) && last->getNumSuccessors() == 0 &&
                   last->getOperandTypes() == signatureOf(function).getResults()
               ? last
               : nullptr;
  }

  Value standInFor(Value old, Operation *user) {
    Operation *scope = scopeAround(user, nullptr);
    Region *region = user->getParentRegion();
    while (region->getParentOp() != scope)
      region = region->getParentRegion();
    Value &standIn = standIns[{region, old}];
    if (standIn)
      return standIn;
    if (fitted.contains(scope))
      return standIn = region->addArgument(old.getType(), old.getLoc());
    OperationState placeholder(old.getLoc(),
                               UnrealizedConversionCastOp::getOperationName());
    placeholder.addTypes(old.getType());
    region->front().push_front(Operation::create(placeholder));
    return standIn = region->front().front().getResult(0);
  }

  /// The results that the original used more than the copy does.
  llvm::SetVector<Value> findAbandoned() const {
    llvm::SetVector<Value> abandoned;
    for (Operation *op : kept)
      for (Value old : op->getResults()) {
        Value now = mapping.lookup(old);
        bool isParameter = isConstant(op) || !isa<ShapedType>(now.getType());
        if (now.use_empty()
                ? !old.use_empty()
                : !isParameter && llvm::range_size(now.getUses()) <
                                      llvm::range_size(old.getUses()))
          abandoned.insert(now);
      }
    return abandoned;
  }

  static void fitArguments(Operation *function, TypeRange results) {
    Block &entry = function->getRegion(0).front();
    if (auto old = function->getAttrOfType<ArrayAttr>("arg_attrs")) {
      SmallVector<Attribute> attributes;
      for (BlockArgument argument : entry.getArguments())
        if (!argument.use_empty())
          attributes.push_back(argument.getArgNumber() < old.size()
                                   ? old[argument.getArgNumber()]
                                   : DictionaryAttr::get(old.getContext()));
      function->setAttr("arg_attrs",
                        ArrayAttr::get(old.getContext(), attributes));
    }
    entry.eraseArguments(
        [](BlockArgument argument) { return argument.use_empty(); });
    if (results != TypeRange(signatureOf(function).getResults()))
      function->removeAttr("res_attrs");
    setSignature(function, entry.getArgumentTypes(), results);
  }

  void connect(ModuleOp module) {
    SmallVector<Operation *> ops;
    module->walk<WalkOrder::PreOrder>([&](Operation *op) {
      ops.push_back(op);
      if (edited.empty() || !hasFreeSignature(op))
        return;
      op->removeAttr(SymbolTable::getVisibilityAttrName());
      if (edited.contains(op))
        fitted[op] = findReturn(op);
    });
    for (Operation *exit : llvm::make_second_range(fitted))
      for (unsigned i = exit ? exit->getNumOperands() : 0; i-- > 0;)
        if (!lookUp(exit->getOperand(i)))
          exit->eraseOperand(i);

    for (Operation *op : ops)
      for (OpOperand &operand : op->getOpOperands()) {
        Value now = jumps.contains(op) ? nullptr : lookUp(operand.get());
        operand.set(now ? now : standInFor(operand.get(), op));
      }
    if (edited.empty())
      return;

    for (Value value : findAbandoned()) {
      Operation *producer = value.getDefiningOp();
      if (Operation *exit = fitted.lookup(producer->getParentOp())) {
        if (!llvm::is_contained(exit->getOperands(), value))
          exit->insertOperands(exit->getNumOperands(), value);
      } else if (slice.addsUsers) {
        OpBuilder builder(producer->getContext());
        builder.setInsertionPointAfter(producer);
        builder.create(
            OperationState(producer->getLoc(), "guard_hidden.use", value, {}));
      }
    }
    for (auto [function, exit] : fitted)
      fitArguments(function, exit ? TypeRange(exit->getOperandTypes())
                                  : signatureOf(function).getResults());
  }

  void redact(ModuleOp module) {
    for (Operation *op : slice.emptied)
      if (Operation *copy = mapping.lookupOrNull(op))
        emptyData(copy);
    if (!slice.stripped.empty() || !slice.blanked.empty())
      module->walk([&](Operation *op) {
        for (StringAttr name : findAttachedAttributes(op))
          if (slice.stripped.contains(name))
            op->removeAttr(name);
        for (NamedAttribute named : op->getAttrDictionary())
          if (slice.blanked.contains(named.getName()))
            op->setAttr(named.getName(), blankPaths(named.getValue()));
      });
    if (slice.blanksTypes)
      blankTypes(module);
  }

  void finish(ModuleOp module) {
    restoreSymbols();
    connect(module);
    for (const Retyping &retyping : slice.retypings)
      retype(module, retyping);
    redact(module);
  }

  /// One that was left out, and the block that it would be in.
  struct Symbol {
    StringAttr name;
    Operation *op;
    Block *block;
  };

  Operation *anchor;
  const Slice &slice;
  IRMapping mapping;
  std::vector<Operation *> kept;
  std::vector<Symbol> symbols;
  llvm::DenseSet<StringAttr> references;
  /// From the results of an inlined op to what its regions yield.
  llvm::DenseMap<Value, Value> aliases;
  llvm::DenseMap<std::pair<Region *, Value>, Value> standIns;
  /// Of the copy: the ops with an edit inside, and the branches that are new.
  llvm::DenseSet<Operation *> edited, jumps;
  /// The functions that get a new signature, each with its `findReturn`.
  llvm::MapVector<Operation *, Operation *> fitted;
};

} // namespace

BuiltSlice buildSlice(Operation *anchor, const Slice &slice) {
  return SliceBuilder(anchor, slice).build();
}

OwningOpRef<ModuleOp> buildFunctionOf(ArrayRef<Operation *> ops) {
  Operation *first = ops.front();
  MLIRContext *context = first->getContext();
  if (!context->getOrLoadDialect(func::FuncDialect::getDialectNamespace()))
    return nullptr;
  OwningOpRef<func::FuncOp> blank = func::FuncOp::create(
      first->getLoc(), "guard_slice", FunctionType::get(context, {}, {}));
  auto around = first->getParentOfType<func::FuncOp>();
  Operation *root = first;
  while (root->getParentOp())
    root = root->getParentOp();
  Slice whole;
  return SliceBuilder(root, whole).buildFunction(ops, around ? around : *blank);
}

} // namespace mlir::guard
