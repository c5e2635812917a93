// From a seed to a mutation of the user's files, in a foreign tool's dialects.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ToolCases.h"

#include "Cases.h"
#include "Input/Input.h"
#include "Reduce/Retyping.h"
#include "Support/Text.h"
#include "Wrap/Trace.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::guard::fuzz {

using wrap::Tool;

wrap::Words ToolCases::readChunks(llvm::MemoryBufferRef file) const {
  const Tool &tool = harness.tool;
  std::vector<InputChunk> chunks = splitTests(file);
  wrap::Words states;
  if (!tool.isCommand)
    states = tool.runOnEach(chunks, wrap::inGenericForm()).outputs;
  for (const InputChunk &chunk : ArrayRef(chunks).drop_front(states.size())) {
    std::string &state = states.emplace_back();
    if (tool.isCommand)
      harness.guessGenericForm(chunk.padded(), [&](std::string form) {
        state = std::move(form);
        return true;
      });
    else
      state = harness.stateAfter(chunk.padded(), {}).value_or("");
  }
  return states;
}

llvm::Error ToolCases::load(ArrayRef<std::string> paths, Results &results) {
  // Each with the number of inputs that there are after it.
  std::vector<std::pair<std::unique_ptr<llvm::MemoryBuffer>, size_t>> files;
  llvm::StringSet<> dialects;
  for (StringRef name : harness.reader.registry.getDialectNames())
    dialects.insert(name);
  for (StringRef path : paths) {
    std::unique_ptr<llvm::MemoryBuffer> file;
    if (llvm::Error error = readInput(path).moveInto(file))
      return error;
    std::string name;
    llvm::raw_string_ostream os(name);
    llvm::printEscapedString(path, os);
    for (StringRef state : readChunks(*file)) {
      std::string text = wrap::withLinesOfFile(state);
      OwningOpRef<ModuleOp> module = standIns.parse(
          llvm::join(llvm::to_vector(llvm::split(text, Tool::kInputName)),
                     name),
          harness.reader.context);
      results.skippedChunks += state.empty() || !module;
      if (!module || module->getBody()->empty())
        continue;
      ++results.readChunks;
      module->walk([&](Operation *op) {
        dialects.insert(op->getName().getDialectNamespace());
      });
      llvm::append_range(inputs, findExcerpts(*module));
      modules.push_back(std::move(module));
    }
    files.emplace_back(std::move(file), inputs.size());
  }
  if (inputs.empty())
    return makeError("the tool reads no op from '" +
                     printable(paths.front(), 4096) + "'" +
                     (paths.size() > 1 ? ", nor from the other files" : ""));

  menu.emplace(harness.tool.listPasses(), dialects);
  size_t next = 0;
  for (const auto &[file, end] : files)
    for (menu->startFile(file->getBuffer()); next < end; ++next)
      menu->addProgram(inputs[next].function ? inputs[next].function
                                             : inputs[next].module);
  return llvm::Error::success();
}

std::string ToolCases::print(size_t input, uint64_t seed, Form form) const {
  Dice dice(seed, 1);
  OwningOpRef<ModuleOp> module = inputs[input].build(dice);
  if (form == Form::Unmutated)
    return standIns.print(*module, /*withLocations=*/false);
  OwningOpRef<ModuleOp> donor = dice.among(inputs).build(dice);
  bool editsText =
      llvm::any_of(findTypes(*module), wrap::ForeignModule::isStandIn) &&
      dice.chance(25);
  // A driver is slow and takes little but sound programs, which this keeps.
  if (harness.tool.isCommand && dice.chance(70))
    editTypes(module, dice);
  else if (!editsText || dice.chance(30))
    edit(module, *donor, dice);
  std::string text = standIns.print(*module, form == Form::WithLocations);
  return editsText ? editTypesOfDialects(text, dice) : text;
}

} // namespace mlir::guard::fuzz
