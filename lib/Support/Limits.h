// The limits on input. docs/input.md gives the reasons.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_SUPPORT_LIMITS_H
#define GUARD_LIB_SUPPORT_LIMITS_H

#include <cstdint>

namespace mlir::guard {

/// Of brackets of any kind, in text.
constexpr unsigned kMaxNesting = 1000;
constexpr int64_t kMaxRank = 256;
constexpr uint64_t kMaxFileBytes = uint64_t{64} << 30;

} // namespace mlir::guard

#endif // GUARD_LIB_SUPPORT_LIMITS_H
