// How results get from a child process to its parent.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_REPLY_H
#define GUARD_LIB_PROCESS_REPLY_H

#include "Support/Finding.h"

#include "llvm/Support/MemoryBuffer.h"

#include <cstring>

namespace mlir::guard {

/// What a child says is a row of fields, each some bytes after their number.
void writeField(raw_ostream &os, StringRef field);
/// Takes the first off `fields`. Empty if there is none.
StringRef readField(StringRef &fields);

/// A field of plain data, which means the same on both sides of a fork.
template <typename T>
void writeItems(raw_ostream &os, ArrayRef<T> items) {
  static_assert(std::is_trivially_copyable_v<T>);
  writeField(os, {reinterpret_cast<const char *>(items.data()),
                  items.size() * sizeof(T)});
}

template <typename T>
std::vector<T> readItems(StringRef &fields) {
  StringRef field = readField(fields);
  std::vector<T> items(field.size() / sizeof(T));
  if (!items.empty())
    std::memcpy(items.data(), field.begin(), items.size() * sizeof(T));
  return items;
}

/// Fields may follow a payload of any bytes, which can thus be streamed.
void writeTrailer(raw_ostream &reply, StringRef fields);

struct Reply {
  /// Both are empty if the child did not get to write its trailer.
  explicit Reply(const llvm::MemoryBuffer &buffer);

  StringRef payload, trailer;
};

std::string encodeFindings(ArrayRef<Finding> findings);
std::vector<Finding> decodeFindings(StringRef fields, MLIRContext *context);

std::string encodeLocation(Location location);
Location decodeLocation(StringRef text, MLIRContext *context);

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_REPLY_H
