// All three tools in one program. The name that it is started by picks one.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compile/Linker.h"
#include "Link.h"

#include "llvm/Support/Path.h"

// The `main` of each tool, as CMakeLists.txt renames it.
int fuzzTool(int argc, char **argv);
int optTool(int argc, char **argv);
int wrapTool(int argc, char **argv);

using namespace mlir::guard;

int main(int argc, char **argv) {
  llvm::StringRef name = llvm::sys::path::filename(argv[0]);
  if (name == "guard-fuzz")
    return fuzzTool(argc, argv);
  if (name == "guard-wrap")
    return wrapTool(argc, argv);
  if (argc > 1 && argv[1] == kLinkFlag)
    return linkWithLld(llvm::ArrayRef(argv + 2, argv + argc));
  setOwnLinker({ownPath(), kLinkFlag.str()});
  return optTool(argc, argv);
}
