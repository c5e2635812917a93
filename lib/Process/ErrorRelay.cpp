// Passes a child's standard error on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ErrorRelay.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <cerrno>
#include <unistd.h>

namespace mlir::guard {

/// LLVM's tools print a long trace of the stack after one of these.
static size_t findStackDump(StringRef text) {
  return std::min(text.find("PLEASE submit a bug report"),
                  text.find("Stack dump:"));
}

bool ErrorRelay::readFrom(int pipe) {
  constexpr size_t kHeldBytes = 4096;
  char buffer[1 << 16];
  ssize_t size = read(pipe, buffer, sizeof(buffer));
  if (size <= 0)
    return size < 0 && errno == EINTR;
  held.append(buffer, size);
  if (held.size() > 2 * kHeldBytes &&
      (held.size() > sizeof(buffer) ||
       findStackDump(held) == StringRef::npos)) {
    size_t lineEnd = held.rfind('\n', held.size() - kHeldBytes);
    release(lineEnd == std::string::npos ? held.size() - kHeldBytes
                                         : lineEnd + 1);
  }
  return true;
}

void ErrorRelay::write(std::string line) {
  constexpr size_t kLongestPeriod = 64;
  os << line;
  recent.push_back(std::move(line));
  if (recent.size() > kLongestPeriod)
    recent.pop_front();
}

StringRef ErrorRelay::nextRepeat() const {
  return recent.empty() ? StringRef()
                        : recent[recent.size() - period + (repeats % period)];
}

void ErrorRelay::releaseRepeats() {
  for (; repeats > 0; --repeats)
    write(recent[recent.size() - period]);
  period = 1;
}

void ErrorRelay::releaseLine(StringRef line) {
  if (line == nextRepeat()) {
    ++repeats;
    return;
  }
  releaseRepeats();
  auto earlier = std::find(recent.rbegin(), recent.rend(), line);
  if (earlier == recent.rend())
    return write(line.str());
  period = earlier - recent.rbegin() + 1;
  repeats = 1;
}

void ErrorRelay::release(size_t size) {
  StringRef text = StringRef(held).take_front(size);
  // The start of one more repeat waits for its end.
  size_t tail = text.take_front(text.rfind('\n') + 1).rtrim('\n').size();
  tail += tail > 0;
  if (nextRepeat().starts_with(text.substr(tail)))
    text = text.take_front(tail);
  for (StringRef rest = text; !rest.empty();) {
    // Blank lines count as the start of the next.
    size_t end = rest.find('\n', rest.find_first_not_of('\n'));
    StringRef line = rest.take_front(std::min(end, rest.size() - 1) + 1);
    rest = rest.drop_front(line.size());
    releaseLine(line);
  }
  held.erase(0, text.size());
}

void ErrorRelay::finish() {
  release(held.size());
  releaseRepeats();
  os << held;
}

std::string ErrorRelay::takeLastWords() {
  releaseOrdinary();
  // Whole turns are dropped, so that the line which came last still does.
  repeats %= period;
  releaseRepeats();
  // The diagnostic that follows needs a line of its own.
  if (!recent.empty() && recent.back().back() != '\n')
    os << '\n';
  return findLastWords() == std::string::npos
             ? ""
             : StringRef(held).take_front(findStackDump(held)).trim().str();
}

bool ErrorRelay::hasFatalError() const {
  return StringRef(held).starts_with("LLVM ERROR: ") ||
         StringRef(held).contains("\nLLVM ERROR: ");
}

std::string ErrorRelay::findTopFrames() const {
  constexpr size_t kFrames = 2, kDeepestDump = 250, kPageDigits = 3;
  SmallVector<StringRef> frames;
  for (StringRef line :
       llvm::split(StringRef(held).substr(findStackDump(held)), '\n'))
    if (StringRef rest = line.ltrim(" #").drop_while(llvm::isDigit);
        rest.starts_with(" ") && rest.contains(" 0x"))
      frames.push_back(rest);
  // Where a stack overflows is chance.
  if (frames.size() > kDeepestDump)
    return {};
  // The handler's frames come first, and then the C library's.
  auto isOfLibc = [](StringRef frame) {
    return frame.contains("libc.so") || frame.contains("libpthread.so");
  };
  std::string top;
  for (StringRef frame :
       ArrayRef(frames).drop_until(isOfLibc).drop_while(isOfLibc).take_front(
           kFrames))
    // A library is loaded at another page each time.
    top += frame.split(" 0x")
               .second.take_while(llvm::isHexDigit)
               .take_back(kPageDigits);
  return top;
}

size_t ErrorRelay::findLastWords() const {
  size_t first = findStackDump(held);
  for (const char *sign : {"Assertion", "LLVM ERROR", "UNREACHABLE executed",
                           "terminate called", "free(): ", "malloc(): ",
                           "double free", "corrupted ", "*** stack smashing"})
    first = std::min(first, held.find(sign));
  return first == std::string::npos ? first : held.rfind('\n', first) + 1;
}

} // namespace mlir::guard
