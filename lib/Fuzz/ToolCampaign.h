// A campaign against a foreign tool.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_TOOLCAMPAIGN_H
#define GUARD_LIB_FUZZ_TOOLCAMPAIGN_H

#include "Guard/Fuzz/Campaign.h"

namespace mlir::guard::fuzz {

/// `runCampaign`, where the options name a tool.
llvm::Expected<Results>
runToolCampaign(MLIRContext &context, const Options &options,
                function_ref<bool(const Results &)> progress);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_TOOLCAMPAIGN_H
