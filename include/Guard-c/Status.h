// How compiled code says that it has failed. docs/compiling.md is the manual.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_C_STATUS_H
#define GUARD_C_STATUS_H

#include <stdint.h>

#define GUARD_MAX_VALUES 32
#define GUARD_MAX_MESSAGE 512

typedef enum GuardStatus {
  GuardOk = 0,
  GuardCheckFailed = 1,
  GuardOutOfMemory = 2,
  /// An argument is not of the function's type. Nothing has run.
  GuardBadArgument = 3,
} GuardStatus;

/// The strings are never null, are empty where they do not apply, and live as
/// long as the compiled code is loaded.
typedef struct GuardFailure {
  /// The rule's id, and what its entry in the catalogue advises.
  const char *rule, *fix;
  /// The op that the check protects, and the frontend's name for it.
  const char *op, *node;
  const char *file;
  /// 0 where not known.
  int32_t line, column;
  /// The actual values that the check met.
  int64_t numValues, values[GUARD_MAX_VALUES];
  /// With the values filled in.
  char message[GUARD_MAX_MESSAGE];
} GuardFailure;

#endif // GUARD_C_STATUS_H
