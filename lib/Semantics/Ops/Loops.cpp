// The loops of scf and TOSA.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Loops.h"

#include "Families.h"
#include "Semantics/EndlessLoop.h"
#include "Semantics/OpFlags.h"
#include "Semantics/Terms/Path.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::guard::eval {

bool LoopBudget::forecast() const {
  // A loop that is far too long may still go wrong in its first iterations. The
  // later ones may be cheaper, by half in a triangle.
  constexpr uint64_t kGrace = 1 << 16;
  uint64_t spent = interpreter.loopWork() - start;
  if (spent < kGrace || done < 2)
    return interpreter.allowsLoop(0);
  return interpreter.allowsLoop(
      std::min<WideInt>(iterations - done, INT64_MAX) * (spent / done) / 2);
}

static bool countTrips(Step &s, const Range &range, const Format &counter,
                       WideInt &trips) {
  if (!s.require(range.step > 0, "has a step below 1"))
    return false;
  trips = std::max<WideInt>(ceilDivide(range.high - range.low, range.step), 0);
  // Its lowerings add the step before they test the bound.
  return s.expect(range.low + (trips * range.step) <= counter.highest(),
                  "has a counter that overflows");
}

static Body *prepareBody(Step &s, size_t region = 0) {
  Region &body = s.op->getRegion(region);
  return body.hasOneBlock() || s.refuse() ? s.interpreter.prepare(body.front())
                                          : nullptr;
}

bool runLoop(Step &s, Range range) {
  Interpreter &interpreter = s.interpreter;
  Body *body = prepareBody(s);
  if (!body)
    return false;
  Slot &counter = *body->arguments.front();
  Format reach = *counter.format;
  reach.isUnsigned = hasFlag(s.op, "unsignedCmp");
  WideInt trips = 0;
  if (!countTrips(s, range, reach, trips))
    return false;
  ArrayRef<Slot *> carried = ArrayRef(body->arguments).drop_front();
  for (auto [number, slot] : llvm::enumerate(carried))
    if (!interpreter.bind(*slot,
                          s.take(s.operands.size() - carried.size() + number)))
      return false;

  LoopBudget budget(interpreter, trips);
  for (WideInt at = range.low; at < range.high; at += range.step) {
    counter.cell = counter.format->wrap(at);
    if (!interpreter.run(*body) || !interpreter.forward(*body, carried) ||
        !budget.allowsMore())
      return false;
  }
  for (Slot *slot : carried)
    s.results.push_back(slot->isScalar ? slot->get() : std::move(slot->array));
  return true;
}

bool runParallel(Step &s, ArrayRef<Range> ranges,
                 function_ref<bool(Body &)> finish) {
  Interpreter &interpreter = s.interpreter;
  Body *body = prepareBody(s);
  if (!body)
    return false;
  Extents counts;
  for (auto [range, counter] : llvm::zip(ranges, body->arguments)) {
    WideInt trips = 0;
    if (!countTrips(s, range, *counter->format, trips))
      return false;
    counts.push_back(toExtent(trips));
  }
  // As loops in a nest, the others would still be counted through.
  if (llvm::is_contained(counts, 0))
    return s.isLenient() ||
           interpreter.allowsLoop(
               boundedCount(counts,
                            interpreter.options.maxLoopWork / kWorkPerOp)
                   ? 0
                   : WideInt(1) << 64);
  LoopBudget budget(interpreter,
                    boundedCount(counts, INT64_MAX).value_or(INT64_MAX));
  llvm::SaveAndRestore order(interpreter.isUnordered, true);
  interpreter.races.enterLoop();
  Extents index(ranges.size(), 0);
  do {
    interpreter.races.nextIteration();
    for (auto [range, i, counter] : llvm::zip(ranges, index, body->arguments))
      counter->cell = counter->format->wrap(range.low + (i * range.step));
    for (auto [slot, shared] :
         llvm::zip(ArrayRef(body->arguments).drop_front(ranges.size()),
                   ArrayRef(s.operands).take_back(s.formats.size())))
      if (!interpreter.bind(*slot, shared))
        return false;
    if (!interpreter.run(*body) || !finish(*body) || !budget.allowsMore())
      return false;
  } while (nextIndex(index, counts));
  interpreter.races.leaveLoop();
  return true;
}

