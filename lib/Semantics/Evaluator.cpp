// Passes values into a run, and records all that it leaves to be seen.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Buffers.h"
#include "Effects.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::guard::eval {

bool Interpreter::unflatten(Array &array, Type type) {
  const Format &format = *formatOf(type);
  if (format.storesLike(array.format) || format.isFloat())
    return true;
  ArrayRef<int64_t> shape = array.shape;
  std::optional<Array> result =
      allocate(format, format.isComplex() ? shape.drop_back() : shape);
  if (!result)
    return false;
  for (int64_t i = 0, e = result->size(); i < e; ++i)
    (*result)[i] = format.isComplex()
                       ? complexOf(array[2 * i], array[(2 * i) + 1])
                       : format.wrap(array[i].integer);
  array = *result;
  return true;
}

bool Interpreter::flatten(Array &array) {
  if (!copyToValue(*this, array))
    return false;
  if (!array.format.isComplex())
    return true;
  Extents shape = array.shape;
  shape.push_back(2);
  std::optional<Array> result = allocate(array.format.partFormat(), shape);
  if (!result)
    return false;
  for (int64_t i = 0, e = array.size(); i < e; ++i)
    std::tie((*result)[2 * i], (*result)[(2 * i) + 1]) = partsOf(array[i]);
  array = *result;
  return true;
}

static bool passArguments(Interpreter &interpreter, TypeRange types,
                          Arrays &arguments) {
  for (auto [number, argument, type] : llvm::enumerate(arguments, types)) {
    if (!interpreter.unflatten(argument, type))
      return false;
    if (!isa<BaseMemRefType>(type))
      continue;
    if (!copyToBuffer(interpreter, argument, type, Home::Caller))
      return false;
    argument.layout->allocation->argument = number;
    for (size_t i = 0; i < number && interpreter.surroundings.overlaps; ++i)
      if (types[i] == type && arguments[i].shape == argument.shape)
        argument = arguments[i];
  }
  return true;
}

/// Memory that is gone, or was never there, may hold anything.
static bool show(Interpreter &interpreter, Array &array, Type type) {
  if (array.layout && !isAccessible(array)) {
    Extents shape = array.shape;
    llvm::append_range(shape, array.layout->element);
    std::optional<Array> blank = interpreter.allocate(array.format, shape);
    if (!blank)
      return false;
    for (Cell &cell : blank->cells())
      cell.status = Status::Uninitialised;
    array = *blank;
  }
  if (!interpreter.flatten(array))
    return false;
  // An index leaves as it came, in 64 bits.
  if (type && !array.format.isFloat())
    array.format.width = cellFormatOf(type).width;
  return true;
}

static bool runEntry(Interpreter &interpreter, FunctionOpInterface function,
                     ArrayRef<Array> inputs) {
  Arrays arguments(inputs.begin(), inputs.end()), results;
  ArrayRef<Type> types = function.getArgumentTypes();
  if (!llvm::all_of_zip(types, inputs, [](Type type, const Array &input) {
        return FlatType(type).format.storesLike(input.format);
      }))
    return interpreter.stop(Outcome::Kind::Unsupported,
                            "its arguments are lowered to LLVM");
  if (!passArguments(interpreter, types, arguments) ||
      !interpreter.call(function, arguments, results))
    return false;
  if (results.size() != function.getNumResults())
    return interpreter.stop(Outcome::Kind::Unsupported, "it does not return");

  Outcome &outcome = interpreter.outcome;
  for (auto [result, type] : llvm::zip(results, function.getResultTypes()))
    if (!show(interpreter, result, type))
      return false;
  for (auto [number, argument, type] : llvm::enumerate(arguments, types))
    if (argument.layout && show(interpreter, argument, type))
      outcome.state.push_back({labelArgument(number), argument});
  for (auto &[name, variable] : interpreter.variables)
    if (variable.initial && show(interpreter, variable.value, {}) &&
        show(interpreter, *variable.initial, {}))
      outcome.state.push_back(
          {labelGlobal(name), variable.value, variable.initial});
  if (outcome.returned())
    outcome.results.assign(results.begin(), results.end());
  return outcome.returned();
}

Evaluator::Evaluator(Operation *function, Operation *symbols,
                     const EvaluationOptions &options)
    : function(function),
      interpreter(std::make_unique<Interpreter>(symbols, options)) {}

Evaluator::~Evaluator() = default;

Outcome Evaluator::run(ArrayRef<Array> inputs,
                       const Surroundings &surroundings) {
  interpreter->reset(surroundings);
  Outcome &outcome = interpreter->outcome;
  auto entry = dyn_cast<FunctionOpInterface>(function);
  if (!entry)
    interpreter->stop(Outcome::Kind::Unsupported, outcome.stoppedAt = function,
                      "cannot be evaluated");
  else if (!runEntry(*interpreter, entry, inputs))
    outcome.events.clear();
  Outcome finished = std::move(outcome);
  interpreter->reset({});
  return finished;
}

const std::map<std::string, bool> &Evaluator::getOpaqueOps() const {
  return interpreter->opaqueOps;
}

} // namespace mlir::guard::eval
