// guard-wrap --observe. Guard's own run comes first, in a child. Then this
// process turns into the tool, so all that the user sees is the tool's doing,
// and a file that a pass writes is left as that run writes it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Input/Input.h"
#include "OptRun.h"
#include "Process/MemoryFile.h"
#include "Report/Record.h"
#include "Support/Shell.h"
#include "Support/Text.h"
#include "Wrap/Validator.h"
#include "Wrapper.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/xxhash.h"

#include <unistd.h>

namespace mlir::guard {

namespace fs = llvm::sys::fs;

namespace {

using wrap::Tool;

/// The descriptor that `path` stands for, or -1.
int descriptorOf(StringRef path) {
  int number = -1;
  if (path == "-" || path == "/dev/stdin")
    return STDIN_FILENO;
  if (path.consume_front("/dev/fd/") && !path.getAsInteger(10, number))
    return number;
  return -1;
}

/// Reads the input, and leaves it for the tool to read again.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> peek(StringRef path) {
  int descriptor = descriptorOf(path);
  if (descriptor < 0) {
    if (fs::exists(path) && !fs::is_regular_file(path) && path != "/dev/null")
      return makeError("the input is a pipe or a device that has a name, and "
                       "only the tool may read it");
    return readFile(path);
  }
  off_t position = lseek(descriptor, 0, SEEK_CUR);
  SmallString<0> bytes;
  if (llvm::Error error = fs::readNativeFileToEOF(descriptor, bytes))
    return error;
  if (position < 0)
    dup2(MemoryFile(bytes).descriptor, descriptor);
  lseek(descriptor, std::max<off_t>(position, 0), SEEK_SET);
  return llvm::MemoryBuffer::getMemBufferCopy(bytes);
}

/// Whole, since the report is made in another folder.
std::string nameOfInput(StringRef path) {
  int descriptor = descriptorOf(path);
  SmallString<256> real;
  if (fs::real_path(descriptor < 0
                        ? path.str()
                        : "/proc/self/fd/" + std::to_string(descriptor),
                    real) ||
      !fs::is_regular_file(real))
    return Tool::kInputName.str();
  return real.str().str();
}

void compareValues(Tool &tool, llvm::MemoryBufferRef input,
                   const DialectRegistry &registry, const PassChecks &checks,
                   Record &record) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  wrap::Harness harness(tool, checks, registry, context);
  wrap::Validator validator(harness);
  std::vector<InputChunk> chunks = tool.split(input);
  std::vector<wrap::Course> courses;
  // Each chunk of a reproducer brings its own passes.
  if (tool.isGiven("run-reproducer"))
    for (const InputChunk &chunk : chunks)
      llvm::append_range(courses,
                         validator.follow(chunk, tool.findPasses(chunk.text)));
  else
    courses = validator.follow(chunks, tool.findNamedPasses());

  ValueTally tally;
  std::vector<Finding> findings;
  for (const wrap::Course &course : courses) {
    tally.add(course.verdict.tally);
    llvm::append_range(findings, course.verdict.differences);
    if (!course.death.empty())
      ++tally.notChecked["the tool " + course.death];
    else if (course.last.empty())
      ++record.refused;
  }
  record.same = tally.same;
  record.proved = tally.countProved();
  record.notChecked = tally.notChecked;
  record.uncheckedFunctions = tally.uncheckedFunctions;
  for (Finding &finding : llvm::concat<Finding>(findings, tally.findings)) {
    harness.nameTheInput(finding, record.input);
    finding.note("the command was: " + record.command);
    record.findings.emplace_back(finding);
  }
}

class Observer {
public:
  Observer(ArrayRef<std::string> command, StringRef folder)
      : command(command), folder(folder) {
    record.input = Tool::kInputName;
    record.command = llvm::join(llvm::map_range(command, quoteForShell), " ");
  }

  /// Fails only if the record cannot be written.
  llvm::Error observe(const DialectRegistry &registry,
                      const PassChecks &checks) {
    llvm::Expected<Tool> tool =
        Tool::open(command, checks.options.limits, folder);
    if (!tool) {
      record.findings.emplace_back(llvm::toString(tool.takeError()));
      return write();
    }
    if ((tool->findNamedPasses().empty() && !tool->isGiven("run-reproducer")) ||
        isatty(descriptorOf(tool->inputPath)))
      return llvm::Error::success();
    record.input = nameOfInput(tool->inputPath);
    if (llvm::Error error = peek(tool->inputPath).moveInto(input))
      return giveUp(llvm::toString(std::move(error)));
    (void)decodeText(input);

    IsolatedRun child =
        runIsolated(nullptr, {}, Echo::No, [&](raw_ostream &reply) {
          prepareProcess();
          compareValues(*tool, *input, registry, checks, record);
          reply << llvm::toString(write());
          return 0;
        });
    if (!child.ending.returned())
      return giveUp("Guard " + child.ending.description);
    StringRef problem = child.reply->getBuffer();
    return problem.empty() ? llvm::Error::success() : makeError(problem);
  }

private:
  llvm::Error giveUp(const std::string &reason) {
    ++record.notChecked[reason];
    return write();
  }

  /// A file of its own, which only the same run replaces, needs no lock.
  llvm::Error write() {
    StringRef text = input ? input->getBuffer() : "";
    uint64_t name = llvm::xxh3_64bits(
        llvm::join_items('\n', record.command, record.input,
                         llvm::utohexstr(llvm::xxh3_64bits(text))));
    return writeOutput(
        llvm::formatv("{0}/{1:x-16}.observed", folder, name).str(),
        StringRef(record.print(text)));
  }

  ArrayRef<std::string> command;
  StringRef folder;
  std::unique_ptr<llvm::MemoryBuffer> input;
  Record record;
};

llvm::Error observeAndBecome(ArrayRef<std::string> command,
                             const DialectRegistry &registry,
                             const RobustOptions &options, StringRef folder) {
  if (command.empty())
    return makeError("name the tool and its arguments after --");
  llvm::Expected<PassChecks> checks = PassChecks::create(options);
  if (!checks)
    return checks.takeError();
  if (std::error_code error = fs::create_directories(folder))
    return makeError("--observe: cannot make the folder '" +
                     printable(folder, 4096) + "': " + error.message());
  if (llvm::Error error = Observer(command, folder).observe(registry, *checks))
    return error;

  std::vector<char *> words;
  words.reserve(command.size() + 1);
  for (const std::string &word : command)
    words.push_back(const_cast<char *>(word.c_str()));
  words.push_back(nullptr);
  execvp(words.front(), words.data());
  std::string reason = llvm::sys::StrError();
  return makeError("cannot run '" + printable(command.front(), 4096) +
                   "': " + reason);
}

} // namespace

int runObserved(ArrayRef<std::string> command, const DialectRegistry &registry,
                const RobustOptions &options, StringRef folder) {
  std::string problem =
      llvm::toString(observeAndBecome(command, registry, options, folder));
  llvm::WithColor::error() << problem << '\n';
  return 1;
}

} // namespace mlir::guard
