// What tosa-preverify would say of a case. Its trial is taken apart here, so
// that the run under test can stand in for the run of the trial.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_FUZZ_PREDICTION_H
#define GUARD_LIB_FUZZ_PREDICTION_H

#include "Record.h"
#include "Subject.h"

#include "Robust/Run/Probe.h"

namespace mlir::guard::fuzz {

/// Applies the rules, and notes whether there would be a trial.
void predictByRules(Record &record, ModuleOp module, const PassChecks &trial);

/// Asks for the hazards that a run of the stage may not show. Each question is
/// put to a child, unless there is an `inPlace` runner.
void predictUnseen(Record &record, ModuleOp module, const Subject::Stage &stage,
                   PassChecks &trial, const PassRunner *inPlace);

/// Asks whether the record's fault or refusal confirms a hazard.
void predictByBlame(Record &record, const PassRunner &runner);

} // namespace mlir::guard::fuzz

#endif // GUARD_LIB_FUZZ_PREDICTION_H
