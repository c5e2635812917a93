// Keeps a command from writing over a file that it reads or has written.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_PROCESS_FILEUSES_H
#define GUARD_LIB_PROCESS_FILEUSES_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace mlir::guard {

/// Files are told apart by what they are, so links and other names do not
/// matter. `-` is a standard stream. Pipes and devices never clash.
class FileUses {
public:
  /// Starts with what the command line of this process names, which takes in
  /// plugins, response files and the options of passes.
  static FileUses ofCommandLine();

  void addInput(StringRef path) { inputs.push_back(path.str()); }
  /// `option` is the name without dashes. An empty path stands for no file.
  void addOutput(StringRef option, StringRef path);
  /// Lets `-o` be this input, as it may for IR.
  void allowRewriting(StringRef path) { rewritable = path; }

  /// Fails if an output is an input, or another output. With `option`, only
  /// the output of that option is checked.
  llvm::Error check(StringRef option = {}) const;

private:
  struct Output {
    std::string option, path;
  };

  void addWords(ArrayRef<const char *> words);
  void addOption(StringRef option, StringRef value);
  void addPassOptions(StringRef text);

  std::vector<std::string> inputs;
  std::vector<Output> outputs;
  std::string rewritable;
};

} // namespace mlir::guard

#endif // GUARD_LIB_PROCESS_FILEUSES_H
