// Something that went wrong in a pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Fault.h"

#include "Support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::guard {

Fault::Fault(Location location, StringRef faultClass, const Twine &predicate)
    : finding(location) {
  finding.ruleClass = faultClass;
  finding.message = predicate.str();
}

Fault::Fault(Location location, const Ending &ending)
    : Fault(location, FindingClass::kCrash, ending.description) {
  SmallVector<StringRef> lines;
  StringRef(ending.lastWords)
      .split(lines, '\n', /*MaxSplit=*/4, /*KeepEmpty=*/false);
  for (StringRef line : lines)
    finding.note(printable(line.trim(), 600));
  if (ending.kind == Ending::Kind::Assertion && !lines.empty())
    cause = lines.front();
  else if (ending.kind == Ending::Kind::FatalError && !lines.empty())
    cause = gistOf(lines.front());
  // Where a damaged heap is noticed is chance.
  else if (ending.kind == Ending::Kind::Signal && lines.empty())
    cause = ending.frames;
  if (ending.kind == Ending::Kind::Timeout) {
    finding.ruleClass = FindingClass::kTimeout;
    if (!ending.repeatsItself)
      finding.note("if it is only slow, raise timeout=");
  } else if (ending.kind == Ending::Kind::OutOfMemory) {
    finding.ruleClass = FindingClass::kMemory;
    finding.note("if it only needs more, raise memory=");
  }
}

std::string Fault::signature() const {
  if (isExhaustion())
    return "exhaustion";
  std::string text = finding.message;
  if (!finding.ruleId.empty())
    text += " [" + finding.ruleId + "]";
  if (finding.ruleClass != FindingClass::kInvalidIR || finding.notes.empty())
    return text;
  return text + ": " + gistOf(finding.notes.front().text).str();
}

StringRef gistOf(StringRef message) {
  // The name of an op may have digits.
  size_t from = 0;
  if (size_t end = message.find("' op "); end != StringRef::npos)
    from = end;
  else if (size_t start = message.find("operation '"); start != StringRef::npos)
    from = message.find('\'', message.find('\'', start) + 1);
  return message.take_front(message.find_first_of("0123456789<", from));
}

} // namespace mlir::guard
