// The specification's table of element types, where MLIR installs it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compliance.h"

#if __has_include("mlir/Dialect/Tosa/IR/TosaProfileCompliance.h")

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/IR/TosaProfileCompliance.h"
#include "llvm/ADT/StringMap.h"

// The library defines these, but its header does not say so.
template <>
OperationProfileComplianceMap TosaProfileCompliance::getProfileComplianceMap();
template <>
OperationExtensionComplianceMap
TosaProfileCompliance::getProfileComplianceMap();

namespace mlir::guard {
namespace {

using Row = SmallVector<::TypeInfo>;

/// From 22, a row comes with the version that brought it.
template <typename Entry>
const Row &typesOf(const Entry &entry) {
  if constexpr (std::is_same_v<Entry, Row>)
    return entry;
  else
    return entry.first;
}

llvm::StringMap<std::vector<Row>> readTable() {
  llvm::StringMap<std::vector<Row>> table;
  auto add = [&](const auto &ops) {
    for (const auto &[name, groups] : ops)
      for (const auto &group : groups)
        for (const auto &entry : group.operandTypeInfoSet)
          table[name].push_back(typesOf(entry));
  };
  TosaProfileCompliance compliance;
  add(compliance.getProfileComplianceMap<tosa::Profile>());
  add(compliance.getProfileComplianceMap<tosa::Extension>());
  return table;
}

bool matches(::TypeInfo actual, ::TypeInfo listed) {
  if (actual.typeID == TypeID::get<quant::UniformQuantizedType>() ||
      actual.typeID == TypeID::get<quant::UniformQuantizedPerAxisType>())
    actual.typeID = TypeID::get<IntegerType>();
  return actual.typeID == listed.typeID && actual.bitWidth == listed.bitWidth;
}

} // namespace

std::optional<bool> hasListedElementTypes(Operation *op) {
  static const llvm::StringMap<std::vector<Row>> table = readTable();
  auto rows = table.find(op->getName().getStringRef());
  if (rows == table.end())
    return true;
  Row actual = ProfileInfoDepot(op).getInfo();
  return actual.empty() || llvm::any_of(rows->second, [&](const Row &row) {
           return std::equal(actual.begin(), actual.end(), row.begin(),
                             row.end(), matches);
         });
}

} // namespace mlir::guard

#else

std::optional<bool> mlir::guard::hasListedElementTypes(Operation *) {
  return std::nullopt;
}

#endif
