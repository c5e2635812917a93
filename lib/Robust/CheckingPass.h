// The base of Guard's passes that try other passes themselves.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_ROBUST_CHECKINGPASS_H
#define GUARD_LIB_ROBUST_CHECKINGPASS_H

#include "Robust/Run/PassChecks.h"

#include "mlir/Pass/Pass.h"

namespace mlir::guard {

class CheckingPass : public OperationPass<> {
public:
  static bool hasName(StringRef name) {
    return name == "tosa-preverify" || name == "tensor-preverify" ||
           name == "tosa-repair";
  }
  static bool classof(const Pass *pass) { return hasName(pass->getArgument()); }

  /// A Monitor says ahead of each run what it checks.
  void runUnder(const PassChecks &checks) { monitor = &checks; }

protected:
  using OperationPass::OperationPass;
  CheckingPass(const CheckingPass &other) : OperationPass(other) {}

  /// Null unless a Monitor watches this run.
  const PassChecks *monitor = nullptr;
};

} // namespace mlir::guard

#endif // GUARD_LIB_ROBUST_CHECKINGPASS_H
