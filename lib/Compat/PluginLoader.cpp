// GuardPlugin.so. MLIR's plugin API has the same version in every release, so
// nothing stops a plugin from loading into the wrong one and crashing it. This
// loader uses no symbol of MLIR, and so loads anywhere. It opens the real
// plugin, which lies beside it, only in the release that it was built for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Release.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <string>

namespace {

/// The layout of both PassPluginLibraryInfo and DialectPluginLibraryInfo.
struct PluginInfo {
  uint32_t apiVersion;
  const char *name;
  const char *version;
  void (*registerCallback)();
};

/// The host takes API version 0 as a failure to load, and says so.
constexpr PluginInfo kRefusal{0, "Guard", GUARD_VERSION, nullptr};

/// 0 if the host does not say.
unsigned hostRelease() {
  using GetVersion = void (*)(unsigned *, unsigned *, unsigned *);
  unsigned major = 0;
  if (void *symbol = dlsym(RTLD_DEFAULT, "LLVMGetVersion"))
    reinterpret_cast<GetVersion>(symbol)(&major, nullptr, nullptr);
  return major;
}

std::string realPluginPath() {
  Dl_info self;
  std::string folder;
  if (dladdr(&kRefusal, &self) != 0) {
    if (char *resolved = realpath(self.dli_fname, nullptr)) {
      folder = resolved;
      std::free(resolved);
    }
  }
  folder.erase(folder.rfind('/') + 1);
  return folder + "GuardPlugin-" + std::to_string(mlir::guard::kMlirRelease) +
         ".so";
}

PluginInfo forward(const char *entryPoint) {
  unsigned host = hostRelease();
  if (host != 0 && host != mlir::guard::kMlirRelease) {
    std::fprintf(
        stderr,
        "error: this GuardPlugin.so is built for MLIR %u, and cannot be "
        "loaded into MLIR %u\nnote: build the one for MLIR %u with "
        "'utils/build %u'\n",
        mlir::guard::kMlirRelease, host, host, host);
    return kRefusal;
  }
  void *plugin = dlopen(realPluginPath().c_str(), RTLD_NOW | RTLD_GLOBAL);
  void *entry = plugin ? dlsym(plugin, entryPoint) : nullptr;
  if (!entry) {
    std::fprintf(
        stderr,
        "error: GuardPlugin.so cannot load its other half: %s\nnote: "
        "keep GuardPlugin-%u.so in the same folder, and load it into an "
        "mlir-opt of MLIR %u\n",
        dlerror(), mlir::guard::kMlirRelease, mlir::guard::kMlirRelease);
    return kRefusal;
  }
  return reinterpret_cast<PluginInfo (*)()>(entry)();
}

} // namespace

extern "C" PluginInfo mlirGetPassPluginInfo() {
  return forward("mlirGetPassPluginInfo");
}

extern "C" PluginInfo mlirGetDialectPluginInfo() {
  return forward("mlirGetDialectPluginInfo");
}
