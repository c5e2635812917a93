// Calls, prints, and ops that have no meaning here.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Buffers.h"
#include "Semantics/Effects.h"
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

/// Adds the results, with values that follow from `question` alone.
bool answer(Step &s, uint64_t question) {
  Interpreter &interpreter = s.interpreter;
  const Surroundings &around = interpreter.surroundings;
  for (Type type : s.op->getResultTypes()) {
    FlatType flat(type);
    Extents shape = flat.shape.value_or(Extents(2, ShapedType::kDynamic));
    std::replace(shape.begin(), shape.end(), ShapedType::kDynamic,
                 around.dynamicExtent);
    llvm::append_range(shape, flat.element);
    for (auto [operand, like] : llvm::zip(s.operands, s.op->getOperandTypes()))
      if (like == type)
        shape = operand.shape;
    if (!interpreter.allocate(flat.format, shape))
      return false;
    Array value =
        externalResult(flat.format, shape, question + s.results.size(), around);
    if (!interpreter.unflatten(value, type) ||
        (isa<BaseMemRefType>(type) &&
         !copyToBuffer(interpreter, value, type, Home::Heap)))
      return false;
    s.addResult(value);
    interpreter.outcome.hasAsked = true;
  }
  return true;
}

bool callLibrary(Step &s, StringRef name) {
  std::optional<Approximated> function = findApproximated(name);
  if (!function && name.consume_back("f"))
    function = findApproximated(name);
  if (!function || s.operands.size() != 1 || !s.format().isFloat())
    return s.interpreter.stop(Outcome::Kind::Unsupported,
                              "it needs what an external function returns");
  return mapUnary(s, [&](Cell x) { return (*function)(s.format(), x); });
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
         answer(s, nextQuestion(name, s.interpreter.calls,
                                s.interpreter.surroundings));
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

/// The name, and the attributes but for those that a pass may hang on any op.
std::string spell(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "'" << op->getName() << "'";
  if (!op->isRegistered() && op->getPropertiesAsAttribute())
    os << ' ' << op->getPropertiesAsAttribute();
  for (NamedAttribute named : op->getAttrDictionary())
    if (StringRef name = named.getName();
        !name.contains('.') && !name.starts_with("_"))
      os << ' ' << name << " = " << named.getValue();
  return text;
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
           answer(s, nextQuestion(identity.label, s.interpreter.calls,
                                  s.interpreter.surroundings));

  uint64_t question = identity.hash;
  auto mix = [&](uint64_t word) { question = Random(question, word).next(); };
  for (Array &operand : s.operands) {
    if (const Layout *layout = operand.layout.get()) {
      mix(layout->allocation->argument.value_or(SIZE_MAX));
      mix(layout->offset);
      llvm::for_each(layout->strides, mix);
    }
    if (!s.interpreter.flatten(operand) || !s.interpreter.spend(operand.size()))
      return false;
    llvm::for_each(operand.shape, mix);
    for (const Cell &cell : operand.cells())
      mix(cell.isKnown() ? cell.integer : 0);
  }
  return answer(s, question);
}

void addCallOps(Handlers &handlers) {
  handlers.add({"func.call"}, call);
  handlers.add({"vector.print"}, print);
}

} // namespace mlir::guard::eval
