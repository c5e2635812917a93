// Starts the guard-opt beside it by the name GUARD_TOOL, as a link would.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
  char self[PATH_MAX], program[PATH_MAX + sizeof "/guard-opt"] = "guard-opt";
  if (realpath("/proc/self/exe", self)) {
    snprintf(program, sizeof program, "%s/guard-opt", dirname(self));
    argv[0] = GUARD_TOOL;
    execv(program, argv);
  }
  fprintf(stderr, "error: " GUARD_TOOL " cannot run %s: %s\n", program,
          strerror(errno));
  return EXIT_FAILURE;
}
