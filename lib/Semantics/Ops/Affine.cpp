// The affine dialect: maps, loops, branches and access.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Access.h"
#include "Combiner.h"
#include "Families.h"
#include "Formula.h"
#include "Loops.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

namespace mlir::guard::eval {

namespace {

/// Some expressions over the operands of an op.
class Applied {
public:
  Applied(Interpreter &interpreter, Operation *op, ArrayRef<AffineExpr> exprs,
          unsigned numDims, ValueRange operands)
      : interpreter(interpreter), op(op), formulas(formulasOf(exprs, numDims)),
        index(*interpreter.formatOf(IndexType::get(op->getContext()))) {
    for (Value operand : operands)
      inputs.push_back(&interpreter.slotOf(operand));
  }
  Applied(Interpreter &interpreter, Operation *op, AffineMap map,
          ValueRange operands)
      : Applied(interpreter, op, map.getResults(), map.getNumDims(), operands) {
  }

  /// Gives the values, or in `status` why there are none.
  bool evaluate(Extents &results, Status &status) const {
    SmallVector<int64_t, 8> values;
    status = Status::Known;
    for (const Slot *input : inputs) {
      if (input->cell.isSymbolic())
        return Step(interpreter, op, OpKind::Other).requireKnown(input->cell);
      status = std::max(status, input->cell.status);
      values.push_back(input->cell.integer);
    }
    for (size_t i = 0; i < formulas.size() && status == Status::Known; ++i) {
      Cell cell = formulas[i].evaluate(values);
      results.push_back(index.asSigned(cell.integer));
      if (cell.isKnown() && results.back() == cell.integer)
        continue;
      if (!interpreter.options.isLenient)
        return interpreter.stop(Outcome::Kind::Undefined, op, "has no result");
      if (cell.status == Status::BadOperand)
        status = cell.status;
      else
        interpreter.outcome.overflowsIndex = true;
    }
    return true;
  }

  bool read(Extents &results) const {
    Status status = Status::Known;
    return evaluate(results, status) &&
           (status == Status::Known ||
            Step(interpreter, op, OpKind::Other)
                .requireKnown(Cell::lacking(status)));
  }

  bool readExtreme(Extreme which, WideInt &extreme) const {
    Extents values;
    if (!read(values))
      return false;
    if (values.empty())
      return interpreter.stop(Outcome::Kind::Undefined, op, "has no result");
    extreme = extremeOf(which, values);
    return true;
  }

  static int64_t extremeOf(Extreme which, ArrayRef<int64_t> values) {
    return which == Extreme::Least ? *llvm::min_element(values)
                                   : *llvm::max_element(values);
  }

private:
  Interpreter &interpreter;
  Operation *op;
  SmallVector<Formula, 2> formulas;
  SmallVector<Slot *, 4> inputs;
  const Format &index;
};

/// affine.apply is the least of its one result.
template <Extreme Which>
Code extreme(Interpreter &interpreter, Instruction &instruction) {
  Operation *op = instruction.op;
  AffineMap map = op->getAttrOfType<AffineMapAttr>("map").getValue();
  if (map.getNumResults() == 0)
    return nullptr;
  return [applied = Applied(interpreter, op, map, op->getOperands()),
          &result = instruction.results.front()->cell] {
    Extents values;
    result = {};
    if (!applied.evaluate(values, result.status))
      return false;
    if (result.isKnown())
      result.integer = Applied::extremeOf(Which, values);
    return true;
  };
}

template <typename Op>
Applied addressOf(Interpreter &interpreter, Operation *op) {
  auto access = cast<Op>(op);
  return Applied(interpreter, op, access.getAffineMap(),
                 access.getMapOperands());
}

Code loadElement(Interpreter &interpreter, Instruction &instruction) {
  return [&, address =
                 addressOf<affine::AffineLoadOp>(interpreter, instruction.op)] {
    Extents index;
    return address.read(index) &&
           load(interpreter, instruction, *instruction.operands[0], index);
  };
}

Code storeElement(Interpreter &interpreter, Instruction &instruction) {
  return [&, address = addressOf<affine::AffineStoreOp>(interpreter,
                                                        instruction.op)] {
    Extents index;
    return address.read(index) &&
           store(interpreter, instruction, *instruction.operands[1], index);
  };
}

template <typename Op>
bool accessVector(Step &s) {
  Extents index;
  return s.remember([&] {
            return addressOf<Op>(s.interpreter, s.op);
          }).read(index) &&
         moveVector(s, s[s.formats.empty() ? 1 : 0], index);
}

bool startDma(Step &s) {
  auto op = cast<affine::AffineDmaStartOp>(s.op);
  auto &[source, target] = s.remember([&] {
    return std::pair(
        Applied(s.interpreter, op, op.getSrcMap(), op.getSrcIndices()),
        Applied(s.interpreter, op, op.getDstMap(), op.getDstIndices()));
  });
  Extents from, to;
  return source.read(from) && target.read(to) &&
         copyByDma(s, op.getSrcMemRef(), from, op.getDstMemRef(), to,
                   ArrayRef(s.operands).take_back(op.isStrided() ? 3 : 1));
}

struct Bounds {
  bool read(Range &range) const {
    range.step = step;
    return low.readExtreme(Extreme::Greatest, range.low) &&
           high.readExtreme(Extreme::Least, range.high);
  }