namespace {

bool whileLoop(Step &s) {
  Interpreter &interpreter = s.interpreter;
  Body *test = prepareBody(s);
  if (!test || !s.require(test->arguments.size() == s.operands.size() &&
                              !test->terminator.operands.empty(),
                          "has the wrong number of arguments"))
    return false;
  Arrays state(s.operands.begin(), s.operands.end()), tested;
  EndlessLoop endless(interpreter, s.op->getRegion(0));
  while (s.require(state.size() == test->arguments.size(),
                   "has the wrong number of arguments")) {
    for (auto [slot, array] : llvm::zip(test->arguments, state))
      if (!interpreter.bind(*slot, array))
        return false;
    if (!endless.allows(s.op->getRegion(0).front()) ||
        !interpreter.run(*test) || !interpreter.collect(*test, tested))
      return false;
    std::optional<bool> goesOn = s.readCondition(tested[0]);
    if (!goesOn)
      return false;
    // scf.condition hands values on; TOSA's condition only looks at them.
    s.results =
        isTosa(s.kind) ? state : Arrays(tested.begin() + 1, tested.end());
    if (!*goesOn)
      return true;
    if (!interpreter.run(s.op->getRegion(1), s.results, state) ||
        !interpreter.spend(16 * kWorkPerOp) || !interpreter.allowsLoop(0))
      return false;
  }
  return false;
}

bool forLoop(Step &s) {
  const Format &format = s[0].format;
  Extents bounds;
  if (!s.requireTypes(format.isNumber()) ||
      !s.readIndex(ArrayRef(s.operands).take_front(3), bounds))
    return false;
  auto read = [&, isUnsigned = hasFlag(s.op, "unsignedCmp")](int64_t bits) {
    return isUnsigned ? WideInt(format.asUnsigned(bits))
                      : WideInt(format.asSigned(bits));
  };
  return runLoop(s, {read(bounds[0]), read(bounds[1]), read(bounds[2])});
}

bool readRanges(Step &s, SmallVectorImpl<Range> &ranges) {
  auto &parts = s.remember([&] {
    auto loop = cast<LoopLikeOpInterface>(s.op);
    return std::array{loop.getLoopLowerBounds(), loop.getLoopUpperBounds(),
                      loop.getLoopSteps()};
  });
  Extents lists[3];
  for (auto [part, list] : llvm::zip(parts, lists))
    if (part && !s.read(*part, list))
      return false;
  for (auto [low, high, step] : llvm::zip(lists[0], lists[1], lists[2]))
    ranges.push_back({low, high, step});
  return true;
}

bool parallelLoop(Step &s) {
  SmallVector<Range> ranges;
  s.results.assign(s.operands.end() - s.formats.size(), s.operands.end());
  Arrays terms, combined;
  return readRanges(s, ranges) && runParallel(s, ranges, [&](Body &body) {
           if (!s.interpreter.collect(body, terms))
             return false;
           for (auto [total, term, reduction] :
                llvm::zip(s.results, terms, body.terminator.op->getRegions())) {
             if (!s.interpreter.run(reduction, {total, term}, combined))
               return false;
             total = combined.front();
           }
           return true;
         });
}

/// Each thread reads the shared outputs as they were before the loop. An
/// element that two of them write differently has no value.
bool forAll(Step &s) {
  auto loop = cast<scf::ForallOp>(s.op);
  SmallVector<Range> ranges;
  std::vector<std::vector<uint32_t>> writers;
  for (const Array &output : ArrayRef(s.operands).take_back(s.formats.size())) {
    if (!addCopy(s, output))
      return false;
    writers.emplace_back(output.size());
  }
  uint32_t thread = 0;
  auto insert = [&](Operation &op) {
    Step insertion(s.interpreter, &op, kindOf(op.getName()));
    auto target = insertion.kind == OpKind::TensorParallelInsertSlice
                      ? dyn_cast<BlockArgument>(op.getOperand(1))
                      : nullptr;
    if (!target || target.getOwner() != loop.getBody())
      return insertion.refuse();
    size_t number = target.getArgNumber() - ranges.size();
    const Array &whole = s.results[number];
    const Array &part = insertion.operands.emplace_back(
        s.interpreter.valueOf(op.getOperand(0)));
    std::optional<Box> box;
    if (!readInsertion(insertion, whole, box) ||
        !insertion.require(box.has_value(), "reaches outside its tensor"))
      return false;
    forEachOffset(
        box->shape, box->strides, box->base, [&](int64_t i, int64_t at) {
          uint32_t earlier = std::exchange(writers[number][at], thread);
          bool isShared = earlier != 0 && earlier != thread;
          bool races = isShared && (whole[at].integer != part[i].integer ||
                                    whole[at].status != part[i].status);
          if (races && s.path())
            s.path()->isLost = true;
          if (isShared)
            s.mayFault();
          whole[at] = races ? Cell::lacking(Status::Race) : part[i];
        });
    return s.interpreter.spend(WideInt(part.size() + 16) * kWorkPerOp);
  };
  return readRanges(s, ranges) && runParallel(s, ranges, [&](Body &) {
           ++thread;
           return llvm::all_of(loop.getTerminator().getYieldingOps(), insert);
         });
}

} // namespace

void addLoopOps(Handlers &handlers) {
  handlers.add({"tosa.while_loop", "scf.while"}, whileLoop);
  handlers.add({"scf.for"}, forLoop);
  handlers.add({"scf.parallel"}, parallelLoop);
  handlers.add({"scf.forall"}, forAll);
}

} // namespace mlir::guard::eval
