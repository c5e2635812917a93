// Runs passes in a foreign tool, for blame, reduction and recovery.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ToolRunner.h"

#include "LiveLog.h"
#include "Support/Shell.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <set>

namespace mlir::guard::wrap {

constexpr StringLiteral kAllowUnknown = "--allow-unregistered-dialect";

std::optional<Fault> Detector::readBack(StringRef output,
                                        const Words &arguments) const {
  std::string said;
  llvm::raw_string_ostream os(said);
  Words quick = arguments;
  // This is the cheapest to write.
  if (tool.has("emit-bytecode"))
    quick.emplace_back("--emit-bytecode");
  Tool::Run run = tool.run(output, quick, tool.limits, os);
  // But not all IR can be written so.
  if (!run.works())
    run = tool.run(output, arguments, tool.limits, os);
  if (run.works())
    return std::nullopt;
  Fault fault(UnknownLoc::get(&reader.context), FindingClass::kInvalidIR,
              "produced IR that the tool cannot read back");
  fault.finding.note(
      run.ending.returned()
          ? printable(StringRef(said).split("error: ").second.split('\n').first)
          : "reading it " + run.ending.description);
  return fault;
}

Detector::Detection Detector::detect(StringRef text, Words arguments,
                                     Limits limits) const {
  Location nowhere = UnknownLoc::get(&reader.context);
  bool comparesValues = faultClass == FindingClass::kWrongValue;
  Words reading;
  if (llvm::is_contained(arguments, kAllowUnknown))
    reading.emplace_back(kAllowUnknown);
  if (comparesValues && !llvm::is_contained(arguments, inGenericForm().front()))
    arguments = inGenericForm(arguments);
  Detection seen{std::nullopt, tool.run(text, arguments, limits)};
  if (!seen.run.ending.returned())
    seen.fault.emplace(nowhere, seen.run.ending);
  if (!seen.run.works())
    return seen;
  if (faultClass == FindingClass::kInvalidIR)
    seen.fault = readBack(seen.run.text(), reading);
  if (!comparesValues)
    return seen;
  auto [same, difference, whyNotChecked] = reader.compare(
      ForeignModule::unhide(text), ForeignModule::unhide(seen.run.text()));
  seen.hasUncheckedValues = !whyNotChecked.empty();
  if (difference) {
    seen.fault.emplace(nowhere, FindingClass::kWrongValue,
                       "gave a wrong result");
    seen.fault->finding.notes = difference->notes;
  }
  return seen;
}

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
  os << "\",\n      disable_threading: true,\n      verify_each: true\n    }\n "
        " "
        "}\n#-}\n";
}

std::string Replay::command(StringRef file) const {
  std::string text = quoteForShell(tool.name);
  for (const Words *words : {&tool.setup, &arguments})
    for (StringRef word : *words)
      text += " " + quoteForShell(word);
  return text + " " + quotePathForShell(file);
}

std::string Replay::comment() const {
  std::string text =
      "// To replay: " + quoteForShell(llvm::sys::path::filename(tool.name));
  for (StringRef word : tool.setup) {
    auto [option, value] = word.split('=');
    text += " " + quoteForShell(value.contains('/')
                                    ? option.str() + "=" +
                                          llvm::sys::path::filename(value).str()
                                    : word.str());
  }
  for (StringRef word : arguments)
    text += " " + quoteForShell(word);
  return text + " FILE\n";
}

ToolRunner::ToolRunner(const PassChecks &checks, const Detector &detector,
                       const ForeignModule &input, std::vector<PassCall> calls)
    : PassRunner(checks, input.get(), calls.empty() ? "" : calls.back().name,
                 calls.empty() ? "" : calls.back().nested()),
      detector(detector), tool(detector.tool), input(input),
      passes(std::move(calls)) {}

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
  if (hidesOps)
    replay.arguments.emplace_back(kAllowUnknown);
  std::string text = input.print(
      *buildSlice(anchor, request.slice ? *request.slice : Slice()), false);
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
  Slice alone{withParameters(op, sliceableOpsAround(op)), {}};
  if (log.path.empty() || alone.ops.empty() ||
      tool.run(input.print(*buildSlice(anchor, alone), false), arguments,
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
  Tool::Run run =
      tool.run(input.print(*buildSlice(anchor, {}), /*withLocations=*/true),
               arguments, tool.limits);
  return run.works() ? std::optional(ForeignModule::unhide(run.text()))
                     : std::nullopt;
}

} // namespace mlir::guard::wrap
