// Passes a child's standard error on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_ERRORRELAY_H
#define GUARD_LIB_PROCESS_ERRORRELAY_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::guard {

/// Holds two things back until it knows how the child ends: what reads like a
/// dying message, and repeats of a line, which an endless loop can pour out.
class ErrorRelay {
public:
  explicit ErrorRelay(raw_ostream &os) : os(os) {}

  /// Returns false at the end of the stream.
  bool readFrom(int pipe);
  /// Passes on all that cannot be a dying message.
  void releaseOrdinary() { release(findLastWords()); }
  /// How often the last line has come again.
  size_t countRepeats() const { return repeats; }
  /// The child ended well, so nothing stays back.
  void finish();
  /// The child died.
  std::string takeLastWords();

private:
  void release(size_t size);
  void releaseRepeats();
  size_t findLastWords() const;

  raw_ostream &os;
  std::string held, lastLine;
  size_t repeats = 0;
};

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_ERRORRELAY_H
