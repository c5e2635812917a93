// Runs passes in a foreign tool, for blame, reduction and recovery.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ToolRunner.h"

#include "LiveLog.h"
#include "Reduce/Reducer.h"
#include "Support/Shell.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <set>

namespace mlir::guard::wrap {

Replay::Replay(const Tool &tool, ArrayRef<PassCall> passes) : tool(tool) {
  std::string pipeline = tool.pipelineOf(passes);
  if (pipeline.empty() || passes.empty() || !tool.has("run-reproducer")) {
    arguments = tool.argumentsFor(passes);
    return;
  }
  arguments = {"--run-reproducer"};
  llvm::raw_string_ostream os(trailer);
  os << "\n{-#\n  external_resources: {\n    mlir_reproducer: {\n      "
        "pipeline: \"";
  llvm::printEscapedString(pipeline, os);
  // It has no verify_each, so that the command line can switch that off.
  os << "\",\n      disable_threading: true\n    }\n  }\n#-}\n";
}

Words Replay::wordsFor(StringRef file) const {
  if (tool.isCommand)
    return tool.commandOn(file);
  Words words{tool.name};
  llvm::append_range(words, tool.setup);
  llvm::append_range(words, arguments);
  words.push_back(file.str());
  return words;
}

std::string Replay::command(StringRef file) const {
  return llvm::join(llvm::map_range(wordsFor(asOperand(file)), quoteForShell),
                    " ");
}

std::string Replay::comment() const {
  std::string text = "// To replay:";
  for (StringRef word : wordsFor("FILE")) {
    size_t start = word.starts_with("-") ? word.find('=') + 1 : 0;
    bool isPath = word.contains('/') && !word.ends_with("/dev/null") &&
                  !llvm::is_contained(arguments, word);
    text += " " + quoteForShell(
                      isPath ? (word.take_front(start) +
                                llvm::sys::path::filename(word.substr(start)))
                                   .str()
                             : word.str());
  }
  return text + "\n";
}

ToolRunner::ToolRunner(const PassChecks &checks, const Detector &detector,
                       const ForeignModule &input, std::vector<PassCall> calls,
                       const std::string &innerPass)
    : PassRunner(checks, input.get(),
                 calls.empty() || !innerPass.empty() ? innerPass
                                                     : calls.back().name,
                 calls.empty() ? "" : calls.back().nested()),
      detector(detector), tool(detector.tool), input(input),
      passes(std::move(calls)) {}

std::string ToolRunner::describeWithoutPass() const {
  return tool.isCommand ? "the command" : PassRunner::describeWithoutPass();
}

std::string ToolRunner::describeTool() const {
  return printable(llvm::sys::path::filename(tool.name));
}

std::string ToolRunner::replayCommand(StringRef file) const {
  return Replay(tool, passes).command(file);
}

void ToolRunner::printForReplay(ModuleOp slice, raw_ostream &os) const {
  Replay replay(tool, passes);
  os << replay.comment() << input.print(slice, /*withLocations=*/false)
     << replay.trailer;
}

/// Of the ops in generic form that have operands: any pass may make constants.
static std::set<StringRef> findDialects(StringRef text) {
  std::set<StringRef> dialects;
  for (StringRef line : llvm::split(text, '\n'))
    if (auto [name, rest] = line.split('"').second.split('"');
        rest.starts_with("(%"))
      dialects.insert(name.split('.').first);
  return dialects;
}

static std::set<StringRef> findSignatures(StringRef text) {
  std::set<StringRef> signatures;
  for (StringRef line : llvm::split(text, '\n'))
    if (StringRef type = line.split("function_type = ").second;
        !type.empty() && !line.contains("sym_visibility"))
      signatures.insert(type.split(", sym_name").first);
  return signatures;
}

static bool isLowered(StringRef before, StringRef after) {
  std::set<StringRef> old = findDialects(before), now = findDialects(after);
  return !llvm::set_is_subset(findSignatures(before), findSignatures(after)) ||
         after.count("dealloc") > before.count("dealloc") ||
         (after.contains("memref<") && !before.contains("memref<")) ||
         (!llvm::set_is_subset(old, now) && !llvm::set_is_subset(now, old));
}

ProbeResult ToolRunner::run(const ProbeRequest &request) const {
  ProbeResult result;
  if (request.watched) {
    result.rewrite = findLastPattern(request.watched);
    return result;
  }
  if (request.omissions)
    for (Operation *op : request.omissions->ops) {
      ForeignModule::hide(op);
      hidesOps = true;
      ++result.omittedCount;
    }

  // Each run is the replay of a reproducer, so the last is known to work.
  Replay replay(tool, passes);
  if (hidesOps || (request.slice && request.slice->addsUsers))
    replay.arguments.emplace_back(kAllowUnknown);
  std::string text = input.print(
      *buildSlice(anchor, request.slice ? *request.slice : Slice()).module,
      false);
  Limits limits = tool.limits;
  constexpr double kSecondsForLittle = 1;
  if (request.isImpatient && limits.seconds > kSecondsForLittle)
    limits.seconds = kSecondsForLittle;
  if (request.comparesOps)
    replay.arguments.insert(
        replay.arguments.end(),
        {"--mlir-print-op-generic", "--mlir-print-local-scope"});
  Detector::Detection seen =
      detector.detect(text + replay.trailer, replay.arguments, limits);
  result.hasUncheckedValues = seen.hasUncheckedValues;
  result.fault = seen.fault;
  result.wasRefused = !seen.fault && !seen.run.works();
  result.wasLowered = request.comparesOps && seen.run.works() &&
                      isLowered(text, seen.run.text());
  return result;
}

/// The last action in the tool's log is the one that did not end.
std::optional<Rewrite> ToolRunner::findLastPattern(Operation *op) const {
  if (!tool.has("log-actions-to") || isFunction(op))
    return std::nullopt;
  LiveLog log;
  Words arguments = tool.argumentsFor(passes);
  arguments.insert(arguments.end(), {"--mlir-disable-threading",
                                     "--log-actions-to=" + log.path});
  arguments.emplace_back(kAllowUnknown);
  Slice alone = cutOut(op, anchor);
  alone.keepsSignatures = alone.addsUsers = !tool.isCommand;
  if (log.path.empty() ||
      tool.run(input.print(*buildSlice(anchor, alone).module, false), arguments,
               tool.limits)
          .ending.returned())
    return std::nullopt;

  std::string tail = log.takeTail();
  StringRef name = op->getName().getStringRef();
  StringRef action = StringRef(tail)
                         .rsplit("[thread ")
                         .second.split("apply-pattern pattern: ")
                         .second;
  // The op follows in parentheses.
  StringRef pattern =
      action.take_front(action.take_front(action.find(name)).rfind(" ("));
  if (pattern.empty() || pattern == action || !action.contains(name))
    return std::nullopt;
  if (size_t scope = pattern.take_front(pattern.find('<')).rfind("::");
      scope != StringRef::npos)
    pattern = pattern.drop_front(scope + 2);
  return Rewrite{pattern.str(), name.str(), op->getLoc(), describeTypes(op),
                 op};
}

std::optional<std::string> ToolRunner::finish() const {
  Words arguments = inGenericForm(tool.argumentsFor(passes));
  arguments.emplace_back(kAllowUnknown);
  Tool::Run run = tool.run(
      input.print(*buildSlice(anchor, Slice()).module, /*withLocations=*/true),
      arguments, tool.limits);
  return run.works() ? std::optional(ForeignModule::unhide(run.text()))
                     : std::nullopt;
}

} // namespace mlir::guard::wrap
