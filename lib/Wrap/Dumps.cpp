// What a program's dumps of IR tell of the passes that it runs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Dumps.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::guard::wrap {
namespace {

constexpr StringLiteral kHeader = "// -----// IR Dump ";

/// From `CSE (cse)` or, in later releases, `CSEPass: cse{options}`.
std::string nameIn(StringRef header) {
  static const llvm::Regex pattern(
      R"(: ([[:alnum:]_.-]+)| \(([[:alnum:]_.-]+)\))");
  header = header.split(" //-").first.split(" ('").first;
  SmallVector<StringRef, 3> parts;
  if (pattern.match(header, &parts))
    return (parts[1] + parts[2]).str();
  return header.split(" Failed").first.rtrim(": ").str();
}

/// Keeps no more than a line, since the dumps may be gigabytes.
class HeaderReader : public raw_ostream {
public:
  explicit HeaderReader(const llvm::Regex *sought)
      : raw_ostream(/*unbuffered=*/true), sought(sought) {}

  PassLog takeLog() {
    log.unfinished = running.empty() ? "" : running.back();
    return std::move(log);
  }

private:
  void write_impl(const char *bytes, size_t size) override {
    for (char character : StringRef(bytes, size))
      if (character == '\n')
        read(std::exchange(line, {}));
      else
        line += character;
  }
  uint64_t current_pos() const override { return 0; }

  void read(StringRef text) {
    StringRef header = text.split(kHeader).second;
    if (header.consume_front("Before ")) {
      running.push_back(nameIn(header));
      if (log.first.empty())
        log.first = running.back();
    }
    if (running.empty())
      return;
    bool ends = header.starts_with("After ");
    if (log.failed.empty() && (sought ? header.empty() && sought->match(text)
                                      : ends && header.contains(" Failed")))
      log.failed = running.back();
    if (ends)
      running.pop_back();
  }

  const llvm::Regex *sought;
  std::string line;
  Words running;
  PassLog log;
};

} // namespace

PassLog watchPasses(const Tool &tool, StringRef text, Words arguments) {
  for (StringRef option :
       {"mlir-print-ir-before-all", "mlir-print-ir-after-all",
        "mlir-print-skip-regions", "mlir-disable-threading"})
    if (tool.has(option))
      arguments.push_back("--" + option.str());
  HeaderReader reader(tool.soughtError.get());
  tool.run(text, arguments, tool.limits, reader);
  return reader.takeLog();
}

std::string dumpInput(const Tool &tool, StringRef text) {
  if (!tool.isCommand || !tool.has("mlir-print-ir-before"))
    return {};
  std::string first = watchPasses(tool, text, {}).first, said;
  if (first.empty())
    return {};
  llvm::raw_string_ostream os(said);
  Tool::Run run = tool.run(text,
                           inGenericForm({"--mlir-print-ir-before=" + first,
                                          "--mlir-print-ir-module-scope",
                                          "--mlir-disable-threading"}),
                           tool.limits, os);
  StringRef rest = StringRef(said).split(kHeader).second.split('\n').second;
  // Whatever else the program says follows without a mark.
  std::string dump;
  for (StringRef line : llvm::split(rest, '\n')) {
    if (!line.empty() && !StringRef(" \"#!^{}").contains(line.front()))
      break;
    dump += line.str() + '\n';
  }
  return llvm::join(llvm::to_vector(llvm::split(dump, run.inputName)),
                    Tool::kInputName);
}

} // namespace mlir::guard::wrap