  Applied low, high;
  int64_t step;
};

bool forLoop(Step &s) {
  const Bounds &bounds = s.remember([&] {
    auto op = cast<affine::AffineForOp>(s.op);
    return Bounds{
        {s.interpreter, op, op.getLowerBoundMap(), op.getLowerBoundOperands()},
        {s.interpreter, op, op.getUpperBoundMap(), op.getUpperBoundOperands()},
        op.getStepAsInt()};
  });
  Range range{};
  return bounds.read(range) && runLoop(s, range);
}

bool parallelLoop(Step &s) {
  auto op = cast<affine::AffineParallelOp>(s.op);
  const auto &axes = s.remember([&] {
    std::vector<Bounds> all;
    for (auto [axis, step] : llvm::enumerate(op.getSteps()))
      all.push_back({{s.interpreter, op, op.getLowerBoundMap(axis),
                      op.getLowerBoundsOperands()},
                     {s.interpreter, op, op.getUpperBoundMap(axis),
                      op.getUpperBoundsOperands()},
                     step});
    return all;
  });
  SmallVector<Range> ranges;
  for (const Bounds &bounds : axes)
    if (!bounds.read(ranges.emplace_back()))
      return false;
  if (!llvm::all_of(s.instruction->results,
                    [](const Slot *slot) { return slot->isScalar; }))
    return s.refuse();
  std::vector<std::vector<Cell>> terms(s.formats.size());
  if (!runParallel(s, ranges, [&](Body &body) {
        for (auto [list, slot] : llvm::zip(terms, body.terminator.operands))
          list.push_back(slot->cell);
        return true;
      }))
    return false;
  for (auto [list, reduction, format] :
       llvm::zip(terms, op.getReductions(), s.formats)) {
    StringRef kind =
        arith::stringifyAtomicRMWKind(static_cast<arith::AtomicRMWKind>(
            cast<IntegerAttr>(reduction).getInt()));
    Combiner combiner(s, kind, *format);
    if (kind == "assign")
      s.addScalar(list.size() == 1 ? list.front()
                                   : Cell::lacking(Status::Race));
    else if (combiner.isValid() || s.refuse())
      s.addScalar(combiner.combine(list));
    else
      return false;
  }
  return true;
}

bool branch(Step &s) {
  IntegerSet set = cast<affine::AffineIfOp>(s.op).getIntegerSet();
  const Applied &constraints = s.remember([&] {
    return Applied(s.interpreter, s.op, set.getConstraints(), set.getNumDims(),
                   s.op->getOperands());
  });
  Extents values;
  if (!constraints.read(values))
    return false;
  bool holds = llvm::all_of_zip(values, set.getEqFlags(),
                                [](int64_t value, bool isEquality) {
                                  return isEquality ? value == 0 : value >= 0;
                                });
  Region &region = s.op->getRegion(holds ? 0 : 1);
  return region.empty() || s.interpreter.run(region, {}, s.results);
}

} // namespace

void addAffineOps(Handlers &handlers) {
  handlers.add({"affine.apply", "affine.min"}, &extreme<Extreme::Least>);
  handlers.add({"affine.max"}, &extreme<Extreme::Greatest>);
  handlers.add({"affine.load"}, loadElement);
  handlers.add({"affine.store"}, storeElement);
  handlers.add({"affine.vector_load"},
               accessVector<affine::AffineVectorLoadOp>);
  handlers.add({"affine.vector_store"},
               accessVector<affine::AffineVectorStoreOp>);
  handlers.add({"affine.dma_start"}, startDma);
  handlers.add({"affine.for"}, forLoop);
  handlers.add({"affine.parallel"}, parallelLoop);
  handlers.add({"affine.if"}, branch);
}

} // namespace mlir::guard::eval
