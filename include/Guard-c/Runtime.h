// What code from --guard-lower-checks needs, for those who lower the rest
// themselves. runtime/Run.c implements it; docs/compiling.md is the manual.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_C_RUNTIME_H
#define GUARD_C_RUNTIME_H

#include "Guard-c/Status.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Calls `body(data)`, which a failed check leaves by longjmp, and then fills
/// `failure` unless that is null. Either way it frees what guardAllocate gave
/// out meanwhile. Runs may nest, and each thread has its own.
GuardStatus guardRun(void (*body)(void *), void *data, GuardFailure *failure);

/// Frees memory that guardKeep has taken out of its run. Takes null.
void guardFreeKept(void *memory);

// The rest may be called only under guardRun.

/// Never returns null: it ends the run with GuardOutOfMemory instead.
void *guardAllocate(size_t bytes);
void guardFree(void *memory);

/// Whether `memory` came from guardAllocate in this run, and is still there.
bool guardOwns(const void *memory);
/// Lets such memory outlive the run.
void guardKeep(void *memory);

/// Adds an actual value to the failure that is about to be reported.
void guardNote(int64_t value);
/// Ends the run. `site` is the rule, fix, op, node, file and message, each
/// ended by a zero byte. `{N}` in the message stands for the Nth value noted.
void guardFail(const char *site, int32_t line, int32_t column);

#ifdef __cplusplus
}
#endif

#endif // GUARD_C_RUNTIME_H
