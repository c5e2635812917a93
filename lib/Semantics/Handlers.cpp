// The table of all meanings.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Semantics/Ops/Families.h"

namespace mlir::guard::eval {

static Handlers collectHandlers() {
  Handlers handlers;
  addAffineOps(handlers);
  addAffineIndexOps(handlers);
  addArithFloatOps(handlers);
  addArithIntegerOps(handlers);
  addBufferizationOps(handlers);
  addCallOps(handlers);
  addCheckOps(handlers);
  addControlFlowOps(handlers);
  addConversionOps(handlers);
  addConvolutionOps(handlers);
  addDataOps(handlers);
  addElementwiseOps(handlers);
  addGatherScatterOps(handlers);
  addLayoutOps(handlers);
  addLinalgOps(handlers);
  addLoopOps(handlers);
  addMemRefOps(handlers);
  addMemRefViewOps(handlers);
  addPackOps(handlers);
  addPoolingOps(handlers);
  addReductionOps(handlers);
  addShapeOps(handlers);
  addTensorOps(handlers);
  addTensorSliceOps(handlers);
  addVectorLayoutOps(handlers);
  addVectorMemoryOps(handlers);
  addVectorReductionOps(handlers);
  handlers.allowTerms();

  // These compute with numbers. On terms, such an op is only some function.
  addBlockScaledOps(handlers);
  addComplexOps(handlers);
  addFourierOps(handlers);
  addQuantOps(handlers);
  addResizeOps(handlers);
  addShapeDialectOps(handlers);
  return handlers;
}

const Handlers::Meaning *Handlers::find(StringRef name) {
  static const Handlers handlers = collectHandlers();
  auto found = handlers.byName.find(name);
  return found == handlers.byName.end() ? nullptr : &found->second;
}

const Handlers::Meaning *Handlers::find(OperationName name) {
  if (!name.isRegistered())
    return nullptr;
  if (const Meaning *meaning = find(name.getStringRef()))
    return meaning;
  return find(nameOf(kindOf(name)));
}

KernelMaker findKernelMaker(StringRef name) {
  const Handlers::Meaning *meaning = Handlers::find(name);
  return meaning ? meaning->makeKernel : nullptr;
}

bool canEvaluate(OperationName name) { return Handlers::find(name) != nullptr; }

} // namespace mlir::guard::eval
