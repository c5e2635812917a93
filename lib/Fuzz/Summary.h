// The results of a campaign, for people and for programs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_SUMMARY_H
#define GUARD_LIB_FUZZ_SUMMARY_H

#include "Campaign.h"

namespace mlir::guard::fuzz {

/// One line, for a campaign that is under way. `caseCount` may be 0 for no end.
std::string describeProgress(const Results &results, uint64_t caseCount);

void printSummary(const Results &results, raw_ostream &os);

/// Writes summary.json, and a reproducer for each group, into `folder`.
llvm::Error writeResults(const Results &results, StringRef folder);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_SUMMARY_H
