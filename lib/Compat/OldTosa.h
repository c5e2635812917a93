// What this release still knows of TOSA before 1.0.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_COMPAT_OLDTOSA_H
#define GUARD_LIB_COMPAT_OLDTOSA_H

#include "Release.h"

#include "mlir/IR/Attributes.h"

#include <optional>

namespace mlir::guard {

/// Whether TOSA stores `!quant.uniform<u8>` as `ui8`, and no longer as `i8`.
constexpr bool kStoresQuantizedWithSign = kMlirRelease >= 22;

/// The zero points of a `quantization_info`; the second is 0 for that of a pad.
std::optional<std::pair<int64_t, int64_t>> readQuantizationInfo(Attribute info);

} // namespace mlir::guard

#endif // GUARD_LIB_COMPAT_OLDTOSA_H
