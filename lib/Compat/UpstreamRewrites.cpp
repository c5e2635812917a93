// When upstream's patterns apply, where that takes more than a constant to say.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "UpstreamRewrites.h"

#include "Guard/Compat/TosaViews.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::guard::upstream {

bool mergesClamps(Operation *inner, Operation *outer) {
  if (kMlirRelease != 20)
    return kMlirRelease < 20;
  if (ignoresNaN(outer, OpKind::Clamp) && !ignoresNaN(inner, OpKind::Clamp))
    return false;
  // Both pairs of bounds must overlap, even the pair that the type leaves
  // unused.
  auto startsBelow = [](Operation *first, Operation *second) {
    return first->getAttrOfType<IntegerAttr>("min_int").getInt() <
               second->getAttrOfType<IntegerAttr>("max_int").getInt() &&
           first->getAttrOfType<FloatAttr>("min_fp").getValueAsDouble() <
               second->getAttrOfType<FloatAttr>("max_fp").getValueAsDouble();
  };
  return startsBelow(inner, outer) && startsBelow(outer, inner);
}

} // namespace mlir::guard::upstream
