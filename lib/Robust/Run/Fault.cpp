// Something that went wrong in a pass.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Fault.h"

#include "Reduce/Slice.h"
#include "Support/Text.h"

#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

Fault::Fault(Location location, StringRef faultClass, const Twine &predicate)
    : finding(location) {
  finding.ruleClass = faultClass;
  finding.message = predicate.str();
}

Fault::Fault(Location location, const Ending &ending)
    : Fault(location, kCrash, ending.description) {
  SmallVector<StringRef> lines;
  StringRef(ending.lastWords)
      .split(lines, '\n', /*MaxSplit=*/4, /*KeepEmpty=*/false);
  for (StringRef line : lines)
    finding.note(printable(line.trim(), 600));
  if (ending.kind == Ending::Kind::Timeout) {
    finding.ruleClass = kTimeout;
    if (StringRef(ending.description).starts_with("did not finish"))
      finding.note("if it is only slow, raise timeout=");
  } else if (ending.kind == Ending::Kind::OutOfMemory) {
    finding.ruleClass = kMemory;
    finding.note("if it only needs more, raise memory=");
  }
}

std::string Fault::signature() const {
  if (isExhaustion())
    return "exhaustion";
  std::string text = finding.message;
  if (!finding.ruleId.empty())
    text += " [" + finding.ruleId + "]";
  if (finding.ruleClass != kInvalidIR || finding.notes.empty())
    return text;
  // The complaint, up to the first number or type in it.
  StringRef detail = finding.notes.front().text;
  size_t opNameEnd = std::min(detail.find("' op "), detail.size());
  size_t from = opNameEnd == detail.size() ? 0 : opNameEnd;
  return text + ": " +
         detail.take_front(detail.find_first_of("0123456789<", from)).str();
}

std::string describeAnchor(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  if (!name)
    return isa<ModuleOp>(op) ? "the module"
                             : "'" + op->getName().getStringRef().str() + "'";
  return (isFunction(op) ? "function @" : "@") + printable(name);
}

SmallVector<std::string> describeTypes(Operation *op) {
  constexpr unsigned kMaxShown = 6;
  SmallVector<std::string> lines;
  auto describe = [&](StringRef what, TypeRange types) {
    for (auto [index, type] : llvm::enumerate(types.take_front(kMaxShown)))
      lines.push_back(
          printable(llvm::formatv("{0} #{1} is {2}", what, index, type).str()));
  };
  describe("operand", op->getOperandTypes());
  describe("result", op->getResultTypes());
  return lines;
}

} // namespace mlir::guard
