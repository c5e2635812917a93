// What the ops of tm_tensor mean, as loops over tensors.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Create.h"
#include "TmTensor.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::guard {

namespace {

using Values = SmallVector<Value>;
using Predicate = arith::CmpIPredicate;

ArrayRef<int64_t> shapeOf(Value tensor) {
  return cast<RankedTensorType>(tensor.getType()).getShape();
}

Values with(ValueRange place, size_t dim, Value index) {
  Values changed = place;
  changed[dim] = index;
  return changed;
}

template <typename Range>
auto without(Range range, size_t dim) {
  auto rest = llvm::to_vector(range);
  rest.erase(rest.begin() + dim);
  return rest;
}

/// No verifier has seen the op. So each expansion first checks all that it
/// counts on, and gives nothing, with `problem` set, before it builds anything.
class Expander {
public:
  explicit Expander(Operation *op) : op(op), builder(op) {}

  Values scan();
  Values scatter();
  Values sort();
  Values topk();

  /// Follows `needs`.
  std::string problem;

private:
  bool need(bool holds, const Twine &what) {
    if (!holds)
      problem = what.str();
    return holds;
  }
  template <typename Kind>
  Kind get(StringRef name) const {
    if (auto properties =
            dyn_cast_or_null<DictionaryAttr>(op->getPropertiesAsAttribute()))
      if (auto value = properties.getAs<Kind>(name))
        return value;
    return dyn_cast_or_null<Kind>(op->getDiscardableAttr(name));
  }
  /// Sets `ins` and `outs`. `own` names the op's attributes.
  bool readOperands(size_t inputs, size_t outputs, ArrayRef<StringRef> own);
  /// Sets `dim`, an axis of the first operand.
  bool readDimension();
  /// Of a body that takes two elements of each tensor. A null `result` is i1.
  bool needBody(ValueRange tensors, Type result);
  bool needShape(Value tensor, ArrayRef<int64_t> shape) {
    return need(succeeded(verifyCompatibleShape(shapeOf(tensor), shape)),
                "operands whose shapes fit one another");
  }
  bool needSameElement(Value first, Value second) {
    return need(getElementTypeOrSelf(first) == getElementTypeOrSelf(second),
                "the same element type in 'ins' and 'outs'");
  }

  template <typename Op, typename... Args>
  Value make(Args &&...args) {
    return create<Op>(builder, op->getLoc(), std::forward<Args>(args)...);
  }
  Value index(int64_t value) { return make<arith::ConstantIndexOp>(value); }
  Value read(Value tensor, ValueRange place) {
    return make<tensor::ExtractOp>(tensor, place);
  }
  Value write(Value element, Value tensor, ValueRange place) {
    return make<tensor::InsertOp>(element, tensor, place);
  }
  Value select(Value condition, Value first, Value second) {
    return make<arith::SelectOp>(condition, first, second);
  }
  Value compare(Predicate predicate, Value first, Value second) {
    return make<arith::CmpIOp>(predicate, first, second);
  }
  Value next(Value i) { return make<arith::AddIOp>(i, index(1)); }
  Values extentsOf(Value tensor);
  /// A copy of the op's body.
  Value apply(ValueRange arguments);
  Values loop(Value from, Value to, ValueRange state,
              function_ref<Values(Value, ValueRange)> body, Value step = {});
  /// Over all places below `extents`, in order.
  Values nest(ValueRange extents, ValueRange state,
              function_ref<Values(ValueRange, ValueRange)> body,
              Values place = {});

  /// Says whether the elements at two positions of a line are in order.
  using InOrder = function_ref<Value(Value, Value)>;
  /// Both sort the positions in row 0 of `order`. Each pass of the second
  /// writes the other row.
  Value exchange(Value order, Value length, Value passes, InOrder inOrder);
  Value merge(Value order, Value length, Value passes, InOrder inOrder);

