// What Linux says of a running process.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Processes.h"

#include "llvm/Support/FormatVariadic.h"

#include <fstream>
#include <unistd.h>

namespace mlir::guard {

uint64_t residentMegabytes(pid_t process, bool withDescendants) {
  uint64_t total = 0;
  uint64_t resident = 0;
  std::ifstream(llvm::formatv("/proc/{0}/statm", process).str()) >> total >>
      resident;
  uint64_t megabytes = (resident * sysconf(_SC_PAGESIZE)) >> 20;
  if (!withDescendants)
    return megabytes;
  std::ifstream children(
      llvm::formatv("/proc/{0}/task/{0}/children", process).str());
  for (pid_t child = 0; children >> child;)
    megabytes += residentMegabytes(child, withDescendants);
  return megabytes;
}

bool isSuspended(pid_t process) {
  std::string line;
  std::getline(std::ifstream(llvm::formatv("/proc/{0}/stat", process).str()),
               line);
  // The state follows the name, which may hold anything.
  return llvm::StringRef(line).rsplit(") ").second.starts_with_insensitive("t");
}

} // namespace mlir::guard
