// Fills the views of guard ops, by the names of their attributes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Compat/GuardViews.h"

#include "Support/Placeholders.h"
#include "Support/Text.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::guard {

using Relation = Constraint::Relation;

bool isCheckableScalar(Type type) {
  return type.isIndex() ||
         (type.isSignlessInteger() && type.getIntOrFloatBitWidth() >= 2 &&
          type.getIntOrFloatBitWidth() <= 64);
}

static std::optional<Relation> relationOf(arith::CmpIPredicate predicate) {
  switch (predicate) {
  case arith::CmpIPredicate::eq:
    return Relation::Equal;
  case arith::CmpIPredicate::ne:
    return Relation::NotEqual;
  case arith::CmpIPredicate::sge:
    return Relation::AtLeast;
  case arith::CmpIPredicate::sle:
    return Relation::AtMost;
  case arith::CmpIPredicate::sgt:
    return Relation::Above;
  case arith::CmpIPredicate::slt:
    return Relation::Below;
  default:
    return std::nullopt;
  }
}

static Condition conditionOf(Value truth) {
  if (auto compare = truth.getDefiningOp<arith::CmpIOp>();
      compare && isCheckableScalar(compare.getLhs().getType()))
    if (std::optional<Relation> relation = relationOf(compare.getPredicate()))
      return {*relation, compare.getLhs(), compare.getRhs()};
  return {Relation::NotEqual, truth, {}};
}

std::string CheckView::describe(function_ref<Int(Value)> valueOf) const {
  std::string text = protects.empty() ? "" : "'" + protects.str() + "' op ";
  text += fillPlaceholders(message, [&](uint64_t number) {
    return arithmeticOf(number < reported.size() ? valueOf(reported[number])
                                                 : Int());
  });
  constexpr size_t kMaxShown = 500;
  return printable(text, kMaxShown);
}

CheckView viewCheck(Operation *op, OpKind kind) {
  auto text = [&](StringRef name) {
    auto attr = op->getAttrOfType<StringAttr>(name);
    return attr ? attr.getValue() : StringRef();
  };
  CheckView view{
      {}, op->getOperands(), text("message"), text("rule"), text("protects")};
  Value first = op->getOperand(0);
  if (kind == OpKind::GuardRequire) {
    view.conditions.push_back(conditionOf(first));
    view.reported = view.reported.drop_front();
  } else if (kind == OpKind::GuardInRange) {
    ArrayRef<int32_t> counts =
        op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes");
    constexpr Relation kBounds[] = {Relation::AtLeast, Relation::AtMost,
                                    Relation::Below};
    for (auto [relation, count] : llvm::zip(kBounds, counts.drop_front()))
      if (count != 0)
        view.conditions.push_back(
            {relation, first, op->getOperand(1 + view.conditions.size())});
  } else {
    view.conditions.push_back(
        {kind == OpKind::GuardEqual ? Relation::Equal : Relation::Broadcastable,
         first, op->getOperand(1)});
  }
  return view;
}

} // namespace mlir::guard
