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

std::vector<Operation *> sliceableOpsAround(Operation *op) {
  auto function = isa<func::FuncOp>(op) ? cast<func::FuncOp>(op)
                                        : op->getParentOfType<func::FuncOp>();
  std::vector<Operation *> ops;
  if (function && function.getBody().hasOneBlock())
    for (Operation &each : function.front().without_terminator())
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
            producer && producer->hasTrait<OpTrait::ConstantLike>() &&
            !op->isAncestor(producer))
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

static func::FuncOp buildFunction(ArrayRef<Operation *> ops,
                                  IRMapping &mapping) {
  llvm::DenseSet<Operation *> inside;
  for (Operation *op : ops)
    op->walk([&](Operation *nested) { inside.insert(nested); });

  OpBuilder builder(ops.front()->getContext());
  auto original = ops.front()->getParentOfType<func::FuncOp>();
  auto function = func::FuncOp::create(original.getLoc(), original.getName(),
                                       builder.getFunctionType({}, {}));
  Block *body = function.addEntryBlock();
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
      bool isParameter = op->hasTrait<OpTrait::ConstantLike>() ||
                         !isa<ShapedType>(result.getType());
      if (!llvm::all_of(result.getUsers(), isInside) &&
          !(isParameter && llvm::any_of(result.getUsers(), isInside)))
        results.push_back(mapping.lookup(result));
    }
  }
  OperationState exit(original.front().back().getLoc(),
                      func::ReturnOp::getOperationName());
  exit.addOperands(results);
  builder.create(exit);
  function.setType(builder.getFunctionType(body->getArgumentTypes(),
                                           TypeRange(ValueRange(results))));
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
    if (isa<func::FuncOp>(op))
      cast<func::FuncOp>(builder.cloneWithoutRegions(op)).setPrivate();
    else
      emptyData(builder.clone(op, mapping));
  }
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
    Operation *content = slice.ops.empty()
                             ? anchor->clone(mapping)
                             : buildFunction(slice.ops, mapping).getOperation();
    module = ModuleOp::create(anchor->getLoc());
    module->push_back(content);
    if (auto from = (slice.ops.empty() ? anchor : slice.ops.front())
                        ->getParentOfType<ModuleOp>()) {
      module.get()->setDiscardableAttrs(from->getDiscardableAttrDictionary());
      copyReferences(content, from, *module, mapping);
    }
  }
  for (Operation *op : slice.emptied)
    if (Operation *copy = mapping.lookupOrNull(op))
      emptyData(copy);
  return module;
}

} // namespace mlir::guard
