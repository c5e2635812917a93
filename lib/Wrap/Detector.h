// Says whether runs of a tool show a fault of one class.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_WRAP_DETECTOR_H
#define GUARD_LIB_WRAP_DETECTOR_H

#include "Reader.h"

namespace mlir::guard::wrap {

constexpr StringLiteral kAllowUnknown = "--allow-unregistered-dialect";

struct Detector {
  struct Detection {
    std::optional<Fault> fault;
    Tool::Run run;
    bool hasUncheckedValues = false;
  };
  Detection detect(StringRef text, Words arguments, Limits limits) const;

  /// The fault, if the tool refuses or dies of `output`.
  std::optional<Fault> readBack(StringRef output, const Words &arguments) const;
  /// The fault, if the tool has `said` its sought error.
  std::optional<Fault> findSoughtError(StringRef said) const;
  /// The fault, if a run that was refused has `said` an error that only the
  /// verifier between the passes gives.
  std::optional<Fault> findInvalidIR(StringRef text, Words arguments,
                                     StringRef said) const;

  const Tool &tool;
  const Reader &reader;
  /// A death is noticed in any case. `kFailure` is for the sought error.
  std::string faultClass;
  /// Whether output that the tool cannot read counts as invalid.
  bool readsBack = true;
};

} // namespace mlir::guard::wrap

#endif // GUARD_LIB_WRAP_DETECTOR_H
