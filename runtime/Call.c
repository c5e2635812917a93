// Checks a call's arguments, and hands its results over to the caller.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard-c/Model.h"
#include "Guard-c/Runtime.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/// The compiled code defines it.
extern const bool guardHasVariables;

typedef struct Call {
  const GuardFunction *function;
  const GuardTensor *arguments;
  GuardTensor *results;
} Call;

static size_t bytesOfElement(int32_t element) {
  switch (element) {
  case GuardBool:
  case GuardInt8:
  case GuardUInt8:
  case GuardFloat8E4M3FN:
  case GuardFloat8E5M2:
    return 1;
  case GuardInt16:
  case GuardUInt16:
  case GuardFloat16:
  case GuardBFloat16:
    return 2;
  case GuardInt32:
  case GuardUInt32:
  case GuardFloat32:
    return 4;
  default:
    return 8;
  }
}

static size_t bytesOfTensor(const GuardTensor *tensor) {
  size_t bytes = bytesOfElement(tensor->element);
  for (int32_t axis = 0; axis < tensor->rank; ++axis)
    bytes *= (size_t)tensor->shape[axis];
  return bytes;
}

/// Always false.
__attribute__((format(printf, 2, 3))) static bool
refuse(GuardFailure *failure, const char *format, ...) {
  if (!failure)
    return false;
  *failure =
      (GuardFailure){.rule = "", .fix = "", .op = "", .node = "", .file = ""};
  va_list values;
  va_start(values, format);
  vsnprintf(failure->message, GUARD_MAX_MESSAGE, format, values);
  va_end(values);
  return false;
}

bool guardTakes(const GuardFunction *function, int32_t position,
                int32_t element) {
  // A flag for each argument follows their types.
  const bool *isSignless =
      (const bool *)(function->arguments + function->numArguments);
  int32_t own = function->arguments[position].element;
  return element == own ||
         (isSignless[position] && element == own - GuardInt8 + GuardUInt8);
}

static bool accepts(const GuardFunction *function, const GuardTensor *tensor,
                    int index, GuardFailure *failure) {
  const GuardType *type = &function->arguments[index];
  if (!guardTakes(function, index, tensor->element))
    return refuse(failure, "argument #%d must have GuardElement %d, not %d",
                  index, type->element, tensor->element);
  if (tensor->rank != type->rank)
    return refuse(failure, "argument #%d must have rank %d, not %d", index,
                  type->rank, tensor->rank);
  for (int axis = 0; axis < type->rank; ++axis) {
    int64_t expected = type->shape[axis], actual = tensor->shape[axis];
    if (actual < 0)
      return refuse(failure, "argument #%d has a negative extent", index);
    if (expected != GUARD_DYNAMIC && actual != expected)
      return refuse(failure,
                    "argument #%d must have extent %" PRId64
                    " on axis %d, not %" PRId64,
                    index, expected, axis, actual);
  }
  bool isAligned = (uintptr_t)tensor->data % bytesOfElement(type->element) == 0;
  if (bytesOfTensor(tensor) > 0 && (!tensor->data || !isAligned))
    return refuse(failure, "argument #%d has null or misaligned data", index);
  return true;
}

/// Whether the result is fresh memory that no earlier result has claimed, and
/// not an argument or a constant.
static bool isOwnMemory(const GuardTensor *made, int32_t index) {
  for (int32_t earlier = 0; earlier < index; ++earlier)
    if (made[earlier].allocation == made[index].allocation)
      return false;
  return guardOwns(made[index].allocation);
}

static bool fitsInto(const GuardTensor *made, const GuardTensor *offered) {
  return offered->capacity > 0 && bytesOfTensor(made) <= offered->capacity;
}

static void *copyInto(void *target, const GuardTensor *tensor) {
  size_t bytes = bytesOfTensor(tensor);
  return bytes > 0 ? memmove(target, tensor->data, bytes) : target;
}

static void runCall(void *data) {
  const Call *call = data;
  int32_t count = call->function->numResults;
  GuardTensor *made = guardAllocate(count * sizeof(GuardTensor));
  memset(made, 0, count * sizeof(GuardTensor));
  call->function->body(call->arguments, made);

  // All that can fail comes before the first change to the caller's results.
  for (int32_t i = 0; i < count; ++i) {
    made[i].element = call->function->results[i].element;
    made[i].rank = call->function->results[i].rank;
    if (!fitsInto(&made[i], &call->results[i]) && !isOwnMemory(made, i))
      made[i].data = made[i].allocation =
          copyInto(guardAllocate(bytesOfTensor(&made[i])), &made[i]);
  }
  for (int32_t i = 0; i < count; ++i) {
    GuardTensor *result = &call->results[i];
    if (fitsInto(&made[i], result)) {
      made[i].data = copyInto(result->data, &made[i]);
      made[i].capacity = result->capacity;
      made[i].allocation = NULL;
    } else {
      guardKeep(made[i].allocation);
    }
    *result = made[i];
  }
}

GuardStatus guardCall(const GuardFunction *function,
                      const GuardTensor *arguments, GuardTensor *results,
                      GuardFailure *failure) {
  if (!function) {
    refuse(failure, "the function is null");
    return GuardBadArgument;
  }
  for (int i = 0; i < function->numArguments; ++i)
    if (!accepts(function, &arguments[i], i, failure))
      return GuardBadArgument;
  Call call = {function, arguments, results};
  if (!guardHasVariables)
    return guardRun(runCall, &call, failure);
  static pthread_mutex_t variables = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&variables);
  GuardStatus status = guardRun(runCall, &call, failure);
  pthread_mutex_unlock(&variables);
  return status;
}

const GuardFunction *guardLookup(const char *name) {
  const GuardModel *model = guardModel();
  for (int32_t i = 0; i < model->numFunctions; ++i)
    if (strcmp(model->functions[i].name, name) == 0)
      return &model->functions[i];
  return NULL;
}

void guardRelease(void *allocation) { guardFreeKept(allocation); }
