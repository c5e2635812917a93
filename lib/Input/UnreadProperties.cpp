// An op reads as many properties from bytecode as it has, and nothing minds the
// rest. So the bytecode of a newer release is read once more, to see that.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/OtherReleases.h"
#include "Compat/Release.h"
#include "ForeignAttributes.h"
#include "GivenProperties.h"
#include "Parse.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::guard {
namespace {

struct Reading {
  using ReadFn = LogicalResult (*)(DialectBytecodeReader &, OperationState &);
  llvm::DenseMap<OperationName, ReadFn> readers;
  llvm::SetVector<OperationName> withUnread;
};

/// An interface holds a bare function.
thread_local Reading *current = nullptr;

LogicalResult readToEnd(DialectBytecodeReader &reader, OperationState &state) {
  if (failed(current->readers[state.name](reader, state)))
    return failure();
  StringAttr nameless = StringAttr::get(state.getContext(), "?");
  for (Attribute value; succeeded(reader.readOptionalAttribute(value));
       value = {})
    if (value && !isHarmless(state.name.getStringRef(), {nameless, value}, {}))
      current->withUnread.insert(state.name);
  return success();
}

} // namespace

std::vector<Finding> findUnreadProperties(llvm::MemoryBufferRef file,
                                          MLIRContext &context) {
  if (std::optional<Producer> producer = Producer::of(file.getBuffer());
      producer && !producer->isNewerThanGuard())
    return {};
  MLIRContext scratch(context.getDialectRegistry(),
                      MLIRContext::Threading::DISABLED);
  scratch.allowUnregisteredDialects();
  for (Dialect *dialect : context.getLoadedDialects())
    scratch.getOrLoadDialect(dialect->getNamespace());
  Reading reading;
  llvm::SaveAndRestore scope(current, &reading);
  for (RegisteredOperationName op : scratch.getRegisteredOperations())
    if (auto *interface = op.getInterface<BytecodeOpInterface>())
      reading.readers[op] = std::exchange(interface->readProperties, readToEnd);

  (void)parseQuietly(file, scratch);

  std::vector<Finding> findings;
  for (OperationName op : reading.withUnread) {
    Finding &finding = findings.emplace_back(locationOfFile(file, context));
    finding.opName = op.getStringRef();
    finding.atFault = AtFault::Input;
    finding.message =
        llvm::formatv("'{0}' op has more properties than MLIR {1} knows, so "
                      "their meaning would be lost",
                      finding.opName, kMlirRelease);
    finding.note("use Guard for the release that wrote the file; as text in "
                 "generic form, it would show which they are");
  }
  return findings;
}

} // namespace mlir::guard
