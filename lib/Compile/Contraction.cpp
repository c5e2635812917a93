// Hands matrix products and convolutions to the runtime.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Contraction.h"

#include "ContractionLoop.h"
#include "Lowering/LinalgBuilder.h"
#include "RuntimeCall.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

namespace {

/// The product of the loops that `isCounted` takes; a dynamic one is long.
uint64_t countIterations(linalg::LinalgOp op,
                         function_ref<bool(unsigned)> isCounted) {
  uint64_t product = 1;
  for (auto [loop, count] : llvm::enumerate(op.getStaticLoopRanges()))
    if (isCounted(loop))
      product = llvm::SaturatingMultiply<uint64_t>(product, count);
  return product;
}

bool movesIn(linalg::LinalgOp op, OpOperand *operand, unsigned loop) {
  return op.getMatchingIndexingMap(operand).isFunctionOfDim(loop);
}

LoopRole roleOf(linalg::LinalgOp op, OpOperand *lhs, OpOperand *rhs,
                unsigned loop) {
  if (!movesIn(op, op.getDpsInitOperand(0), loop))
    return LoopRole::Sum;
  if (!movesIn(op, rhs, loop))
    return LoopRole::Lhs;
  return movesIn(op, lhs, loop) ? LoopRole::Batch : LoopRole::Rhs;
}

/// Whether it is a sum of loops, each times a constant.
bool isLinear(AffineExpr subscript) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(subscript);
  if (!binary)
    return isa<AffineDimExpr>(subscript) || subscript == 0;
  return isLinear(binary.getLHS()) &&
         (subscript.getKind() == AffineExprKind::Add
              ? isLinear(binary.getRHS())
              : subscript.getKind() == AffineExprKind::Mul &&
                    isa<AffineConstantExpr>(binary.getRHS()));
}

uint64_t factorOf(unsigned loop, AffineExpr subscript) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(subscript);
  if (!binary)
    return subscript.isFunctionOfDim(loop) ? 1 : 0;
  uint64_t first = factorOf(loop, binary.getLHS());
  return subscript.getKind() == AffineExprKind::Add
             ? first + factorOf(loop, binary.getRHS())
             : first * cast<AffineConstantExpr>(binary.getRHS()).getValue();
}

StringRef functionFor(Type element) {
  if (element.isF32())
    return "guardContractF32";
  if (element.isF64())
    return "guardContractF64";
  return element.isInteger(32) ? "guardContractI32" : "";
}

class CallBuilder : LinalgBuilder {
public:
  explicit CallBuilder(linalg::LinalgOp nest)
      : LinalgBuilder(nest), nest(nest) {}

  /// Those of the runtime's function.
  SmallVector<Value> arguments(OpOperand *lhs, OpOperand *rhs) {
    constexpr int64_t kFields = sizeof(ContractionLoop) / sizeof(uint64_t);
    int64_t count = nest.getNumLoops();
    table = create<memref::AllocaOp>(
        builder, op->getLoc(),
        MemRefType::get({count, kFields}, builder.getIndexType()));
    for (int64_t loop : llvm::seq(count)) {
      Value buffer;
      unsigned axis = 0;
      (void)nest.mapIterationSpaceDimToOperandDim(loop, buffer, axis);
      store(index(static_cast<int64_t>(roleOf(nest, lhs, rhs, loop))), loop,
            offsetof(ContractionLoop, role));
      store(make<memref::DimOp>(buffer, axis), loop,
            offsetof(ContractionLoop, count));
    }
    return {make<memref::ExtractAlignedPointerAsIndexOp>(table), index(count),
            describe(lhs, offsetof(ContractionLoop, lhsStride)),
            describe(rhs, offsetof(ContractionLoop, rhsStride)),
            describe(nest.getDpsInitOperand(0),
                     offsetof(ContractionLoop, resultStride))};
  }

private:
  void store(Value value, int64_t loop, int64_t offset) {
    create<memref::StoreOp>(
        builder, op->getLoc(), value, table,
        ValueRange{index(loop), index(offset / int64_t{sizeof(uint64_t)})});
  }

  Value addProduct(Value sum, Value value, int64_t factor) {
    return make<arith::AddIOp>(sum, make<arith::MulIOp>(value, index(factor)));
  }

