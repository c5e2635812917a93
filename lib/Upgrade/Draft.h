// One op on its way through the releases, and the converters that take it
// there.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_UPGRADE_DRAFT_H
#define GUARD_LIB_UPGRADE_DRAFT_H

#include "Age.h"
#include "Compat/ElementTypes.h"
#include "Guard/Compat/OpKind.h"

#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard::upgrade {

class Upgrader;
using Integers = SmallVector<int64_t, 6>;

/// Nothing about it can be trusted: what it lacks reads as empty or as 0, and
/// the verifier refuses the result.
class Draft {
public:
  Draft(Upgrader &upgrader, OpBuilder &builder, Location location,
        StringRef name)
      : name(name), location(location), builder(builder), upgrader(upgrader) {}

  bool has(StringRef attribute) const {
    return bool(attributes.get(attribute));
  }
  template <typename T = Attribute>
  T get(StringRef attribute) const {
    return dyn_cast_or_null<T>(attributes.get(attribute));
  }
  Attribute take(StringRef attribute) { return attributes.erase(attribute); }
  /// For the op that takes this one's place.
  NamedAttrList takeAll() { return std::exchange(attributes, {}); }
  void rename(StringRef from, StringRef to);
  Integers list(StringRef attribute) const;
  Integers takeList(StringRef attribute);
  void setList(StringRef attribute, ArrayRef<int64_t> values);
  bool flag(StringRef attribute);
  /// Removes the zero points, be they in `quantization_info` or by themselves.
  std::pair<int64_t, int64_t> takeZeroPoints();

  /// Of a tensor's elements; of a quantized type, what TOSA stores it as.
  static Type storageOf(Type type);
  /// Nothing unless it is a ranked tensor.
  static std::optional<Integers> shapeOf(Type type);
  /// The data of a constant, which is then dropped if nothing else uses it.
  DenseElementsAttr spendConstant(Value value);
  /// Removes an operand that is a constant of integers, and gives these.
  std::optional<Integers> takeConstant(size_t operand);

  /// These add an op ahead of this one. It may be spelled as in any release.
  Value add(StringRef op, ValueRange inputs, Type type,
            ArrayRef<NamedAttribute> named = {});
  Value addConstant(DenseElementsAttr payload, Type element = {});
  /// Refuses a number that the type cannot hold, signed or unsigned.
  Value addIntegers(ArrayRef<int64_t> values, Type element,
                    const std::optional<Integers> &shape = std::nullopt);
  Value addShape(ArrayRef<int64_t> values);
  Value addReshape(Value value, ArrayRef<int64_t> shape);
  /// Only adds or removes extents of 1, so any number of others may be dynamic.
  Value addReshape(Value value, ArrayRef<int64_t> shape,
                   ArrayRef<ReassociationIndices> groups);
  void appendZeroPoint(int64_t value, Type tensor);

  void warn(const Twine &message) const;
  void refuse(const Twine &message, const Twine &fix);
  const Age &age() const;

  /// Without the dialect.
  StringRef name;
  Location location;
  SmallVector<Value> operands;
  SmallVector<Type, 1> types;
  NamedAttrList attributes;
  /// Set if other ops have taken its place. Its attributes must be taken too.
  Value replacement;
  bool isRefused = false;
  OpBuilder &builder;

private:
  Upgrader &upgrader;
};

/// Takes some ops from the form before a release to the form in it.
struct Converter {
  unsigned release;
  /// Names with spaces between them.
  StringRef ops;
  /// With fewer, or without a result, the op is left to the verifier.
  unsigned operands;
  bool (*applies)(const Draft &);
  void (*convert)(Draft &);
  /// False if an op of a later release may have the form too.
  bool datesFile = true;
};

using Converters = std::vector<Converter>;
void addArgmaxConverters(Converters &converters);
void addDataConverters(Converters &converters);
void addElementwiseConverters(Converters &converters);
void addExpansionConverters(Converters &converters);
void addLayoutConverters(Converters &converters);
void addWindowConverters(Converters &converters);

/// Sets what `op` shows of being later than MLIR 20.
void noteLaterForms(const Draft &op, Age &age);

inline bool always(const Draft &) { return true; }
template <size_t Count>
bool hasOperands(const Draft &op) {
  return op.operands.size() == Count;
}

} // namespace mlir::guard::upgrade

#endif // GUARD_LIB_UPGRADE_DRAFT_H
