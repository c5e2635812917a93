// Calls the model of from-c.mlir.

#include "Guard-c/Model.h"

#include <stdio.h>

static GuardTensor vector(float *data, int64_t size) {
  return (GuardTensor){
      .data = data, .element = GuardFloat32, .rank = 1, .shape = {size}};
}

static void add(GuardTensor a, GuardTensor b, GuardTensor result) {
  GuardTensor arguments[] = {a, b};
  GuardFailure failure;
  GuardStatus status =
      guardCall(guardLookup("main"), arguments, &result, &failure);
  printf("status %d:", status);
  if (status != GuardOk) {
    printf(" <%s> <%s> <%s> <%s:%d:%d>", failure.rule, failure.op, failure.node,
           failure.file, failure.line, failure.column);
    for (int i = 0; i < failure.numValues; ++i)
      printf(" %d", (int)failure.values[i]);
    printf(" <%s>\n", failure.message);
    return;
  }
  for (int64_t i = 0; i < result.shape[0]; ++i)
    printf(" %g", ((float *)result.data)[i]);
  puts(result.allocation ? " allocated" : " in place");
  guardRelease(result.allocation);
}

int main(void) {
  const GuardModel *model = guardModel();
  printf("version %d: %s\n", model->abiVersion, model->functions[0].name);

  float x[] = {1, 2, 3, 4, 5, 6, 7, 8}, room[3];
  GuardTensor none = {0}, offer = {.data = room, .capacity = sizeof room};
  add(vector(x, 3), vector(x + 3, 3), none);
  add(vector(x, 3), vector(x, 8), none);
  add(vector(x, 3), vector(x, 1), offer);
  add(vector(x, 4), vector(x, 1), offer);
  add(vector(x, 1), none, none);
  add(vector(x, 1), vector(x, -1), none);
  add(vector(NULL, 1), vector(x, 1), none);
  printf("status %d\n", guardCall(guardLookup("absent"), NULL, NULL, NULL));
}
