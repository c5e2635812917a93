// Branches, loops and calls, of TOSA, scf and func.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Families.h"
#include "Semantics/Buffers.h"
#include "Semantics/Effects.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::guard::eval {

bool runLoop(Step &s, Range range, const Format &counter) {
  return forEachPoint(s, range, [&](Arrays &arguments) {
    arguments[0] =
        Array::scalar(counter, counter.wrap(arguments[0][0].integer));
    arguments.append(s.results);
    return s.interpreter.run(s.op->getRegion(0), arguments, s.results);
  });
}

bool forEachPoint(Step &s, ArrayRef<Range> ranges,
                  function_ref<bool(Arrays &)> visit) {
  Extents counts;
  for (const Range &range : ranges) {
    if (!s.require(range.step > 0, "has a step below 1"))
      return false;
    counts.push_back(toExtent(std::max<WideInt>(
        ceilDivide(WideInt(range.high) - range.low, range.step), 0)));
  }
  int64_t total = boundedCount(counts, INT64_MAX).value_or(INT64_MAX);
  Extents index(ranges.size(), 0);
  for (int64_t left = total; left > 0; --left, nextIndex(index, counts)) {
    Arrays point;
    for (auto [range, i] : llvm::zip(ranges, index))
      point.push_back(Array::scalar(
          Format(), Format().wrap(range.low + (WideInt(i) * range.step))));
    if (!s.interpreter.allowsSteps(left) || !visit(point))
      return false;
  }
  return true;
}

