// A pipeline under test.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_SUBJECT_H
#define GUARD_LIB_FUZZ_SUBJECT_H

#include "Campaign.h"
#include "Guard/Compat/OpKind.h"
#include "Support/Pipeline.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::guard::fuzz {

struct Subject {
  /// A pass with a manager of its own, so that the IR can be checked after it.
  struct Stage {
    PassCall call;
    std::shared_ptr<PassManager> manager;
  };

  /// The stages up to and including `last`, as for --pass-pipeline.
  std::string pipelineThrough(size_t last) const;
  /// Whether a pass is there for ops of this kind in particular.
  bool isAbout(OpKind kind) const;

  /// Whether it tests passes after TOSA, and so lowers a program first.
  bool isLater() const { return firstLaterStage < stages.size(); }

  std::vector<Stage> stages;
  /// The stages before this one lower TOSA.
  size_t firstLaterStage = SIZE_MAX;
};

/// Also loads the dialects that the passes need. Later subjects come last.
llvm::Expected<std::vector<Subject>> createSubjects(MLIRContext &context,
                                                    const Options &options);

/// One for each of `pipelines`, whose passes are nested as they need. It has no
/// stage if it cannot be had.
std::vector<Subject> createSubjects(MLIRContext &context,
                                    ArrayRef<std::vector<PassCall>> pipelines);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_SUBJECT_H
