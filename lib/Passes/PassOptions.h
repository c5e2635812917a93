// Options that reach a pass as text, by another way than a pipeline.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PASSES_PASSOPTIONS_H
#define GUARD_LIB_PASSES_PASSOPTIONS_H

#include "Support/Text.h"

#include "mlir/Pass/Pass.h"

namespace mlir::guard {

inline llvm::Error readOptions(Pass &pass, StringRef text) {
  std::string problem;
  auto onError = [&](const Twine &message) {
    problem = StringRef(message.str()).trim();
    return failure();
  };
  if (succeeded(pass.initializeOptions(text, onError)))
    return llvm::Error::success();
  return makeError(problem.empty() ? "bad options '" + printable(text) + "'"
                                   : problem);
}

} // namespace mlir::guard

#endif // GUARD_LIB_PASSES_PASSOPTIONS_H