  /// Stores its strides, and gives its address.
  Value describe(OpOperand *operand, int64_t field) {
    Value buffer = operand->get();
    auto layout =
        create<memref::ExtractStridedMetadataOp>(builder, op->getLoc(), buffer);
    for (unsigned loop : llvm::seq(nest.getNumLoops())) {
      Value total = index(0);
      for (auto [stride, subscript] :
           llvm::zip(layout.getStrides(),
                     nest.getMatchingIndexingMap(operand).getResults()))
        total = addProduct(total, stride,
                           static_cast<int64_t>(factorOf(loop, subscript)));
      store(total, loop, field);
    }
    return addProduct(make<memref::ExtractAlignedPointerAsIndexOp>(buffer),
                      layout.getOffset(),
                      getElementTypeOrSelf(buffer).getIntOrFloatBitWidth() / 8);
  }

  linalg::LinalgOp nest;
  Value table;
};

} // namespace

Value termOf(linalg::LinalgOp op) {
  if (op.getNumDpsInits() != 1 || op.getNumReductionLoops() == 0 ||
      op.getBlock()->getNumArguments() != op->getNumOperands())
    return nullptr;
  Value sum = op.getBlock()->getArguments().back();
  Operation *add = op.getBlock()->back().getOperand(0).getDefiningOp();
  if (!isa_and_present<arith::AddFOp, arith::AddIOp>(add) ||
      !add->hasOneUse() || !sum.hasOneUse() || *sum.user_begin() != add)
    return nullptr;
  return add->getOperand(add->getOperand(0) == sum ? 1 : 0);
}

bool isLongSum(linalg::LinalgOp op) {
  constexpr uint64_t kShortSum = 64;
  return countIterations(op, [&](unsigned loop) {
           return !movesIn(op, op.getDpsInitOperand(0), loop);
         }) > kShortSum;
}

bool suitsRuntime(linalg::LinalgOp op, OpOperand *lhs, OpOperand *rhs) {
  auto isLinearIn = [&](OpOperand *operand) {
    return isa<ShapedType>(operand->get().getType()) &&
           llvm::all_of(op.getMatchingIndexingMap(operand).getResults(),
                        isLinear);
  };
  // Each loop needs an operand that tells its length.
  auto isMeasured = [&](unsigned loop) {
    Value operand;
    unsigned axis = 0;
    return succeeded(op.mapIterationSpaceDimToOperandDim(loop, operand, axis));
  };
  if (!isLinearIn(lhs) || !isLinearIn(rhs) ||
      !llvm::all_of(llvm::seq(op.getNumLoops()), isMeasured) ||
      !op.getMatchingIndexingMap(op.getDpsInitOperand(0))
           .isProjectedPermutation(/*allowZeroInResults=*/true))
    return false;
  auto count = [&](LoopRole role) {
    return countIterations(
        op, [&](unsigned loop) { return roleOf(op, lhs, rhs, loop) == role; });
  };
  constexpr uint64_t kLanes = 8;
  auto [few, many] = std::minmax({count(LoopRole::Lhs), count(LoopRole::Rhs)});
  // A depthwise convolution is faster as loops.
  return many >= kLanes && (few > 1 || isLongSum(op));
}

void lowerContraction(linalg::LinalgOp op, SymbolTable &symbols) {
  Value term = termOf(op);
  Operation *product = term ? term.getDefiningOp() : nullptr;
  if (!isa_and_present<arith::MulFOp, arith::MulIOp>(product) ||
      op.getBlock()->getOperations().size() != 3)
    return;
  auto inputOf = [&](Value factor) -> OpOperand * {
    auto argument = dyn_cast<BlockArgument>(factor);
    return argument && argument.getOwner() == op.getBlock()
               ? op.getMatchingOpOperand(argument)
               : nullptr;
  };
  OpOperand *lhs = inputOf(product->getOperand(0)),
            *rhs = inputOf(product->getOperand(1));
  StringRef name = functionFor(term.getType());
  if (!lhs || !rhs || name.empty() || !suitsRuntime(op, lhs, rhs))
    return;
  SmallVector<Value> arguments = CallBuilder(op).arguments(lhs, rhs);
  OpBuilder builder(op);
  callRuntime(builder, op.getLoc(), symbols, name, arguments);
  op->erase();
}

} // namespace mlir::guard
