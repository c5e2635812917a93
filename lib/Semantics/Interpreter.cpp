// Walks a function, op by op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Buffers.h"
#include "Effects.h"
#include "Semantics/Ops/Families.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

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
  addAffineOps(handlers);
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
  addMemRefOps(handlers);
  addPoolingOps(handlers);
  addReductionOps(handlers);
  addResizeOps(handlers);
  addShapeOps(handlers);
  addTensorOps(handlers);
  addVectorOps(handlers);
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
  auto release = [live = liveCells, size = *count](std::vector<Cell> *cells) {
    *live -= size;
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
  if (!format) {
    stop(Outcome::Kind::Unsupported, "it has a type that cannot be evaluated");
    return nullptr;
  }
  format->showsOverflow =
      options.showsHalfOverflow && format->semantics == &APFloat::IEEEhalf();
  if (options.allowsNarrowing && format->isFloat() && format->width == 64) {
    Format single = Format::ofFloat(APFloat::IEEEsingle());
    format->largest = single.largest;
    format->smallest = single.smallest;
    format->unitRoundoff = single.unitRoundoff;
  }
  known = std::make_unique<Format>(*format);
  return known.get();
}

Operation *Interpreter::findSymbol(StringAttr name) const {
  if (options.findSymbol)
    return options.findSymbol(name);
  return symbols && symbols->hasTrait<OpTrait::SymbolTable>()
             ? SymbolTable::lookupSymbolIn(symbols, name)
             : nullptr;
}

static Array mapCells(const Array &array, function_ref<Cell(Cell)> change) {
  Array result = Array::make(array.format, array.shape);
  for (auto [out, in] : llvm::zip(result.cells(), array.cells()))
    out = change(in);
  return result;
}

/// What is left of a tensor of 64 bits once a pass may hold it in 32.
static Array narrowed(const Array &array, const Format &format) {
  return mapCells(array, [&](Cell cell) {
    if (!cell.isKnown())
      return cell;
    if (format.isFloat())
      return roundReal(format, cell.real, cell.error);
    return llvm::isInt<32>(cell.integer) ? cell
                                         : Cell::lacking(Status::Overflow);
  });
}