namespace {

/// Seeded inputs can make a loop endless.
constexpr int64_t kMaxIterations = 10'000;

bool branch(Step &s) {
  std::optional<bool> condition = s.readCondition(s[0]);
  if (!condition)
    return false;
  Region &region = s.op->getRegion(*condition ? 0 : 1);
  if (region.empty())
    return true;
  // A branch without arguments uses the values around it.
  ArrayRef<Array> arguments = ArrayRef(s.operands).drop_front();
  return s.interpreter.run(
      region, region.getNumArguments() == 0 ? ArrayRef<Array>() : arguments,
      s.results);
}

bool whileLoop(Step &s) {
  Arrays state(s.operands.begin(), s.operands.end());
  Arrays tested;
  for (int64_t i = 0; i < kMaxIterations; ++i) {
    if (!s.interpreter.run(s.op->getRegion(0), state, tested) ||
        !s.require(!tested.empty(), "has no condition"))
      return false;
    std::optional<bool> goesOn = s.readCondition(tested[0]);
    if (!goesOn)
      return false;
    // scf.condition hands values on; TOSA's condition only looks at them.
    s.results =
        isTosa(s.kind) ? state : Arrays(tested.begin() + 1, tested.end());
    if (!*goesOn)
      return true;
    if (!s.interpreter.run(s.op->getRegion(1), s.results, state))
      return false;
  }
  return s.interpreter.stop(Outcome::Kind::OverBudget,
                            "a loop does not end soon enough");
}

bool forLoop(Step &s) {
  Extents bounds;
  s.results.assign(s.operands.begin() + 3, s.operands.end());
  return s.readIndex(ArrayRef(s.operands).take_front(3), bounds) &&
         s.requireTypes(!s.op->hasAttr("unsignedCmp")) &&
         runLoop(s, {bounds[0], bounds[1], bounds[2]}, s[0].format);
}

bool readRanges(Step &s, SmallVectorImpl<Range> &ranges) {
  auto loop = cast<LoopLikeOpInterface>(s.op);
  std::optional<SmallVector<OpFoldResult>> parts[] = {loop.getLoopLowerBounds(),
                                                      loop.getLoopUpperBounds(),
                                                      loop.getLoopSteps()};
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
  Region &body = s.op->getRegion(0);
  s.results.assign(s.operands.end() - s.formats.size(), s.operands.end());
  return readRanges(s, ranges) && forEachPoint(s, ranges, [&](Arrays &point) {
           Arrays terms, combined;
           if (!s.interpreter.run(body, point, terms))
             return false;
           for (auto [total, term, reduction] :
                llvm::zip(s.results, terms, body.front().back().getRegions())) {
             if (!s.interpreter.run(reduction, {total, term}, combined))
               return false;
             total = combined.front();
           }
           return true;
         });
}

/// Each thread reads the shared outputs as they were before the loop.
bool forAll(Step &s) {
  auto loop = cast<scf::ForallOp>(s.op);
  ArrayRef<Array> shared = ArrayRef(s.operands).take_back(s.formats.size());
  SmallVector<Range> ranges;
  if (!readRanges(s, ranges) || !llvm::all_of(shared, [&](const Array &output) {
        return addCopy(s, output);
      }))
    return false;
  return forEachPoint(s, ranges, [&](Arrays &arguments) {
    arguments.append(shared.begin(), shared.end());
    if (Arrays none; !s.interpreter.run(loop.getRegion(), arguments, none))
      return false;
    for (Operation &op : loop.getTerminator().getYieldingOps()) {
      Step insertion(s.interpreter, &op, kindOf(op.getName()));
      auto target = insertion.kind == OpKind::TensorParallelInsertSlice
                        ? dyn_cast<BlockArgument>(op.getOperand(1))
                        : nullptr;
      if (!insertion.requireTypes(target &&
                                  target.getOwner() == loop.getBody()))
        return false;
      insertion.operands = {s.interpreter.valueOf(op.getOperand(0))};
      if (!writeSlice(insertion,
                      s.results[target.getArgNumber() - ranges.size()]))
        return false;
    }
    return true;
  });
}

bool runRegion(Step &s) {
  return s.interpreter.run(s.op->getRegion(0), {}, s.results);
}

bool switchOnIndex(Step &s) {
  ArrayRef<int64_t> cases = cast<scf::IndexSwitchOp>(s.op).getCases();
  const auto *found = llvm::find(cases, s[0][0].integer);
  size_t region = found == cases.end() ? 0 : 1 + (found - cases.begin());
  return s.requireKnown(s[0][0]) &&
         s.interpreter.run(s.op->getRegion(region), {}, s.results);
}

/// It is taken to read its arguments, and to change none.
bool callExternal(Step &s, StringRef name) {
  if (isLibraryFunction(name, FunctionType::get(s.op->getContext(),
                                                s.op->getOperandTypes(),
                                                s.op->getResultTypes())) ||
      llvm::any_of(s.op->getResultTypes(), llvm::IsaPred<ShapedType>))
    return s.interpreter.stop(Outcome::Kind::Unsupported,
                              "it needs what an external function returns");
  for (Array &argument : s.operands)
    if (!copyToValue(s.interpreter, argument))
      return false;
  std::vector<Effect> &events = s.interpreter.outcome.events;
  recordCall(name, s.operands, s.op, events);
  for (const Format *format : s.formats)
    s.addScalar(externalResult(*format, events.size()));
  return true;
}

bool call(Step &s) {
  auto name =
      cast<SymbolRefAttr>(cast<CallOpInterface>(s.op).getCallableForCallee());
  auto callee = dyn_cast_or_null<FunctionOpInterface>(
      s.interpreter.findSymbol(name.getRootReference()));
  // The caller may be a copy from before a pass that changed the callee.
  if (!callee ||
      !llvm::equal(callee.getArgumentTypes(), s.op->getOperandTypes()) ||
      !llvm::equal(callee.getResultTypes(), s.op->getResultTypes()))
    return s.interpreter.stop(Outcome::Kind::Unsupported,
                              "it calls a function that is gone or changed");
  return callee.isExternal()
             ? callExternal(s, callee.getName())
             : s.interpreter.call(callee, s.operands, s.results);
}

bool assertTrue(Step &s) {
  std::optional<bool> holds = s.readCondition(s[0]);
  return holds && s.require(*holds, "fails");
}

} // namespace

void addControlFlowOps(Handlers &handlers) {
  handlers.add({"tosa.cond_if", "scf.if"}, branch);
  handlers.add({"tosa.while_loop", "scf.while"}, whileLoop);
  handlers.add({"scf.for"}, forLoop);
  handlers.add({"scf.parallel"}, parallelLoop);
  handlers.add({"scf.forall"}, forAll);
  handlers.add({"scf.execute_region", "memref.alloca_scope"}, runRegion);
  handlers.add({"scf.index_switch"}, switchOnIndex);
  handlers.add({"func.call"}, call);
  handlers.add({"cf.assert"}, assertTrue);
}

} // namespace mlir::guard::eval
