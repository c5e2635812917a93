// Makes a function of each nest of loops, and one of all that are equal.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Outlining.h"

#include "Compat/Create.h"
#include "Contraction.h"
#include "Support/Hashing.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::guard {

namespace {

Value rootOf(Value buffer) {
  while (auto view = buffer.getDefiningOp<ViewLikeOpInterface>())
    buffer = view.getViewSource();
  return buffer;
}

/// Whether it cannot be a view of an allocation under another name.
bool isOrigin(Value root) {
  auto argument = dyn_cast<BlockArgument>(root);
  return argument
             ? argument.getOwner()->isEntryBlock() &&
                   isa<func::FuncOp>(argument.getOwner()->getParentOp())
             : isa<memref::AllocOp, memref::GetGlobalOp>(root.getDefiningOp());
}

bool isUnaliased(linalg::LinalgOp op, ArrayRef<Value> arguments) {
  auto isBuffer = [](Value value) {
    return isa<BaseMemRefType>(value.getType());
  };
  SmallVector<Value> roots =
      llvm::map_to_vector(llvm::make_filter_range(arguments, isBuffer), rootOf);
  WalkResult body = op.getBlock()->walk([&](Operation *step) {
    return WalkResult(success(isa<memref::LoadOp, memref::DimOp>(step) ||
                              llvm::none_of(step->getOperands(), isBuffer)));
  });
  return !body.wasInterrupted() && llvm::all_of(roots, isOrigin) &&
         llvm::all_of(op.getDpsInits(), [&](Value output) {
           Value root = rootOf(output);
           return root.getDefiningOp<memref::AllocOp>() &&
                  llvm::count(roots, root) == 1;
         });
}

bool needsNoDescriptor(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  return !isa<BaseMemRefType>(type) ||
         (buffer && buffer.hasStaticShape() && buffer.getLayout().isIdentity());
}

class Outliner {
public:
  explicit Outliner(ModuleOp module) : symbols(module) {}

  void outline(linalg::LinalgOp op) {
    SetVector<Value> used(op->operand_begin(), op->operand_end());
    getUsedValuesDefinedAbove(op->getRegions(), used);
    SmallVector<Value> constants, arguments;
    for (Value value : used) {
      Operation *source = value.getDefiningOp();
      bool isConstant = source && source->hasTrait<OpTrait::ConstantLike>();
      (isConstant ? constants : arguments).push_back(value);
    }
    Location location = op.getLoc();
    OpBuilder builder(op.getContext());
    auto function = func::FuncOp::create(
        location,
        isUnaliased(op, arguments) ? kUnaliasedPrefix : kOutlinedPrefix,
        builder.getFunctionType(ValueRange(arguments).getTypes(), {}));
    function.setPrivate();
    // Descriptors would be most of the caller's code.
    if (llvm::all_of(function.getArgumentTypes(), needsNoDescriptor))
      function->setAttr("llvm.bareptr", builder.getUnitAttr());
    builder.setInsertionPointToStart(function.addEntryBlock());
    IRMapping copies;
    copies.map(arguments, function.getArguments());
    for (Value constant : constants)
      builder.clone(*constant.getDefiningOp(), copies);
    builder.clone(*op, copies);
    create<func::ReturnOp>(builder, location);

    builder.setInsertionPoint(op);
    create<func::CallOp>(builder, location, keepOne(function), arguments);
    op->erase();
  }

  void lowerContractions() {
    for (func::FuncOp function : functions)
      lowerContraction(*function.getOps<linalg::LinalgOp>().begin(), symbols);
  }

private:
  /// Gives an equal function if there is one, and else adds this one.
  func::FuncOp keepOne(func::FuncOp function) {
    // With its name, which so far says only whether it is unaliased.
    OpHash hash;
    function->walk<WalkOrder::PreOrder>(
        [&](Operation *op) { hash.addWiredOp(op); });
    func::FuncOp &known = byHash[{function.getSymNameAttr(), hash.get()}];
    if (known && known.getFunctionType() == function.getFunctionType() &&
        OperationEquivalence::isRegionEquivalentTo(
            &known.getBody(), &function.getBody(),
            OperationEquivalence::IgnoreLocations)) {
      function.erase();
      return known;
    }
    function.setName((function.getName() + Twine(functions.size())).str());
    symbols.insert(function);
    functions.push_back(function);
    return known = function;
  }

  SymbolTable symbols;
  SmallVector<func::FuncOp> functions;
  DenseMap<std::pair<StringAttr, uint64_t>, func::FuncOp> byHash;
};

} // namespace

void outlineLoops(ModuleOp module) {
  SmallVector<linalg::LinalgOp> nests;
  module.walk<WalkOrder::PreOrder>([&](linalg::LinalgOp op) {
    if (op.hasPureBufferSemantics())
      nests.push_back(op);
    return WalkResult::skip();
  });
  Outliner outliner(module);
  for (linalg::LinalgOp op : nests)
    outliner.outline(op);
  outliner.lowerContractions();
}

void splitLongBlocks(ModuleOp module) {
  constexpr size_t kMostOps = 128;
  for (auto function : module.getOps<func::FuncOp>())
    for (Block *block : llvm::to_vector(llvm::make_pointer_range(function))) {
      SmallVector<Operation *> starts;
      for (auto [position, op] : llvm::enumerate(*block))
        if (position % kMostOps == kMostOps - 1)
          starts.push_back(&op);
      // From the end, so that each op moves once.
      for (Operation *start : llvm::reverse(starts)) {
        Block *rest = block->splitBlock(start);
        OpBuilder builder = OpBuilder::atBlockEnd(block);
        create<cf::BranchOp>(builder, start->getLoc(), rest);
      }
    }
}

} // namespace mlir::guard
