// What a rule's check function works with.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Check/OpCheck.h"

#include "Plan.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {

Tensor OpCheck::tensor(Value value, Label label) {
  Tensor tensor{value, label, std::nullopt, {}, trace};
  if (auto ranked = dyn_cast<RankedTensorType>(value.getType())) {
    tensor.shape = ranked.getShape();
    tensor.element = ranked.getElementType();
  } else {
    tensor.element = getElementTypeOrSelf(value.getType());
  }
  const ValueFacts *known = facts.lookup(value);
  if (!known || reading == Reading::Declared)
    return tensor;
  if (known->shape)
    tensor.shape = known->shape;
  if (reading == Reading::Intended && known->intendedShape)
    tensor.shape = known->intendedShape;
  if (reading == Reading::Intended && known->intendedElement)
    tensor.element = known->intendedElement;
  return tensor;
}

IntList OpCheck::list(const Param &param) {
  IntList list{param.name, {}, {}, {}, false, trace};
  std::visit(
      [&](const auto &source) {
        using Source = std::decay_t<decltype(source)>;
        if constexpr (std::is_same_v<Source, Value>) {
          list.origin = source;
          list.elements = facts.elementsOf(source);
          if (std::optional<int64_t> length = shapeTypeLength(source.getType()))
            list.knownLength = *length;
          else if (Shape shape = facts.shapeOf(source))
            list.knownLength = elementCount(*shape);
        } else if constexpr (std::is_same_v<Source, int64_t>) {
          list.elements = facts.keepSplat(source);
          list.knownLength = 1;
          list.isScalar = true;
        } else {
          list.elements = Elements::ofArray(source);
          list.knownLength = static_cast<int64_t>(source.size());
        }
      },
      param.source);
  return list;
}

SmallVector<Int, 6> OpCheck::list(const MixedParam &param) {
  SmallVector<Int, 6> entries;
  size_t nextOperand = 0;
  for (auto [index, entry] : llvm::enumerate(param.statics)) {
    Label label(param.name, static_cast<int64_t>(index));
    if (ShapedType::isDynamic(entry) && nextOperand < param.dynamics.size())
      entries.push_back(scalar(param.dynamics[nextOperand++], label));
    else
      entries.push_back(named(Int::fromExtent(entry), label));
  }
  return entries;
}

Int OpCheck::scalar(Value value, Label label) {
  Int known = facts.elementsOf(value).splatInt();
  if (LLVM_LIKELY(!trace))
    return known;
  return trace->name(known, label.str(), {}, measureElement(value, 0));
}

Int OpCheck::scalar(const Param &param) {
  if (const int64_t *value = std::get_if<int64_t>(&param.source))
    return named(*value, param.name);
  if (Value operand = param.getOperand()) {
    Int known = facts.elementsOf(operand).at(0);
    if (LLVM_LIKELY(!trace))
      return known;
    return trace->name(known, param.name, {}, measureElement(operand, 0));
  }
  return list(param)[0];
}

std::string OpCheck::describeElement(const Tensor &tensor, int64_t position) {
  Elements elements = facts.elementsOf(tensor.value);
  if (elements.isSplat())
    return tensor.label.str();
  if (!elements.isOrdered() || !tensor.count().isKnown() ||
      position >= *tensor.count())
    return "an element of " + tensor.label.str();
  std::string indices;
  for (int64_t i = tensor.numDims(); i-- > 0;) {
    indices.insert(0,
                   (i ? ", " : "") + std::to_string(position % *tensor.dim(i)));
    position /= *tensor.dim(i);
  }
  return tensor.label.str() + "[" + indices + "]";
}

Extremes OpCheck::extremes(const Elements &elements,
                           function_ref<std::string(int64_t)> describe) {
  if (!elements)
    return {};
  ElementSummary summary = facts.summarize(elements);
  auto read = [&](std::optional<int64_t> position) -> Int {
    if (!position)
      return {};
    Int value = elements.storedInt(*position);
    return trace ? trace->name(value, describe(*position)) : value;
  };
  return {read(summary.lowest), read(summary.highest),
          read(summary.nearestZero)};
}

