// Takes the IR between a tool's passes from one run of it.
//
// A dump after a nested pass shows one function without what it refers to, or
// else the whole module once for each function. So a pass that changes nothing
// goes ahead of each, on the module, and the tool dumps only before that.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Trace.h"

#include "Process/ScratchFolder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <map>

namespace mlir::guard::wrap {

constexpr StringLiteral kMarkerPass = "print-op-stats";
/// It follows each dump on standard error.
constexpr StringLiteral kMarkerOutput = "\nOperations encountered:";
constexpr StringLiteral kDumpHeader = "// -----// IR Dump ";

std::string withLinesOfFile(StringRef state) {
  std::string prefix = ("\"within split at " + Tool::kInputName + ":").str();
  std::string result;
  for (size_t found = 0; (found = state.find(prefix)) != StringRef::npos;) {
    StringRef rest = state.drop_front(found + prefix.size());
    unsigned start = 0, line = 0;
    if (rest.consumeInteger(10, start) || !rest.consume_front(" offset \":") ||
        rest.consumeInteger(10, line))
      break;
    result += (state.take_front(found) + "\"" + Tool::kInputName +
               "\":" + Twine(line == 0 ? 0 : start + line - 1))
                  .str();
    state = rest;
  }
  return result + state.str();
}

/// The dumps of each chunk that got through. Any dump but the marker's is that
/// of a pass that has failed.
static std::vector<Words> readDumps(StringRef said, size_t passCount) {
  std::vector<Words> chunks;
  bool isOpen = false;
  for (StringRef dump : llvm::drop_begin(llvm::split(said, kDumpHeader))) {
    if (!dump.starts_with("Before")) {
      if (std::exchange(isOpen, false))
        chunks.pop_back();
      continue;
    }
    if (!std::exchange(isOpen, true) || chunks.back().size() == passCount)
      chunks.emplace_back();
    chunks.back().push_back(withLinesOfFile(
        dump.split('\n').second.split(kMarkerOutput).first.trim()));
  }
  return chunks;
}

/// Standard error takes a system call for each word, and files do not. But each
/// chunk would write over the last one's.
static Tool::Runs runWithDumpFiles(const Tool &tool, const InputChunk &chunk,
                                   Words arguments, std::string &dumps) {
  Tool::Runs runs;
  llvm::consumeError(withScratchFolder([&](const std::string &folder) {
    arguments.push_back("--mlir-print-ir-tree-dir=" + folder);
    runs = tool.runOnEach(chunk, arguments);
    std::map<unsigned, std::string> paths;
    std::error_code error;
    for (llvm::sys::fs::recursive_directory_iterator file(folder, error), end;
         file != end && !error; file.increment(error))
      if (unsigned number = 0;
          !llvm::sys::path::filename(file->path()).consumeInteger(10, number))
        paths[number] = file->path();
    for (const std::string &path : llvm::make_second_range(paths))
      if (auto dump = llvm::MemoryBuffer::getFile(path))
        dumps += (*dump)->getBuffer();
    return llvm::Error::success();
  }));
  return runs;
}

/// Empty if the dumps cannot be had, or matched with the chunks.
static std::vector<Trace> traceInOneRun(const Tool &tool,
                                        ArrayRef<InputChunk> chunks,
                                        ArrayRef<PassCall> passes) {
  std::vector<PassCall> marked;
  for (const PassCall &pass : passes)
    marked.insert(marked.end(), {PassCall{kMarkerPass.str(), "", {}}, pass});
  Words arguments = inGenericForm(tool.argumentsFor(marked));
  arguments.push_back(("--mlir-print-ir-before=" + kMarkerPass).str());
  if (chunks.size() > 1)
    arguments.emplace_back("--mlir-print-ir-after-failure");

  constexpr size_t kWorthAFolder = 1 << 14;
  std::string said;
  llvm::raw_string_ostream os(said);
  auto [ending, outputs] =
      chunks.size() == 1 && chunks[0].text.size() > kWorthAFolder &&
              tool.has("mlir-print-ir-tree-dir")
          ? runWithDumpFiles(tool, chunks[0], arguments, said)
          : tool.runOnEach(chunks, arguments, os);
  if (chunks.size() == 1 && !ending.returned())
    return {{{}, ending.description}};
  if (chunks.size() == 1 && outputs == Words{""})
    return {Trace()};

  std::vector<Words> dumps = readDumps(said, passes.size());
  size_t through = outputs.size() - llvm::count(outputs, "");
  if (passes.empty())
    dumps.resize(through);
  if (dumps.size() != through || llvm::any_of(dumps, [&](const Words &states) {
        return states.size() != passes.size();
      }))
    return {};
  std::vector<Trace> traces(outputs.size());
  auto next = dumps.begin();
  for (auto [trace, output] : llvm::zip(traces, outputs))
    if (!output.empty()) {
      trace.states = std::move(*next++);
      trace.states.push_back(withLinesOfFile(StringRef(output).trim()));
    }
  return traces;
}

/// For a tool that lacks the marker, or a pipeline that has it already.
static Trace tracePassByPass(const Tool &tool, const InputChunk &chunk,
                             ArrayRef<PassCall> passes) {
  Words states;
  for (size_t i = 0; i <= passes.size(); ++i) {
    Tool::Run run = tool.run(
        i == 0 ? chunk.padded() : states.back(),
        inGenericForm(i == 0 ? Words() : tool.argumentsFor(passes[i - 1])),
        tool.limits);
    if (!run.works())
      return {{}, run.ending.returned() ? "" : run.ending.description};
    states.emplace_back(run.text());
  }
  return {states, ""};
}

std::vector<Trace> tracePasses(const Tool &tool, ArrayRef<InputChunk> chunks,
                               ArrayRef<PassCall> passes) {
  std::vector<Trace> traces;
  if (tool.has(kMarkerPass) && tool.has("mlir-print-ir-before"))
    traces = traceInOneRun(tool, chunks, passes);
  if (!traces.empty())
    return traces;
  for (const InputChunk &chunk : chunks)
    traces.push_back(chunks.size() == 1
                         ? tracePassByPass(tool, chunk, passes)
                         : tracePasses(tool, chunk, passes).front());
  return traces;
}

} // namespace mlir::guard::wrap