  Operation *op;
  OpBuilder builder;
  Values ins, outs;
  size_t dim = 0;
};

bool Expander::readOperands(size_t inputs, size_t outputs,
                            ArrayRef<StringRef> own) {
  auto sizes = get<DenseI32ArrayAttr>("operandSegmentSizes");
  if (!need(outputs > 0 && op->getNumOperands() == inputs + outputs &&
                (!sizes || (sizes.size() == 2 &&
                            static_cast<size_t>(sizes[0]) == inputs)),
            Twine(inputs) + " in 'ins' and " +
                Twine(std::max<size_t>(outputs, 1)) + " in 'outs'") ||
      !need(
          llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>),
          "ranked tensors, as it has before it is bufferized"))
    return false;
  if (auto properties =
          dyn_cast_or_null<DictionaryAttr>(op->getPropertiesAsAttribute()))
    for (NamedAttribute named : properties)
      if (StringRef name = named.getName();
          !need(name == "operandSegmentSizes" || llvm::is_contained(own, name),
                "to do without the property '" + name +
                    "', whose meaning would be lost"))
        return false;
  ins = op->getOperands().take_front(inputs);
  outs = op->getOperands().drop_front(inputs);
  return need(llvm::equal(op->getResultTypes(), ValueRange(outs).getTypes()),
              "results of the types of its 'outs'");
}

bool Expander::readDimension() {
  auto given = get<IntegerAttr>("dimension");
  dim = given ? given.getValue().getLimitedValue() : SIZE_MAX;
  return need(dim < shapeOf(op->getOperand(0)).size(),
              "a 'dimension' below its rank");
}

bool Expander::needBody(ValueRange tensors, Type result) {
  SmallVector<Type> arguments;
  for (Value tensor : tensors)
    arguments.append(2, getElementTypeOrSelf(tensor));
  if (!need(op->getNumRegions() == 1 && op->getRegion(0).hasOneBlock() &&
                llvm::equal(op->getRegion(0).getArgumentTypes(), arguments),
            "one block, with two arguments of each element type"))
    return false;
  Block &body = op->getRegion(0).front();
  // An unknown op's region may use a value ahead of its definition.
  auto isInOrder = [&](Operation &source) {
    return llvm::all_of(source.getUsers(), [&](Operation *user) {
      Operation *holder = body.findAncestorOpInBlock(*user);
      return holder && source.isBeforeInBlock(holder);
    });
  };
  return need(!body.empty() &&
                  body.back().getName().getStringRef() == "tm_tensor.yield" &&
                  llvm::equal(
                      body.back().getOperandTypes(),
                      ArrayRef<Type>(result ? result : builder.getI1Type())),
              Twine("a body that yields ") +
                  (result ? "one element" : "one i1")) &&
         need(llvm::all_of(body, isInOrder),
              "a body that defines each value before its uses");
}

Values Expander::extentsOf(Value tensor) {
  Values extents;
  for (auto [axis, extent] : llvm::enumerate(shapeOf(tensor)))
    extents.push_back(
        ShapedType::isDynamic(extent)
            ? make<tensor::DimOp>(tensor, static_cast<int64_t>(axis))
            : index(extent));
  return extents;
}

Value Expander::apply(ValueRange arguments) {
  Block &body = op->getRegion(0).front();
  IRMapping copies;
  copies.map(body.getArguments(), arguments);
  for (Operation &inner : llvm::drop_end(body))
    builder.clone(inner, copies);
  return copies.lookupOrDefault(body.back().getOperand(0));
}

Values Expander::loop(Value from, Value to, ValueRange state,
                      function_ref<Values(Value, ValueRange)> body,
                      Value step) {
  auto made = create<scf::ForOp>(builder, op->getLoc(), from, to,
                                 step ? step : index(1), state);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(made.getBody());
  create<scf::YieldOp>(builder, op->getLoc(),
                       body(made.getInductionVar(), made.getRegionIterArgs()));
  return made.getResults();
}

Values Expander::nest(ValueRange extents, ValueRange state,
                      function_ref<Values(ValueRange, ValueRange)> body,
                      Values place) {
  if (extents.empty())
    return body(place, state);
  return loop(index(0), extents.front(), state, [&](Value i, ValueRange inner) {
    place.push_back(i);
    return nest(extents.drop_front(), inner, body, place);
  });
}

