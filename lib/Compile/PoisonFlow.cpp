// Poison is harmless until it is used, and a select may drop it. So each value
// that may be poison gets a flag, or a tensor of flags, which goes wherever the
// value goes. An op that cannot be followed loses the flags, since a false
// alarm is worse than a miss.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Dialect/GuardOps.h"
#include "Lowering/LinalgBuilder.h"
#include "Poison.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::guard {
namespace {

bool isMark(Operation *op) { return op->hasAttr(kPoisonMark); }

bool holds(Operation *root, function_ref<bool(Operation *)> isSought) {
  return root
      ->walk([&](Operation *op) { return WalkResult(failure(isSought(op))); })
      .wasInterrupted();
}

bool isIntegerDivision(Operation *op) {
  StringRef name = op->getName().stripDialect();
  return op->getNumOperands() == 2 &&
         op->getOperand(1).getType().isIntOrIndex() &&
         (name.contains("div") || name.starts_with("rem"));
}

Type flagTypeOf(Type type) {
  Type flag = IntegerType::get(type.getContext(), 1);
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? RankedTensorType::get(tensor.getShape(), flag) : flag;
}

SmallVector<Type> withFlagTypes(TypeRange types) {
  SmallVector<Type> all(types);
  llvm::append_range(all, llvm::map_range(types, flagTypeOf));
  return all;
}

/// How many of the first operands the op moves elements from.
unsigned countSources(Operation *op) {
  using namespace tensor;
  if (isa<ConcatOp, FromElementsOp>(op))
    return op->getNumOperands();
  if (isa<InsertOp, InsertSliceOp>(op))
    return 2;
  return isa<CastOp, CollapseShapeOp, ExpandShapeOp, ExtractOp, ExtractSliceOp,
             PadOp, ReshapeOp, SplatOp>(op)
             ? 1
             : 0;
}

/// Builds flags ahead of one op. A null flag is false.
class FlagBuilder : public LinalgBuilder {
public:
  using LinalgBuilder::LinalgBuilder;

  Value truth(bool value) { return constant(builder.getBoolAttr(value)); }
  Value either(Value a, Value b) {
    return a && b ? make<arith::OrIOp>(a, b) : (a ? a : b);
  }

  void requireFalse(Value flag) {
    if (auto type = dyn_cast<RankedTensorType>(flag.getType())) {
      AffineMap each = builder.getMultiDimIdentityMap(type.getRank());
      Value any = loops(flag, filled({}, truth(false)),
                        {each, each.getSliceMap(0, 0)}, [&](ValueRange both) {
                          return SmallVector<Value>{either(both[0], both[1])};
                        })[0];
      flag = make<tensor::ExtractOp>(any, ValueRange());
    }
    create<RequireOp>(builder, op->getLoc(), builder.getI1Type(),
                      make<arith::XOrIOp>(flag, truth(true)), ValueRange(),
                      "uses poison: a shift by the width or more, a float "
                      "that fits no integer, a broken nsw, nuw or exact, or "
                      "ub.poison",
                      "poison-used", op->getName().getIdentifier());
  }
};

class PoisonTracker {
public:
  void run(ModuleOp module) {
    SymbolTable symbols(module);
    // Flags pass through calls, but a public function keeps its type.
    for (func::FuncOp function :
         llvm::to_vector(module.getOps<func::FuncOp>())) {
      if (!function.isPublic() ||
          SymbolTable::symbolKnownUseEmpty(function, module))
        continue;
      func::FuncOp copy = function.clone();
      copy.setPrivate();
      (void)SymbolTable::replaceAllSymbolUses(function, symbols.insert(copy),
                                              module);
    }
    for (auto function : module.getOps<func::FuncOp>())
      if (!function.isPublic() && !function.isExternal())
        callees.insert(function.getSymNameAttr());
    for (auto function : module.getOps<func::FuncOp>()) {
      if (callees.contains(function.getSymNameAttr())) {
        function.removeArgAttrsAttr();
        function.removeResAttrsAttr();
        function.setType(FunctionType::get(
            module.getContext(), withFlagTypes(function.getArgumentTypes()),
            withFlagTypes(function.getResultTypes())));
        addFlags(function.front());
      }
      visitRegions(function);
    }
  }

private:
  void visitRegions(Operation *op) {
    for (Region &region : op->getRegions()) {
      if (region.empty())
        continue;
      // A value is defined before it is used. Unreachable blocks come last.
      llvm::ReversePostOrderTraversal<Block *> order(&region.front());
      SetVector<Block *> blocks(order.begin(), order.end());
      for (Block &block : llvm::drop_begin(region)) {
        blocks.insert(&block);
        addFlags(block);
      }
      for (Block *block : blocks)
        for (Operation *nested :
             llvm::to_vector(llvm::make_pointer_range(*block)))
          visit(nested);
    }
  }

