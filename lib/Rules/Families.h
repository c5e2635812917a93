// One function per file of rules, and the op groups that several share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_RULES_FAMILIES_H
#define GUARD_LIB_RULES_FAMILIES_H

#include "Guard/Check/OpCheck.h"
#include "Rules/Repairs/Repairs.h"

namespace mlir::guard {

// Tosa/
void addBlockScaledRules(RuleRegistry &rules);
void addConformanceRules(RuleRegistry &rules);
void addControlFlowRules(RuleRegistry &rules);
void addConvolutionRules(RuleRegistry &rules);
void addElementwiseRules(RuleRegistry &rules);
void addElementwiseValueRules(RuleRegistry &rules);
void addGatherScatterRules(RuleRegistry &rules);
void addLayoutRules(RuleRegistry &rules);
void addMatMulRules(RuleRegistry &rules);
void addPoolingRules(RuleRegistry &rules);
void addReductionRules(RuleRegistry &rules);
void addRescaleRules(RuleRegistry &rules);
void addResizeRules(RuleRegistry &rules);
void addShapeOpRules(RuleRegistry &rules);
void addVariableRules(RuleRegistry &rules);
void addZeroPointRules(RuleRegistry &rules);

// Tensor/
void addLinalgRules(RuleRegistry &rules);
void addTensorElementRules(RuleRegistry &rules);
void addTensorIndexingRules(RuleRegistry &rules);
void addTensorReshapeRules(RuleRegistry &rules);
void addTensorSizeRules(RuleRegistry &rules);
void addTypeRules(RuleRegistry &rules);

// Guard/
void addCheckRules(RuleRegistry &rules);

// Hazards/
void addArithmeticHazards(RuleRegistry &rules);
void addClampHazards(RuleRegistry &rules);
void addConstantFoldHazards(RuleRegistry &rules);
void addConstantPassHazards(RuleRegistry &rules);
void addDecompositionHazards(RuleRegistry &rules);
void addForwardingHazards(RuleRegistry &rules);
void addInferenceHazards(RuleRegistry &rules);
void addLayoutHazards(RuleRegistry &rules);
void addLinalgElementHazards(RuleRegistry &rules);
void addLinalgNamedHazards(RuleRegistry &rules);
void addLinalgShapeHazards(RuleRegistry &rules);
void addLoweringHazards(RuleRegistry &rules);
void addTensorConstantHazards(RuleRegistry &rules);
void addRetypingHazards(RuleRegistry &rules);
void addTensorShapeHazards(RuleRegistry &rules);
void addUnknownShapeHazards(RuleRegistry &rules);
void addVerifierHazards(RuleRegistry &rules);

constexpr OpKind kConvolutions[] = {OpKind::Conv2D, OpKind::Conv3D,
                                    OpKind::DepthwiseConv2D,
                                    OpKind::TransposeConv2D};
constexpr OpKind kPools[] = {OpKind::AvgPool2D, OpKind::MaxPool2D};
constexpr OpKind kReductions[] = {OpKind::ReduceAll,     OpKind::ReduceAny,
                                  OpKind::ReduceMax,     OpKind::ReduceMin,
                                  OpKind::ReduceProduct, OpKind::ReduceSum};
constexpr OpKind kComparisons[] = {OpKind::Equal, OpKind::Greater,
                                   OpKind::GreaterEqual};
constexpr OpKind kShifts[] = {OpKind::ArithmeticRightShift,
                              OpKind::LogicalLeftShift,
                              OpKind::LogicalRightShift};
constexpr OpKind kBitwise[] = {OpKind::BitwiseAnd, OpKind::BitwiseOr,
                               OpKind::BitwiseXor};
constexpr OpKind kOtherBinary[] = {
    OpKind::Add,        OpKind::IntDiv,  OpKind::LogicalAnd, OpKind::LogicalOr,
    OpKind::LogicalXor, OpKind::Maximum, OpKind::Minimum,    OpKind::Pow,
    OpKind::Select,     OpKind::Sub};
constexpr OpKind kFloatFunctions[] = {
    OpKind::Ceil,    OpKind::Cos, OpKind::Erf,        OpKind::Exp,
    OpKind::Floor,   OpKind::Log, OpKind::Reciprocal, OpKind::Rsqrt,
    OpKind::Sigmoid, OpKind::Sin, OpKind::Tanh};

constexpr const char *kInlineFix = "write that constant as dense<...>";

/// Every TOSA op but those given.
inline SmallVector<OpKind> tosaOpsExcept(ArrayRef<OpKind> excluded) {
  SmallVector<OpKind> kinds;
  for (size_t i = 0; i < kNumOpKinds; ++i)
    if (auto kind = static_cast<OpKind>(i);
        isTosa(kind) && !llvm::is_contained(excluded, kind))
      kinds.push_back(kind);
  return kinds;
}

/// Requires that `axis` names a dimension of `input`.
inline bool requireAxis(OpCheck &c, Int axis, const Tensor &input) {
  return c.require(axis >= 0, "has a bad axis") &&
         c.require(axis < input.rank(), "has a bad axis");
}

} // namespace mlir::guard

#endif // GUARD_LIB_RULES_FAMILIES_H
