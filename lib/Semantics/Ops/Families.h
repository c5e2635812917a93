// The families of ops that the evaluator runs, and what several of them share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SEMANTICS_OPS_FAMILIES_H
#define GUARD_LIB_SEMANTICS_OPS_FAMILIES_H

#include "Guard/Compat/TensorViews.h"
#include "Semantics/Interpreter.h"
#include "Semantics/Reals.h"

namespace mlir::guard::eval {

void addAffineOps(Handlers &handlers);
void addAffineIndexOps(Handlers &handlers);
void addArithFloatOps(Handlers &handlers);
void addArithIntegerOps(Handlers &handlers);
void addBlockScaledOps(Handlers &handlers);
void addBufferizationOps(Handlers &handlers);
void addCallOps(Handlers &handlers);
void addCheckOps(Handlers &handlers);
void addComplexOps(Handlers &handlers);
void addControlFlowOps(Handlers &handlers);
void addConversionOps(Handlers &handlers);
void addConvolutionOps(Handlers &handlers);
void addDataOps(Handlers &handlers);
void addElementwiseOps(Handlers &handlers);
void addFourierOps(Handlers &handlers);
void addGatherScatterOps(Handlers &handlers);
void addLayoutOps(Handlers &handlers);
void addLinalgOps(Handlers &handlers);
void addLoopOps(Handlers &handlers);
void addMemRefOps(Handlers &handlers);
void addMemRefViewOps(Handlers &handlers);
void addPackOps(Handlers &handlers);
void addPoolingOps(Handlers &handlers);
void addQuantOps(Handlers &handlers);
void addReductionOps(Handlers &handlers);
void addResizeOps(Handlers &handlers);
void addShapeDialectOps(Handlers &handlers);
void addShapeOps(Handlers &handlers);
void addTensorOps(Handlers &handlers);
void addTensorSliceOps(Handlers &handlers);
void addVectorLayoutOps(Handlers &handlers);
void addVectorMemoryOps(Handlers &handlers);
void addVectorReductionOps(Handlers &handlers);

/// Expands the first `count` operands to one shape. TOSA repeats extents of 1;
/// other dialects repeat only scalars.
bool broadcastOperands(Step &s, size_t count);

/// What a kernel is made for that reads the first `count` operands.
ScalarOp scalarOpOf(const Step &s, size_t count);

/// Adds a result of `kernel`, on the elements of the first `count` operands and
/// then on `fixed`.
bool mapKernel(Step &s, const Kernel &kernel, size_t count,
               ArrayRef<Cell> fixed = {});

/// The same for a function of the only operand.
bool mapFunction(Step &s, const Approximated &function);

/// `a` if the condition holds, else `b`. Any of them may be a term.
Cell choose(const Step &s, const Format &format, Cell condition, Cell a,
            Cell b);

/// `cell` in a format of its own kind, which may be a term.
Cell converted(const Step &s, Cell cell, const Format &from, const Format &to,
               Sign sign);

/// The handler of each op that has kernels.
bool mapKernels(Step &s);

/// Gives the op the meaning that its dialect has for it, if there is one.
bool prepareExpansion(Instruction &instruction);

/// Whether an op without a meaning may be run as an opaque one. Notes it if so.
bool mayBeOpaque(Interpreter &interpreter, Operation *op);
/// A pure op gives some function of its operands; any other is like a call to
/// an external function. Stops the run if the op may not be opaque.
bool runOpaque(Step &s);

/// For a proof: takes an op for some function of its operands.
bool runUninterpreted(Step &s);

/// The name, and the attributes but for those that a pass may hang on any op.
std::string spell(Operation *op);

/// Mixes all that the operands hold into `question`.
bool mixOperands(Step &s, uint64_t &question);

/// Adds the results, with values that follow from `question` alone.
bool answer(Step &s, uint64_t question, bool mayBePoison = false);

/// For a TOSA op on which compiled code may crash where its result is not
/// known.
bool noteFaults(Step &s);

/// The greater or lesser of two cells, which need not be known.
Cell extremeOf(const Format &format, Extreme which, bool ignoresNaN, Cell a,
               Cell b);

/// `floor((value * multiplier + half) / 2^shift)`, which must fit 32 bits.
Cell applyScale(int64_t value, int64_t multiplier, int64_t shift);

/// A box of an array: element `index` lies at `base + index * strides`.
struct Box {
  Extents shape, strides;
  int64_t base = 0;

  /// The part of `whole` that starts at `start`. It must lie inside.
  static Box within(const Array &whole, ArrayRef<int64_t> start,
                    ArrayRef<int64_t> shape);
  void read(const Array &whole, const Array &part) const;
  void write(const Array &whole, const Array &part) const;
};

/// These add a result. TOSA and the tensor dialect share them.
bool addCopy(Step &s, const Array &source);
bool addReshaped(Step &s, const Array &source, ArrayRef<int64_t> shape);
bool addConcatenation(Step &s, int64_t axis);
bool addPadded(Step &s, ArrayRef<int64_t> low, ArrayRef<int64_t> high,
               Cell padding);

bool readMixed(Step &s, const MixedParam &param, Extents &list);
/// The shape of the result's type, with dynamic extents from the operands.
bool readDynamicShape(Step &s, Extents &shape, size_t first = 0);
/// An array of integers in either of its forms; empty if the op lacks it.
Extents listAttribute(Operation *op, StringRef name);
void fill(const Array &array, Cell cell);

/// Whether a strided window lies within an extent. An empty one may start at
/// its end.
bool fitsExtent(int64_t offset, int64_t size, int64_t step, int64_t extent);

/// Where the step's op inserts a slice into `whole`. Empty if that is outside,
/// and the run is lenient.
bool readInsertion(Step &s, const Array &whole, std::optional<Box> &box);

/// Gives a variable or a global its first value; `payload` may be null.
bool declareVariable(Step &s, StringAttr name, Type type, Attribute payload);
/// For a proof: an earlier call may have left anything in that variable.
void forgetContents(Step &s, StringAttr name);

/// A tosa.variable is not a symbol in every release.
Operation *findVariableDeclaration(Operation *module, StringAttr name);

/// The positions of a sliding window along one axis, where a stride may leave a
/// remainder. Negative if the window does not fit, or a parameter is bad.
int64_t windowCount(int64_t input, int64_t before, int64_t after,
                    int64_t kernel, int64_t stride, int64_t dilation);

inline WideInt floorDivide(WideInt a, WideInt b) {
  return (a / b) - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}
inline WideInt ceilDivide(WideInt a, WideInt b) { return -floorDivide(-a, b); }

/// An extent too large to allocate stays so.
inline int64_t toExtent(WideInt value) {
  return static_cast<int64_t>(std::clamp<WideInt>(value, -1, INT64_MAX));
}

} // namespace mlir::guard::eval

#endif // GUARD_LIB_SEMANTICS_OPS_FAMILIES_H
