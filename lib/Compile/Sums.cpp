// Makes sums fast and accurate.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Sums.h"

#include "Contraction.h"
#include "Lowering/LinalgBuilder.h"
#include "Poison.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard {

namespace {

class SumBuilder : LinalgBuilder {
public:
  explicit SumBuilder(linalg::LinalgOp nest)
      : LinalgBuilder(nest), nest(nest), body(nest.getBlock()),
        term(termOf(nest)), element(term.getType()) {}

  bool separateFactors() {
    Operation *product = term.getDefiningOp();
    Type wide =
        element.isF16() || element.isBF16() ? builder.getF32Type() : element;
    if (!isa_and_present<arith::MulFOp, arith::MulIOp>(product) ||
        !(wide.isF32() || wide.isF64() || wide.isInteger(32)) ||
        !llvm::all_of(body->without_terminator(), [](Operation &step) {
          return isPure(&step) && step.getNumRegions() == 0 &&
                 !isa<linalg::IndexOp>(step);
        }))
      return false;
    OpOperand *lhs = sourceOf(product->getOperand(0)),
              *rhs = sourceOf(product->getOperand(1));
    if (!lhs || !rhs || nest.getNumDpsInputs() - countScalars() != 2 ||
        lhs == rhs || !suitsRuntime(nest, lhs, rhs))
      return false;
    Value sum = loops(
        {factors(product->getOperand(0), lhs, wide),
         factors(product->getOperand(1), rhs, wide)},
        convertAll(nest.getDpsInits()[0], wide),
        {nest.getMatchingIndexingMap(lhs), nest.getMatchingIndexingMap(rhs),
         nest.getIndexingMapsArray().back()},
        [&](ValueRange x) -> SmallVector<Value> {
          if (isa<FloatType>(wide))
            return {make<arith::AddFOp>(x[2], make<arith::MulFOp>(x[0], x[1]))};
          return {make<arith::AddIOp>(x[2], make<arith::MulIOp>(x[0], x[1]))};
        })[0];
    return finish(convertAll(sum, element));
  }

  /// The op must be a linalg.generic.
  void widenSum() {
    Type wide = builder.getF64Type();
    OpOperand *init = nest.getDpsInitOperand(0);
    init->set(convertAll(init->get(), wide));
    Operation *add = body->back().getOperand(0).getDefiningOp();
    body->getArguments().back().setType(wide);
    add->getResult(0).setType(wide);
    builder.setInsertionPoint(add);
    add->replaceUsesOfWith(term, convertOne(term, wide));
    retype(op->getResult(0), init->get().getType(),
           [&](Value sum) { return convertAll(sum, element); });
  }

private:
  int64_t countScalars() {
    return llvm::count_if(nest.getDpsInputOperands(), [&](OpOperand *input) {
      return nest.isScalar(input);
    });
  }

  /// The values of the body that `value` is made of, itself included.
  SetVector<Value> sliceOf(Value value) const {
    SetVector<Value> slice;
    slice.insert(value);
    for (size_t next = 0; next < slice.size(); ++next)
      if (Operation *step = slice[next].getDefiningOp();
          step && step->getBlock() == body)
        slice.insert(step->operand_begin(), step->operand_end());
    return slice;
  }

  /// The one tensor from whose element `factor` is computed, if there is one.
  OpOperand *sourceOf(Value factor) {
    SetVector<Value> slice = sliceOf(factor);
    SmallVector<OpOperand *> inputs = nest.getDpsInputOperands();
    llvm::erase_if(inputs, [&](OpOperand *input) {
      return nest.isScalar(input) ||
             !slice.contains(nest.getMatchingBlockArgument(input));
    });
    return inputs.size() == 1 ? inputs.front() : nullptr;
  }

  Value factors(Value factor, OpOperand *source, Type wide) {
    if (isa<BlockArgument>(factor))
      return convertAll(source->get(), wide);
    SetVector<Value> slice = sliceOf(factor);
    return map(source->get(), wide, [&](Value x) {
      IRMapping copies;
      for (OpOperand *input : nest.getDpsInputOperands())
        copies.map(nest.getMatchingBlockArgument(input),
                   input == source ? x : input->get());
      for (Operation &step : *body)
        if (llvm::any_of(step.getResults(),
                         [&](Value result) { return slice.contains(result); }))
          builder.clone(step, copies);
      return convertOne(copies.lookup(factor), wide);
    });
  }

  Value convertOne(Value x, Type type) {
    if (x.getType() == type)
      return x;
    return x.getType().getIntOrFloatBitWidth() > type.getIntOrFloatBitWidth()
               ? make<arith::TruncFOp>(type, x)
               : make<arith::ExtFOp>(type, x);
  }

  Value convertAll(Value tensor, Type type) {
    if (cast<ShapedType>(tensor.getType()).getElementType() == type)
      return tensor;
    return castShape(
        map(tensor, type, [&](Value x) { return convertOne(x, type); }),
        withElement(tensor.getType(), type));
  }

  linalg::LinalgOp nest;
  Block *body;
  Value term;
  Type element;
};

} // namespace

void restateSums(Operation *root) {
  root->walk([](linalg::LinalgOp op) {
    Value term = op.hasPureTensorSemantics() ? termOf(op) : Value();
    if (!term || SumBuilder(op).separateFactors())
      return;
    if (auto type = dyn_cast<FloatType>(term.getType());
        type && type.getWidth() < 64 && isLongSum(op))
      SumBuilder(generalize(op)).widenSum();
  });
}

} // namespace mlir::guard
