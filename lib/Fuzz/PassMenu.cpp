// Draws the passes to run on mutations of the user's files.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "PassMenu.h"

#include "Process/Isolation.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

#include <set>

namespace mlir::guard::fuzz {

std::vector<std::string> listRegisteredPasses() {
  // MLIR lists them only as flags, which this process must not get.
  IsolatedRun run = runIsolated(nullptr, {}, Echo::No, [](raw_ostream &os) {
    PassNameCLParser flags("", "");
    for (const auto &option : llvm::cl::getRegisteredOptions()) {
      SmallVector<StringRef> names;
      option.second->getExtraOptionNames(names);
      if (!names.empty() && PassInfo::lookup(names.front())) {
        os << llvm::join(names, " ");
        break;
      }
    }
    return 0;
  });
  std::set<std::string> names;
  for (StringRef name : llvm::split(run.reply->getBuffer(), ' '))
    if (PassInfo::lookup(name))
      names.insert(name.str());
  return {names.begin(), names.end()};
}

PassMenu::PassMenu(ArrayRef<std::string> passes,
                   const llvm::StringSet<> &dialects) {
  constexpr size_t kWeightOfOwn = 8;
  for (StringRef name : passes) {
    names.insert(name);
    size_t weight = PassInfo::lookup(name) || PassPipelineInfo::lookup(name)
                        ? 1
                        : kWeightOfOwn;
    bool isGeneral = true;
    // What follows is the dialect that it makes.
    for (StringRef word : llvm::split(name.split("-to-").first, '-'))
      if (dialects.contains(word)) {
        Choices &choices = passesOfDialect[word];
        choices.insert(choices.end(), weight, pipelines.size());
        isGeneral = false;
      }
    if (isGeneral)
      general.insert(general.end(), weight, pipelines.size());
    pipelines.push_back({PassCall{name.str(), "", {}}});
  }
}

/// Those of the first command of a RUN line.
static Passes findPasses(StringRef line, const llvm::StringSet<> &names) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(line.split(" | ").first, saver, words);
  Passes passes;
  for (StringRef word : words) {
    auto [option, value] = word.ltrim('-').split('=');
    if (word.starts_with("-") && option == "pass-pipeline")
      passes = splitPipeline(value);
    else if (word.starts_with("-") && names.contains(option))
      passes.push_back({option.str(), value.str(), {}});
  }
  for (PassCall &call : passes) {
    // It is for lit to say which file is meant.
    if (!names.contains(call.name) || StringRef(call.options).contains('%'))
      return {};
    if (!call.anchors.empty() && call.anchors.front() == "builtin.module")
      call.anchors.erase(call.anchors.begin());
  }
  return passes;
}

void PassMenu::startFile(StringRef text) {
  ofFile.clear();
  std::string command;
  for (StringRef line : llvm::split(text, '\n')) {
    StringRef part = line.split("RUN:").second.trim();
    bool goesOn = part.consume_back("\\");
    command += " " + part.str();
    if (goesOn || part.empty())
      continue;
    Passes passes = findPasses(std::exchange(command, {}), names);
    if (passes.empty())
      continue;
    auto [entry, isNew] = positions.try_emplace(
        llvm::join(llvm::map_range(passes, std::mem_fn(&PassCall::nested)),
                   ","),
        pipelines.size());
    if (isNew)
      pipelines.push_back(std::move(passes));
    ofFile.push_back(entry->second);
  }
}

void PassMenu::addProgram(Operation *program) {
  llvm::SetVector<StringRef> dialects;
  program->walk([&](Operation *op) {
    dialects.insert(op->getName().getDialectNamespace());
  });
  Choices fitting;
  for (StringRef dialect : dialects)
    llvm::append_range(fitting, passesOfDialect.lookup(dialect));
  programs.push_back({ofFile, std::move(fitting)});
}

size_t PassMenu::draw(size_t program, Dice &dice) const {
  const auto &[own, fitting] = programs[program];
  if (!own.empty() && dice.chance(40))
    return dice.among(own);
  if (!fitting.empty() && (general.empty() || dice.chance(50)))
    return dice.among(fitting);
  return general.empty() ? dice.below(pipelines.size()) : dice.among(general);
}

bool PassMenu::suits(size_t program, size_t pipeline) const {
  return llvm::is_contained(programs[program].own, pipeline) ||
         llvm::is_contained(programs[program].fitting, pipeline) ||
         llvm::is_contained(general, pipeline);
}

} // namespace mlir::guard::fuzz
