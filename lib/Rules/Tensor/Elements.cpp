// tensor.from_elements.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rules/Families.h"

namespace mlir::guard {

void addTensorElementRules(RuleRegistry &rules) {
  rules.addInvalid("tensor-element-count", Aspect::Extent)
      .on(OpKind::TensorFromElements)
      .summary("A from_elements has not one operand for each element.")
      .explanation("On an enormous result, the verifier runs out of memory "
                   "before it can say so.")
      .fix("correct the result shape; to repeat one value, use tensor.splat")
      .check([](OpCheck &c) {
        c.require(c.named(c.op->getNumOperands(), "the number of operands") ==
                      c.result().count(),
                  "does not fill its result");
      });
}

} // namespace mlir::guard
