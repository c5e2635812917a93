// Calls, prints, and ops that have no meaning here.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Buffers.h"
#include "Semantics/Effects.h"
#include "Semantics/Terms/Path.h"
#include "Support/Text.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/xxhash.h"

namespace mlir::guard::eval {

namespace {

/// An event is kept, and compared later.
constexpr int64_t kWorkPerEvent = 2000;

/// Has `add` record some events.
bool record(Step &s, function_ref<void(std::vector<Effect> &)> add) {
  Interpreter &interpreter = s.interpreter;
  for (Array &operand : s.operands)
    if (!interpreter.flatten(operand))
      return false;
  std::vector<Effect> &events = interpreter.outcome.events;
  size_t first = events.size();
  add(events);
  for (Effect &event : MutableArrayRef(events).drop_front(first))
    event.isUnordered = interpreter.isUnordered;
  return interpreter.spend(WideInt(events.size() - first) * kWorkPerEvent) &&
         interpreter.allowsLoop(0);
}

/// In a proof, the callee may also write to the memrefs that it is given.
bool askOutside(Step &s, StringRef name) {
  Interpreter &interpreter = s.interpreter;
  if (!s.path())
    return answer(
        s, nextQuestion(name, interpreter.calls, interpreter.surroundings));
  // Calls that have no order are told apart by their operands.
  uint64_t operands = 0;
  if (interpreter.surroundings.ignoresOrder && !mixOperands(s, operands))
    return false;
  uint64_t question =
      nextQuestion((name + " " + Twine(operands)).str(), interpreter.calls, {});
  for (auto [number, slot, old] :
       llvm::enumerate(s.instruction->operands, s.operands)) {
    if (!slot->isMemRef ||
        slot->array.layout->allocation->home == Home::Constant)
      continue;
    Array contents = Array::make(old.format, old.shape);
    s.path()->fill(contents, Random(question, number).next());
    if (!interpreter.unflatten(contents, slot->value.getType()) ||
        !writeBuffer(interpreter, slot->array, contents))
      return false;
  }
  return answer(s, question);
}

bool callLibrary(Step &s, StringRef name) {
  std::optional<Approximated> function = findApproximated(name);
  if (!function && name.consume_back("f"))
    function = findApproximated(name);
  if (!function || s.operands.size() != 1 || !s.format().isFloat())
    return s.interpreter.stop(Outcome::Kind::Unsupported,
                              "it needs what an external function returns");
  return mapFunction(s, *function);
}

/// It is taken to read its arguments, and to change none.
bool callExternal(Step &s, StringRef name) {
  if (isLibraryFunction(name, FunctionType::get(s.op->getContext(),
                                                s.op->getOperandTypes(),
                                                s.op->getResultTypes())))
    return callLibrary(s, name);
  return record(s,
                [&](std::vector<Effect> &events) {
                  recordCall(name, s.operands, s.op, events);
                }) &&
         askOutside(s, name);
}

bool call(Step &s) {
  FunctionOpInterface callee = s.remember([&] {
    auto name =
        cast<SymbolRefAttr>(cast<CallOpInterface>(s.op).getCallableForCallee());
    return dyn_cast_or_null<FunctionOpInterface>(
        s.interpreter.findSymbol(name.getRootReference()));
  });
  // The caller may be a copy from before a pass that changed the callee.
  if (!callee ||
      !llvm::equal(callee.getArgumentTypes(), s.op->getOperandTypes()) ||
      !llvm::equal(callee.getResultTypes(), s.op->getResultTypes()))
    return s.interpreter.stop(Outcome::Kind::Unsupported,
                              "it calls a function that is gone or changed");
  return callee.isExternal()
             ? callExternal(s, callee.getName())
             : s.interpreter.call(callee, s.operands, s.results);
}

bool print(Step &s) {
  return record(s, [&](std::vector<Effect> &events) {
    if (auto text = s.op->getAttrOfType<StringAttr>("stringLiteral"))
      recordText(text, s.op, events);
    for (const Array &value : s.operands)
      recordPrint(value, s.op, events);
  });
}

} // namespace

bool mayBeOpaque(Interpreter &interpreter, Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (op->getNumRegions() != 0 || !interpreter.options.mayBeOpaque ||
      !interpreter.options.mayBeOpaque(name))
    return false;
  interpreter.opaqueOps[name.str()] = op->isRegistered();
  return true;
}

bool runOpaque(Step &s) {
  struct Identity {
    bool isAllowed, isPure;
    std::string label;
    uint64_t hash;
  };
  const Identity &identity = s.remember([&] {
    std::string text = spell(s.op);
    return Identity{mayBeOpaque(s.interpreter, s.op), isMemoryEffectFree(s.op),
                    printable(text), llvm::xxh3_64bits(text)};
  });
  if (!identity.isAllowed)
    return s.interpreter.stop(Outcome::Kind::Unsupported, s.op,
                              "cannot be evaluated");
  if (!identity.isPure)
    return record(s,
                  [&](std::vector<Effect> &events) {
                    recordOp(identity.label, identity.hash, s.operands, s.op,
                             events);
                  }) &&
           askOutside(s, identity.label);

  if (s.path())
    return runUninterpreted(s);
  uint64_t question = identity.hash;
  return mixOperands(s, question) && answer(s, question);
}

void addCallOps(Handlers &handlers) {
  handlers.add({"func.call"}, call);
  handlers.add({"vector.print"}, print);
}

} // namespace mlir::guard::eval
