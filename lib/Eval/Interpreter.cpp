// Walks a function, op by op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Ops/Families.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"

namespace mlir::guard::eval {

/// What an op and an element cost, where a multiply-add of a dot product is 1.
constexpr int64_t kWorkPerStep = 500;
constexpr int64_t kWorkPerCell = 16;
constexpr uint64_t kWorkPerProgress = 1 << 28;
constexpr int64_t kMaxLoopSteps = 400'000;
constexpr unsigned kMaxDepth = 128;
constexpr int64_t kLargeArray = 4096;

static Handlers collectHandlers() {
  Handlers handlers;
  addArithFloatOps(handlers);
  addArithIntegerOps(handlers);
  addBlockScaledOps(handlers);
  addCheckOps(handlers);
  addControlFlowOps(handlers);
  addConversionOps(handlers);
  addConvolutionOps(handlers);
  addDataOps(handlers);
  addElementwiseOps(handlers);
  addFourierOps(handlers);
  addGatherScatterOps(handlers);
  addLayoutOps(handlers);
  addLinalgOps(handlers);
  addPoolingOps(handlers);
  addReductionOps(handlers);
  addResizeOps(handlers);
  addShapeOps(handlers);
  addTensorOps(handlers);
  return handlers;
}

static Handler handlerOf(OperationName name, OpKind kind) {
  static const Handlers handlers = collectHandlers();
  if (!name.isRegistered())
    return nullptr;
  if (Handler handler = handlers.lookup(name.getStringRef()))
    return handler;
  return handlers.lookup(nameOf(kind));
}

bool canEvaluate(OperationName name) {
  return handlerOf(name, kindOf(name)) != nullptr;
}

bool Interpreter::stop(Outcome::Kind kind, const Twine &reason) {
  outcome.kind = kind;
  outcome.reason = reason.str();
  return false;
}

bool Interpreter::spend(WideInt work) {
  if (work > options.maxWork - outcome.work)
    return stop(Outcome::Kind::OverBudget, "it needs more work than allowed");
  uint64_t earlier = outcome.work;
  outcome.work += static_cast<uint64_t>(work);
  if (options.progress &&
      earlier / kWorkPerProgress != outcome.work / kWorkPerProgress)
    options.progress(outcome.work);
  return true;
}

bool Interpreter::allowsSteps(WideInt steps) {
  return outcome.steps + steps <= kMaxLoopSteps ||
         stop(Outcome::Kind::Unsupported, "its loops are too long to evaluate");
}

std::optional<Array> Interpreter::allocate(const Format &format,
                                           ArrayRef<int64_t> shape) {
  if (llvm::any_of(shape, [](int64_t extent) { return extent < 0; })) {
    stop(Outcome::Kind::Undefined, "a tensor has a negative extent");
    return std::nullopt;
  }
  std::optional<int64_t> count =
      boundedCount(shape, options.maxCells - *liveCells);
  if (!count) {
    stop(Outcome::Kind::OverBudget, "it needs more memory than allowed");
    return std::nullopt;
  }
  if (!spend(WideInt(*count) * kWorkPerCell))
    return std::nullopt;
  if (*count < kLargeArray)
    return Array::make(format, shape);
  *liveCells += *count;
  auto release = [live = liveCells](std::vector<Cell> *cells) {
    *live -= static_cast<int64_t>(cells->size());
    delete cells;
  };
  return Array{
      format, Extents(shape), {new std::vector<Cell>(*count), release}};
}

const Format *Interpreter::formatOf(Type type) {
  std::unique_ptr<Format> &known = formats[type];
  if (known)
    return known.get();
  std::optional<Format> format = elementFormatOf(type);
  if (isa<MemRefType>(type))
    stop(Outcome::Kind::Unsupported, "it works on memrefs");
  else if (!format)
    stop(Outcome::Kind::Unsupported, "it has a type that cannot be evaluated");
  else
    known = std::make_unique<Format>(*format);
  return known.get();
}

bool Interpreter::bind(Value value, const Array &array) {
  const Format *format = formatOf(value.getType());
  if (!format)
    return false;
  if (!format->storesLike(array.format))
    return stop(Outcome::Kind::Unsupported, "its element types do not agree");
  if (!fitsType(array.shape, value.getType())) {
    Operation *maker = value.getDefiningOp();
    std::string reason;
    llvm::raw_string_ostream(reason)
        << (maker ? "the result of '" + maker->getName().getStringRef() + "'"
                  : Twine("an argument"))
        << " has shape " << printList(array.shape)
        << ", which does not fit its type " << value.getType();
    return stop(Outcome::Kind::Undefined, reason);
  }
  size_t uses = array.size() < kLargeArray
                    ? 0
                    : std::distance(value.use_begin(), value.use_end());
  values[value] = {array.readAs(*format), uses};
  return true;
}

bool Interpreter::collect(Operation *op, SmallVectorImpl<Array> &operands) {
  for (Value operand : op->getOperands()) {
    auto found = values.find(operand);
    if (found == values.end())
      return stop(Outcome::Kind::Unsupported, "it uses a value out of order");
    operands.push_back(found->second.array);
  }
  return true;
}

bool Interpreter::compute(Operation *op, Arrays &results) {
  auto [entry, isNew] = dispatch.try_emplace(op->getName());
  if (isNew) {
    OpKind kind = kindOf(op->getName());
    entry->second = {handlerOf(op->getName(), kind), kind};
  }
  auto [handler, kind] = entry->second;
  if (!handler)
    return stop(Outcome::Kind::Unsupported,
                "'" + op->getName().getStringRef() + "' cannot be evaluated");

  Step step(*this, op, kind);
  for (Type type : op->getResultTypes())
    if (!step.formats.emplace_back(formatOf(type)))
      return false;
  if (!spend(kWorkPerStep) || !collect(op, step.operands) || !handler(step) ||
      !step.require(step.results.size() == op->getNumResults(),
                    "has the wrong number of results"))
    return false;
  results = std::move(step.results);
  return true;
}

bool Interpreter::apply(Operation *op, ArrayRef<Array> operands,
                        Arrays &results) {
  for (auto [operand, array] : llvm::zip(op->getOperands(), operands))
    values[operand] = {array, 0};
  return compute(op, results);
}

bool Interpreter::execute(Operation *op) {
  Arrays results;
  if (!compute(op, results))
    return false;
  for (auto [result, array] : llvm::zip(op->getResults(), results))
    if (!bind(result, array))
      return false;

  // A use in a nested region may come round again, so it is never counted off.
  for (Value operand : op->getOperands()) {
    auto found = values.find(operand);
    if (found->second.usesLeft == 0 ||
        operand.getParentBlock() != op->getBlock())
      continue;
    if (--found->second.usesLeft == 0)
      values.erase(found);
  }
  ++outcome.steps;
  return true;
}

bool Interpreter::run(Region &region, ArrayRef<Array> arguments,
                      Arrays &yielded) {
  if (!region.hasOneBlock() || region.front().empty() ||
      !region.front().back().hasTrait<OpTrait::IsTerminator>() ||
      region.front().back().getNumSuccessors() != 0)
    return stop(Outcome::Kind::Unsupported, "it has unstructured control flow");
  if (depth == kMaxDepth)
    return stop(Outcome::Kind::OverBudget, "its calls nest too deeply");
  Block &block = region.front();
  if (block.getNumArguments() != arguments.size())
    return stop(Outcome::Kind::Undefined,
                "a region gets the wrong number of arguments");
  for (auto [argument, array] : llvm::zip(block.getArguments(), arguments))
    if (!bind(argument, array))
      return false;

  ++depth;
  for (Operation &op : block.without_terminator())
    if (!execute(&op))
      return false;
  --depth;
  ++outcome.steps;
  yielded.clear();
  return spend(kWorkPerStep) && collect(&block.back(), yielded);
}

bool Interpreter::call(Operation *function, ArrayRef<Array> arguments,
                       Arrays &returned) {
  if (function->getNumRegions() != 1 || function->getRegion(0).empty())
    return stop(Outcome::Kind::Unsupported, "it calls an external function");
  llvm::DenseMap<Value, Binding> callerValues;
  values.swap(callerValues);
  bool finished = run(function->getRegion(0), arguments, returned);
  values = std::move(callerValues);
  return finished;
}

/// Finding such an op first saves running all that comes before it.
static Operation *findUnsupported(Operation *function) {
  llvm::SmallDenseSet<OperationName, 16> seen;
  for (Region &region : function->getRegions())
    for (Operation &op : region.getOps())
      if (seen.insert(op.getName()).second &&
          !op.hasTrait<OpTrait::IsTerminator>() && !canEvaluate(op.getName()))
        return &op;
  return nullptr;
}

Outcome evaluate(Operation *function, Operation *symbols,
                 ArrayRef<Array> inputs, const EvaluationOptions &options) {
  if (Operation *op = findUnsupported(function))
    return Outcome::stopped(Outcome::Kind::Unsupported,
                            "'" + op->getName().getStringRef() +
                                "' cannot be evaluated");
  Interpreter interpreter(symbols, options);
  Arrays results;
  if (interpreter.call(function, inputs, results))
    interpreter.outcome.results.assign(results.begin(), results.end());
  return std::move(interpreter.outcome);
}

} // namespace mlir::guard::eval
