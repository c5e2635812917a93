// What hazards ask about an op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Suspicion.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::guard {
namespace {

/// How many ops that may fold away are looked through.
constexpr unsigned kMaxBetween = 4;

class ConstantFinder {
public:
  explicit ConstantFinder(OpCheck &c) : c(c) {}

  /// Without recursion, since a chain of ops may be of any length.
  bool find(Value value) {
    for (SmallVector<Value> pending{value}; !pending.empty();) {
      Value top = pending.back();
      auto [entry, isNew] = known.try_emplace(top, false);
      if (isNew)
        entry->second = isSource(top);
      if (isNew && !entry->second)
        if (Operation *op = top.getDefiningOp())
          for (Value operand : op->getOperands())
            if (!known.contains(operand))
              pending.push_back(operand);
      if (pending.back() == top)
        known[top] |= hasConstantOperands(pending.pop_back_val());
    }
    return known[value];
  }

private:
  bool hasConstantOperands(Value value) const {
    Operation *op = value.getDefiningOp();
    auto isConstant = [&](Value operand) { return known.lookup(operand); };
    if (!op || op->getNumOperands() == 0)
      return false;
    if (c.facts.kindOf(op) == OpKind::Select)
      return llvm::count_if(op->getOperands(), isConstant) >= 2;
    return llvm::all_of(op->getOperands(), isConstant);
  }

  /// Whether it may become a constant though its operands do not.
  bool isSource(Value value) {
    if (c.facts.elementsOf(value))
      return true;
    Operation *op = value.getDefiningOp();
    if (!op) {
      // Callers and branches hand their constants on.
      auto function =
          dyn_cast<FunctionOpInterface>(value.getParentBlock()->getParentOp());
      return !function || !value.getParentBlock()->isEntryBlock() ||
             !function.isPublic() || isCalled(function);
    }
    switch (OpKind kind = c.facts.kindOf(op)) {
    case OpKind::ArgMax:
      return c.tensor(op->getOperand(0), "").dim(viewAxis(op, kind)).is(1);
    case OpKind::Equal:
      return op->getOperand(0) == op->getOperand(1);
    case OpKind::IntDiv:
    case OpKind::Mul:
      return c.facts.elementsOf(op->getOperand(0)).isZeroSplat() ||
             c.facts.elementsOf(op->getOperand(1)).isZeroSplat();
    default:
      return op->hasTrait<OpTrait::ConstantLike>() || isa<CallOpInterface>(op);
    }
  }

  bool isCalled(FunctionOpInterface function) {
    if (!std::exchange(knowsCallees, true))
      c.root->walk([&](CallOpInterface call) {
        if (auto name = dyn_cast<SymbolRefAttr>(call.getCallableForCallee()))
          callees.insert(name.getLeafReference());
      });
    return callees.contains(function.getNameAttr());
  }

  OpCheck &c;
  llvm::DenseMap<Value, bool> known;
  llvm::DenseSet<StringAttr> callees;
  bool knowsCallees = false;
};

/// The operand that `op` may turn out to be a mere copy of; null if none.
Value findPassedOn(OpCheck &c, Operation *op) {
  OpKind kind = c.facts.kindOf(op);
  if ((kind >= OpKind::Concat && kind <= OpKind::Transpose) ||
      kind == OpKind::Cast || kind == OpKind::TensorCast)
    return op->getNumOperands() == 0 ? Value() : op->getOperand(0);
  if (kind != OpKind::Add && kind != OpKind::Sub && kind != OpKind::Mul)
    return {};
  for (unsigned i : {0U, 1U})
    if (Elements other = c.facts.elementsOf(op->getOperand(1 - i));
        kind == OpKind::Mul ? other.isSplat() : other.isZeroSplat())
      return op->getOperand(i);
  return {};
}

} // namespace

bool mayBeConstant(OpCheck &c, Value value) {
  return c.shared<ConstantFinder>().find(value);
}

Operation *producer(OpCheck &c, Value value, OpKind kind) {
  SmallVector<Operation *, kMaxBetween + 1> chain;
  for (Value link = value; link && chain.size() <= kMaxBetween;) {
    Operation *op = chain.emplace_back(link.getDefiningOp());
    if (!op)
      break;
    if (c.facts.kindOf(op) != kind) {
      link = findPassedOn(c, op);
    } else if (link.getType() == value.getType()) {
      for (Operation *member : chain)
        c.involve(member);
      return op;
    } else {
      break;
    }
  }
  return nullptr;
}

bool isResource(OpCheck &c, Value value) {
  return isa_and_present<DenseResourceElementsAttr>(c.facts.payloadOf(value));
}

bool mayBeResource(OpCheck &c, Value value) {
  for (unsigned between = 0; value && between <= kMaxBetween; ++between) {
    if (isResource(c, value)) {
      if (between != 0)
        c.expect(Symptom::Failure);
      return true;
    }
    Operation *op = value.getDefiningOp();
    value = op ? findPassedOn(c, op) : Value();
  }
  return false;
}

void suspectUnranked(OpCheck &c) {
  for (OpOperand &operand : c.op->getOpOperands())
    if (isa<UnrankedTensorType>(operand.get().getType()))
      return suspectShape(c, operand.getOperandNumber(), "a rank");
  if (llvm::any_of(c.op->getResultTypes(), llvm::IsaPred<UnrankedTensorType>))
    suspectShape(c, std::nullopt, "a rank");
}

void suspectShape(OpCheck &c, std::optional<unsigned> index, StringRef need) {
  Value value = index ? c.op->getOperand(*index) : c.op->getResult(0);
  Type type = value.getType();
  if (index)
    c.fail("operand #{0} is {1}, and the pass needs {2}", *index, type, need);
  else
    c.fail("its result is {0}, and the pass needs {1}", type, need);

  auto argument = dyn_cast<BlockArgument>(value);
  if (argument && isa<FunctionOpInterface>(argument.getOwner()->getParentOp()))
    c.fix("it is argument #{0} of the function: give it a shape in the "
          "signature, or with tensor.cast, and then run tosa-infer-shapes",
          argument.getArgNumber());
  else if (Type known = c.tensor(value, "").type();
           known != type && isTosa(c.facts.kindOf(value.getDefiningOp())))
    c.fix("run tosa-infer-shapes first, or give it the type {0}", known);
  else if (!index)
    c.fix("give the result that shape, or run tosa-infer-shapes first");
  else if (Operation *source = value.getDefiningOp())
    c.noteAt(source, "it comes from here");
}

} // namespace mlir::guard
