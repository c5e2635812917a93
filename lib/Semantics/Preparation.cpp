// Turns blocks into instructions.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Semantics/Ops/Families.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard::eval {

const Format *Interpreter::formatOf(Type type) {
  using Overflow = EvaluationOptions::Overflow;
  std::unique_ptr<Format> &format = formats[type];
  if (format)
    return format.get();
  format = std::make_unique<Format>(cellFormatOf(type));
  if (getElementTypeOrSelf(getElementTypeOrSelf(type)).isIndex() &&
      format->isNumber())
    *format = Format::ofInteger(indexWidth);
  format->showsOverflow =
      format->hasInfinity && (options.overflow == Overflow::Shown ||
                              (options.overflow == Overflow::ShownInHalves &&
                               format->semantics == &APFloat::IEEEhalf()));
  if (options.allowsNarrowing && format->isFloat() && format->width == 64) {
    Format single = Format::ofFloat(APFloat::IEEEsingle());
    format->largest = single.largest;
    format->smallest = single.smallest;
    format->unitRoundoff = single.unitRoundoff;
  }
  return format.get();
}

Slot &Interpreter::slotOf(Value value) {
  Slot *&slot = slotsByValue[value];
  if (slot)
    return *slot;
  Type type = value.getType();
  slot = &slots.emplace_back();
  slot->value = value;
  slot->format = formatOf(type);
  slot->declaredShape = declaredShapeOf(type);
  slot->isMemRef = isa<BaseMemRefType>(type);
  slot->isScalar = !isa<TensorType, BaseMemRefType, VectorType>(type) &&
                   slot->declaredShape->empty();
  slot->holdsIndex = getElementTypeOrSelf(type).isIndex();
  return *slot;
}

void Interpreter::connect(Operation *op, Instruction &instruction) {
  instruction.op = op;
  instruction.kind = kindOf(op->getName());
  for (Value operand : op->getOperands())
    instruction.operands.push_back(&slotOf(operand));
  for (Value result : op->getResults())
    instruction.results.push_back(&slotOf(result));
}

static auto slotsOf(const Instruction &instruction) {
  return llvm::concat<Slot *const>(instruction.operands, instruction.results);
}

/// Null unless the op would have to compute on what is no number.
static const Slot *findStrangeValue(const Instruction &instruction) {
  constexpr StringLiteral kMovers[] = {
      "affine", "bufferization", "builtin", "cf",  "func",   "linalg",
      "memref", "ml_program",    "shape",   "scf", "tensor", "ub"};
  StringRef dialect = instruction.op->getName().getDialectNamespace();
  bool onlyMoves = instruction.kind == OpKind::ArithSelect ||
                   (llvm::is_contained(kMovers, dialect) &&
                    instruction.op->getName().stripDialect() != "bitcast");
  bool takesComplex =
      dialect == "complex" || instruction.kind == OpKind::ArithConstant;
  for (const Slot *slot : slotsOf(instruction))
    if (!onlyMoves && !slot->format->isNumber() &&
        !(takesComplex && slot->format->isComplex()))
      return slot;
  return nullptr;
}

static bool makeKernels(KernelMaker make, Instruction &instruction,
                        const EvaluationOptions &options) {
  if (llvm::any_of(slotsOf(instruction), [](const Slot *slot) {
        return slot->isMemRef || !slot->format->isNumber();
      }))
    return false;
  ScalarOp scalar{instruction.op, {}, nullptr, 0, options};
  for (const Slot *operand : instruction.operands)
    scalar.operands.push_back(operand->format);
  for (const Slot *result : instruction.results) {
    scalar.result = result->format;
    if (!instruction.kernels.emplace_back(make(scalar)))
      return false;
    ++scalar.resultNumber;
  }
  return true;
}

bool Interpreter::prepare(Operation *op, Instruction &instruction) {
  constexpr size_t kMaxKernelOperands = 3;
  connect(op, instruction);
  const Handlers::Meaning *meaning = Handlers::find(op->getName());
  const Slot *strange = meaning ? findStrangeValue(instruction) : nullptr;
  if (meaning && !strange) {
    if (meaning->makeKernel &&
        makeKernels(meaning->makeKernel, instruction, options)) {
      // The variants of a run change values between one op and the next.
      bool isPlain = !options.takesOtherChoices &&
                     options.noise == EvaluationOptions::Noise::None &&
                     !isTosa(instruction.kind);
      if (!isPlain || instruction.results.size() != 1 ||
          instruction.operands.size() > kMaxKernelOperands ||
          !llvm::all_of(slotsOf(instruction),
                        [](const Slot *slot) { return slot->isScalar; }))
        instruction.handler = mapKernels;
      return true;
    }
    instruction.handler = meaning->handler;
    instruction.takesTerms = meaning->takesTerms;
    if (meaning->makeCode)
      instruction.code = meaning->makeCode(*this, instruction);
    if (instruction.code || instruction.handler)
      return true;
  }
  if (prepareExpansion(instruction))
    return true;
  if (mayBeOpaque(*this, op)) {
    instruction.handler = runOpaque;
    return true;
  }
  outcome.stoppedAt = op;
  std::string what = "cannot be evaluated";
  if (strange)
    llvm::raw_string_ostream(what)
        << " on " << getElementTypeOrSelf(strange->value);
  return stop(Outcome::Kind::Unsupported, op, what);
}

/// Tells the last user of a tensor or a vector that it is the last. A use in
/// another block may come round again.
static void noteLastUse(Slot *slot, Block &block,
                        llvm::DenseMap<Operation *, Instruction *> &byOp) {
  if (slot->isScalar || slot->isMemRef)
    return;
  Instruction *last = byOp.lookup(slot->value.getDefiningOp());
  for (Operation *user : slot->value.getUsers()) {
    Instruction *next = byOp.lookup(block.findAncestorOpInBlock(*user));
    if (!next)
      return;
    if (!last || last->op->isBeforeInBlock(next->op))
      last = next;
  }
  if (last)
    last->dying.push_back(slot);
}

Body *Interpreter::prepare(Block &block) {
  if (auto found = bodies.find(&block); found != bodies.end())
    return found->second.get();
  if (block.empty() || !block.back().hasTrait<OpTrait::IsTerminator>()) {
    if (block.empty())
      stop(Outcome::Kind::Unsupported, "it has a block without an end");
    else
      stop(Outcome::Kind::Unsupported, outcome.stoppedAt = &block.back(),
           "cannot be evaluated");
    return nullptr;
  }
  auto body = std::make_unique<Body>();
  for (Value argument : block.getArguments())
    body->arguments.push_back(&slotOf(argument));
  body->instructions.resize(block.getOperations().size() - 1);
  llvm::DenseMap<Operation *, Instruction *> byOp;
  for (auto [op, instruction] : llvm::zip(block, body->instructions)) {
    if (!prepare(&op, instruction))
      return nullptr;
    byOp[&op] = &instruction;
  }
  connect(&block.back(), body->terminator);
  byOp[&block.back()] = &body->terminator;

  for (Slot *argument : body->arguments)
    noteLastUse(argument, block, byOp);
  for (Instruction &instruction : body->instructions)
    for (Slot *result : instruction.results)
      noteLastUse(result, block, byOp);
  // Its parent runs those regions afterwards.
  if (block.back().getNumRegions() != 0)
    body->terminator.dying.clear();
  return (bodies[&block] = std::move(body)).get();
}

} // namespace mlir::guard::eval
