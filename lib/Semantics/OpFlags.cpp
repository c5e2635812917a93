// What the flags of a scalar op promise or allow, in any dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OpFlags.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexAttrs.h"
#include "mlir/Dialect/LLVMIR/LLVMInterfaces.h"
#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::guard::eval {

WrapFlags wrapFlagsOf(Operation *op) {
  if (auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    return {flags.hasNoSignedWrap(), flags.hasNoUnsignedWrap()};
  if (auto flags = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op))
    return {flags.hasNoSignedWrap(), flags.hasNoUnsignedWrap()};
  return {};
}

template <typename Attr>
static FastMath readFastMath(Attr attr) {
  using Flags = decltype(attr.getValue());
  auto has = [&](Flags flag) {
    return attr && bitEnumContainsAll(attr.getValue(), flag);
  };
  return {has(Flags::reassoc), has(Flags::nnan), has(Flags::ninf),
          has(Flags::nsz),     has(Flags::arcp), has(Flags::contract),
          has(Flags::afn)};
}

FastMath fastMathOf(Operation *op) {
  if (auto flags = dyn_cast<arith::ArithFastMathInterface>(op))
    return readFastMath(flags.getFastMathFlagsAttr());
  if (auto flags = dyn_cast<LLVM::FastmathFlagsInterface>(op))
    return readFastMath(flags.getFastmathAttr());
  return {};
}

bool hasFlag(Operation *op, StringRef name) {
  // A discardable attribute of that name promises nothing.
  Attribute flag = op->getInherentAttr(name).value_or(nullptr);
  auto boolean = dyn_cast_or_null<IntegerAttr>(flag);
  return boolean ? !boolean.getValue().isZero() : flag != nullptr;
}

unsigned predicateOf(Operation *op) {
  if (auto number = op->getAttrOfType<IntegerAttr>("predicate"))
    return static_cast<unsigned>(number.getValue().getLimitedValue());
  auto named = op->getAttrOfType<index::IndexCmpPredicateAttr>("pred");
  return named ? static_cast<unsigned>(named.getValue()) : 0;
}

} // namespace mlir::guard::eval
