// Shows that a loop never ends.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "EndlessLoop.h"

#include "Buffers.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::guard::eval {

/// Of a while loop, where the arguments of each region come from.
static Value findCarried(Operation *loop, BlockArgument argument) {
  bool isFirst = argument.getParentRegion() == &loop->getRegion(0);
  unsigned number = argument.getArgNumber();
  bool isTosaLoop = isTosa(kindOf(loop->getName()));
  if (isTosaLoop && !isFirst)
    return number < loop->getRegion(0).getNumArguments()
               ? loop->getRegion(0).getArgument(number)
               : nullptr;
  Operation &end = loop->getRegion(isFirst ? 1 : 0).front().back();
  number += isFirst ? 0 : 1;
  return number < end.getNumOperands() ? end.getOperand(number) : nullptr;
}

static void addForwarded(BlockArgument argument,
                         llvm::SetVector<Value> &values) {
  for (BlockOperand &edge : argument.getOwner()->getUses())
    if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
      if (Value source = branch.getSuccessorOperands(
              edge.getOperandNumber())[argument.getArgNumber()])
        values.insert(source);
}

bool EndlessLoop::findSteering() {
  Operation *parent = region.getParentOp();
  bool isWhile = region.hasOneBlock() && parent->getNumRegions() == 2;
  llvm::SetVector<Value> values;
  for (Block &block : region)
    if (Operation &end = block.back();
        (isWhile || end.getNumSuccessors() > 1) && end.getNumOperands() > 0)
      values.insert(end.getOperand(0));
  for (size_t i = 0; i < values.size(); ++i) {
    Value value = values[i];
    Region *home = value.getParentRegion();
    if (isWhile ? home->getParentOp() != parent : home != &region)
      continue;
    Operation *op = value.getDefiningOp();
    if (!op || value.isUsedOutsideOfBlock(value.getParentBlock()))
      steering.push_back(&interpreter.slotOf(value));
    if (op) {
      bool isPure = isMemoryEffectFree(op);
      if (op->getNumRegions() != 0 || !canEvaluate(op->getName()) ||
          !(isPure || hasSingleEffect<MemoryEffects::Read>(op)))
        return false;
      readsMemory |= !isPure;
      values.insert(op->operand_begin(), op->operand_end());
    } else if (!isWhile) {
      addForwarded(cast<BlockArgument>(value), values);
    } else if (Value source = findCarried(parent, cast<BlockArgument>(value))) {
      values.insert(source);
    }
  }
  return true;
}

std::vector<int64_t> EndlessLoop::readState(Block &block) const {
  std::vector<int64_t> state{
      reinterpret_cast<intptr_t>(&block),
      readsMemory ? static_cast<int64_t>(interpreter.writes) : 0};
  for (const Slot *slot : steering) {
    if (slot->isScalar) {
      state.push_back(slot->cell.integer);
    } else if (const Layout *layout = slot->array.layout.get()) {
      state.push_back(reinterpret_cast<intptr_t>(slot->array.storage.get()));
      state.push_back(layout->base + layout->offset);
      llvm::append_range(state, layout->strides);
    } else if (slot->array.storage) {
      for (const Cell &cell : slot->array.cells())
        state.push_back(cell.integer);
    }
    llvm::append_range(state, slot->array.shape);
  }
  return state;
}

bool EndlessLoop::allows(Block &block) {
  // Most loops have ended by then. Later, the state at each power of two is
  // compared with the few that follow it.
  constexpr uint64_t kFirstVisit = 256, kLongestCycle = 256;
  if (++visits < kFirstVisit)
    return true;
  if (visits == kFirstVisit)
    isDecidable = findSteering();
  if (!isDecidable || visits - llvm::bit_floor(visits) > kLongestCycle)
    return true;
  std::vector<int64_t> state = readState(block);
  if (state == earlier)
    return interpreter.stop(Outcome::Kind::Undefined, "a loop never ends");
  if (llvm::isPowerOf2_64(visits))
    earlier = std::move(state);
  return true;
}

} // namespace mlir::guard::eval
