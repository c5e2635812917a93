// Attributes that MLIR keeps but ignores, though they carry meaning.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ForeignAttributes.h"

#include "Compat/ElementTypes.h"
#include "Compat/OldTosa.h"
#include "Compat/OtherReleases.h"
#include "Compat/Release.h"
#include "Guard/Compat/TosaViews.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

bool isHarmless(StringRef op, NamedAttribute attribute, TypeRange results) {
  Attribute value = attribute.getValue();
  // Printing weights would take long.
  if (isa<DenseElementsAttr>(value))
    return false;
  std::string text = llvm::formatv("{0}", value), element;
  if (!results.empty())
    element = llvm::formatv("{0}", getElementTypeOrSelf(results.front()));
  return ForeignAttribute{op, attribute.getName(), text, element}.isHarmless();
}

/// False only if `operand` is known to hold other bits.
static bool mayHold(Value operand, int64_t stated) {
  DenseIntElementsAttr payload;
  if (!matchPattern(operand, m_Constant(&payload)) || !payload.isSplat())
    return true;
  auto bits = payload.getSplatValue<APInt>();
  return bits ==
         APInt(64, stated, /*isSigned=*/true).sextOrTrunc(bits.getBitWidth());
}

/// A frontend may write the old form beside the one that this release reads.
static bool isSaidTwice(Operation *op, NamedAttribute attribute) {
  StringRef name = attribute.getName();
  if (name == "input_unsigned" && kindOf(op->getName()) == OpKind::Rescale)
    return isUnsignedElement(getElementTypeOrSelf(op->getOperand(0)));
  auto number = dyn_cast<IntegerAttr>(attribute.getValue());
  int64_t stated =
      number ? number.getValue().sextOrTrunc(64).getSExtValue() : 0;
  OperandRange operands = op->getOperands();
  if (operands.size() < 3)
    return false;
  if (name == "shift")
    return mayHold(operands.back(), stated);
  if (kindOf(op->getName()) == OpKind::Pad)
    return true;
  if (!kFollowsTosa1)
    return false;
  Value first = operands[operands.size() - 2], second = operands.back();
  if (auto points = readQuantizationInfo(attribute.getValue()))
    return mayHold(first, points->first) && mayHold(second, points->second);
  return name.ends_with("_zp") &&
         mayHold(name.starts_with("input") || name == "a_zp" ? first : second,
                 stated);
}

std::optional<IgnoredAttribute> findIgnoredAttribute(Operation *op) {
  for (NamedAttribute named : op->getRawDictionaryAttrs()) {
    ForeignAttribute foreign{op->getName().getStringRef(), named.getName()};
    if (foreign.name.contains('.') || !op->isRegistered() ||
        !foreign.changesResultElsewhere() ||
        llvm::is_contained(op->getName().getAttributeNames(),
                           named.getName()) ||
        isHarmless(foreign.op, named, op->getResultTypes()) ||
        isSaidTwice(op, named))
      continue;
    return IgnoredAttribute{
        llvm::formatv("has the attribute '{0}', which changes its result in "
                      "another release, but which MLIR {1} ignores",
                      foreign.name, kMlirRelease),
        foreign.advise()};
  }
  return std::nullopt;
}

std::vector<Finding> findIgnoredAttributes(Operation *root) {
  std::vector<Finding> findings;
  llvm::StringSet<> seen;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    std::optional<IgnoredAttribute> ignored = findIgnoredAttribute(op);
    if (!ignored)
      return;
    Finding finding(op);
    finding.message = "'" + finding.opName + "' op " + ignored->message;
    finding.atFault = AtFault::Input;
    finding.note(ignored->advice);
    if (seen.insert(finding.message).second)
      findings.push_back(std::move(finding));
  });
  return findings;
}

} // namespace mlir::guard
