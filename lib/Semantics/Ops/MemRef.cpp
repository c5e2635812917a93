// Allocation of memrefs, and access to their elements.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include "Access.h"
#include "Combiner.h"
#include "Families.h"

namespace mlir::guard::eval {

bool readIndex(Interpreter &interpreter, Operation *op, ArrayRef<Slot *> slots,
               Extents &index) {
  for (const Slot *slot : slots) {
    if (!slot->cell.isKnown())
      return Step(interpreter, op, OpKind::Other).requireKnown(slot->cell);
    index.push_back(slot->cell.integer);
  }
  return true;
}

static std::optional<int64_t> locate(Interpreter &interpreter, Operation *op,
                                     const Array &memref,
                                     ArrayRef<int64_t> index) {
  std::optional<int64_t> position =
      memref.layout ? Memory(interpreter, memref).locate(index) : std::nullopt;
  if (!position)
    interpreter.stop(Outcome::Kind::Undefined, op,
                     memref.layout && memref.layout->allocation->isFreed
                         ? "uses a memref that is freed"
                         : "reaches outside its memref");
  else if (memref.layout->allocation->alignment != 0 &&
           !requireAligned(interpreter, op, memref, *position))
    return std::nullopt;
  return position;
}

bool load(Interpreter &interpreter, const Instruction &instruction,
          const Slot &memref, ArrayRef<int64_t> index) {
  std::optional<int64_t> position =
      locate(interpreter, instruction.op, memref.array, index);
  if (!position)
    return false;
  Memory memory(interpreter, memref.array);
  Slot &result = *instruction.results.front();
  if (result.isScalar)
    return memory.read(*position, result.cell);
  std::optional<Array> vector =
      interpreter.allocate(*result.format, memref.array.layout->element);
  for (int64_t lane = 0; vector && lane < vector->size(); ++lane)
    if (!memory.read(*position + lane, (*vector)[lane]))
      return false;
  return vector && interpreter.bind(result, std::move(*vector));
}

bool store(Interpreter &interpreter, const Instruction &instruction,
           const Slot &memref, ArrayRef<int64_t> index) {
  std::optional<int64_t> position =
      locate(interpreter, instruction.op, memref.array, index);
  if (!position)
    return false;
  Memory memory(interpreter, memref.array);
  const Slot &value = *instruction.operands.front();
  if (value.isScalar)
    return memory.write(*position, value.cell);
  if (!isa<VectorType>(value.value.getType()))
    return Step(interpreter, instruction.op, OpKind::Other).refuse();
  for (int64_t lane = 0; lane < memory.lanes(); ++lane)
    if (!memory.write(*position + lane, value.array[lane]))
      return false;
  return interpreter.spend(memory.lanes());
}

static int64_t alignmentOf(Operation *op) {
  auto alignment = op->getAttrOfType<IntegerAttr>("alignment");
  return alignment ? std::max<int64_t>(
                         alignment.getValue().getLimitedValue(INT64_MAX), 0)
                   : 0;
}

bool requireAligned(Interpreter &interpreter, Operation *op,
                    const Array &memref, int64_t position) {
  const Layout *layout = memref.layout.get();
  if (!layout || !memref.format.isNumber() || memref.format.width % 8 != 0)
    return true;
  int64_t unit = std::min(layout->allocation->alignment, alignmentOf(op));
  auto size = static_cast<int64_t>(llvm::PowerOf2Ceil(memref.format.width / 8));
  WideInt address = layout->bytes != 0
                        ? layout->base + (WideInt(position) * size)
                        : (layout->base + WideInt(position)) * size;
  return unit == 0 || address % unit == 0 ||
         interpreter.stop(Outcome::Kind::Undefined, op,
                          "has an address that is not aligned as it says");
}

static int64_t memorySpaceOf(Value memref) {
  auto space = dyn_cast_or_null<IntegerAttr>(
      cast<BaseMemRefType>(memref.getType()).getMemorySpace());
  return space ? space.getValue().getLimitedValue(INT64_MAX) : 0;
}

bool copyByDma(Step &s, Value source, ArrayRef<int64_t> from, Value target,
               ArrayRef<int64_t> to, ArrayRef<Array> amounts) {
  Array input = s.interpreter.valueOf(source);
  Array output = s.interpreter.valueOf(target);
  Memory reader(s.interpreter, input), writer(s.interpreter, output);
  Extents numbers;
  if (!s.readIndex(amounts, numbers) ||
      !s.requireTypes(reader.lanes() == writer.lanes() &&
                      input.format.storesLike(output.format)))
    return false;
  int64_t count = numbers.front();
  numbers.resize(3, std::max<int64_t>(count, 1));
  int64_t stride = numbers[1], run = numbers[2], lanes = reader.lanes();
  if (count == 0)
    return true;
  std::optional<int64_t> first = reader.locate(from), next = writer.locate(to);
  if (!first || !next || count < 0 || count > input.size() || run <= 0 ||
      stride < 0 || stride > std::max(input.size(), output.size()))
    return s.require(false, "reaches outside its memref");
  // The stride is for the slower memory, which is the larger if nothing says.
  bool stridesSource = std::pair(memorySpaceOf(source), -input.size()) <
                       std::pair(memorySpaceOf(target), -output.size());
  for (int64_t i = 0; i < count * lanes; ++i) {
    int64_t strided = (i / (run * WideInt(lanes)) * stride * lanes) +
                      (i % (run * WideInt(lanes)));
    Cell cell;
    if (!reader.read(*first + (stridesSource ? strided : i), cell) ||
        !writer.write(*next + (stridesSource ? i : strided), cell))
      return false;
  }
  return s.interpreter.spend(WideInt(count) * lanes * kWorkPerOp);
}

namespace {

template <Home Where>
bool allocate(Step &s) {
  Extents shape;
  std::optional<Array> buffer =
      readDynamicShape(s, shape)
          ? allocateBuffer(s.interpreter, s.format(),
                           s.op->getResult(0).getType(), shape, Where)
          : std::nullopt;
  if (!buffer)
    return false;
  buffer->layout->allocation->alignment = alignmentOf(s.op);
  if (Where == Home::Stack)
    s.interpreter.stack.push_back(*buffer);
  return s.addResult(*buffer);
}

bool allocaScope(Step &s) {
  size_t allocas = s.interpreter.stack.size();
  bool finished = s.interpreter.run(s.op->getRegion(0), {}, s.results);
  freeAllocas(s.interpreter, allocas);
  return finished;
}

bool reallocate(Step &s) {
  Type type = s.op->getResult(0).getType();
  Extents shape;
  if (s.operands.size() == 1)
    shape = *declaredShapeOf(type);
  else if (!s.readIntegers(s[1], shape))
    return false;
  Array old = s[0];
  std::optional<Array> buffer =
      allocateBuffer(s.interpreter, s.format(), type, shape, Home::Heap);
  if (!buffer || !copyToValue(s.interpreter, old) || !deallocate(s, s[0]))
    return false;
  llvm::copy(old.cells().take_front(buffer->size()), buffer->cells().begin());
  return s.addResult(*buffer);
}

Code loadElement(Interpreter &interpreter, Instruction &instruction) {
  return [&] {
    Extents index;
    return readIndex(interpreter, instruction.op,
                     ArrayRef(instruction.operands).drop_front(), index) &&
           load(interpreter, instruction, *instruction.operands[0], index);
  };
}

Code storeElement(Interpreter &interpreter, Instruction &instruction) {
  return [&] {
    Extents index;
    return readIndex(interpreter, instruction.op,
                     ArrayRef(instruction.operands).drop_front(2), index) &&
           store(interpreter, instruction, *instruction.operands[1], index);
  };
}

/// Replaces the element that the operands from `first` name, and adds as the
/// result what it held.
bool updateAtomically(Step &s, size_t first,
                      function_ref<bool(Cell &)> update) {
  Extents index;
  std::optional<int64_t> position =
      s.requireTypes(s[first].layout->lanes == 1 && s.format().isNumber()) &&
              s.readIndex(ArrayRef(s.operands).drop_front(first + 1), index)
          ? locate(s.interpreter, s.op, s[first], index)
          : std::nullopt;
  if (!position)
    return false;
  Memory memory(s.interpreter, s[first]);
  Races races = std::exchange(s.interpreter.races, {});
  Cell cell;
  // Which thread comes first is open.
  bool finished = memory.read(*position, cell) &&
                  s.addScalar(races.isWatching() ? unstable() : cell) &&
                  update(cell) && memory.write(*position, cell);
  s.interpreter.races = std::move(races);
  return finished;
}

bool atomic(Step &s) {
  StringRef kind =
      arith::stringifyAtomicRMWKind(cast<memref::AtomicRMWOp>(s.op).getKind());
  bool isShared = s.interpreter.races.isWatching();
  return updateAtomically(s, 1, [&](Cell &cell) {
    if (kind == "assign") {
      cell = isShared && !s.isLenient() ? unstable() : s[0][0];
      return true;
    }
    Combiner combiner(s, kind, s.format());
    cell = combiner.combine({cell, s[0][0]});
    return combiner.isValid() || s.refuse();
  });
}

bool genericAtomic(Step &s) {
  return updateAtomically(s, 0, [&](Cell &cell) {
    Arrays yielded;
    if (!s.interpreter.run(s.op->getRegion(0), Array::scalar(s.format(), cell),
                           yielded))
      return false;
    cell = yielded[0][0];
    return true;
  });
}

bool copy(Step &s) {
  return copyToValue(s.interpreter, s.operands[0]) &&
         writeBuffer(s.interpreter, s[1], s[0]);
}

bool startDma(Step &s) {
  auto op = cast<memref::DmaStartOp>(s.op);
  ArrayRef<Array> operands = s.operands;
  size_t sourceRank = op.getSrcMemRefRank(), targetRank = op.getDstMemRefRank();
  Extents from, to;
  Arrays amounts{s[sourceRank + targetRank + 2]};
  if (op.isStrided())
    llvm::append_range(amounts, operands.take_back(2));
  return s.readIndex(operands.slice(1, sourceRank), from) &&
         s.readIndex(operands.slice(sourceRank + 2, targetRank), to) &&
         copyByDma(s, op.getSrcMemRef(), from, op.getDstMemRef(), to, amounts);
}

bool getGlobal(Step &s) {
  StringAttr name = cast<memref::GetGlobalOp>(s.op).getNameAttr().getAttr();
  Interpreter &interpreter = s.interpreter;
  if (!interpreter.variables.contains(name)) {
    auto global =
        dyn_cast_or_null<memref::GlobalOp>(interpreter.findSymbol(name));
    if (!global || global.isExternal())
      return interpreter.stop(Outcome::Kind::Unsupported,
                              "it uses a global that is not defined");
    if (!s.requireTypes(elementShapeOf(global.getType()).empty()) ||
        !declareVariable(
            s, name, global.getType(),
            global.isUninitialized() ? nullptr : global.getInitialValueAttr()))
      return false;
    Interpreter::Variable &variable = interpreter.variables[name];
    if (global.getConstant())
      variable.initial.reset();
    else
      forgetContents(s, name);
    if (!copyToBuffer(interpreter, variable.value, global.getType(),
                      variable.initial ? Home::Global : Home::Constant))
      return false;
  }
  return s.addResult(interpreter.variables[name].value);
}

} // namespace

bool deallocate(Step &s, const Array &memref) {
  const Allocation &allocation = *memref.layout->allocation;
  if (!s.require(!allocation.isFreed, "frees a buffer twice") ||
      !s.require(allocation.home == Home::Heap ||
                     allocation.home == Home::Caller,
                 "frees what is not allocated"))
    return false;
  freeBuffer(memref);
  return true;
}

void addMemRefOps(Handlers &handlers) {
  handlers.add({"memref.alloc"}, allocate<Home::Heap>);
  handlers.add({"memref.alloca"}, allocate<Home::Stack>);
  handlers.add({"memref.alloca_scope"}, allocaScope);
  handlers.add({"memref.realloc"}, reallocate);
  handlers.add({"memref.dealloc"}, [](Step &s) { return deallocate(s, s[0]); });
  handlers.add({"memref.load"}, loadElement);
  handlers.add({"memref.store"}, storeElement);
  handlers.add({"memref.atomic_rmw"}, atomic);
  handlers.add({"memref.generic_atomic_rmw"}, genericAtomic);
  handlers.add({"memref.copy"}, copy);
  handlers.add({"memref.dma_start"}, startDma);
  handlers.add({"memref.dma_wait", "memref.prefetch", "affine.dma_wait",
                "affine.prefetch", "bufferization.dealloc_tensor"},
               [](Step &) { return true; });
  handlers.add({"memref.get_global"}, getGlobal);
}

} // namespace mlir::guard::eval
