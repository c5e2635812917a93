// What the specification demands of the types of every op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Compliance.h"
#include "Compat/ElementTypes.h"
#include "Rules/Families.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {
namespace {

/// A set of the specification's element types.
using TypeSet = unsigned;
constexpr TypeSet kBool = 1U << 0, kI4 = 1U << 1, kI8 = 1U << 2, kI16 = 1U << 3,
                  kI32 = 1U << 4, kI48 = 1U << 5, kF16 = 1U << 7,
                  kBF16 = 1U << 8, kF32 = 1U << 9;
constexpr TypeSet kInts = kI8 | kI16 | kI32, kFloats = kF16 | kBF16 | kF32;

TypeSet classify(const Tensor &tensor, bool mayBeUnsigned) {
  Type type = tensor.element;
  if (type.isF32() || type.isF16() || type.isBF16())
    return (type.isF32() ? kF32 : 0) | (type.isF16() ? kF16 : 0) |
           (type.isBF16() ? kBF16 : 0);
  if (!tensor.isInteger() || (isUnsignedElement(type) && !mayBeUnsigned))
    return 0;
  for (auto [width, set] :
       {std::pair(1U, kBool), std::pair(4U, kI4), std::pair(8U, kI8),
        std::pair(16U, kI16), std::pair(32U, kI32), std::pair(48U, kI48)})
    if (tensor.bitWidth() == width)
      return set;
  return 0;
}

struct Combination {
  TypeSet input, result;
};

/// For quantized types, and releases without a table of their own: the types of
/// the first data operand and of the result in TOSA 0.80, or none where it
/// lists none.
SmallVector<Combination, 6> combinationsOf(OpKind kind) {
  auto kept = [](TypeSet set) -> SmallVector<Combination, 6> {
    return {{set, set}};
  };
  if (llvm::is_contained(kConvolutions, kind) || kind == OpKind::FullyConnected)
    kind = OpKind::MatMul;
  if (llvm::is_contained(kFloatFunctions, kind))
    return kept(kFloats);
  if (llvm::is_contained(kBitwise, kind) || llvm::is_contained(kShifts, kind))
    return kept(kInts);
  if (llvm::is_contained(kComparisons, kind))
    return {{kI32 | kFloats, kBool}};
  switch (kind) {
  case OpKind::MatMul:
    return {{kI8, kI32}, {kI16, kI48}, {kF16, kF16}, {kFloats, kF32}};
  case OpKind::AvgPool2D:
  case OpKind::MaxPool2D:
    return kept(kI8 | kI16 | kFloats);
  case OpKind::ArgMax:
    return {{kI8 | kI16 | kFloats, kI32}};
  case OpKind::FFT2D:
  case OpKind::RFFT2D:
    return kept(kF32);
  case OpKind::Clamp:
    return kept(kI8 | kI16 | kFloats);
  case OpKind::Abs:
  case OpKind::Add:
  case OpKind::Maximum:
  case OpKind::Minimum:
  case OpKind::ReduceSum:
  case OpKind::Sub:
    return kept(kI32 | kFloats);
  case OpKind::Negate:
  case OpKind::ReduceMax:
  case OpKind::ReduceMin:
    return kept(kInts | kFloats);
  case OpKind::BitwiseNot:
    return kept(kInts);
  case OpKind::Clz:
  case OpKind::IntDiv:
    return kept(kI32);
  case OpKind::Mul:
    return {{kInts, kI32}, {kFloats, kFloats}};
  case OpKind::Pow:
  case OpKind::ReduceProduct:
    return kept(kFloats);
  case OpKind::Select:
  case OpKind::Concat:
  case OpKind::Pad:
  case OpKind::Reshape:
  case OpKind::Reverse:
  case OpKind::Slice:
  case OpKind::Tile:
  case OpKind::Transpose:
    return kept(kBool | kInts | kFloats);
  case OpKind::Gather:
  case OpKind::Scatter:
    return kept(kInts | kFloats);
  case OpKind::Resize:
    return {{kI8, kI8 | kI32}, {kI16, kI16 | kI48}, {kFloats, kFloats}};
  case OpKind::Cast:
    return {{kBool, kInts},
            {kInts, kBool | kInts | kFloats},
            {kF16 | kBF16, kInts | kF32},
            {kF32, kInts | kF16 | kBF16}};
  case OpKind::Rescale:
    return {{kInts | kI48, kInts}};
  case OpKind::Identity:
    return kept(~0U);
  default:
    return {};
  }
}

bool isListed(OpCheck &c, const Tensor &input, const Tensor &result) {
  bool mayBeUnsigned = c.kind == OpKind::Rescale;
  auto isPlain = [](Type type) {
    return !isa<TensorType>(type) || getElementTypeOrSelf(type).isIntOrFloat();
  };
  if (std::optional<bool> listed =
          llvm::all_of(c.op->getOperandTypes(), isPlain) &&
                  result.element.isIntOrFloat()
              ? hasListedElementTypes(c.op)
              : std::nullopt)
    return *listed && (mayBeUnsigned || (!isUnsignedElement(input.element) &&
                                         !isUnsignedElement(result.element)));
  SmallVector<Combination, 6> combinations = combinationsOf(c.kind);
  TypeSet from = classify(input, mayBeUnsigned);
  TypeSet to = classify(result, mayBeUnsigned);
  return combinations.empty() ||
         ((c.kind != OpKind::Cast || from != to) &&
          llvm::any_of(combinations, [&](Combination allowed) {
            return (allowed.input & from) && (allowed.result & to);
          }));
}

void checkElementTypes(OpCheck &c) {
  if (c.op->getNumOperands() == 0 || c.op->getNumResults() == 0 ||
      c.kind > OpKind::Identity || c.kind == OpKind::Custom)
    return;
  Tensor input = c.operand(c.kind == OpKind::Select ? 1 : 0, "input");
  Tensor result = c.result();
  if (!isListed(c, input, result))
    c.fail("takes {0} to {1}, which the specification does not list",
           input.element, result.element);
}

/// Calls `visit` on the shape of each ranked operand and result.
template <typename Fn>
void forEachDeclaredShape(OpCheck &c, Fn visit) {
  for (auto [index, operand] : llvm::enumerate(c.op->getOperands()))
    if (!visit(operand, Label("operands", static_cast<int64_t>(index))))
      return;
  for (Value result : c.op->getResults())
    if (!visit(result, Label("result")))
      return;
}

void checkZeroExtent(OpCheck &c) {
  forEachDeclaredShape(c, [&](Value value, Label label) {
    Shape shape = declaredShapeOf(value.getType());
    if (!shape || !llvm::is_contained(*shape, 0))
      return true;
    // One that a reported op produced is a consequence; an empty list is no
    // tensor.
    OpKind producer = c.facts.kindOf(value.getDefiningOp());
    bool isOperand = value.getDefiningOp() != c.op;
    if (isOperand && ((isTosa(producer) && producer != OpKind::Const &&
                       producer != OpKind::Concat) ||
                      (label.index == 1 &&
                       (c.kind == OpKind::Transpose || c.kind == OpKind::Pad))))
      return false;
    c.fail("has a tensor with no elements: {0} is {1}", label.str(),
           value.getType());
    return false;
  });
}

void checkStaticShapes(OpCheck &c) {
  forEachDeclaredShape(c, [&](Value value, Label label) {
    auto type = dyn_cast<TensorType>(value.getType());
    if (!type || type.hasStaticShape())
      return true;
    c.fail("has a shape that is not fully known: {0} is {1}", label.str(),
           type);
    return false;
  });
}

} // namespace

void addConformanceRules(RuleRegistry &rules) {
  rules.addInvalid("tosa-zero-extent", Aspect::Rest)
      .on(tosaOpsExcept({OpKind::Concat, OpKind::Const, OpKind::Custom}))
      .summary("A type in a TOSA op has an extent of 0.")
      .explanation("TOSA has no empty tensors. An empty input of a concat is "
                   "let through, because frontends emit it and it works.")
      .fix("remove the op; for an extent that is not known, write ? instead")
      .check(checkZeroExtent);
  rules.addNonconforming("spec-element-type")
      .on(tosaOpsExcept({}))
      .summary("An op has element types that no profile or extension lists.")
      .explanation("That includes f64 and, outside rescale, unsigned types. "
                   "From MLIR 21 the "
                   "list is the one that tosa-validate uses.")
      .fix("convert to a listed type with tosa.cast or tosa.rescale")
      .check(checkElementTypes);
  rules.addNonconforming("spec-static-shape")
      .on(tosaOpsExcept({}))
      .summary("A tensor has an unknown rank or extent.")
      .fix(
          "give the function static argument shapes, and run tosa-infer-shapes")
      .check(checkStaticShapes);
}

} // namespace mlir::guard
