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
  // The complaint, up to the first number or type in it.
  StringRef detail = finding.notes.front().text;
  size_t opNameEnd = std::min(detail.find("' op "), detail.size());
  size_t from = opNameEnd == detail.size() ? 0 : opNameEnd;
  return text + ": " +
         detail.take_front(detail.find_first_of("0123456789<", from)).str();
}

} // namespace mlir::guard
