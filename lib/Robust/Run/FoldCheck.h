// Compares the constants that a pass folds with the evaluator's.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_RUN_FOLDCHECK_H
#define GUARD_LIB_ROBUST_RUN_FOLDCHECK_H

#include "Equivalence/Constants.h"
#include "Fault.h"

#include "mlir/IR/OpDefinition.h"

namespace mlir::guard {

/// Lives as long as one pass runs on `anchor`. It sees a fold as it happens. A
/// pattern that folds it sees by the result: a constant in the place of ops on
/// constants.
class FoldCheck {
public:
  explicit FoldCheck(Operation *anchor);
  FoldCheck(const FoldCheck &) = delete;
  FoldCheck &operator=(const FoldCheck &) = delete;
  ~FoldCheck();

  /// Call this first, on one thread. False if folds cannot be seen.
  static bool prepare(MLIRContext *context);

  struct Result {
    std::optional<Fault> fault;
    /// False if the pass may have thrown the wrong constant away.
    bool isCertain = false;
    /// Where a constant was too large to check.
    std::optional<Location> unchecked;
  };
  /// The IR must verify.
  Result finish();

private:
  /// Enough to know an op again, if the pass has not freed it.
  struct Sighting {
    explicit Sighting(Operation *op)
        : name(op->getName()), location(op->getLoc()) {}
    bool matches(Operation *op) const {
      return op->getName() == name && op->getLoc() == location;
    }
    OperationName name;
    Location location;
  };
  struct WrongFold {
    Operation *op;
    Sighting sighting;
    Attribute constant;
    std::string difference;
  };
  /// An op that uses what is computed from constants.
  struct User {
    Sighting sighting;
    uint64_t attributes;
    /// Of each operand, its copy if it has one, and else the operand itself.
    SmallVector<std::pair<Value, bool>, 3> operands;
  };

  static void observe(Operation *op, ArrayRef<Attribute> operands,
                      ArrayRef<OpFoldResult> results);
  void checkFold(Operation *op, ArrayRef<Attribute> operands,
                 ArrayRef<OpFoldResult> results);
  void copyConstantOps();
  std::optional<eval::Constant> evaluateCopy(Value copy);
  std::optional<Fault> checkUser(Operation *op, const User &user);
  std::string compare(Value copy, Value now);

  Operation *anchor;
  FoldCheck *outer;
  eval::ConstantEvaluator evaluator;
  std::optional<Location> unchecked;
  std::vector<WrongFold> wrongFolds;
  /// Large constants that a fold has rightly given.
  llvm::DenseSet<Attribute> verified;

  Block copies;
  llvm::DenseMap<Value, std::optional<eval::Constant>> values;
  llvm::DenseMap<Operation *, User> users;
};

/// Whether anything that matters depends on `op`.
bool isLive(Operation *op);

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_RUN_FOLDCHECK_H
