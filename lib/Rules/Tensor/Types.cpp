// Types and constants that are malformed in themselves. An assertion build of
// MLIR refuses to create most of these; a release build creates them silently.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/WellFormed.h"
#include "Input/ForeignAttributes.h"
#include "Rules/Families.h"
#include "Support/Limits.h"

namespace mlir::guard {
namespace {

void checkTypes(OpCheck &c) {
  forEachDefinedValue(c.op, [&](Value value) {
    if (const char *flaw = findTypeFlaw(value.getType()))
      c.fail("defines a value of type {0}, which {1}", value.getType(), flaw);
  });
}

void checkRankLimit(OpCheck &c) {
  forEachDefinedValue(c.op, [&](Value value) {
    if (auto type = dyn_cast<RankedTensorType>(value.getType());
        type && type.getRank() > kMaxRank)
      c.fail("defines a tensor of rank {0}, past the limit of {1}",
             type.getRank(), kMaxRank);
  });
}

void checkConstant(OpCheck &c) {
  Value result = c.op->getResult(0);
  std::string flaw =
      findConstantFlaw(c.facts.payloadOf(result), result.getType());
  if (!flaw.empty())
    c.fail("{0}", flaw);
}

void checkAttributes(OpCheck &c) {
  // That of a mul has a rule of its own.
  if (c.op->getRawDictionaryAttrs().empty() || c.kind == OpKind::Mul)
    return;
  if (std::optional<IgnoredAttribute> ignored = findIgnoredAttribute(c.op)) {
    c.fail("{0}", ignored->message);
    c.fix("{0}", ignored->advice);
  }
}

} // namespace

void addTypeRules(RuleRegistry &rules) {
  rules.addInvalid("tensor-malformed-type", Aspect::Form)
      .summary("A tensor type has a negative extent, or more elements than 64 "
               "bits can count.")
      .fix("correct the extents; write ? for one that is not known")
      .check(checkTypes);
  rules.addInvalid("tensor-rank-limit", Aspect::Form)
      .summary("A tensor has more than 256 dimensions.")
      .explanation("No model comes near that, and the time that passes take "
                   "grows with the square of the rank.")
      .fix("merge dimensions with tosa.reshape")
      .check(checkRankLimit);
  rules.addInvalid("tensor-malformed-constant", Aspect::Form)
      .on({OpKind::ArithConstant, OpKind::Const})
      .summary("The data of a constant does not match its type.")
      .explanation("The data has a static shape, and the shape and element "
                   "type of the result. A dense_resource holds enough bytes, "
                   "unless it is elided.")
      .fix(
          "export the constant again, with data of the declared shape and type")
      .check(checkConstant);
  rules.addInvalid("tensor-foreign-attribute", Aspect::Form)
      .summary("An op has an attribute that only another release obeys.")
      .explanation("This release would compute the op as if the attribute were "
                   "not there. One at its default value is accepted, and so "
                   "are a frontend's own.")
      .fix("use Guard for the release that wrote the file")
      .check(checkAttributes);
}

} // namespace mlir::guard