/// An exclusive scan starts from the accumulator, and lags by one element. The
/// accumulator takes each value that the body yields.
Values Expander::scan() {
  auto inclusive = get<BoolAttr>("inclusive");
  if (!readOperands(1, 2, {"dimension", "inclusive"}) || !readDimension() ||
      !need(bool(inclusive), "to say whether it is 'inclusive'") ||
      !needShape(outs[0], shapeOf(ins[0])) ||
      !needShape(outs[1], without(shapeOf(ins[0]), dim)) ||
      !needSameElement(ins[0], outs[0]) || !needSameElement(ins[0], outs[1]) ||
      !needBody(ins, getElementTypeOrSelf(ins[0])))
    return {};
  Values extents = extentsOf(ins[0]);
  Value starts = make<arith::MinSIOp>(extents[dim], index(1));
  Value steps = make<arith::SubIOp>(extents[dim], starts);
  Values started = nest(with(extents, dim, starts), outs[0],
                        [&](ValueRange place, ValueRange state) {
                          Value first =
                              inclusive.getValue()
                                  ? read(ins[0], place)
                                  : read(outs[1], without(place, dim));
                          return Values{write(first, state[0], place)};
                        });
  return nest(with(extents, dim, steps), Values{started[0], outs[1]},
              [&](ValueRange before, ValueRange state) {
                Values place = with(before, dim, next(before[dim]));
                Value value =
                    apply({read(state[0], before),
                           read(ins[0], inclusive.getValue() ? ValueRange(place)
                                                             : before)});
                return Values{write(value, state[0], place),
                              write(value, state[1], without(before, dim))};
              });
}

/// Each update is a window on the last axes of the result, which its row of
/// indices moves along the axes of `dimension_map`.
Values Expander::scatter() {
  auto map = get<DenseI64ArrayAttr>("dimension_map");
  if (!readOperands(2, 1, {"dimension_map", "unique_indices"}) ||
      !need(bool(map), "a 'dimension_map'"))
    return {};
  Value updates = ins[0], indices = ins[1];
  ArrayRef<int64_t> axes = map, window = shapeOf(updates);
  auto rank = static_cast<int64_t>(shapeOf(outs[0]).size());
  int64_t windowStart = rank + 1 - static_cast<int64_t>(window.size());
  if (!need(!window.empty() && windowStart >= 0,
            "updates of a rank from 1 to one more than its result's") ||
      !needShape(indices, {window.front(), map.size()}) ||
      !need(getElementTypeOrSelf(indices).isSignlessInteger(),
            "indices that are signless integers") ||
      !need(llvm::all_of(axes,
                         [&](int64_t axis) {
                           return axis >= 0 && axis < rank &&
                                  llvm::count(axes, axis) == 1;
                         }) &&
                llvm::count_if(
                    axes, [&](int64_t axis) { return axis < windowStart; }) ==
                    windowStart,
            "a 'dimension_map' of distinct axes, with all that its updates "
            "lack") ||
      !needSameElement(updates, outs[0]) ||
      !needBody(outs, getElementTypeOrSelf(updates)))
    return {};
  return nest(extentsOf(updates), outs, [&](ValueRange from, ValueRange state) {
    Values place(windowStart, index(0));
    llvm::append_range(place, from.drop_front());
    for (auto [column, axis] : llvm::enumerate(axes)) {
      Value shift =
          read(indices, {from[0], index(static_cast<int64_t>(column))});
      place[axis] = make<arith::AddIOp>(
          place[axis], make<arith::IndexCastOp>(builder.getIndexType(), shift));
    }
    return Values{write(apply({read(updates, from), read(state[0], place)}),
                        state[0], place)};
  });
}

