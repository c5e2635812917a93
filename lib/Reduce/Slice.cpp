// Part of a function, cut out as a module of its own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Slice.h"

#include "Redaction.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard {

static constexpr StringLiteral kTypeName = "function_type";

/// Of the kinds that a slice can be made of; null if there is none.
static Operation *functionAround(Operation *op) {
  while (op && !isa<func::FuncOp>(op) &&
         (op->isRegistered() || !isFunction(op)))
    op = op->getParentOp();
  return op;
}

static bool isConstant(Operation *op) {
  return op->hasTrait<OpTrait::ConstantLike>() ||
         (!op->isRegistered() && op->getNumOperands() == 0 &&
          op->getNumRegions() == 0);
}

std::vector<Operation *> sliceableOpsAround(Operation *op) {
  Operation *function = functionAround(op);
  std::vector<Operation *> ops;
  if (function && function->getRegion(0).hasOneBlock())
    for (Operation &each : function->getRegion(0).front())
      if (each.getNextNode())
        ops.push_back(&each);
  return ops;
}

std::vector<Operation *> withParameters(ArrayRef<Operation *> ops,
                                        ArrayRef<Operation *> all) {
  llvm::SetVector<Operation *> wanted(ops.begin(), ops.end());
  for (Operation *op : ops)
    op->walk([&](Operation *nested) {
      for (Value operand : nested->getOperands())
        if (Operation *producer = operand.getDefiningOp();
            producer && isConstant(producer) && !op->isAncestor(producer))
          wanted.insert(producer);
    });
  std::vector<Operation *> ordered;
  if (!all.empty())
    all.front()->getParentOp()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (wanted.contains(op))
        ordered.push_back(op);
    });
  return ordered;
}

/// The function gets its name, kind and attributes from `original`.
static Operation *buildFunction(ArrayRef<Operation *> ops, Operation *original,
                                IRMapping &mapping) {
  llvm::DenseSet<Operation *> inside;
  for (Operation *op : ops)
    op->walk([&](Operation *nested) { inside.insert(nested); });

  OpBuilder builder(ops.front()->getContext());
  Operation *function = original->cloneWithoutRegions();
  for (NamedAttribute named : original->getAttrDictionary())
    if (named.getName() == "arg_attrs" || named.getName() == "res_attrs" ||
        named.getName() == SymbolTable::getVisibilityAttrName())
      function->removeAttr(named.getName());
  Block *body = &function->getRegion(0).emplaceBlock();
  builder.setInsertionPointToEnd(body);
  SmallVector<Value> results;
  for (Operation *op : ops) {
    op->walk([&](Operation *nested) {
      for (Value value : nested->getOperands()) {
        Operation *owner = value.getDefiningOp()
                               ? value.getDefiningOp()
                               : value.getParentBlock()->getParentOp();
        if (!inside.contains(owner) && !mapping.contains(value))
          mapping.map(value,
                      body->addArgument(value.getType(), value.getLoc()));
      }
    });
    builder.clone(*op, mapping);
    for (Value result : op->getResults()) {
      auto isInside = [&](Operation *user) { return inside.contains(user); };
      bool isParameter = isConstant(op) || !isa<ShapedType>(result.getType());
      if (!llvm::all_of(result.getUsers(), isInside) &&
          !(isParameter && llvm::any_of(result.getUsers(), isInside)))
        results.push_back(mapping.lookup(result));
    }
  }
  OperationState exit(original->getLoc(), func::ReturnOp::getOperationName());
  if (!original->getRegion(0).empty()) {
    Operation &last = original->getRegion(0).front().back();
    exit.location = last.getLoc();
    if (!original->isRegistered())
      exit.name = last.getName();
  }
  exit.addOperands(results);
  builder.create(exit);
  function->setAttr(kTypeName, TypeAttr::get(builder.getFunctionType(
                                   body->getArgumentTypes(),
                                   TypeRange(ValueRange(results)))));
  return function;
}

/// The name that `op` declares. tosa.variable is not a symbol in every release.
static StringAttr declaredName(Operation &op) {
  auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  return name ? name : op.getAttrOfType<StringAttr>("name");
}