/// Nothing unless checks are planned, and the elements are not all known.
std::optional<Extremes> OpCheck::extremesAtRunTime(const Tensor &tensor,
                                                   Value partner) {
  if (LLVM_LIKELY(!isForRunTime()))
    return std::nullopt;
  if (Elements elements = facts.elementsOf(tensor.value);
      elements && !facts.summarize(elements).hasGaps)
    return std::nullopt;
  if (tensor.value.getType().isIntOrIndex()) {
    Int value = scalar(tensor.value, tensor.label);
    return Extremes{value, value, value};
  }
  if (!tensor.hasReadableElements() ||
      (partner && !isa<RankedTensorType>(partner.getType())))
    return std::nullopt;
  auto scan = [&](Measure::Kind kind, StringRef which) {
    return trace->name({}, which + " element of " + tensor.label.str(), {},
                       {kind, tensor.value, 0, partner});
  };
  return Extremes{scan(Measure::Kind::Lowest, "the lowest"),
                  scan(Measure::Kind::Highest, "the highest"),
                  scan(Measure::Kind::Zero, "an")};
}

Int OpCheck::lowestOverMinusOne(const Tensor &tensor, const Tensor &partner) {
  if (!isForRunTime() || !tensor.hasReadableElements() ||
      !partner.hasReadableElements())
    return {};
  return trace->name(
      {}, "an element of " + tensor.label.str(), {},
      {Measure::Kind::LowestOverMinusOne, tensor.value, 0, partner.value});
}

Extremes OpCheck::extremes(const Tensor &tensor, Value partner) {
  if (std::optional<Extremes> measured = extremesAtRunTime(tensor, partner))
    return *measured;
  Elements elements = facts.elementsOf(tensor.value);
  if (!elements || !tensor.isInteger() || tensor.count().is(0))
    return {};
  return extremes(elements, [&](int64_t position) {
    return describeElement(tensor, position);
  });
}

Extremes OpCheck::extremes(const IntList &list) {
  if (isForRunTime() && list.origin)
    if (auto measured = extremesAtRunTime(tensor(list.origin, list.name), {}))
      return *measured;
  return extremes(list.elements, [&](int64_t position) {
    bool hasIndex = !list.isScalar && list.elements.isOrdered();
    return Label(list.name, hasIndex ? position : -1).str();
  });
}

void OpCheck::addViolation(std::string text) {
  constexpr size_t kMaxNotes = 4;
  if (wording.message.empty())
    wording.message = std::move(text);
  else if (wording.notes.size() < kMaxNotes)
    wording.notes.emplace_back(nullptr, "it also " + text);
}

bool OpCheck::isRefuted(const Constraint &constraint) const {
  return constraint.isViolated() || (trace && reading != Reading::Declared &&
                                     contracts.refute(constraint));
}

bool OpCheck::examine(const Constraint &constraint, const char *what) {
  if (isForRunTime())
    return defer(constraint, what);
  if (!isRefuted(constraint))
    return true;
  violate(constraint, what);
  return false;
}

bool OpCheck::defer(const Constraint &constraint, const char *what) {
  if (!constraint.holds() && constraint.isAvailable())
    plan->obligations.push_back({rule, what, constraint, exemptions});
  if (!exemptions.empty())
    return true;
  if (constraint.relation == Constraint::Relation::Equal)
    for (auto [side, other] : {std::pair(constraint.actual, constraint.bound),
                               std::pair(constraint.bound, constraint.actual)})
      if (const Term *term = side.getTerm();
          term && term->measure.kind == Measure::Kind::Rank && other.isKnown())
        trace->setCheckedRank(term->measure.value, *other);
  return !constraint.isViolated();
}

