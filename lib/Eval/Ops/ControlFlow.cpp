// Branches, loops and calls, of TOSA, scf and func.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::guard::eval {

namespace {

/// Seeded inputs can make a loop endless.
constexpr int64_t kMaxIterations = 10'000;

bool branch(Step &s) {
  std::optional<bool> condition = s.readCondition(s[0]);
  if (!condition)
    return false;
  Region &region = s.op->getRegion(*condition ? 0 : 1);
  if (region.empty())
    return true;
  // A branch without arguments uses the values around it.
  ArrayRef<Array> arguments = ArrayRef(s.operands).drop_front();
  return s.interpreter.run(
      region, region.getNumArguments() == 0 ? ArrayRef<Array>() : arguments,
      s.results);
}

bool whileLoop(Step &s) {
  Arrays state(s.operands.begin(), s.operands.end());
  Arrays tested;
  for (int64_t i = 0; i < kMaxIterations; ++i) {
    if (!s.interpreter.run(s.op->getRegion(0), state, tested) ||
        !s.require(!tested.empty(), "has no condition"))
      return false;
    std::optional<bool> goesOn = s.readCondition(tested[0]);
    if (!goesOn)
      return false;
    // scf.condition hands values on; TOSA's condition only looks at them.
    s.results =
        isTosa(s.kind) ? state : Arrays(tested.begin() + 1, tested.end());
    if (!*goesOn)
      return true;
    if (!s.interpreter.run(s.op->getRegion(1), s.results, state))
      return false;
  }
  return s.interpreter.stop(Outcome::Kind::OverBudget,
                            "a loop does not end soon enough");
}

bool forLoop(Step &s) {
  Extents bounds;
  for (size_t i : {0, 1, 2})
    if (!s.readIntegers(s[i], bounds))
      return false;
  if (!s.requireTypes(!s.op->hasAttr("unsignedCmp")) ||
      !s.require(bounds[2] > 0, "has a step below 1") ||
      !s.interpreter.allowsSteps((WideInt(bounds[1]) - bounds[0]) / bounds[2]))
    return false;
  s.results.assign(s.operands.begin() + 3, s.operands.end());
  for (WideInt i = bounds[0]; i < bounds[1]; i += bounds[2]) {
    Arrays arguments{Array::scalar(s[0].format, s[0].format.wrap(i))};
    arguments.append(s.results);
    if (!s.interpreter.allowsSteps(1) ||
        !s.interpreter.run(s.op->getRegion(0), arguments, s.results))
      return false;
  }
  return true;
}

bool call(Step &s) {
  Operation *symbols = s.interpreter.symbols;
  auto name =
      cast<SymbolRefAttr>(cast<CallOpInterface>(s.op).getCallableForCallee());
  auto callee = dyn_cast_or_null<FunctionOpInterface>(
      symbols && symbols->hasTrait<OpTrait::SymbolTable>()
          ? SymbolTable::lookupSymbolIn(symbols, name)
          : nullptr);
  // The caller may be a copy from before a pass that changed the callee.
  if (!callee ||
      !llvm::equal(callee.getArgumentTypes(), s.op->getOperandTypes()) ||
      !llvm::equal(callee.getResultTypes(), s.op->getResultTypes()))
    return s.interpreter.stop(Outcome::Kind::Unsupported,
                              "it calls a function that is gone or changed");
  return s.interpreter.call(callee, s.operands, s.results);
}

bool assertTrue(Step &s) {
  std::optional<bool> holds = s.readCondition(s[0]);
  return holds && s.require(*holds, "fails");
}

} // namespace

void addControlFlowOps(Handlers &handlers) {
  handlers.add({"tosa.cond_if", "scf.if"}, branch);
  handlers.add({"tosa.while_loop", "scf.while"}, whileLoop);
  handlers.add({"scf.for"}, forLoop);
  handlers.add({"func.call"}, call);
  handlers.add({"cf.assert"}, assertTrue);
}

} // namespace mlir::guard::eval