/// Puts what `user` refers to ahead of it; functions as mere declarations.
static void copyReferences(Operation *user, ModuleOp from, ModuleOp to,
                           IRMapping &mapping) {
  llvm::DenseSet<StringAttr> names;
  AttrTypeWalker walker;
  walker.addWalk([&](StringAttr name) { names.insert(name); });
  user->walk(
      [&](Operation *op) { (void)walker.walk(op->getAttrDictionary()); });
  for (Operation &op : *to.getBody())
    names.erase(declaredName(op));
  OpBuilder builder = OpBuilder::atBlockBegin(to.getBody());
  for (Operation &op : *from.getBody()) {
    if (StringAttr name = declaredName(op); !name || !names.contains(name))
      continue;
    if (functionAround(&op) == &op)
      builder.cloneWithoutRegions(op)->setAttr(
          SymbolTable::getVisibilityAttrName(),
          builder.getStringAttr("private"));
    else
      emptyData(builder.clone(op, mapping));
  }
}

/// Puts `copy` into empty copies of the ops around `original`, up to `anchor`,
/// since a foreign tool's pipeline names them all.
static ModuleOp nestAs(Operation *original, Operation *anchor,
                       Operation *copy) {
  for (; original != anchor; original = original->getParentOp()) {
    Operation *outer = original->getParentOp()->cloneWithoutRegions();
    Block &block =
        outer->getRegion(original->getParentRegion()->getRegionNumber())
            .emplaceBlock();
    block.push_back(copy);
    if (Operation &last = original->getBlock()->back();
        !isa<ModuleOp>(outer) && last.getNumRegions() == 0 &&
        last.getNumOperands() == 0)
      block.push_back(last.clone());
    copy = outer;
  }
  return cast<ModuleOp>(copy);
}

static void redact(ModuleOp module, const Slice &slice) {
  module->walk([&](Operation *op) {
    for (StringAttr name : findAttachedAttributes(op))
      if (slice.dropped.contains(name))
        op->removeAttr(name);
    for (NamedAttribute named : op->getAttrDictionary())
      if (slice.blanked.contains(named.getName()))
        op->setAttr(named.getName(), blankPaths(named.getValue()));
  });
}

/// A module of `content`, with what that needs of `from`, which may be null.
static OwningOpRef<ModuleOp> wrapInModule(Operation *content, Location location,
                                          ModuleOp from, IRMapping &mapping) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(location);
  module->push_back(content);
  if (from) {
    module.get()->setDiscardableAttrs(from->getDiscardableAttrDictionary());
    copyReferences(content, from, *module, mapping);
  }
  return module;
}

OwningOpRef<ModuleOp> buildFunctionOf(ArrayRef<Operation *> ops) {
  Operation *first = ops.front();
  MLIRContext *context = first->getContext();
  if (!context->getOrLoadDialect(func::FuncDialect::getDialectNamespace()))
    return nullptr;
  OwningOpRef<func::FuncOp> blank = func::FuncOp::create(
      first->getLoc(), "guard_slice", FunctionType::get(context, {}, {}));
  auto around = first->getParentOfType<func::FuncOp>();
  IRMapping mapping;
  return wrapInModule(buildFunction(ops, around ? around : *blank, mapping),
                      first->getLoc(), first->getParentOfType<ModuleOp>(),
                      mapping);
}

OwningOpRef<ModuleOp> buildSlice(Operation *anchor, const Slice &slice) {
  IRMapping mapping;
  OwningOpRef<ModuleOp> module;
  if (slice.ops.empty() && isa<ModuleOp>(anchor)) {
    module = cast<ModuleOp>(anchor->clone(mapping));
  } else if (!slice.ops.empty() && slice.ops.front()->getParentOp() == anchor &&
             isa<ModuleOp>(anchor)) {
    module = ModuleOp::create(anchor->getLoc());
    module.get()->setDiscardableAttrs(anchor->getDiscardableAttrDictionary());
    for (Operation *op : slice.ops)
      module->push_back(op->clone(mapping));
    copyReferences(*module, cast<ModuleOp>(anchor), *module, mapping);
  } else {
    Operation *content =
        slice.ops.empty()
            ? anchor->clone(mapping)
            : buildFunction(slice.ops, functionAround(slice.ops.front()),
                            mapping);
    auto from = (slice.ops.empty() ? anchor : slice.ops.front())
                    ->getParentOfType<ModuleOp>();
    module = wrapInModule(content, anchor->getLoc(), from, mapping);
    if (from && !content->isRegistered() && isa<ModuleOp>(anchor) &&
        anchor->isProperAncestor(from))
      module = nestAs(from, anchor, module.release());
  }
  for (Operation *op : slice.emptied)
    if (Operation *copy = mapping.lookupOrNull(op))
      emptyData(copy);
  if (!slice.dropped.empty() || !slice.blanked.empty())
    redact(*module, slice);
  if (slice.blanksTypes)
    blankTypes(*module);
  return module;
}

} // namespace mlir::guard
