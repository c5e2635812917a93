// What all checks have in common.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_DIALECT_CHECKOPINTERFACE_TD
#define GUARD_DIALECT_CHECKOPINTERFACE_TD

include "mlir/IR/OpBase.td"

def CheckOpInterface : OpInterface<"CheckOpInterface"> {
  let cppNamespace = "::mlir::guard";
  let description = [{
    An op that lets execution go on only if a condition on scalars holds. This
    is all that a lowering needs: it builds the condition, reports the fields
    where that is false, and then removes the op with `eraseCheck`, which also
    removes the `guard.after` ops that wait for nothing else.
  }];
  let methods = [
    InterfaceMethod<"Builds, from arith ops, the i1 that is true if it holds.",
      "::mlir::Value", "buildCondition", (ins "::mlir::OpBuilder &":$builder)>,
    InterfaceMethod<"The id of the rule or contract.",
      "::llvm::StringRef", "getRule", (ins), [{ return $_op.getRule(); }]>,
    InterfaceMethod<"The name of the op that is protected; may be empty.",
      "::llvm::StringRef", "getProtectedOpName", (ins), [{
        return $_op.getProtects().value_or("");
      }]>,
    InterfaceMethod<[{
        The fault, worded to follow the name of the protected op. `{0}`, `{1}`
        and so on stand for the reported values.
      }], "::llvm::StringRef", "getMessage", (ins), [{
        return $_op.getMessage();
      }]>,
    InterfaceMethod<"Signed integers of type index, or of 2 to 64 bits.",
      "::mlir::OperandRange", "getReportedValues">,
  ];
  let verify = [{ return ::mlir::guard::detail::verifyCheck($_op); }];
}

#endif // GUARD_DIALECT_CHECKOPINTERFACE_TD
