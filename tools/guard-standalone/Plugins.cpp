// Replaces MLIR's loaders of plugins. A plugin takes MLIR from its host, and
// this program has dropped what it does not use itself.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Text.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;

/// mlir-opt's driver would drop an error's text, and go on without the plugin.
[[noreturn]] static void refuse(StringRef path) {
  llvm::WithColor::error()
      << "cannot load '" << guard::printable(path)
      << "': this Guard is from the self-contained wheel, and loads no "
         "plugins\n";
  llvm::WithColor::note()
      << "for one that does, build Guard against your MLIR: run 'pip install "
         "--force-reinstall .' in its source folder. Or have your own tool "
         "load the plugin: 'guard-wrap -- mlir-opt --load-pass-plugin=...'\n";
  std::exit(EXIT_FAILURE);
}

llvm::Expected<PassPlugin> PassPlugin::load(const std::string &filename) {
  refuse(filename);
}

llvm::Expected<DialectPlugin> DialectPlugin::load(const std::string &filename) {
  refuse(filename);
}
