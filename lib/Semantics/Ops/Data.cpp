// Constants, identities and variables.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Guard/Compat/TensorViews.h"
#include "Semantics/Seeded.h"

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::eval {

namespace {

bool fill(Step &s, Attribute payload, const Array &array) {
  return readPayload(payload, s.interpreter.options.seed, array) ||
         s.interpreter.stop(Outcome::Kind::Unsupported,
                            "it has a constant that cannot be read");
}

bool constant(Step &s) {
  Attribute payload = isTosa(s.kind) ? viewConstPayload(s.op, s.kind)
                                     : viewConstantValue(s.op, s.kind);
  ArrayRef<int64_t> shape;
  if (auto elements = dyn_cast<ElementsAttr>(payload)) {
    if (!s.requireTypes(elements.getShapedType().hasStaticShape()))
      return false;
    shape = elements.getShapedType().getShape();
  }
  // A shape of no entries may be spelled with one.
  if (shapeTypeLength(s.op->getResult(0).getType()) == 0)
    return s.addResult(Extents{0}) != nullptr;
  return s.addResult(shape) && fill(s, payload, s.results[0]);
}

bool identity(Step &s) { return s.addResult(s[0]); }

/// Between integers or tensors that differ in signedness or in what is static.
bool unrealizedCast(Step &s) {
  return s.requireTypes(s.operands.size() == 1 && s.formats.size() == 1) &&
         s.addResult(s[0]);
}

bool poison(Step &s) {
  auto type = dyn_cast<ShapedType>(s.op->getResult(0).getType());
  if (!s.requireTypes(!type || type.hasStaticShape()) ||
      !s.addResult(type ? type.getShape() : ArrayRef<int64_t>()))
    return false;
  for (Cell &cell : s.results[0].cells())
    cell.status = Status::Poison;
  return true;
}

bool declare(Step &s, Operation *declaration) {
  VariableView view = viewVariable(declaration, OpKind::Variable);
  return declareVariable(s, view.name, view.type, view.initialValue);
}

/// Each run starts from the variable's initial value.
Array *findVariable(Step &s) {
  Interpreter &interpreter = s.interpreter;
  StringAttr name =
      isTosa(s.kind)
          ? viewVariable(s.op, s.kind).name
          : s.op->getAttrOfType<SymbolRefAttr>("global").getRootReference();
  if (!interpreter.variables.contains(name)) {
    Operation *declaration = interpreter.findSymbol(name);
    if (!declaration && interpreter.symbols)
      declaration = findVariableDeclaration(interpreter.symbols, name);
    auto type =
        declaration ? declaration->getAttrOfType<TypeAttr>("type") : nullptr;
    if (declaration && kindOf(declaration->getName()) == OpKind::Variable) {
      if (!declare(s, declaration))
        return nullptr;
    } else if (!type) {
      interpreter.stop(Outcome::Kind::Unsupported,
                       "it uses a variable that is not declared");
      return nullptr;
    } else if (!declareVariable(s, name, type.getValue(),
                                declaration->getAttr("value"))) {
      return nullptr;
    }
  }
  return &interpreter.variables[name].value;
}

bool readVariable(Step &s) {
  Array *variable = findVariable(s);
  return variable && s.addResult(*variable);
}

bool writeVariable(Step &s) {
  Array *variable = findVariable(s);
  if (!variable || !s.requireTypes(variable->format.storesLike(s[0].format)) ||
      !s.require(variable->shape == s[0].shape, "changes a variable's shape"))
    return false;
  *variable = s[0];
  return true;
}

} // namespace

bool declareVariable(Step &s, StringAttr name, Type type, Attribute payload) {
  auto shaped = dyn_cast_or_null<ShapedType>(type);
  if (!s.requireTypes(shaped && shaped.hasStaticShape()))
    return false;
  const Format *format = s.interpreter.formatOf(type);
  std::optional<Array> array =
      format ? s.interpreter.allocate(*format, shaped.getShape())
             : std::nullopt;
  if (!array)
    return false;
  s.interpreter.variables[name] = {*array, array};
  if (payload)
    return fill(s, payload, *array);
  for (Cell &cell : array->cells())
    cell.status = Status::Uninitialised;
  return true;
}

Operation *findVariableDeclaration(Operation *module, StringAttr name) {
  OpKindCache kinds;
  for (Region &region : module->getRegions())
    for (Operation &op : region.getOps())
      if (kinds(&op) == OpKind::Variable &&
          viewVariable(&op, OpKind::Variable).name == name)
        return &op;
  return nullptr;
}

void addDataOps(Handlers &handlers) {
  handlers.add({OpKind::ArithConstant, OpKind::Const, OpKind::ConstShape,
                OpKind::IndexConstant},
               constant);
  handlers.add({OpKind::Identity, OpKind::TensorCast}, identity);
  handlers.add({"builtin.unrealized_conversion_cast"}, unrealizedCast);
  handlers.add({OpKind::Variable}, [](Step &s) { return declare(s, s.op); });
  handlers.add({OpKind::VariableRead}, readVariable);
  handlers.add({OpKind::VariableWrite}, writeVariable);
  handlers.add({"ml_program.global_load", "ml_program.global_load_const"},
               readVariable);
  handlers.add({"ml_program.global_store"}, writeVariable);
  handlers.add({"ub.poison"}, poison);
}

} // namespace mlir::guard::eval