void OpCheck::violate(const Constraint &constraint, const char *what) {
  violated = true;
  if (!trace)
    return;
  bool isFirst = wording.message.empty();
  addViolation(
      std::string(what) + ": " +
      constraint.describe(contracts.boundsOf(constraint.actual).str(),
                          "a number that is " +
                              contracts.boundsOf(constraint.bound).str()));
  const Term *bound = constraint.bound.getTerm();
  if (isFirst && bound && bound->kind != Term::Kind::Named &&
      constraint.bound.isKnown())
    wording.notes.emplace_back(nullptr,
                               llvm::formatv("{0} is {1}", constraint.bound,
                                             formulaOf(constraint.bound)));
  for (Int side : {constraint.actual, constraint.bound}) {
    forEachOrigin(side,
                  [&](Value value) { wording.mentioned.push_back(value); });
    if (Operation *contract = contracts.findBehind(side); contract && isFirst)
      wording.notes.emplace_back(contract, "this check is taken as a fact");
  }
}

void OpCheck::noteAt(Operation *place, const Twine &text) {
  if (trace && violated)
    wording.notes.emplace_back(place, text.str());
}

bool OpCheck::requireEachAtLeast(const IntList &list, Int lowest,
                                 const char *what) {
  bool holds = true;
  for (int64_t i = 0, e = list.size(); i < e; ++i)
    holds &= require(list[i] >= lowest, what);
  return holds;
}

bool OpCheck::requireRank(const Tensor &tensor, Int rank) {
  return require(tensor.rank() == rank, "has a tensor of the wrong rank");
}

bool OpCheck::requireSameShape(const Tensor &actual, const Tensor &expected,
                               const char *what) {
  if (!require(actual.rank() == expected.rank(), what))
    return false;
  bool holds = true;
  for (int64_t i = 0, e = std::max(actual.numDims(), expected.numDims()); i < e;
       ++i)
    holds &= require(actual.dim(i) == expected.dim(i), what);
  return holds;
}

bool OpCheck::requireSameElement(const Tensor &actual, const Tensor &expected) {
  if (actual.hasElementOf(expected))
    return true;
  fail("mixes element types: {0} holds {1}, but {2} holds {3}", actual,
       actual.element, expected, expected.element);
  fix("convert {0} to {1} with tosa.cast", actual, expected.element);
  return false;
}

bool OpCheck::requireResultElement(const Tensor &source, unsigned index) {
  Tensor declared = result(index);
  if (declared.hasElementOf(source))
    return true;
  fail("changes the element type from {0} to {1}", source.element,
       declared.element);
  if (trace)
    fix("the result should be {0}; convert with tosa.cast",
        cast<TensorType>(declared.value.getType()).clone(source.element));
  updates.push_back({index, std::nullopt, source.element, true});
  return false;
}

bool OpCheck::hasEmptyOperand() {
  return llvm::any_of(op->getOperands(), [&](Value value) {
    return tensor(value, "").count().is(0);
  });
}

bool OpCheck::requireResultShape(ArrayRef<Int> expected, unsigned index) {
  if (LLVM_UNLIKELY(plan))
    plan->results.push_back(
        {op->getResult(index), llvm::to_vector<6>(expected)});
  Tensor declared = result(index);
  auto rank = static_cast<int64_t>(expected.size());
  bool rankHolds =
      require(declared.rank() == rank, "has a result of the wrong rank");
  bool holds = rankHolds;
  bool isPossible = true;
  bool addsKnowledge = !declared.hasRank();
  for (int64_t i = 0; i < rank; ++i) {
    Int extent = rankHolds ? declared.dim(i) : Int();
    // An empty result may come of an empty operand, but not of the op's own
    // parameters.
    int64_t least =
        isTosa(kind) && expected[i].is(0) && !hasEmptyOperand() ? 1 : 0;
    if (!require(expected[i] >= least, "has no possible result shape")) {
      isPossible = false;
    } else if (extent.isKnown()) {
      holds &= require(extent == expected[i], "has the wrong result shape");
    } else {
      addsKnowledge |= expected[i].isKnown();
    }
  }
  if (!isPossible || (holds && !addsKnowledge))
    return isPossible;

  SmallVector<int64_t, 6> shape;
  for (int64_t i = 0; i < rank; ++i)
    shape.push_back(
        expected[i].orElse(rankHolds ? declared.dim(i) : Int()).toExtent());
  updates.push_back({index, facts.keep<int64_t>(shape), {}, !holds});
  if (trace && !holds)
    fix("the result should be {0}", spellTensorType(shape, declared.element));
  return holds;
}

} // namespace mlir::guard
