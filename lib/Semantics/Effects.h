// What the evaluator and compiled code must agree on about effects.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_EFFECTS_H
#define GUARD_LIB_SEMANTICS_EFFECTS_H

#include "Evaluator.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::guard::eval {

std::string labelArgument(size_t number);
std::string labelGlobal(StringRef name);

/// Visits the results, then the state, then the events.
void forEachObserved(const Outcome &outcome,
                     function_ref<void(const Array &)> visit);

/// Adds one event for each element, which is how a print is lowered.
void recordPrint(const Array &value, Operation *op,
                 std::vector<Effect> &events);

/// Adds the events of a call to an external function. `callee` may be one of
/// those that a print is lowered to.
void recordCall(StringRef callee, ArrayRef<Array> arguments, Operation *op,
                std::vector<Effect> &events);

void recordText(StringRef text, Operation *op, std::vector<Effect> &events);

/// Adds the events of an opaque op. `identity` stands for its attributes.
void recordOp(StringRef label, uint64_t identity, ArrayRef<Array> operands,
              Operation *op, std::vector<Effect> &events);

/// Counts a call, and gives the number from which its results follow.
uint64_t nextQuestion(StringRef callee, llvm::StringMap<uint64_t> &calls,
                      const Surroundings &around);

/// What an external function returns: small, and the same for both programs.
Array externalResult(const Format &format, ArrayRef<int64_t> shape,
                     uint64_t question, const Surroundings &around);

/// Whether lowerings call this function of the C library, which then does what
/// its name says. `type` may be null; it tells a logarithm from a user's `log`.
bool isLibraryFunction(StringRef name, FunctionType type = {});

/// It is given the address of the text.
constexpr StringLiteral kPrintText = "printString";

/// The type of one of the functions that a print is lowered to; else null.
FunctionType printFunctionType(StringRef name, MLIRContext *context);

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_EFFECTS_H