Value Expander::exchange(Value order, Value length, Value passes,
                         InOrder inOrder) {
  Value zero = index(0), pairs = make<arith::SubIOp>(length, index(1));
  return nest({passes, pairs}, order, [&](ValueRange at, ValueRange state) {
    Values left{zero, at[1]}, right{zero, next(at[1])};
    Value first = read(state[0], left), second = read(state[0], right);
    Value stay = inOrder(first, second);
    Value half = write(select(stay, first, second), state[0], left);
    return Values{write(select(stay, second, first), half, right)};
  })[0];
}

Value Expander::merge(Value order, Value length, Value passes,
                      InOrder inOrder) {
  Value zero = index(0), one = index(1),
        last = make<arith::SubIOp>(length, one);
  return loop(zero, passes, order, [&](Value pass, ValueRange before) {
    Value from = make<arith::AndIOp>(pass, one),
          to = make<arith::XOrIOp>(from, one);
    Value width = make<arith::ShLIOp>(one, pass);
    auto endOfRun = [&](Value start) {
      return make<arith::MinSIOp>(make<arith::AddIOp>(start, width), length);
    };
    auto mergeRuns = [&](Value start, ValueRange sofar) {
      Value middle = endOfRun(start), end = endOfRun(middle);
      Values merged = loop(
          start, end, Values{sofar[0], start, middle},
          [&](Value k, ValueRange state) {
            Value i = state[1], j = state[2];
            // The head of a run that is used up is read, but not taken.
            Value left = read(state[0], {from, make<arith::MinSIOp>(i, last)});
            Value right = read(state[0], {from, make<arith::MinSIOp>(j, last)});
            Value takesLeft = make<arith::AndIOp>(
                compare(Predicate::slt, i, middle),
                make<arith::OrIOp>(compare(Predicate::sge, j, end),
                                   inOrder(left, right)));
            return Values{
                write(select(takesLeft, left, right), state[0], {to, k}),
                select(takesLeft, next(i), i), select(takesLeft, j, next(j))};
          });
      return Values{merged[0]};
    };
    return loop(zero, length, before, mergeRuns,
                make<arith::AddIOp>(width, width));
  })[0];
}

/// torch-mlir swaps neighbours for which the body is false, as often as a line
/// is long. A merge gives the same much sooner, unless an element is not in
/// order with itself, as a NaN is not.
Values Expander::sort() {
  if (!readOperands(0, op->getNumOperands(), {"dimension"}) ||
      !readDimension() ||
      !llvm::all_of(
          outs,
          [&](Value each) { return needShape(each, shapeOf(outs[0])); }) ||
      !needBody(outs, {}))
    return {};
  Values extents = extentsOf(outs[0]);
  Value zero = index(0), one = index(1), length = extents[dim];
  Value logarithm =
      loop(zero, index(62), zero, [&](Value power, ValueRange count) {
        Value isShort =
            compare(Predicate::slt, make<arith::ShLIOp>(one, power), length);
        return Values{select(isShort, next(count[0]), count[0])};
      })[0];
  return nest(
      with(extents, dim, one), outs, [&](ValueRange line, ValueRange sorted) {
        auto inOrder = [&](Value first, Value second) {
          Values arguments;
          for (Value tensor : outs)
            for (Value position : {first, second})
              arguments.push_back(read(tensor, with(line, dim, position)));
          return apply(arguments);
        };
        Value empty = make<tensor::EmptyOp>(
            RankedTensorType::get({2, ShapedType::kDynamic},
                                  builder.getIndexType()),
            ValueRange(length));
        Values start{empty, make<arith::ConstantOp>(builder.getBoolAttr(true))};
        start = loop(zero, length, start, [&](Value i, ValueRange state) {
          return Values{write(i, state[0], {zero, i}),
                        make<arith::AndIOp>(state[1], inOrder(i, i))};
        });
        Value mayMerge = start[1], merges = select(mayMerge, logarithm, zero);
        Value order =
            exchange(start[0], length, select(mayMerge, zero, length), inOrder);
        order = merge(order, length, merges, inOrder);
        Value row = make<arith::AndIOp>(merges, one);
        return loop(zero, length, sorted, [&](Value i, ValueRange state) {
          Values from = with(line, dim, read(order, {row, i})), moved;
          for (auto [source, target] : llvm::zip(outs, state))
            moved.push_back(
                write(read(source, from), target, with(line, dim, i)));
          return moved;
        });
      });
}

