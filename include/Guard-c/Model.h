// What a shared object from `guard-opt --compile` exports. docs/compiling.md is
// the manual.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_C_MODEL_H
#define GUARD_C_MODEL_H

#include "Guard-c/Status.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// Rises with every change to the layout or meaning of anything here.
#define GUARD_ABI_VERSION 1
#define GUARD_MAX_RANK 16
#define GUARD_DYNAMIC (-1)

typedef enum GuardElement {
  /// One byte, which must be 0 or 1.
  GuardBool = 1,
  GuardInt8,
  GuardInt16,
  GuardInt32,
  GuardInt64,
  GuardUInt8,
  GuardUInt16,
  GuardUInt32,
  GuardUInt64,
  GuardFloat16,
  GuardBFloat16,
  GuardFloat32,
  GuardFloat64,
  GuardFloat8E4M3FN,
  GuardFloat8E5M2,
} GuardElement;

/// Contiguous, row-major, in native byte order, and aligned for its elements.
/// A scalar has rank 0.
typedef struct GuardTensor {
  void *data;
  /// For a result: the bytes at `data` that the caller offers for it, or 0.
  size_t capacity;
  /// For a result: null if it is in the caller's bytes. Else it is for
  /// guardRelease.
  void *allocation;
  /// A GuardElement.
  int32_t element;
  int32_t rank;
  int64_t shape[GUARD_MAX_RANK];
} GuardTensor;

typedef struct GuardType {
  /// The name in an argument's location, or empty.
  const char *name;
  int32_t element, rank;
  /// An extent may be GUARD_DYNAMIC.
  int64_t shape[GUARD_MAX_RANK];
} GuardType;

typedef struct GuardFunction {
  const char *name;
  int32_t numArguments, numResults;
  const GuardType *arguments, *results;
  /// For guardCall alone.
  void (*body)(const GuardTensor *arguments, GuardTensor *results);
} GuardFunction;

typedef struct GuardModel {
  /// Read nothing else unless this is GUARD_ABI_VERSION.
  int32_t abiVersion;
  int32_t numFunctions;
  const GuardFunction *functions;
} GuardModel;

/// The public functions of the module.
const GuardModel *guardModel(void);

/// Null if there is none of that name.
const GuardFunction *guardLookup(const char *name);

/// Whether the argument at `position` may have this GuardElement. That of its
/// type may, and for a signless integer so may the unsigned one of its width.
bool guardTakes(const GuardFunction *function, int32_t position,
                int32_t element);

/// Takes as many arguments and results as the function has. Arguments are only
/// read, and no result shares memory with anything. Unless the status is
/// GuardOk, it fills `failure` (which may be null), leaves `results` as they
/// were, and holds no memory. Any number of threads may call at once; in a
/// model with variables, they take turns.
GuardStatus guardCall(const GuardFunction *function,
                      const GuardTensor *arguments, GuardTensor *results,
                      GuardFailure *failure);

/// Frees the `allocation` of a result, which may be null.
void guardRelease(void *allocation);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif // GUARD_C_MODEL_H