  bool hasFlag(ValueRange values) const {
    return llvm::any_of(values,
                        [&](Value value) { return flags.lookup(value); });
  }

  bool meetsPoison(Operation *root) const {
    return holds(root, [&](Operation *op) {
      return isMark(op) || isa<func::CallOp>(op) || hasFlag(op->getOperands());
    });
  }

  /// The flag, or a false one that is built ahead of `user`.
  Value flagOf(Value value, Operation *user) {
    if (Value flag = flags.lookup(value))
      return flag;
    FlagBuilder edit(user);
    return isa<RankedTensorType>(value.getType())
               ? edit.filled(edit.extentsOf(value), edit.truth(false))
               : edit.truth(false);
  }

  SmallVector<Value> flagsOf(ValueRange values, Operation *user) {
    return llvm::map_to_vector(
        values, [&](Value value) { return flagOf(value, user); });
  }

  void requireSound(ValueRange values, Operation *user) {
    for (Value value : values)
      if (Value flag = flags.lookup(value); flag && !isOpTriviallyDead(user))
        FlagBuilder(user).requireFalse(flag);
  }

  /// Appends the flags of `values` to the operands.
  void passFlags(ValueRange values, Operation *op) {
    op->insertOperands(op->getNumOperands(), flagsOf(values, op));
  }

  /// Appends a flag for each argument from `first` on.
  void addFlags(Block &block, unsigned first = 0) {
    for (Value value : llvm::to_vector(block.getArguments().drop_front(first)))
      flags[value] =
          block.addArgument(flagTypeOf(value.getType()), value.getLoc());
  }

  /// Replaces the op with one that also gives a flag for each result.
  Operation *addFlags(Operation *op) {
    OperationState state(op->getLoc(), op->getName(), op->getOperands(),
                         withFlagTypes(op->getResultTypes()), op->getAttrs());
    for (Region &region : op->getRegions())
      state.addRegion()->takeBody(region);
    Operation *wider = OpBuilder(op).create(state);
    unsigned count = op->getNumResults();
    for (unsigned position : llvm::seq(count))
      flags[wider->getResult(position)] = wider->getResult(count + position);
    op->replaceAllUsesWith(wider->getResults().take_front(count));
    op->erase();
    return wider;
  }

