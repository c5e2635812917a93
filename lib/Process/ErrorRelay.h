// Passes a child's standard error on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_ERRORRELAY_H
#define GUARD_LIB_PROCESS_ERRORRELAY_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

#include <deque>
#include <string>

namespace mlir::guard {

/// Holds two things back until it knows how the child ends: what reads like a
/// dying message, and repeats of some lines, which an endless loop can pour
/// out.
class ErrorRelay {
public:
  explicit ErrorRelay(raw_ostream &os) : os(os) {}

  /// Returns false at the end of the stream.
  bool readFrom(int pipe);
  /// Passes on all that cannot be a dying message.
  void releaseOrdinary() { release(findLastWords()); }
  /// How often the last lines have come again, and how many those are.
  size_t countRepeats() const { return repeats / period; }
  size_t countRepeatedLines() const { return period; }
  /// Whether LLVM has reported a fatal error, after which it may merely exit.
  bool hasFatalError() const;
  /// For `Ending::frames`.
  std::string findTopFrames() const;
  /// The child ended well, so nothing stays back.
  void finish();
  /// The child died.
  std::string takeLastWords();

private:
  void release(size_t size);
  void releaseLine(StringRef line);
  void releaseRepeats();
  void write(std::string line);
  /// The line with which the repeats would go on.
  StringRef nextRepeat() const;
  size_t findLastWords() const;

  raw_ostream &os;
  std::string held;
  /// The last lines that were passed on. The last `period` of them have come
  /// again in turn, for `repeats` lines.
  std::deque<std::string> recent;
  size_t period = 1, repeats = 0;
};

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_ERRORRELAY_H
