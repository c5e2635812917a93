// How results get from a child process to its parent.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_REPLY_H
#define GUARD_LIB_PROCESS_REPLY_H

#include "Support/Finding.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/Support/JSON.h"

namespace mlir::guard {

/// A reply is a payload of any bytes, then a trailer of JSON. The trailer comes
/// last so that the payload can be streamed.
void writeTrailer(raw_ostream &reply, const llvm::json::Value &trailer);

struct Reply {
  /// Both are empty if the child did not get to write its trailer.
  explicit Reply(const llvm::MemoryBuffer &buffer);

  StringRef payload;
  llvm::json::Array trailer;
};

llvm::json::Array encodeFindings(ArrayRef<Finding> findings);
std::vector<Finding> decodeFindings(const llvm::json::Array &encoded,
                                    MLIRContext *context);

std::string encodeLocation(Location location);
Location decodeLocation(StringRef text, MLIRContext *context);

/// Carries the IR of `root` back as bytecode. Resources that the parent already
/// has are sent by reference, which spares their data and keeps their names.
class IRTransfer {
public:
  /// In the parent, before it forks.
  explicit IRTransfer(Operation *root);
  /// In the child. Leaves the IR unusable.
  LogicalResult send(raw_ostream &reply);
  /// In the parent: gives `root` the contents that the child's had.
  LogicalResult receive(StringRef payload);

private:
  Operation *root;
  SmallVector<DenseResourceElementsHandle> resources;
};

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_REPLY_H
