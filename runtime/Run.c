// Leaves compiled code from any depth, and frees what it had allocated. A jump
// costs nothing until a check fails, and needs no path out of each loop, linalg
// body and call.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard-c/Runtime.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Precedes each allocation, and links it into the ring of its run.
typedef struct Block {
  _Alignas(max_align_t) struct Block *previous;
  struct Block *next;
} Block;

typedef struct Run {
  jmp_buf exit;
  Block blocks;
  GuardStatus status;
  GuardFailure *failure;
  int64_t numValues, values[GUARD_MAX_VALUES];
} Run;

static _Thread_local Run *currentRun;

/// Apart from guardRun, whose locals a jump would leave indeterminate.
static void enter(Run *run, void (*body)(void *), void *data) {
  if (!setjmp(run->exit))
    body(data);
}

GuardStatus guardRun(void (*body)(void *), void *data, GuardFailure *failure) {
  Run run, *outer = currentRun;
  run.blocks.previous = run.blocks.next = &run.blocks;
  run.status = GuardOk;
  run.failure = failure;
  run.numValues = 0;
  currentRun = &run;
  enter(&run, body, data);
  currentRun = outer;
  for (Block *block = run.blocks.next, *next; block != &run.blocks;
       block = next) {
    next = block->next;
    free(block);
  }
  return run.status;
}

static void fillMessage(GuardFailure *failure, const char *text) {
  char *out = failure->message, *last = out + GUARD_MAX_MESSAGE - 1;
  while (*text && out < last) {
    size_t digits = *text == '{' ? strspn(text + 1, "0123456789") : 0;
    long index = digits > 0 ? strtol(text + 1, NULL, 10) : -1;
    if (index < 0 || index >= failure->numValues || text[digits + 1] != '}') {
      *out++ = *text++;
      continue;
    }
    snprintf(out, last - out + 1, "%" PRId64, failure->values[index]);
    out += strlen(out);
    text += digits + 2;
  }
  *out = '\0';
}

static const char *nextField(const char *field) {
  return field + strlen(field) + 1;
}

static _Noreturn void leave(GuardStatus status, const char *site, int32_t line,
                            int32_t column) {
  Run *run = currentRun;
  GuardFailure *failure = run->failure;
  if (failure) {
    failure->rule = site;
    failure->fix = nextField(failure->rule);
    failure->op = nextField(failure->fix);
    failure->node = nextField(failure->op);
    failure->file = nextField(failure->node);
    failure->line = line;
    failure->column = column;
    failure->numValues = run->numValues;
    memcpy(failure->values, run->values, run->numValues * sizeof(int64_t));
    fillMessage(failure, nextField(failure->file));
  }
  run->status = status;
  longjmp(run->exit, 1);
}

void guardNote(int64_t value) {
  Run *run = currentRun;
  if (run->numValues < GUARD_MAX_VALUES)
    run->values[run->numValues++] = value;
}

void guardFail(const char *site, int32_t line, int32_t column) {
  leave(GuardCheckFailed, site, line, column);
}

void *guardAllocate(size_t bytes) {
  Block *block = bytes < PTRDIFF_MAX ? malloc(sizeof(Block) + bytes) : NULL;
  if (!block) {
    guardNote((int64_t)bytes);
    leave(GuardOutOfMemory, "\0\0\0\0\0cannot allocate {0} bytes", 0, 0);
  }
  Block *ring = &currentRun->blocks;
  block->previous = ring;
  block->next = ring->next;
  block->previous->next = block->next->previous = block;
  return block + 1;
}

bool guardOwns(const void *memory) {
  Block *ring = &currentRun->blocks;
  for (Block *block = ring->next; block != ring; block = block->next)
    if (block + 1 == memory)
      return true;
  return false;
}

void guardKeep(void *memory) {
  Block *block = (Block *)memory - 1;
  block->previous->next = block->next;
  block->next->previous = block->previous;
}

void guardFreeKept(void *memory) {
  if (memory)
    free((Block *)memory - 1);
}

void guardFree(void *memory) {
  if (memory)
    guardKeep(memory);
  guardFreeKept(memory);
}

// What finalize-memref-to-llvm{use-generic-functions} calls.
void *_mlir_memref_to_llvm_alloc(size_t bytes) { return guardAllocate(bytes); }
void _mlir_memref_to_llvm_free(void *memory) { guardFree(memory); }
