// Without a C compiler there is no libc.so to link against, so this takes the
// C library that it runs on. The compiler's helper functions come with it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Link.h"

#include "lld/Common/Driver.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>

LLD_HAS_DRIVER(elf)

/// CMakeLists.txt puts this in place of the parts of LLVM that it leaves out.
extern "C" void guardLeftOut() {}

namespace mlir::guard {

std::string ownPath() { return llvm::sys::fs::getMainExecutable("", nullptr); }

/// Failing that, the name, which lld then reports as missing.
static const char *pathOfLoaded(const char *name) {
  void *library = dlopen(name, RTLD_LAZY);
  link_map *map = nullptr;
  return library && dlinfo(library, RTLD_DI_LINKMAP,
                           static_cast<void *>(&map)) == 0
             ? map->l_name
             : name;
}

int linkWithLld(llvm::ArrayRef<char *> arguments) {
  std::string builtins = llvm::sys::path::parent_path(ownPath()).str() +
                         "/../libexec/guard/builtins.a";
  std::vector<const char *> command = {"ld.lld", "--eh-frame-hdr"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.insert(command.end(),
                 {builtins.c_str(), "--as-needed", pathOfLoaded(LIBM_SO),
                  pathOfLoaded(LIBC_SO), pathOfLoaded(LD_SO)});
  return lld::elf::link(command, llvm::outs(), llvm::errs(),
                        /*exitEarly=*/true, /*disableOutput=*/false)
             ? EXIT_SUCCESS
             : EXIT_FAILURE;
}

} // namespace mlir::guard
