// Runs blocks, regions and functions.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Buffers.h"
#include "EndlessLoop.h"
#include "Semantics/Ops/Families.h"
#include "Semantics/Terms/Path.h"
#include "Support/Text.h"
#include "Variants.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/SaveAndRestore.h"

#include <cstring>

namespace mlir::guard::eval {

/// What an op on arrays and an element cost.
constexpr int64_t kWorkPerStep = 400;
constexpr int64_t kWorkPerCell = 16;
constexpr uint64_t kWorkPerProgress = 1 << 28;
constexpr unsigned kMaxDepth = 128;
constexpr int64_t kLargeArray = 4096;

Interpreter::Interpreter(Operation *symbols, const EvaluationOptions &options)
    : symbols(symbols), options(options), indexWidth(indexWidthIn(symbols)) {
  reset({});
}

void Interpreter::reset(const Surroundings &around) {
  surroundings = around;
  outcome = {};
  variables.clear();
  races = {};
  calls.clear();
  // A cell of zeros is the number 0.
  complexNumbers.assign(1, {});
  signs = Random(/*seed=*/0);
  bulkWork = 0;
  for (Slot &slot : slots) {
    slot.array.storage = nullptr;
    slot.array.layout = nullptr;
  }
}

bool Interpreter::stop(Outcome::Kind kind, const Twine &reason) {
  outcome.kind = kind;
  outcome.reason = reason.str();
  return false;
}

bool Interpreter::stop(Outcome::Kind kind, Operation *op, const Twine &what) {
  return stop(kind,
              "'" + printable(op->getName().getStringRef()) + "' " + what);
}

bool Interpreter::spend(WideInt work) {
  if (work > options.maxWork - outcome.work)
    return stop(Outcome::Kind::OverBudget, "it needs more work than allowed");
  if (options.path && options.path->isLost)
    return stop(Outcome::Kind::Unsupported,
                "an element cannot be put in terms");
  uint64_t earlier = outcome.work;
  outcome.work += static_cast<uint64_t>(work);
  if (options.progress &&
      earlier / kWorkPerProgress != outcome.work / kWorkPerProgress)
    options.progress(outcome.work);
  return true;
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

Operation *Interpreter::findSymbol(StringAttr name) const {
  if (options.findSymbol)
    return options.findSymbol(name);
  return symbols && symbols->hasTrait<OpTrait::SymbolTable>()
             ? SymbolTable::lookupSymbolIn(symbols, name)
             : nullptr;
}

Cell Interpreter::complexOf(Cell real, Cell imaginary) {
  complexNumbers.emplace_back(real, imaginary);
  return Cell::ofInteger(static_cast<int64_t>(complexNumbers.size() - 1));
}

std::pair<Cell, Cell> Interpreter::partsOf(Cell complex) const {
  if (complex.isKnown())
    return complexNumbers[complex.integer];
  return {Cell::lacking(complex.status), Cell::lacking(complex.status)};
}

/// Ops make indices of 64 bits, whatever the data layout says.
static Array wrapped(const Array &array, const Format &format) {
  Array result = Array::make(format, array.shape);
  for (auto [out, in] : llvm::zip(result.cells(), array.cells())) {
    out = in;
    out.integer = format.wrap(in.integer).integer;
  }
  return result;
}

static std::string describeMisfit(Value value, ArrayRef<int64_t> shape) {
  Operation *maker = value.getDefiningOp();
  std::string reason;
  llvm::raw_string_ostream(reason)
      << (maker ? "the result of '" + maker->getName().getStringRef() + "'"
                : Twine("an argument"))
      << " has shape " << printList(shape) << ", which does not fit its type "
      << value.getType();
  return reason;
}

bool Interpreter::bind(Slot &slot, Array array) {
  const Format &format = *slot.format;
  if (slot.holdsIndex && array.format.width == 64 && format.width != 64 &&
      !array.layout)
    array = wrapped(array, format);
  if (!format.storesLike(array.format))
    return stop(Outcome::Kind::Unsupported, "its element types do not agree");
  if (bool(array.layout) != slot.isMemRef)
    return stop(Outcome::Kind::Unsupported,
                "it casts a memref to another type");
  if (slot.declaredShape && !fitsShape(array.shape, *slot.declaredShape))
    return stop(Outcome::Kind::Undefined,
                describeMisfit(slot.value, array.shape));
  if (array.layout && !fitsLayout(array, slot.value.getType()))
    return stop(Outcome::Kind::Undefined,
                "a memref's offset or strides are not those of its type");
  if (format.isUnsigned != array.format.isUnsigned)
    array = array.readAs(format);
  if (slot.isScalar)
    slot.cell = array[0];
  else if (options.allowsNarrowing && format.width == 64 && format.isNumber() &&
           !slot.holdsIndex && isa<TensorType>(slot.value.getType()))
    slot.array = narrowed(array, format);
  else
    slot.array = std::move(array);
  return true;
}

static bool gather(Interpreter &interpreter, ArrayRef<Slot *> slots,
                   SmallVectorImpl<Array> &arrays) {
  arrays.clear();
  for (const Slot *slot : slots)
    if (!arrays.emplace_back(slot->get()).storage)
      return interpreter.stop(Outcome::Kind::Unsupported,
                              "it uses a value out of order");
  return true;
}

static void release(const Instruction &instruction) {
  for (Slot *slot : instruction.dying)
    slot->array.storage = nullptr;
}

bool Interpreter::compute(Instruction &instruction, Arrays &results) {
  Operation *op = instruction.op;
  Step step(*this, op, instruction.kind, &instruction);
  for (const Slot *result : instruction.results)
    step.formats.push_back(result->format);
  if (!spend(kWorkPerStep) ||
      !gather(*this, instruction.operands, step.operands))
    return false;
  if (options.takesOtherChoices)
    applyChoices(options, step, step.operands);
  uint64_t earlier = outcome.work;
  Handler handler = instruction.takesTerms || !step.holdsTerms()
                        ? instruction.handler
                        : runUninterpreted;
  if (!handler(step) ||
      !step.require(step.results.size() == instruction.results.size(),
                    "has the wrong number of results"))
    return false;
  if (isTosa(step.kind) && op->getNumRegions() == 0)
    bulkWork += outcome.work - earlier;
  applyChoices(options, step, step.results);
  if (options.takesOtherChoices)
    allowReassociation(step);
  if (options.noise != EvaluationOptions::Noise::None)
    for (const Array &result : step.results)
      addNoise(options, signs, result);
  results = std::move(step.results);
  return true;
}

bool Interpreter::runHandler(Instruction &instruction) {
  Arrays results;
  if (!compute(instruction, results))
    return false;
  for (auto [slot, array] : llvm::zip(instruction.results, results))
    if (!bind(*slot, std::move(array)))
      return false;
  return true;
}

/// The next op loads all of a cell at once, which stalls the processor if its
/// fields were stored one by one.
static void storeWhole(Cell &to, Cell cell) {
  using Whole __attribute__((vector_size(sizeof(Cell)))) = uint64_t;
  auto whole = llvm::bit_cast<Whole>(cell);
  std::memcpy(static_cast<void *>(&to), &whole, sizeof(Cell));
}

bool Interpreter::runKernel(Instruction &instruction) {
  Cell operands[3];
  Cell *next = operands;
  for (const Slot *operand : instruction.operands)
    *next++ = operand->cell;
  Cell &result = instruction.results.front()->cell;
  storeWhole(result, instruction.kernels.front()(operands));
  return result.status != Status::Trap ||
         stop(Outcome::Kind::Undefined, instruction.op, kTraps);
}

bool Interpreter::apply(Operation *op, ArrayRef<Array> operands,
                        Arrays &results) {
  Instruction instruction;
  if (!prepare(op, instruction))
    return false;
  for (auto [slot, array] : llvm::zip(instruction.operands, operands))
    if (!slot->isScalar)
      slot->array = array;
    else if (!bind(*slot, array))
      return false;
  if (!instruction.code && instruction.handler)
    return compute(instruction, results);
  return (instruction.code ? instruction.code() : runKernel(instruction)) &&
         gather(*this, instruction.results, results);
}

bool Interpreter::run(Body &body) {
  if (depth == kMaxDepth)
    return stop(Outcome::Kind::OverBudget, "its calls nest too deeply");
  llvm::SaveAndRestore nesting(depth, depth + 1);
  if (!spend(kWorkPerOp * static_cast<int64_t>(body.instructions.size() + 1)))
    return false;
  bool observes = depth == 1 && options.observe;
  for (Instruction &instruction : body.instructions) {
    bool finished = false;
    if (instruction.code)
      finished = instruction.code();
    else if (instruction.handler)
      finished = runHandler(instruction);
    else
      finished = runKernel(instruction);
    if (!finished) {
      if (!outcome.stoppedAt)
        outcome.stoppedAt = instruction.op;
      return false;
    }
    if (observes)
      for (const Slot *result : instruction.results)
        if (!result->isMemRef && result->format->isNumber())
          options.observe(result->value, result->get());
    release(instruction);
    ++outcome.steps;
  }
  return true;
}

bool Interpreter::collect(Body &from, Arrays &yielded) {
  bool isWhole = gather(*this, from.terminator.operands, yielded);
  release(from.terminator);
  return isWhole;
}

/// All are read before any is written, since a loop may swap its values.
static bool transfer(Interpreter &interpreter, const Instruction &terminator,
                     ArrayRef<Slot *> from, ArrayRef<Slot *> to) {
  SmallVector<Cell, 4> cells;
  Arrays arrays;
  for (const Slot *slot : from)
    if (slot->isScalar)
      cells.push_back(slot->cell);
    else
      arrays.push_back(slot->array);
  release(terminator);
  for (auto [source, target] :
       llvm::zip(llvm::reverse(from), llvm::reverse(to)))
    if (source->isScalar)
      target->cell = cells.pop_back_val();
    else if (!interpreter.bind(*target, arrays.pop_back_val()))
      return false;
  return true;
}

bool Interpreter::forward(Body &from, ArrayRef<Slot *> to) {
  return to.empty() ||
         transfer(*this, from.terminator,
                  ArrayRef(from.terminator.operands).take_back(to.size()), to);
}

bool Interpreter::branch(Body &from, Block *&next) {
  Operation *terminator = from.terminator.op;
  StringRef name = terminator->getName().getStringRef();
  bool jumps = isa<cf::BranchOp>(terminator) || name == "llvm.br";
  if (!jumps && !isa<cf::CondBranchOp, cf::SwitchOp>(terminator) &&
      name != "llvm.cond_br")
    return stop(Outcome::Kind::Unsupported, terminator, "cannot be evaluated");
  unsigned taken = 0;
  if (!jumps) {
    const Slot &flag = *from.terminator.operands.front();
    Step step(*this, terminator, OpKind::Other);
    auto choice = dyn_cast<cf::SwitchOp>(terminator);
    Extents cases(choice ? 0 : 1, 1);
    if (!step.requireTypes(flag.format->isNumber()))
      return false;
    if (choice && choice.getCaseValues())
      for (const APInt &value : choice.getCaseValues()->getValues<APInt>())
        cases.push_back(value.getSExtValue());
    std::optional<size_t> found = step.findCase(flag.cell, *flag.format, cases);
    if (!found)
      return false;
    taken = choice ? (*found + 1) % (cases.size() + 1) : *found;
  }
  next = terminator->getSuccessor(taken);
  SmallVector<Slot *> operands;
  for (Value operand : cast<BranchOpInterface>(terminator)
                           .getSuccessorOperands(taken)
                           .getForwardedOperands())
    operands.push_back(&slotOf(operand));
  Body *body = prepare(*next);
  return body && transfer(*this, from.terminator, operands, body->arguments) &&
         spend(kWorkPerStep / 4) && allowsLoop(0);
}

bool Interpreter::run(Region &region, ArrayRef<Array> arguments,
                      Arrays &yielded) {
  if (region.empty())
    return stop(Outcome::Kind::Unsupported, "it has an empty region");
  Block *block = &region.front();
  Body *body = prepare(*block);
  if (!body)
    return false;
  if (body->arguments.size() != arguments.size())
    return stop(Outcome::Kind::Undefined,
                "a region gets the wrong number of arguments");
  for (auto [slot, array] : llvm::zip(body->arguments, arguments))
    if (!bind(*slot, array))
      return false;
  for (EndlessLoop endless(*this, region); run(*body); body = prepare(*block)) {
    Operation *terminator = body->terminator.op;
    bool isLast = terminator->getNumSuccessors() == 0;
    if (isLast && terminator->getName().getStringRef() != "ub.unreachable")
      return collect(*body, yielded);
    if (isLast)
      stop(Outcome::Kind::Undefined, terminator, "is reached");
    else if (branch(*body, block) && endless.allows(*block))
      continue;
    if (!outcome.stoppedAt)
      outcome.stoppedAt = terminator;
    break;
  }
  return false;
}

bool Interpreter::call(Operation *function, ArrayRef<Array> arguments,
                       Arrays &returned) {
  if (function->getNumRegions() != 1 || function->getRegion(0).empty())
    return stop(Outcome::Kind::Unsupported, "it has no body");
  // A function that calls itself needs its slots twice.
  std::vector<std::pair<Cell, Array>> saved;
  if (llvm::is_contained(activeFunctions, function)) {
    if (!spend(WideInt(slots.size()) * 4 * kWorkPerOp) || !allowsLoop(0))
      return false;
    for (const Slot &slot : slots)
      saved.emplace_back(slot.cell, slot.array);
  }
  activeFunctions.push_back(function);
  size_t allocas = stack.size();
  bool finished = run(function->getRegion(0), arguments, returned);
  freeAllocas(*this, allocas);
  activeFunctions.pop_back();
  for (auto [slot, values] : llvm::zip(slots, saved))
    std::tie(slot.cell, slot.array) = std::move(values);
  return finished;
}

} // namespace mlir::guard::eval
