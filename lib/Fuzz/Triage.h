// Names the cause of a surprising case, and reduces it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_TRIAGE_H
#define GUARD_LIB_FUZZ_TRIAGE_H

#include "Judge.h"

namespace mlir::guard::fuzz {

/// Equal for cases that are likely to have one cause.
std::string findTitle(Judge &judge, const Record &record);

/// The case with every op left out that can be, as a file to replay.
std::string makeReproducer(Judge &judge, const Record &record, StringRef title);

/// The case as it is, likewise.
std::string printCase(Judge &judge, const Record &record);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_TRIAGE_H
