// Results of which nothing is known but that they follow from a question.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Buffers.h"
#include "Semantics/Effects.h"
#include "Semantics/Terms/Path.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/xxhash.h"

namespace mlir::guard::eval {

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

bool mixOperands(Step &s, uint64_t &question) {
  auto mix = [&](uint64_t word) { question = Random(question, word).next(); };
  auto mixTerm = [&](Cell cell, const Format &format) {
    Guarded element = s.path()->read(s.path()->lift(cell, format));
    mix(element.value.key());
    mix(element.poison.key());
  };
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
      if (s.path())
        mixTerm(cell, operand.format);
      else
        mix(cell.isKnown() ? cell.integer : 0);
  }
  return true;
}

bool answer(Step &s, uint64_t question, bool mayBePoison) {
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
    if (Path *path = s.path()) {
      path->fill(value, question + s.results.size(), mayBePoison);
      path->hasChosenShape |= !hasFixedShape(type) || isa<BaseMemRefType>(type);
    }
    if (!interpreter.unflatten(value, type) ||
        (isa<BaseMemRefType>(type) &&
         !copyToBuffer(interpreter, value, type, Home::Heap)))
      return false;
    s.addResult(value);
    interpreter.outcome.hasAsked = true;
  }
  return true;
}

bool runUninterpreted(Step &s) {
  bool isOpaque = !canEvaluate(s.op->getName());
  if (s.op->getNumRegions() != 0 ||
      (!isOpaque &&
       (!llvm::all_of(s.op->getResultTypes(), hasFixedShape) ||
        llvm::any_of(s.op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>))))
    return s.interpreter.stop(Outcome::Kind::Unsupported, s.op,
                              "has no meaning in terms");
  std::string text = spell(s.op);
  llvm::raw_string_ostream(text) << FunctionType::get(
      s.op->getContext(), s.op->getOperandTypes(), s.op->getResultTypes());
  uint64_t question = llvm::xxh3_64bits(text);
  if (!mixOperands(s, question))
    return false;
  if (!isSpeculatable(s.op))
    s.path()->trapIf(s.path()->terms.input(question - 1, 1));
  return answer(s, question, /*mayBePoison=*/true);
}

} // namespace mlir::guard::eval