  void visit(Operation *op) {
    if (isMark(op))
      return followMark(op);
    if (auto branch = dyn_cast<BranchOpInterface>(op))
      return followBranch(branch);
    if (!meetsPoison(op) && !isa<func::ReturnOp>(op))
      return visitRegions(op);
    llvm::TypeSwitch<Operation *>(op)
        .Case([&](func::CallOp call) {
          if (!callees.contains(call.getCalleeAttr().getAttr()))
            return;
          passFlags(op->getOperands(), op);
          addFlags(op);
        })
        .Case([&](func::ReturnOp exit) {
          if (callees.contains(exit.getParentOp().getSymNameAttr()))
            passFlags(op->getOperands(), op);
          else
            requireSound(op->getOperands(), op);
        })
        .Case([&](linalg::LinalgOp loops) { followLinalg(loops); })
        .Case([&](scf::IfOp branch) { followIf(branch); })
        .Case<scf::ForOp, affine::AffineForOp>([&](auto loop) {
          MutableArrayRef<OpOperand> inits =
              cast<LoopLikeOpInterface>(op).getInitsMutable();
          requireSound(op->getOperands().drop_back(inits.size()), op);
          SmallVector<Value> added =
              flagsOf(op->getOperands().take_back(inits.size()), op);
          if constexpr (std::is_same_v<decltype(loop), scf::ForOp>)
            loop.getInitArgsMutable().append(added);
          else
            loop.getInitsMutable().append(added);
          addFlags(*loop.getBody(), /*first=*/1);
          followYields(op);
        })
        .Case([&](scf::ForallOp loop) { followForall(loop); })
        .Case([&](scf::WhileOp loop) {
          passFlags(op->getOperands(), op);
          addFlags(*loop.getBeforeBody());
          addFlags(*loop.getAfterBody());
          followYields(op);
        })
        .Case<scf::ExecuteRegionOp, scf::IndexSwitchOp, affine::AffineIfOp>(
            [&](auto) {
              requireSound(op->getOperands(), op);
              followYields(op);
            })
        .Default([&](Operation *) { followOther(op); });
  }

  void followMark(Operation *op) {
    FlagBuilder edit(op);
    Value value = op->getOperand(0), isPoison = op->getOperand(1);
    // To LLVM, a flag that is computed from poison would be poison too. This is
    // not folded, since the flag needs a value of its own.
    Value defined = create<arith::SelectOp>(
        edit.builder, op->getLoc(), isPoison,
        edit.constant(edit.builder.getZeroAttr(value.getType())), value);
    Value flag = edit.either(flags.lookup(value), isPoison);
    flags[defined] = flag;
    op->getResult(0).replaceAllUsesWith(defined);
    op->erase();
  }

  void followBranch(BranchOpInterface op) {
    if (op->getNumSuccessors() > 1)
      requireSound(op->getOperand(0), op);
    for (unsigned successor : llvm::seq(op->getNumSuccessors())) {
      SuccessorOperands passed = op.getSuccessorOperands(successor);
      passed.append(flagsOf(passed.getForwardedOperands(), op));
    }
  }

  Operation *followYields(Operation *op) {
    visitRegions(op);
    for (Region &region : op->getRegions())
      for (Block &block : region) {
        Operation *exit = block.getTerminator();
        if (auto condition = dyn_cast<scf::ConditionOp>(exit)) {
          requireSound(condition.getCondition(), exit);
          passFlags(condition.getArgs(), exit);
        } else if (exit->getNumSuccessors() == 0) {
          passFlags(exit->getOperands(), exit);
        }
      }
    return addFlags(op);
  }

  void followIf(scf::IfOp op) {
    Value condition = flags.lookup(op.getCondition());
    // guard-branch-on-selects makes these, and a select may choose by poison.
    bool isSelect = op.getNumResults() == 1 &&
                    isa<RankedTensorType>(op->getResult(0).getType()) &&
                    llvm::hasSingleElement(*op.thenBlock()) &&
                    llvm::hasSingleElement(*op.elseBlock());
    if (!isSelect)
      requireSound(op.getCondition(), op);
    Operation *wider = followYields(op);
    if (!isSelect || !condition)
      return;
    FlagBuilder edit(wider);
    edit.builder.setInsertionPointAfter(wider);
    flags[wider->getResult(0)] =
        edit.map(wider->getResult(1), condition.getType(),
                 [&](Value flag) { return edit.either(flag, condition); });
  }

  void followForall(scf::ForallOp op) {
    requireSound(op->getOperands().drop_back(op.getOutputs().size()), op);
    op.getOutputsMutable().append(flagsOf(op.getOutputs(), op));
    addFlags(*op.getBody(), op.getRank());
    visitRegions(op);
    scf::InParallelOp exit = op.getTerminator();
    for (auto insert : llvm::to_vector(
             exit.getBody()->getOps<tensor::ParallelInsertSliceOp>())) {
      requireSound(insert->getOperands().drop_front(2), exit);
      OpBuilder(insert).clone(*insert)->setOperands(
          0, 2, flagsOf(insert->getOperands().take_front(2), exit));
    }
    addFlags(op);
  }

