// Floats of 8 bits, which LLVM does not have.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Float8.h"

#include "Entries.h"
#include "Lowering/LinalgBuilder.h"
#include "Poison.h"
#include "RuntimeCall.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

namespace {

class Float8Builder : LinalgBuilder {
public:
  Float8Builder(Operation *op, SymbolTable &symbols)
      : LinalgBuilder(op), symbols(symbols), f64(builder.getF64Type()),
        i8(builder.getI8Type()), i32(builder.getI32Type()) {}

  void run() {
    if (isa<arith::ExtFOp, arith::TruncFOp>(op))
      return replaceWith(
          narrow(widen(op->getOperand(0)), op->getResult(0).getType()));
    for (OpOperand &operand : op->getOpOperands())
      if (isFloat8(operand.get().getType()))
        operand.set(widen(operand.get()));
    for (Value result : op->getResults())
      if (Type type = result.getType(); isFloat8(type))
        retype(result, f64, [&](Value value) { return narrow(value, type); });
  }

private:
  Value call(StringRef name, Value argument, Type format, Type result) {
    return callRuntime(builder, op->getLoc(), symbols, name,
                       {argument, integer(i32, *elementOf(format))}, result)
        ->getResult(0);
  }

  Value widen(Value value) {
    Type type = value.getType();
    if (!isFloat8(type))
      return type == f64 ? value : make<arith::ExtFOp>(f64, value);
    Value bits = make<arith::ExtUIOp>(i32, make<arith::BitcastOp>(i8, value));
    return call("guardWidenFloat8", bits, type, f64);
  }

  Value narrow(Value value, Type type) {
    if (!isFloat8(type))
      return type == f64 ? value : make<arith::TruncFOp>(type, value);
    return make<arith::BitcastOp>(
        type,
        make<arith::TruncIOp>(i8, call("guardNarrowFloat8", value, type, i32)));
  }

  SymbolTable &symbols;
  Type f64, i8, i32;
};

} // namespace

void lowerFloat8(ModuleOp module) {
  SymbolTable symbols(module);
  SmallVector<Operation *> ops;
  bool hasAny = false;
  module.walk([&](Operation *op) {
    auto anyIs = [&](function_ref<bool(Type)> holds) {
      return llvm::any_of(op->getOperandTypes(), holds) ||
             llvm::any_of(op->getResultTypes(), holds);
    };
    hasAny |=
        anyIs([](Type type) { return isFloat8(getElementTypeOrSelf(type)); });
    if (anyIs(isFloat8) && isScalarArithmetic(op) &&
        !isa<arith::BitcastOp, arith::SelectOp>(op) && op->getNumOperands() > 0)
      ops.push_back(op);
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      hasAny |= llvm::any_of(function.getArgumentTypes(), isFloat8);
  });
  for (Operation *op : ops)
    Float8Builder(op, symbols).run();
  if (!hasAny)
    return;

  Type byte = IntegerType::get(module.getContext(), 8);
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](FloatType type) -> Type { return isFloat8(type) ? byte : type; });
  replacer.addReplacement([&](FloatAttr number) -> Attribute {
    if (!isFloat8(number.getType()))
      return number;
    return IntegerAttr::get(byte, number.getValue().bitcastToAPInt());
  });
  replacer.addReplacement([&](DenseFPElementsAttr elements) -> Attribute {
    return isFloat8(elements.getElementType()) ? elements.bitcast(byte)
                                               : elements;
  });
  // The module's own attributes keep the types of its entries.
  for (Operation &op : *module.getBody())
    replacer.recursivelyReplaceElementsIn(&op, /*replaceAttrs=*/true,
                                          /*replaceLocs=*/false,
                                          /*replaceTypes=*/true);
}

} // namespace mlir::guard
