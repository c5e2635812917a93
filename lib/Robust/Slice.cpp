// Part of a function, cut out as a module of its own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Robust/Slice.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard {

static constexpr StringLiteral kTypeName = "function_type";

bool isFunction(Operation *op) {
  return isa<FunctionOpInterface>(op) ||
         (!op->isRegistered() && op->getNumRegions() == 1 &&
          op->hasAttrOfType<TypeAttr>(kTypeName));
}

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

static constexpr size_t kBulkBytes = 64;

/// Data of the same kind and type that takes no room; null if this is small.
static Attribute standInFor(Attribute attr) {
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attr)) {
    AsmResourceBlob *blob = resource.getRawHandle().getBlob();
    if (!blob || blob->getData().size() <= kBulkBytes)
      return {};
    auto &manager =
        DenseResourceElementsHandle::getManagerInterface(attr.getContext());
    return DenseResourceElementsAttr::get(resource.getType(),
                                          manager.insert("elided"));
  }
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attr);
  if (!dense || dense.isSplat() || dense.getRawData().size() <= kBulkBytes ||
      !dense.getElementType().isIntOrIndexOrFloat())
    return {};
  Builder builder(attr.getContext());
  Type element = dense.getElementType();
  // Not 0 or 1, which folds treat apart.
  Attribute two =
      isa<FloatType>(element)
          ? Attribute(builder.getFloatAttr(element, 2.0))
          : builder.getIntegerAttr(element, element.isInteger(1) ? 1 : 2);
  return DenseElementsAttr::get(dense.getType(), two);
}

bool holdsBulkData(Operation *op) {
  return llvm::any_of(op->getAttrDictionary(), [](NamedAttribute named) {
    return bool(standInFor(named.getValue()));
  });
}

static void emptyData(Operation *op) {
  for (NamedAttribute named : op->getAttrDictionary())
    if (Attribute standIn = standInFor(named.getValue()))
      op->setAttr(named.getName(), standIn);
}

static Operation *buildFunction(ArrayRef<Operation *> ops, IRMapping &mapping) {
  llvm::DenseSet<Operation *> inside;
  for (Operation *op : ops)
    op->walk([&](Operation *nested) { inside.insert(nested); });

  OpBuilder builder(ops.front()->getContext());
  Operation *original = functionAround(ops.front());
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
  Operation &last = original->getRegion(0).front().back();
  OperationState exit(last.getLoc(), original->isRegistered()
                                         ? func::ReturnOp::getOperationName()
                                         : last.getName().getStringRef());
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

static void dropAttachedAttributes(ModuleOp module) {
  module->walk([](Operation *op) {
    if (!isa<ModuleOp>(op) && !isFunction(op))
      return;
    // Older releases print an op's own attributes among the others.
    for (NamedAttribute named : op->getDiscardableAttrDictionary())
      if (named.getName() != kTypeName &&
          !named.getName().getValue().starts_with("sym_"))
        op->removeAttr(named.getName());
  });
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
    Operation *content = slice.ops.empty() ? anchor->clone(mapping)
                                           : buildFunction(slice.ops, mapping);
    module = ModuleOp::create(anchor->getLoc());
    module->push_back(content);
    if (auto from = (slice.ops.empty() ? anchor : slice.ops.front())
                        ->getParentOfType<ModuleOp>()) {
      module.get()->setDiscardableAttrs(from->getDiscardableAttrDictionary());
      copyReferences(content, from, *module, mapping);
      if (!content->isRegistered() && isa<ModuleOp>(anchor) &&
          anchor->isProperAncestor(from))
        module = nestAs(from, anchor, module.release());
    }
  }
  for (Operation *op : slice.emptied)
    if (Operation *copy = mapping.lookupOrNull(op))
      emptyData(copy);
  if (slice.isAnonymous)
    dropAttachedAttributes(*module);
  return module;
}

} // namespace mlir::guard
