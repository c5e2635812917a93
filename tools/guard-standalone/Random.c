// LLVM seeds with this. It is all that the program would need of glibc 2.36,
// which Ubuntu 22.04 does not have.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

uint32_t arc4random(void) {
  uint32_t value = 0;
  if (getentropy(&value, sizeof value) != 0)
    abort();
  return value;
}
