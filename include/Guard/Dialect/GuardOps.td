// The guard dialect.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_DIALECT_GUARDOPS_TD
#define GUARD_DIALECT_GUARDOPS_TD

include "Guard/Dialect/CheckOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Guard_Dialect : Dialect {
  let name = "guard";
  let cppNamespace = "::mlir::guard";
  let summary = "Invariants that only run time can decide";
  let description = [{
    This reference is generated from `GuardOps.td` by `utils/update-docs`.
    [Run-time checks](dialect.md) tells how the ops are made and used.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let extraClassDeclaration = [{
  private:
    void addBytecodeInterface();
  }];
}

def Guard_Scalar : Type<
    CPred<"::mlir::guard::isCheckableScalar($_self)">,
    "index or signless integer of 2 to 64 bits">;

// The write effect keeps a check alive, and in order with other effects.
class Guard_CheckOp<string mnemonic, dag scalars, string operandFormat,
                    list<Trait> traits = []>
    : Op<Guard_Dialect, mnemonic, traits # [
        DeclareOpInterfaceMethods<CheckOpInterface>,
        MemoryEffects<[MemWrite]>]> {
  let arguments = !con(scalars, (ins
    StrAttr:$message, StrAttr:$rule, OptionalAttr<StrAttr>:$protects));
  let results = (outs I1:$passed);
  let assemblyFormat = operandFormat # [{
    `else` $message `rule` $rule (`protects` $protects^)? attr-dict
  }];
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def Guard_EqualOp : Guard_CheckOp<"equal",
    (ins Guard_Scalar:$lhs, Guard_Scalar:$rhs),
    "$lhs `,` $rhs `:` type($lhs)", [SameTypeOperands]> {
  let summary = "Checks that two extents are equal";
  let description = [{
    Reports `lhs` as `{0}` and `rhs` as `{1}`.

    ```mlir
    guard.equal %rows, %labels : index
        else "has {0} rows for {1} labels" rule "one-label-per-row"
    ```
  }];
}

def Guard_BroadcastableOp : Guard_CheckOp<"broadcastable",
    (ins Guard_Scalar:$lhs, Guard_Scalar:$rhs),
    "$lhs `,` $rhs `:` type($lhs)", [SameTypeOperands]> {
  let summary = "Checks that two extents are equal, or that either is 1";
  let description = [{
    Reports `lhs` as `{0}` and `rhs` as `{1}`.

    ```mlir
    %ok = guard.broadcastable %m, %n : index
        else "cannot broadcast {0} with {1}" rule "tosa-broadcast"
        protects "tosa.add"
    ```
  }];
}

def Guard_InRangeOp : Guard_CheckOp<"in_range",
    (ins Guard_Scalar:$value, Optional<Guard_Scalar>:$from,
         Optional<Guard_Scalar>:$to, Optional<Guard_Scalar>:$below), [{
      $value (`from` $from^)? (`to` $to^)? (`below` $below^)? `:` type($value)
      `` custom<BoundType>(ref($from), ref(type($value)), type($from))
      `` custom<BoundType>(ref($to), ref(type($value)), type($to))
      `` custom<BoundType>(ref($below), ref(type($value)), type($below))
    }], [AttrSizedOperandSegments]> {
  let summary = "Checks that an integer lies within bounds";
  let description = [{
    `from` and `to` are inclusive, and `below` is exclusive. There is at least
    one bound, and not both `to` and `below`. All have the type of the value,
    and compare as signed. Reports the value as `{0}`, and then the bounds.

    ```mlir
    guard.in_range %i from %c0 below %n : index
        else "reads element {0} of {2}" rule "token-in-vocabulary"
    ```
  }];
  let hasVerifier = 1;
}

def Guard_RequireOp : Guard_CheckOp<"require",
    (ins I1:$condition, Variadic<Guard_Scalar>:$values),
    "$condition (`(` $values^ `:` type($values) `)`)?"> {
  let summary = "Checks that a condition is true";
  let description = [{
    Reports the values in parentheses, which take no part in the condition.

    ```mlir
    guard.require %is_even (%n : index)
        else "cannot halve {0} rows" rule "even-rows"
    ```
  }];
}

def Guard_AfterOp : Op<Guard_Dialect, "after",
    [Pure, AllTypesMatch<["value", "result"]>]> {
  let summary = "Passes a value on once checks have passed";
  let description = [{
    The result is `value`. An op that uses it cannot be moved ahead of the
    checks, and what that op assumes about the shape cannot flow back to what
    the checks measure. It costs nothing: on a tensor it bufferizes in place,
    and it folds away with the last of its checks.

    ```mlir
    %checked = guard.after %ok pass %x : tensor<?xf32>
    ```
  }];
  let arguments = (ins AnyType:$value, Variadic<I1>:$checks);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$checks `pass` $value attr-dict `:` type($value)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

#endif // GUARD_DIALECT_GUARDOPS_TD
