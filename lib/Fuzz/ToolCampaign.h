// A campaign against a foreign tool.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_TOOLCAMPAIGN_H
#define GUARD_LIB_FUZZ_TOOLCAMPAIGN_H

#include "Campaign.h"

#include <set>

namespace mlir::guard::fuzz {

/// `runCampaign`, where the options name a tool.
llvm::Expected<Results>
runToolCampaign(MLIRContext &context, const Options &options,
                function_ref<bool(const Results &)> progress);

/// For `Results::whyIdle`. `exercised` has the positions of the pipelines that
/// changed a case, or went wrong on one.
std::string findIdlePipeline(const Options &options,
                             const std::set<size_t> &exercised);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_TOOLCAMPAIGN_H