/// Each element passes along the best so far, and changes places with any that
/// it beats. Of two equal ones, the lower index comes first.
Values Expander::topk() {
  if (!readOperands(op->getNumOperands() > 3 ? 2 : 1, 2, {"dimension"}) ||
      !readDimension())
    return {};
  SmallVector<int64_t> shape(shapeOf(ins[0]));
  shape[dim] = ShapedType::kDynamic;
  Type indexType = getElementTypeOrSelf(outs[1]);
  if (!needShape(outs[0], shape) || !needShape(outs[1], shapeOf(outs[0])) ||
      !need(indexType.isSignlessInteger(),
            "indices that are signless integers") ||
      (ins.size() > 1 && !(needShape(ins[1], shapeOf(ins[0])) &&
                           needSameElement(ins[1], outs[1]))) ||
      !needSameElement(ins[0], outs[0]) || !needBody(ins[0], {}))
    return {};
  Value count = extentsOf(outs[0])[dim];
  return nest(extentsOf(ins[0]), outs, [&](ValueRange from, ValueRange best) {
    Values start{best[0], best[1], read(ins[0], from),
                 ins.size() > 1
                     ? read(ins[1], from)
                     : make<arith::IndexCastOp>(indexType, from[dim])};
    Values end = loop(index(0), count, start, [&](Value k, ValueRange state) {
      Values place = with(from, dim, k);
      Value value = state[2], held = read(state[0], place);
      Value position = state[3], heldPosition = read(state[1], place);
      Value beats = apply({value, held});
      Value isTied = compare(Predicate::eq, beats, apply({held, value}));
      Value precedes = make<arith::OrIOp>(
          beats, make<arith::AndIOp>(
                     isTied, compare(Predicate::slt, position, heldPosition)));
      return Values{
          write(select(beats, value, held), state[0], place),
          write(select(precedes, position, heldPosition), state[1], place),
          select(beats, held, value), select(precedes, heldPosition, position)};
    });
    return Values{end[0], end[1]};
  });
}

} // namespace

std::vector<Finding> expandTmTensor(Operation *root) {
  MLIRContext *context = root->getContext();
  std::vector<Finding> errors;
  root->walk([&](Operation *op) {
    StringRef name = op->getName().stripDialect();
    if (op->isRegistered() || op->getName().getDialectNamespace() != kTmTensor)
      return;
    auto refuse = [&](const Twine &message, StringRef fix) {
      Finding &error = errors.emplace_back(op);
      error.op = nullptr;
      error.message = ("'" + error.opName + "' op " + message).str();
      error.atFault = AtFault::Input;
      error.note(fix);
    };
    if (name == "yield") {
      if (op->getNextNode() ||
          op->getParentOp()->getName().getDialectNamespace() != kTmTensor)
        refuse("must end the body of an op of tm_tensor",
               "use the terminator of the op around it");
      return;
    }
    auto expand = llvm::StringSwitch<Values (Expander::*)()>(name)
                      .Case("scan", &Expander::scan)
                      .Case("scatter", &Expander::scatter)
                      .Case("sort", &Expander::sort)
                      .Case("topk", &Expander::topk)
                      .Default(nullptr);
    if (!expand) {
      if (!context->allowsUnregisteredDialects())
        refuse("is not among the ops of torch-mlir that Guard reads: scan, "
               "scatter, sort and topk",
               "decompose it before the export, as run_decompositions() does "
               "for attention in PyTorch");
      return;
    }
    for (StringRef dialect : {"arith", "scf", "tensor"})
      context->getOrLoadDialect(dialect);
    Expander expander(op);
    Values results = (expander.*expand)();
    if (results.empty())
      return refuse(
          "needs " + expander.problem,
          "export the model again, or check the file with torch-mlir-opt");
    op->replaceAllUsesWith(results);
    op->erase();
  });
  return errors;
}

} // namespace mlir::guard
