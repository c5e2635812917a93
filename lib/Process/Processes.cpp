// What Linux says of a running process.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Processes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <fstream>
#include <unistd.h>

namespace mlir::guard {

std::vector<pid_t> childrenOf(pid_t process) {
  std::vector<pid_t> children;
  std::ifstream list(
      llvm::formatv("/proc/{0}/task/{0}/children", process).str());
  for (pid_t child = 0; list >> child;)
    children.push_back(child);
  return children;
}

uint64_t residentMegabytes(pid_t process, bool withDescendants) {
  uint64_t total = 0;
  uint64_t resident = 0;
  std::ifstream(llvm::formatv("/proc/{0}/statm", process).str()) >> total >>
      resident;
  uint64_t megabytes = (resident * sysconf(_SC_PAGESIZE)) >> 20;
  if (!withDescendants)
    return megabytes;
  for (pid_t child : childrenOf(process))
    megabytes += residentMegabytes(child, withDescendants);
  return megabytes;
}

static bool listsMemory(llvm::StringRef list) {
  return llvm::is_contained(llvm::split(list, ','), "memory");
}

/// `group` is a path in the hierarchy of version 2, or in the memory
/// controller's of version 1.
static uint64_t limitOfGroup(const std::string &process, llvm::StringRef group,
                             bool isVersion2) {
  uint64_t least = UINT64_MAX;
  std::ifstream mounts(process + "/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    // ID PARENT DEVICE ROOT FOLDER ... - TYPE SOURCE OPTIONS
    auto [where, what] = llvm::StringRef(line).split(" - ");
    llvm::SmallVector<llvm::StringRef> fields;
    where.split(fields, ' ');
    bool isWanted = isVersion2 ? what.starts_with("cgroup2 ")
                               : what.starts_with("cgroup ") &&
                                     listsMemory(what.rsplit(' ').second);
    if (!isWanted || fields.size() < 5)
      continue;
    // A container sees only a part of the hierarchy, whose top holds for it.
    llvm::StringRef path = group;
    if (!path.consume_front(fields[3].rtrim('/')))
      path = "";
    for (;; path = path.rsplit('/').first) {
      if (uint64_t limit = 0;
          std::ifstream(
              (fields[4] + path +
               (isVersion2 ? "/memory.max" : "/memory.limit_in_bytes"))
                  .str()) >>
          limit)
        least = std::min(least, limit);
      if (!path.contains('/'))
        break;
    }
  }
  return least;
}

uint64_t cgroupMemoryLimit(const std::string &process) {
  uint64_t least = UINT64_MAX;
  std::ifstream groups(process + "/cgroup");
  for (std::string line; std::getline(groups, line);) {
    auto [controllers, group] =
        llvm::StringRef(line).split(':').second.split(':');
    if (controllers.empty() || listsMemory(controllers))
      least =
          std::min(least, limitOfGroup(process, group, controllers.empty()));
  }
  return least;
}

bool isSuspended(pid_t process) {
  std::string line;
  std::getline(std::ifstream(llvm::formatv("/proc/{0}/stat", process).str()),
               line);
  // The state follows the name, which may hold anything.
  return llvm::StringRef(line).rsplit(") ").second.starts_with_insensitive("t");
}

} // namespace mlir::guard
