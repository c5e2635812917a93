// Constants, identities and variables.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Guard/Compat/TensorViews.h"
#include "Guard/Semantics/Elements.h"
#include "Semantics/Effects.h"
#include "Semantics/Seeded.h"
#include "Semantics/Terms/Path.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/xxhash.h"

namespace mlir::guard::eval {

namespace {

/// The parts lie side by side, as in a list of twice as many floats.
bool readComplex(Step &s, DenseIntOrFPElementsAttr payload,
                 const Array &array) {
  Format part = array.format.partFormat();
  int64_t count = payload.isSplat() ? 1 : array.size();
  std::optional<Array> parts = s.interpreter.allocate(part, {count, 2});
  if (!parts || !s.requireTypes(readBytes(payload.getRawData(), *parts)) ||
      !s.interpreter.unflatten(*parts, payload.getType()))
    return false;
  for (int64_t i = 0, e = array.size(); i < e; ++i)
    array[i] = (*parts)[i % count];
  return true;
}

bool readInto(Step &s, Attribute payload, const Array &array) {
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(payload);
      dense && array.format.isComplex())
    return readComplex(s, dense, array);
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(payload);
      resource && s.path() && resourceBytes(resource).empty()) {
    s.path()->fill(array,
                   llvm::xxh3_64bits(
                       ("resource " + resource.getRawHandle().getKey()).str()));
    return s.requireTypes(array.format.isNumber());
  }
  // The payload of an index has 64 bits, whatever the data layout says.
  Array wide = array;
  if (auto typed = dyn_cast<TypedAttr>(payload);
      typed && getElementTypeOrSelf(typed.getType()).isIndex())
    wide.format.width = 64;
  if (!readPayload(payload, s.interpreter.options.seed, wide))
    return s.interpreter.stop(Outcome::Kind::Unsupported,
                              "it has a constant that cannot be read");
  if (wide.format.width != array.format.width)
    for (Cell &cell : array.cells())
      cell = array.format.wrap(cell.integer);
  return true;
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
  Type type = s.op->getResult(0).getType();
  // A shape of no entries may be spelled with one.
  if (shapeTypeLength(type) == 0)
    return s.addResult(Extents{0}) != nullptr;
  if (!s.addResult(shape) || !readInto(s, payload, s.results[0]))
    return false;
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || !vector.isScalable())
    return true;
  Cell splat = s.results.pop_back_val()[0];
  if (!s.addDeclaredResult())
    return false;
  fill(s.results[0], splat);
  return true;
}

/// A scalar is read once.
Code scalarConstant(Interpreter &interpreter, Instruction &instruction) {
  Slot &result = *instruction.results.front();
  Attribute payload = viewConstantValue(instruction.op, instruction.kind);
  std::optional<Format> format = Format::of(result.value.getType());
  if (!format || !isa<IntegerAttr, FloatAttr>(payload))
    return nullptr;
  Array value = Array::make(*format, {});
  if (!readPayload(payload, 0, value))
    return nullptr;
  return [&result, cell = format->isFloat()
                              ? value[0]
                              : result.format->wrap(value[0].integer)] {
    result.cell = cell;
    return true;
  };
}

/// Its attribute may have another type than its result, such as index.
bool llvmConstant(Step &s) {
  Attribute payload = s.op->getAttr("value");
  auto typed = dyn_cast<TypedAttr>(payload);
  std::optional<Format> format =
      typed ? Format::of(getElementTypeOrSelf(typed.getType())) : std::nullopt;
  auto elements = dyn_cast<ElementsAttr>(payload);
  if (!s.requireTypes(format && format->isFloat() == s.format().isFloat()) ||
      !s.addDeclaredResult())
    return false;
  const Array &result = s.results[0];
  std::optional<Array> stored = s.interpreter.allocate(
      *format, {elements ? elements.getNumElements() : 1});
  if (!stored || !readInto(s, payload, *stored) ||
      !s.requireTypes(stored->size() == result.size() ||
                      (elements && elements.isSplat())))
    return false;
  for (int64_t i = 0, e = result.size(); i < e; ++i) {
    Cell cell = (*stored)[stored->size() == e ? i : 0];
    result[i] = converted(s, cell, *format, s.format(), signOf(*format));
  }
  return true;
}

bool identity(Step &s) { return s.addResult(s[0]); }

/// Between integers or tensors that differ in signedness or in what is static.
bool unrealizedCast(Step &s) {
  if (s.operands.size() != 1 || s.formats.size() != 1)
    return runOpaque(s);
  const Slot &from = *s.instruction->operands[0],
             &to = *s.instruction->results[0];
  bool keepsCells = from.format->isNumber() &&
                    from.format->storesLike(*to.format) &&
                    from.isMemRef == to.isMemRef &&
                    elementShapeOf(from.value.getType()) ==
                        elementShapeOf(to.value.getType()) &&
                    (!from.declaredShape || !to.declaredShape ||
                     succeeded(verifyCompatibleShape(*from.declaredShape,
                                                     *to.declaredShape)));
  return keepsCells ? s.addResult(s[0]) : runOpaque(s);
}

/// Zeros, or what is not defined.
template <Status Everywhere>
bool uniform(Step &s) {
  const Slot &result = *s.instruction->results.front();
  if (!s.requireTypes(!result.isMemRef && result.declaredShape &&
                      !ShapedType::isDynamicShape(*result.declaredShape)) ||
      !s.addDeclaredResult())
    return false;
  fill(s.results[0], Cell::lacking(Everywhere));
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
    if (isTosa(s.kind) || declaration->hasAttr("is_mutable"))
      forgetContents(s, name);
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
  ++s.interpreter.writes;
  return true;
}

} // namespace

bool declareVariable(Step &s, StringAttr name, Type type, Attribute payload) {
  auto shaped = dyn_cast_or_null<ShapedType>(type);
  if (!s.requireTypes(shaped && shaped.hasStaticShape()))
    return false;
  std::optional<Array> array =
      s.interpreter.allocate(*s.interpreter.formatOf(type), shaped.getShape());
  if (!array)
    return false;
  s.interpreter.variables[name] = {*array, array};
  if (payload)
    return readInto(s, payload, *array);
  fill(*array, Cell::lacking(Status::Uninitialised));
  return true;
}

void forgetContents(Step &s, StringAttr name) {
  const Array &contents = s.interpreter.variables[name].value;
  if (!s.path())
    return;
  s.path()->fill(contents, llvm::xxh3_64bits(labelGlobal(name)));
  s.path()->isLost |= contents.format.isComplex();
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
  handlers.add({OpKind::ArithConstant, OpKind::IndexConstant}, scalarConstant);
  handlers.add({OpKind::Identity, OpKind::TensorCast}, identity);
  handlers.add({"builtin.unrealized_conversion_cast"}, unrealizedCast);
  handlers.add({OpKind::Variable}, [](Step &s) { return declare(s, s.op); });
  handlers.add({OpKind::VariableRead}, readVariable);
  handlers.add({OpKind::VariableWrite}, writeVariable);
  handlers.add({"ml_program.global_load", "ml_program.global_load_const"},
               readVariable);
  handlers.add({"ml_program.global_store"}, writeVariable);
  handlers.add({"ub.poison", "llvm.mlir.poison"}, uniform<Status::Poison>);
  handlers.add({"llvm.mlir.undef"}, uniform<Status::Uninitialised>);
  handlers.add({"llvm.mlir.zero"}, uniform<Status::Known>);
  handlers.add({"llvm.mlir.constant"}, llvmConstant);
}

} // namespace mlir::guard::eval
