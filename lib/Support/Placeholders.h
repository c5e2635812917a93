// Messages in which `{0}`, `{1}` and so on stand for values.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_PLACEHOLDERS_H
#define GUARD_LIB_SUPPORT_PLACEHOLDERS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::guard {

/// `message` with each placeholder replaced by `spell` of its number. A brace
/// that encloses anything but a number is ordinary text.
std::string fillPlaceholders(StringRef message,
                             function_ref<std::string(uint64_t)> spell);

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_PLACEHOLDERS_H
