// The one way in which Guard writes a file.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Output.h"

#include "Support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::guard {

namespace fs = llvm::sys::fs;

static std::error_code writeAll(llvm::raw_fd_ostream &os,
                                ArrayRef<StringRef> parts) {
  for (StringRef part : parts)
    os << part;
  os.flush();
  std::error_code error = os.error();
  os.clear_error();
  return error;
}

static std::error_code writeInPlace(StringRef path, ArrayRef<StringRef> parts) {
  std::error_code error;
  llvm::raw_fd_ostream file(path, error);
  return error ? error : writeAll(file, parts);
}

static std::error_code write(StringRef path, ArrayRef<StringRef> parts) {
  if (path == "-")
    return writeAll(llvm::outs(), parts);

  // A name such as /dev/stdout stands for a file that someone else holds open.
  SmallString<256> target(path);
  fs::file_status old;
  bool exists = !fs::status(path, old);
  bool isReplaceable =
      exists ? fs::is_regular_file(old) && !path.starts_with("/dev/") &&
                   !path.starts_with("/proc/") && fs::can_write(path) &&
                   !fs::real_path(path, target)
             : !fs::is_symlink_file(path);
  if (!isReplaceable)
    return writeInPlace(path, parts);

  SmallString<256> model = llvm::sys::path::parent_path(target);
  llvm::sys::path::append(model, ".guard-%%%%%%%%");
  llvm::Expected<fs::TempFile> draft = fs::TempFile::create(model);
  if (!draft) {
    // One may be allowed to write a file, but not to add one beside it.
    std::error_code error = llvm::errorToErrorCode(draft.takeError());
    return error == std::errc::permission_denied ? writeInPlace(path, parts)
                                                 : error;
  }
  llvm::raw_fd_ostream file(draft->FD, /*shouldClose=*/false);
  std::error_code error = writeAll(file, parts);
  if (!error && exists)
    error = fs::setPermissions(draft->FD, old.permissions());
  if (!error)
    return llvm::errorToErrorCode(draft->keep(target));
  llvm::consumeError(draft->discard());
  return error;
}

llvm::Error writeOutput(StringRef path, ArrayRef<StringRef> parts) {
  std::error_code error = write(path, parts);
  if (!error)
    return llvm::Error::success();
  return llvm::createStringError(
      error,
      "cannot write " +
          (path == "-" ? "the output" : "'" + printable(path, 4096) + "'") +
          ": " + error.message());
}

void HeldOutput::add(StringRef text,
                     std::unique_ptr<llvm::MemoryBuffer> owner) {
  if (path != "-") {
    parts.push_back(text);
    owners.push_back(std::move(owner));
  } else if (!problem) {
    problem = writeOutput(path, text);
  }
}

llvm::Error HeldOutput::finish(bool hasSucceeded) {
  if (problem)
    return std::move(problem);
  return path != "-" && hasSucceeded ? writeOutput(path, parts)
                                     : llvm::Error::success();
}

} // namespace mlir::guard
