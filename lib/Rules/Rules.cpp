// Collects the rule families, in the order that the catalogue lists them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Rules/Rules.h"

#include "Families.h"

namespace mlir::guard {

static RuleRegistry &getRegistry() {
  static RuleRegistry registry = [] {
    RuleRegistry rules;
    addTypeRules(rules);
    addConvolutionRules(rules);
    addPoolingRules(rules);
    addMatMulRules(rules);
    addZeroPointRules(rules);
    addElementwiseRules(rules);
    addElementwiseValueRules(rules);
    addReductionRules(rules);
    addLayoutRules(rules);
    addGatherScatterRules(rules);
    addResizeRules(rules);
    addRescaleRules(rules);
    addBlockScaledRules(rules);
    addShapeOpRules(rules);
    addControlFlowRules(rules);
    addVariableRules(rules);
    addConformanceRules(rules);

    addTensorSizeRules(rules);
    addTensorElementRules(rules);
    addTensorIndexingRules(rules);
    addTensorReshapeRules(rules);
    addLinalgRules(rules);
    addCheckRules(rules);
    rules.markLocal();

    addVerifierHazards(rules);
    addConstantFoldHazards(rules);
    addForwardingHazards(rules);
    addArithmeticHazards(rules);
    addClampHazards(rules);
    addLayoutHazards(rules);
    addDecompositionHazards(rules);
    addTensorConstantHazards(rules);
    addTensorShapeHazards(rules);
    addInferenceHazards(rules);
    addConstantPassHazards(rules);
    addRetypingHazards(rules);
    addLinalgShapeHazards(rules);
    addLinalgElementHazards(rules);
    addLinalgNamedHazards(rules);
    addLoweringHazards(rules);
    addUnknownShapeHazards(rules);
    return rules;
  }();
  return registry;
}

const RuleRegistry &builtinRules() { return getRegistry(); }

void registerRules(function_ref<void(RuleRegistry &)> add) {
  add(getRegistry());
}

} // namespace mlir::guard
