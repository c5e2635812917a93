// The version of the guard dialect in bytecode.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Dialect/GuardDialect.h"

#include "mlir/Bytecode/BytecodeImplementation.h"

namespace mlir::guard {
namespace {

/// Raise this when an op's operands or attributes change, and convert the older
/// form in `upgradeFromVersion`.
constexpr uint64_t kVersion = 1;

struct Version : DialectVersion {
  explicit Version(uint64_t number) : number(number) {}
  uint64_t number;
};

struct Bytecode : BytecodeDialectInterface {
  explicit Bytecode(Dialect *dialect) : BytecodeDialectInterface(dialect) {}

  void writeVersion(DialectBytecodeWriter &writer) const final {
    writer.writeVarInt(kVersion);
  }

  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const final {
    uint64_t number = 0;
    if (failed(reader.readVarInt(number)))
      return nullptr;
    if (number <= kVersion)
      return std::make_unique<Version>(number);
    reader.emitError() << "this bytecode has version " << number
                       << " of the guard dialect, but this Guard reads up to "
                          "version "
                       << kVersion << "; use a newer Guard";
    return nullptr;
  }
};

} // namespace

void GuardDialect::addBytecodeInterface() { addInterfaces<Bytecode>(); }

} // namespace mlir::guard
