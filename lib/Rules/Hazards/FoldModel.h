// What upstream's greedy driver will make of the IR, worked out without running
// it. Hazards ask this rather than the IR, since one fold exposes the next.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_RULES_HAZARDS_FOLDMODEL_H
#define GUARD_LIB_RULES_HAZARDS_FOLDMODEL_H

#include "Guard/Check/OpCheck.h"

#include "llvm/ADT/DenseSet.h"

namespace mlir::guard {

/// The kind of payload that a constant has.
enum class Literal : uint8_t { None, Splat, Dense, Sparse, Resource };

/// What stands in for a value once everything before it has been folded.
struct Folded {
  /// The value itself, or an earlier one that a fold forwards.
  Value value;
  Literal literal = Literal::None;
  /// Whether a canonicalization pattern has a part in this, not folds alone.
  bool needsPattern = false;
  /// Whether an operand had to be folded first.
  bool needsEarlierFolds = false;
};

/// A run of transposes as canonicalize merges it.
struct TransposeChain {
  Value source;
  /// Empty if it is not constant.
  SmallVector<int64_t, 6> perms;
  bool isMerged = false;

  bool isIdentity() const;
};

class FoldModel {
public:
  explicit FoldModel(OpCheck &c);
  static FoldModel &get(OpCheck &c) { return c.shared<FoldModel>(); }

  /// Works out the fate of the current op.
  void predict();

  Folded of(Value value);
  /// What `value` is forwarded to in the end, even by a conversion, whose folds
  /// do not see each other.
  Value finalValue(Value value) const;
  Folded operand(unsigned index) { return of(c.op->getOperand(index)); }
  Type typeOf(Value value) { return c.typeAtPass(of(value).value); }
  Type operandType(unsigned index) { return typeOf(c.op->getOperand(index)); }
  Type resultType() { return c.typeAtPass(c.op->getResult(0)); }
  bool isSplat(unsigned index) {
    return operand(index).literal == Literal::Splat;
  }
  /// The elements of an operand, if it will be a splat constant.
  Elements splat(unsigned index);
  /// The integer that `value` will be a constant of.
  Int constant(Value value);
  /// The entries of a parameter, if it is an attribute or will be a constant.
  std::optional<SmallVector<int64_t, 6>> constants(const Param &param);
  /// The op of this kind that will produce `value`, if there is one.
  Operation *producer(Value value, OpKind kind);
  TransposeChain transposeChain(Operation *op);
  /// How many operands a concat has once it has absorbed those that feed it.
  int64_t flattenedOperands(Operation *concat) const;

  /// Whether the current op folds to a new constant.
  bool becomesConstant();
  /// The earlier value that the current op folds to; null if none.
  Value forwarded();
  bool stays() { return !fate(); }
  /// Whether the current op folds only after other folds, or by a pattern.
  bool needsEarlierFolds() {
    const Folded *outcome = fate();
    return outcome && (outcome->needsEarlierFolds || outcome->needsPattern);
  }
  /// Whether users are folded before what they use. Only canonicalize and the
  /// conversions work top-down.
  bool isBottomUp() const;

  // Uses of the current op. These say yes until the walk is complete.

  /// Whether the pass gets to the op before it removes it as dead.
  bool isReached();
  /// Whether anything with an effect depends on it.
  bool isLive() { return isLive(c.op); }
  bool isLive(Operation *op);
  /// Whether its result is still in use when everything has been folded.
  bool survives();
  /// A user that stops verifying if the result gets the type `replacement`.
  Operation *findStrictUser(Type replacement);
  bool isUsedOnlyBy(OpKind kind);

private:
  const Folded *fate();
  bool becomesMulByZero(Operation *depthwise);
  bool isIgnored(OpOperand &use);
  void findDeadOps();

  OpCheck &c;
  /// The first pass that applies patterns; empty if none does.
  StringRef patternPass;
  /// A conversion folds each op by its operands as they were written.
  bool chainsFolds;
  llvm::DenseMap<Value, Folded> folded;
  llvm::DenseMap<Operation *, TransposeChain> mergedTransposes;
  llvm::DenseMap<Operation *, int64_t> flattenedConcats;
  /// The op last predicted, and whether it folds: most do not.
  Operation *lastOp = nullptr;
  bool lastFolds = false;
  bool knowsDeadOps = false;
  llvm::DenseSet<Operation *> deadOps, absorbedOps;
};

/// What upstream folds the current op to; nothing if it stays.
std::optional<Folded> predictFold(OpCheck &c, FoldModel &model);

/// Whether canonicalize takes this clamp to change nothing, and removes it.
bool isRemovedClamp(Operation *clamp, Type inputType);

inline bool isRanked(Type type) { return isa<RankedTensorType>(type); }

inline bool isStatic(Type type) {
  Shape shape = declaredShapeOf(type);
  return shape && !llvm::is_contained(*shape, ShapedType::kDynamic);
}

inline int64_t countDynamic(ArrayRef<int64_t> extents) {
  return llvm::count(extents, ShapedType::kDynamic);
}
inline int64_t countDynamic(Type type) {
  return countDynamic(declaredShapeOf(type).value_or(ArrayRef<int64_t>()));
}
constexpr unsigned kAllReleases[] = {19, 20, 21, 22};

constexpr const char *kBarrierFix =
    "keep the fold from happening: pass the operand through tosa.identity";
constexpr const char *kExactTypeFix =
    "give the op its exact result type, and loosen it after with tensor.cast";

} // namespace mlir::guard

#endif // GUARD_LIB_RULES_HAZARDS_FOLDMODEL_H
