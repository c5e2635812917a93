// Prints the memory limit of the process that a stand-in for /proc describes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Process/Processes.h"

#include <iostream>

int main(int argc, char **argv) {
  for (int i = 1; i < argc; ++i)
    std::cout << mlir::guard::cgroupMemoryLimit(argv[i]) << '\n';
}
