// The guard dialect and its interfaces.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Dialect/GuardDialect.h"

#include "Check/Checker.h"
#include "Compat/PassThroughModel.h"
#include "Guard/Dialect/GuardOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Transforms/InliningUtils.h"

#include "Guard/Dialect/GuardDialect.cpp.inc"

namespace mlir::guard {
namespace {

/// A check means the same in its caller.
struct Inliner : DialectInlinerInterface {
  explicit Inliner(Dialect *dialect) : DialectInlinerInterface(dialect) {}
  using DialectInlinerInterface::isLegalToInline;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
};

} // namespace

void GuardDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "Guard/Dialect/GuardOps.cpp.inc"
      >();
  addInterfaces<Inliner>();
  addBytecodeInterface();
  // Attached here, so that no host of the plugin has anything to register.
  AfterOp::attachInterface<PassThroughModel<AfterOp>>(*getContext());
}

LogicalResult GuardDialect::verifyOperationAttribute(Operation *op,
                                                     NamedAttribute attribute) {
  if (attribute.getName() != kAllowAttrName)
    return success();
  auto list = dyn_cast<ArrayAttr>(attribute.getValue());
  if (list ? llvm::all_of(list, llvm::IsaPred<StringAttr>)
           : isa<StringAttr>(attribute.getValue()))
    return success();
  return op->emitOpError()
         << "needs a rule id in quotes, or an array of them, for '"
         << kAllowAttrName << "'";
}

Operation *GuardDialect::materializeConstant(OpBuilder &builder,
                                             Attribute value, Type type,
                                             Location loc) {
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

} // namespace mlir::guard