bool Interpreter::bind(Value value, const Array &array) {
  const Format *format = formatOf(value.getType());
  if (!format)
    return false;
  if (!format->storesLike(array.format))
    return stop(Outcome::Kind::Unsupported, "its element types do not agree");
  if (bool(array.layout) != isa<BaseMemRefType>(value.getType()))
    return stop(Outcome::Kind::Unsupported,
                "it casts a memref to another type");
  if (array.layout && !fitsLayout(array, value.getType()))
    return stop(Outcome::Kind::Undefined,
                "a memref's offset or strides are not those of its type");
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
  auto tensor = dyn_cast<TensorType>(value.getType());
  bool isNarrowed = options.allowsNarrowing && tensor && format->width == 64 &&
                    !tensor.getElementType().isIndex();
  values[value] = {
      isNarrowed ? narrowed(array, *format) : array.readAs(*format), uses};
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

void Interpreter::applyChoices(OpKind kind,
                               MutableArrayRef<Array> arrays) const {
  if (!isTosa(kind) && !options.takesOtherChoices)
    return;
  for (Array &array : arrays) {
    const Format &format = array.format;
    // Processors flush the denormals of bf16, whatever the dialect.
    if (array.layout ||
        (!isTosa(kind) && format.semantics != &APFloat::BFloat()))
      continue;
    if (options.wrapsOverflow && !format.isFloat())
      for (Cell &cell : array.cells())
        if (cell.status == Status::Wrapped)
          cell.status = Status::Known;
    if (!options.takesOtherChoices || !format.isFloat() || format.width < 16)
      continue;
    double leastNormal = std::ldexp(1.0, format.minExponent);
    array = mapCells(array, [&](Cell cell) {
      if (cell.isKnown() && std::abs(cell.real) < leastNormal)
        cell.real = 0;
      return cell;
    });
  }
}

/// What cancels in a sum may, in another order, have swallowed a third term.
static void allowReassociation(Step &s) {
  StringRef name = s.op->getName().getStringRef();
  if ((s.kind != OpKind::Add && s.kind != OpKind::Sub && name != "arith.addf" &&
       name != "arith.subf") ||
      !s.format().isFloat())
    return;
  for (auto [sum, a, b] :
       llvm::zip(s.results[0].cells(), s[0].cells(), s[1].cells()))
    if (sum.isKnown() && std::isfinite(sum.real))
      sum.error = std::max<float>(
          sum.error,
          static_cast<float>(s.format().epsilon() / kMargin *
                             std::max(std::abs(a.real), std::abs(b.real))));
}

void Interpreter::addNoise(const Array &array) {
  if (!array.format.isFloat() || array.layout)
    return;
  for (Cell &cell : array.cells()) {
    bool isUp = options.noise == EvaluationOptions::Noise::RandomSigns
                    ? signs.next() % 2 != 0
                    : cell.real > 0;
    double error = std::exchange(cell.error, 0);
    cell.real += isUp ? error : -error;
  }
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
  if (!spend(kWorkPerStep) || !collect(op, step.operands))
    return false;
  if (options.takesOtherChoices)
    applyChoices(kind, step.operands);
  if (!handler(step) ||
      !step.require(step.results.size() == op->getNumResults(),
                    "has the wrong number of results"))
    return false;
  applyChoices(kind, step.results);
  if (options.takesOtherChoices)
    allowReassociation(step);
  if (options.noise != EvaluationOptions::Noise::None)
    for (const Array &result : step.results)
      addNoise(result);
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
  if (!compute(op, results) ||
      !llvm::all_of_zip(op->getResults(), results,
                        [&](Value result, const Array &array) {
                          return bind(result, array);
                        })) {
    if (!outcome.stoppedAt)
      outcome.stoppedAt = op;
    return false;
  }
  if (options.observe && depth == 1)
    for (auto [result, array] : llvm::zip(op->getResults(), results))
      if (!array.layout)
        options.observe(result, array);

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

bool Interpreter::runBlock(Block &block, ArrayRef<Array> arguments) {
  if (block.empty() || !block.back().hasTrait<OpTrait::IsTerminator>())
    return stop(Outcome::Kind::Unsupported, "it has a block without an end");
  if (block.getNumArguments() != arguments.size())
    return stop(Outcome::Kind::Undefined,
                "a region gets the wrong number of arguments");
  for (auto [argument, array] : llvm::zip(block.getArguments(), arguments))
    if (!bind(argument, array))
      return false;
  for (Operation &op : block.without_terminator())
    if (!execute(&op))
      return false;
  ++outcome.steps;
  return spend(kWorkPerStep);
}

/// `arguments` holds the terminator's operands, and then those of `next`.
bool Interpreter::branch(Operation *terminator, Block *&next,
                         Arrays &arguments) {
  if (!isa<cf::BranchOp, cf::CondBranchOp, cf::SwitchOp>(terminator)) {
    outcome.stoppedAt = terminator;
    return stop(Outcome::Kind::Unsupported,
                "'" + terminator->getName().getStringRef() +
                    "' cannot be evaluated");
  }
  unsigned taken = 0;
  if (!isa<cf::BranchOp>(terminator)) {
    const Array &flag = arguments.front();
    if (!Step(*this, terminator, OpKind::Other).requireKnown(flag[0]))
      return false;
    auto choice = dyn_cast<cf::SwitchOp>(terminator);
    taken = !choice && flag[0].integer == 0;
    if (choice && choice.getCaseValues())
      for (auto [number, value] :
           llvm::enumerate(choice.getCaseValues()->getValues<APInt>()))
        if (value.getZExtValue() == flag.format.toBits(flag[0]))
          taken = number + 1;
  }
  next = terminator->getSuccessor(taken);
  arguments.clear();
  for (Value operand : cast<BranchOpInterface>(terminator)
                           .getSuccessorOperands(taken)
                           .getForwardedOperands())
    arguments.push_back(valueOf(operand));
  return allowsSteps(1);
}

bool Interpreter::run(Region &region, ArrayRef<Array> arguments,
                      Arrays &yielded) {
  if (region.empty())
    return stop(Outcome::Kind::Unsupported, "it has an empty region");
  if (depth == kMaxDepth)
    return stop(Outcome::Kind::OverBudget, "its calls nest too deeply");
  llvm::SaveAndRestore nesting(depth, depth + 1);
  for (Block *block = &region.front();; arguments = yielded) {
    if (!runBlock(*block, arguments))
      return false;
    Operation *terminator = &block->back();
    yielded.clear();
    if (!collect(terminator, yielded))
      return false;
    if (terminator->getNumSuccessors() == 0)
      return true;
    if (!branch(terminator, block, yielded))
      return false;
  }
}

bool Interpreter::call(Operation *function, ArrayRef<Array> arguments,
                       Arrays &returned) {
  if (function->getNumRegions() != 1 || function->getRegion(0).empty())
    return stop(Outcome::Kind::Unsupported, "it has no body");
  llvm::DenseMap<Value, Binding> callerValues;
  values.swap(callerValues);
  SmallVector<Array, 0> callerStack = std::exchange(stack, {});
  bool finished = run(function->getRegion(0), arguments, returned);
  for (const Array &buffer : std::exchange(stack, std::move(callerStack)))
    buffer.storage->clear();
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

/// Runs the function, and records all that it leaves to be seen.
static bool runEntry(Interpreter &interpreter, FunctionOpInterface function,
                     ArrayRef<Array> inputs) {
  Arrays arguments(inputs.begin(), inputs.end()), results;
  for (auto [argument, type] :
       llvm::zip(arguments, function.getArgumentTypes()))
    if (isa<BaseMemRefType>(type) &&
        !copyToBuffer(interpreter, argument, type, Layout::Home::Borrowed))
      return false;
  if (!interpreter.call(function, arguments, results))
    return false;
  if (results.size() != function.getNumResults())
    return interpreter.stop(Outcome::Kind::Unsupported, "it does not return");

  Outcome &outcome = interpreter.outcome;
  for (Array &result : results)
    if (!copyToValue(interpreter, result))
      return false;
  for (auto [number, argument] : llvm::enumerate(arguments))
    if (argument.layout && copyToValue(interpreter, argument))
      outcome.state.push_back({labelArgument(number), argument});
  for (auto &[name, variable] : interpreter.variables)
    if (variable.initial && copyToValue(interpreter, variable.value))
      outcome.state.push_back(
          {labelGlobal(name), variable.value, variable.initial});
  if (outcome.returned())
    outcome.results.assign(results.begin(), results.end());
  return outcome.returned();
}

Outcome evaluate(Operation *function, Operation *symbols,
                 ArrayRef<Array> inputs, const EvaluationOptions &options) {
  Interpreter interpreter(symbols, options);
  auto entry = dyn_cast<FunctionOpInterface>(function);
  if (Operation *op = entry ? findUnsupported(function) : function) {
    interpreter.outcome.stoppedAt = op;
    interpreter.stop(Outcome::Kind::Unsupported,
                     "'" + op->getName().getStringRef() +
                         "' cannot be evaluated");
  } else if (!runEntry(interpreter, entry, inputs)) {
    interpreter.outcome.events.clear();
  }
  return std::move(interpreter.outcome);
}

} // namespace mlir::guard::eval
