// Takes each op through the converters, and builds it for this release.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_UPGRADE_UPGRADER_H
#define GUARD_LIB_UPGRADE_UPGRADER_H

#include "Draft.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::guard::upgrade {

class Upgrader {
public:
  /// `release` is the one to convert to.
  Upgrader(MLIRContext *context, unsigned release, const Age &age);

  LogicalResult run(Operation *root);

private:
  friend class Draft;

  Draft read(Operation *op);
  /// Gives the op, or null if the draft has been replaced or refused.
  Operation *finish(Draft &draft, unsigned regions = 0);
  void replace(Operation *op);

  OpBuilder builder;
  unsigned release;
  /// By op, oldest first.
  llvm::StringMap<Converters> converters;
  Age age;
  bool hasFailed = false;
  /// Parameters repeat, so each block gets each once.
  llvm::DenseMap<std::tuple<Block *, Attribute, Type>, Value> constants;
  /// Constants that have become attributes.
  llvm::SetVector<Operation *> spent;
};

} // namespace mlir::guard::upgrade

#endif // GUARD_LIB_UPGRADE_UPGRADER_H