  /// The flags become further inputs and outputs of the same loops.
  void followLinalg(linalg::LinalgOp named) {
    linalg::GenericOp op = generalize(named);
    if (!op.hasPureTensorSemantics())
      return visitRegions(op);
    Block *body = op.getBody();
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    SmallVector<Value> inputs(op.getInputs());
    unsigned next = inputs.size();
    for (auto [position, input] : llvm::enumerate(inputs))
      if (Value flag = flags.lookup(input)) {
        op.getInputsMutable().append(flag);
        maps.insert(maps.begin() + next, AffineMap(maps[position]));
        flags[body->getArgument(position)] = body->insertArgument(
            next++, getElementTypeOrSelf(flag), op.getLoc());
      }
    op.getOutputsMutable().append(flagsOf(op.getOutputs(), op));
    llvm::append_range(maps, llvm::to_vector(llvm::drop_begin(maps, next)));
    op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
    addFlags(*body, next);
    followYields(op);
  }

  void followOther(Operation *op) {
    StringRef name = op->getName().getStringRef();
    if (isa<AfterOp, tensor::BitcastOp, UnrealizedConversionCastOp>(op) ||
        name == "bufferization.materialize_in_destination") {
      if (op->getNumResults() == 1 &&
          flagTypeOf(op->getOperand(0).getType()) ==
              flagTypeOf(op->getResult(0).getType()))
        flags.try_emplace(op->getResult(0), flags.lookup(op->getOperand(0)));
    } else if (isScalarArithmetic(op)) {
      followScalar(op);
    } else if (countSources(op) > 0 || isa<tensor::GenerateOp>(op)) {
      followMove(op);
    } else if (name == "cf.assert") {
      requireSound(op->getOperands(), op);
    } else if (isa<tensor::DimOp, tensor::EmptyOp>(op)) {
      requireSound(op->getOperands().drop_front(isa<tensor::DimOp>(op) ? 1 : 0),
                   op);
    }
    visitRegions(op);
  }

  void followScalar(Operation *op) {
    if (isIntegerDivision(op))
      requireSound(op->getOperand(1), op);
    FlagBuilder edit(op);
    Value flag;
    if (auto select = dyn_cast<arith::SelectOp>(op))
      flag = edit.either(flags.lookup(select.getCondition()),
                         edit.select(select.getCondition(),
                                     flagOf(select.getTrueValue(), op),
                                     flagOf(select.getFalseValue(), op)));
    else
      for (Value operand : op->getOperands())
        flag = edit.either(flag, flags.lookup(operand));
    for (Value result : op->getResults())
      flags[result] = flag;
  }

  /// Adds the same op once more, which moves the flags.
  void followMove(Operation *op) {
    unsigned count = countSources(op);
    requireSound(op->getOperands().drop_front(count), op);
    Value result = op->getResult(0);
    if (isa<UnrankedTensorType>(result.getType()) ||
        llvm::any_of(op->getOperandTypes(), llvm::IsaPred<UnrankedTensorType>))
      return;
    SmallVector<Value> sources =
        flagsOf(op->getOperands().take_front(count), op);
    Operation *twin = OpBuilder(op).clone(*op);
    twin->setOperands(0, count, sources);
    twin->getResult(0).setType(flagTypeOf(result.getType()));
    visitRegions(twin);
    for (Region &region : twin->getRegions()) {
      Operation *yield = region.front().getTerminator();
      yield->setOperand(0, flagOf(yield->getOperand(0), yield));
    }
    flags[result] = twin->getResult(0);
  }

  llvm::DenseMap<Value, Value> flags;
  /// The functions that take and give flags.
  llvm::DenseSet<StringAttr> callees;
};

} // namespace

void insertPoisonChecks(ModuleOp module) {
  if (holds(module, isMark))
    PoisonTracker().run(module);
}

} // namespace mlir::guard
