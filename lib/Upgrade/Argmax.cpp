// Finds out which argmax a file means: the one that skips NaN, or the one that
// finds it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Draft.h"

namespace mlir::guard::upgrade {
namespace {

constexpr unsigned kFirstToFindNaN = 21;

/// Nothing if the file does not show it.
std::optional<bool> skipsNaN(const Age &age, bool statesMode) {
  if (age.argmaxSkipsNaN)
    return age.argmaxSkipsNaN;
  if (std::optional<Producer> producer = age.producer;
      producer &&
      (producer->release != kFirstToFindNaN || !producer->isBetween))
    return producer->release < kFirstToFindNaN;
  if (age.hasFinalForm)
    return false;
  if (age.hasOldForm != age.hasLaterForm)
    return age.hasOldForm;
  // Bytecode has a mode ever since there is one. In text it is a choice.
  if (age.isBytecode != statesMode)
    return age.isBytecode;
  return std::nullopt;
}

/// A mode that is no string is later than the change.
bool mayHaveChanged(const Draft &op) {
  auto mode = op.get<StringAttr>("nan_mode");
  return isa<FloatType>(getElementTypeOrSelf(op.operands[0])) &&
         (!op.has("nan_mode") || (mode && mode == "PROPAGATE"));
}

void stateMode(Draft &op) {
  const Age &age = op.age();
  bool statesMode = op.has("nan_mode");
  std::optional<bool> skips = skipsNaN(age, statesMode);
  if (!skips && (age.isBytecode || age.hasOldForm))
    return op.refuse(
        "skips NaN up to MLIR 20 and finds it later, and the file does not "
        "show which it means",
        "say which, with guard-opt --tosa-upgrade --argmax-skips-nan=true or "
        "=false");
  if (!skips)
    op.warn("is taken to find NaN, since nothing shows that the file is old; "
            "if it is from MLIR 20 or earlier, add --argmax-skips-nan");
  if (skips != true)
    return;
  if (statesMode && !age.isBytecode && !age.argmaxSkipsNaN)
    op.warn("declares PROPAGATE, but skipped NaN in MLIR 20, and goes on doing "
            "so; for what it declares, add --argmax-skips-nan=false");
  op.attributes.set("nan_mode", op.builder.getStringAttr("IGNORE"));
}

} // namespace

void noteLaterForms(const Draft &op, Age &age) {
  size_t operands = op.operands.size();
  auto is = [&](ArrayRef<StringRef> names) {
    return llvm::is_contained(names, op.name);
  };
  age.hasFinalForm |= op.has("values") || op.has("rounding_mode") ||
                      (is({"avg_pool2d", "matmul", "negate"}) && operands > 2);
  age.hasLaterForm |=
      op.has("min_val") || op.has("perms") || is({"reduce_product"}) ||
      (is({"rescale", "reshape", "resize", "slice"}) && operands > 1) ||
      (op.name.contains("conv") && operands > 3) ||
      (!is({"rescale"}) &&
       llvm::any_of(op.attributes, [](NamedAttribute named) {
         return named.getName().strref().ends_with("_zp");
       }));
}

void addArgmaxConverters(Converters &converters) {
  converters.push_back(
      {kFirstToFindNaN, "argmax", 1, mayHaveChanged, stateMode, false});
}

} // namespace mlir::guard::upgrade
