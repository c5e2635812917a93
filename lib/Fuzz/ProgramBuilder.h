// A function that grows op by op. All its types are static; mutation loosens
// them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_PROGRAMBUILDER_H
#define GUARD_LIB_FUZZ_PROGRAMBUILDER_H

#include "Compat/TosaBuilder.h"
#include "Dice.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::guard::fuzz {

using Dims = SmallVector<int64_t, 6>;

/// The element types that an operand may have.
enum class Holding : uint8_t { Floats, Integers, Booleans, Numbers, Anything };

inline Dims dimsOf(Value value) {
  return Dims(cast<RankedTensorType>(value.getType()).getShape());
}
inline int64_t rankOf(Value value) {
  return cast<RankedTensorType>(value.getType()).getRank();
}
inline Type elementOf(Value value) {
  return cast<RankedTensorType>(value.getType()).getElementType();
}
inline RankedTensorType tensorOf(ArrayRef<int64_t> shape, Type element) {
  return RankedTensorType::get(shape, element);
}

/// The bits that store an element.
unsigned widthOf(Type element);
/// The integer type in which products of such integers are summed.
Type widened(Type element);

class ProgramBuilder {
public:
  ProgramBuilder(MLIRContext *context, Dice &dice);

  /// Returns what nothing uses, and gives the module away.
  OwningOpRef<ModuleOp> finish();

  /// Mostly the types of the specification, and now and then those that
  /// frontends emit beside them.
  Type element(Holding holding);
  int64_t extent();
  Dims shape(int64_t rank);

  /// A first operand: an earlier result if one fits, or else a new tensor.
  Value input(Holding holding, int64_t minRank = 0, int64_t maxRank = 4);
  /// A further operand: an earlier value, a constant or an argument.
  Value operand(ArrayRef<int64_t> shape, Type element);
  /// A constant with elements from `low` to `high`, or an argument.
  Value bounded(ArrayRef<int64_t> shape, Type element, int64_t low,
                int64_t high);
  Value constant(RankedTensorType type, ArrayRef<int64_t> values);
  Value argument(Type type);
  /// A constant index, or now and then an argument that stands for it.
  Value index(int64_t value);
  Value scalar(Type type);
  /// A number of the type that stores `element`.
  TypedAttr number(Type element, double value);
  /// One that the specification allows for `element`.
  int64_t zeroPoint(Type element);

  TosaOp tosa(OpKind kind, ValueRange operands) {
    return {builder, kind, operands};
  }
  /// Makes the op, and offers its results to later ones.
  Operation *add(TosaOp &op, TypeRange results, unsigned numRegions = 0) {
    return offer(op.create(results, numRegions));
  }
  Operation *add(TosaOp &&op, TypeRange results, unsigned numRegions = 0) {
    return add(op, results, numRegions);
  }
  /// The same for an op of another dialect.
  Operation *add(StringRef name, ValueRange operands, TypeRange results,
                 ArrayRef<NamedAttribute> attributes = {},
                 unsigned numRegions = 0);
  NamedAttribute named(StringRef name, Attribute value) {
    return builder.getNamedAttr(name, value);
  }

  /// Gives `region` a block with these arguments, and runs `fill` inside it.
  /// What that makes is not offered to ops outside.
  void fillRegion(Region &region, TypeRange arguments,
                  function_ref<void(Block &)> fill);
  /// Declares a variable in the module, and returns its name.
  StringAttr declareVariable(RankedTensorType type);

  Dice &dice;
  OpBuilder builder;

private:
  Operation *offer(Operation *op);
  Value fresh(RankedTensorType type);
  DenseElementsAttr payload(RankedTensorType type,
                            function_ref<double(int64_t)> valueAt);

  OwningOpRef<ModuleOp> module;
  Operation *function;
  Block *body;
  SmallVector<Value> tensors;
  unsigned variableCount = 0;
};

/// Gives a func.func the type that its body has.
void fitSignature(Operation *function);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_PROGRAMBUILDER_H
