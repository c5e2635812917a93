// Runs the function of own-pipeline.mlir, and counts allocations.

#include "Guard-c/Runtime.h"

#include <stdio.h>

static int allocated, freed;

void *__real_malloc(size_t bytes);
void __real_free(void *memory);
void *__wrap_malloc(size_t bytes) { return ++allocated, __real_malloc(bytes); }
void __wrap_free(void *memory) { ++freed, __real_free(memory); }

void count(int64_t limit);

static void body(void *limit) { count(*(int *)limit); }

static void run(int limit) {
  GuardFailure failure;
  GuardStatus status = guardRun(body, &limit, &failure);
  if (status != GuardOk)
    printf("%s [%s]\n", failure.message, failure.rule);
  printf("limit %d: status %d, %d allocated, %d freed\n", limit, status,
         allocated, freed);
}

int main(void) {
  run(10);
  run(4);
}
