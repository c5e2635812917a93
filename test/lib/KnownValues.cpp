// guard-known-values: compares what the rules know of each integer with what
// the evaluator computes, on seeded arguments.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/ValueFlow.h"
#include "Chunks.h"
#include "Compat/Registration.h"
#include "Semantics/Evaluator.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::guard;

/// The number of elements that both know, and agree on.
static int64_t compare(FunctionOpInterface function, eval::Style style,
                       eval::Random &random) {
  Facts facts;
  function.walk(
      [&](Operation *op) { propagateValues(op, facts.kindOf(op), facts); });
  std::vector<eval::Array> inputs;
  for (Type type : function.getArgumentTypes())
    inputs.push_back(eval::seededArray(
        eval::cellFormatOf(type),
        eval::declaredShapeOf(type).value_or(eval::Extents()), style, random));

  int64_t agreed = 0;
  eval::EvaluationOptions options;
  options.observe = [&](Value value, const eval::Array &array) {
    Elements elements = facts.elementsOf(value);
    for (auto [index, cell] : llvm::enumerate(array.cells())) {
      Int known = elements.at(static_cast<int64_t>(index));
      // An undefined element may be taken for anything.
      if (!known.isKnown() || !cell.isKnown())
        continue;
      if (known.is(cell.integer))
        ++agreed;
      else
        llvm::outs() << value << " differs at " << index << '\n';
    }
  };
  (void)eval::evaluate(function, nullptr, inputs, options);
  return agreed;
}

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerUpstreamDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  return forEachChunk(argc > 1 ? argv[1] : "-", context, [](ModuleOp module) {
    eval::Random random(/*seed=*/0);
    int64_t agreed = 0;
    for (auto function : module.getOps<FunctionOpInterface>())
      for (eval::Style style : {eval::Style::Edges, eval::Style::Small})
        agreed += compare(function, style, random);
    llvm::outs() << agreed << " elements agree\n";
    return true;
  });
}
