// A campaign against a foreign tool. One process takes many cases, as the
// chunks of one input.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ToolCampaign.h"

#include "Cases.h"
#include "Compat/Release.h"
#include "Compat/TosaPasses.h"
#include "Compat/TosaSyntax.h"
#include "Process/MemoryFile.h"
#include "Support/Text.h"
#include "Upgrade/Downgrade.h"
#include "Wrap/Triage.h"

#include "llvm/ADT/StringExtras.h"

#include <chrono>

namespace mlir::guard::fuzz {
namespace {

using wrap::Tool;

struct Case {
  uint64_t seed;
  std::string text;
};

/// How one process took to the first of some cases.
struct Batch {
  /// Of those that it got through.
  std::vector<bool> isRefused;
  Ending ending;
};

class ToolCampaign {
public:
  ToolCampaign(MLIRContext &context, const Options &options, Tool tool,
               Cases cases)
      : context(context), options(options), tool(std::move(tool)),
        cases(std::move(cases)) {}

  llvm::Expected<Results> run(function_ref<bool(const Results &)> progress) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point start = Clock::now();
    if (llvm::Error error = choosePipelines())
      return error;
    if (llvm::Error error = chooseRelease())
      return error;
    results.firstSeed = options.firstSeed;
    results.tool = tool.name;
    std::set<size_t> exercised;
    while (results.cases < options.caseCount && progress(results)) {
      // A seed has the same pipeline wherever a campaign starts.
      uint64_t seed = options.firstSeed + results.cases;
      uint64_t count = std::min(kCasesPerRun - (seed % kCasesPerRun),
                                options.caseCount - results.cases);
      size_t index = (seed / kCasesPerRun) % pipelines.size();
      std::vector<Case> batch = generate(seed, count, results.tosaRelease);
      uint64_t faults = results.faults();
      judge(batch, pipelines[index]);
      if (results.faults() > faults ||
          (!exercised.count(index) && changes(pipelines[index], batch)))
        exercised.insert(index);
      results.cases += count;
      results.seconds =
          std::chrono::duration<double>(Clock::now() - start).count();
    }
    countOf(Outcome::NoProgram) = results.cases - results.validCases;
    results.whyIdle = findIdlePipeline(options, exercised);
    return results;
  }

private:
  static constexpr uint64_t kCasesPerRun = 64;

  uint64_t &countOf(Outcome outcome) {
    return results.counts[static_cast<size_t>(outcome)];
  }

  llvm::Error choosePipelines() {
    bool isBuiltIn = options.pipelines.empty();
    for (StringRef text : isBuiltIn ? tosaPipelines() : options.pipelines) {
      std::vector<PassCall> calls = splitPipeline(text);
      for (PassCall &call : calls)
        if (!call.anchors.empty() && call.anchors.front() == "builtin.module")
          call.anchors.erase(call.anchors.begin());
      std::string said;
      llvm::raw_string_ostream os(said);
      if (!calls.empty() &&
          tool.run("", tool.argumentsFor(calls), tool.limits, os).works())
        pipelines.push_back(calls);
      else if (!isBuiltIn)
        return makeError("the tool refuses the pipeline '" + printable(text) +
                         "': " + printable(StringRef(said).split('\n').first));
    }
    return pipelines.empty() ? makeError("the tool has none of TOSA's passes; "
                                         "name its own with --pass-pipeline")
                             : llvm::Error::success();
  }

  /// That in whose spelling the tool accepts the most.
  llvm::Error chooseRelease() {
    size_t most = 0;
    for (unsigned release : writableReleases()) {
      std::vector<Case> sample = generate(0, kCasesPerRun, release);
      size_t accepted = 0;
      for (ArrayRef<Case> rest = sample; !rest.empty();) {
        Batch batch = runBatch(rest, {});
        accepted += llvm::count(batch.isRefused, false);
        rest =
            rest.drop_front(std::min(batch.isRefused.size() + 1, rest.size()));
      }
      if (accepted >= most)
        std::tie(most, results.tosaRelease) = std::pair(accepted, release);
    }
    return most > 0 ? llvm::Error::success()
                    : makeError("the tool accepts none of the TOSA that this "
                                "build can write");
  }

  std::vector<Case> generate(uint64_t first, uint64_t count,
                             unsigned release) const {
    std::vector<Case> made;
    for (uint64_t seed = first; seed - first < count; ++seed)
      if (auto text =
              upgrade::printForRelease(*cases.soundProgram(seed), release))
        made.push_back({seed, std::move(*text)});
    return made;
  }

  /// Output dies with the tool, but errors do not. So a chunk that cannot parse
  /// follows each case.
  Batch runBatch(ArrayRef<Case> batch, ArrayRef<PassCall> passes) const {
    constexpr StringLiteral kMark = "guard_end_of_case";
    std::string text, said;
    for (const Case &each : batch)
      text += each.text + "\n// -----\n" + kMark.str() + "\n// -----\n";
    wrap::Words arguments = tool.argumentsFor(passes);
    arguments.insert(arguments.end(),
                     {"--split-input-file", "--mlir-disable-threading"});
    llvm::raw_string_ostream os(said);
    Batch result{{}, tool.run(text, arguments, tool.limits, os).ending};
    bool isRefused = false;
    for (StringRef line : llvm::split(said, '\n'))
      if (line.contains("error: ") && line.contains(kMark))
        result.isRefused.push_back(std::exchange(isRefused, false));
      else
        isRefused |= line.contains("error: ");
    result.isRefused.resize(std::min(result.isRefused.size(), batch.size()));
    return result;
  }

  bool changes(ArrayRef<PassCall> passes, ArrayRef<Case> batch) const {
    std::string text;
    for (const Case &each : batch)
      text += each.text + "\n// -----\n";
    wrap::Words arguments = tool.argumentsFor(passes);
    arguments.emplace_back("--split-input-file");
    Tool::Run before = tool.run(text, {arguments.back()}, tool.limits);
    Tool::Run after = tool.run(text, arguments, tool.limits);
    SmallVector<StringRef> inputs, outputs;
    before.text().split(inputs, Tool::kDefaultMarker);
    after.text().split(outputs, Tool::kDefaultMarker);
    for (auto [old, now] : llvm::zip(inputs, outputs))
      if (!now.trim().empty() && old != now)
        return true;
    return false;
  }

  void judge(ArrayRef<Case> rest, ArrayRef<PassCall> passes) {
    results.validCases += rest.size();
    while (!rest.empty()) {
      Batch batch = runBatch(rest, passes);
      for (bool isRefused : batch.isRefused)
        ++countOf(isRefused ? Outcome::Refused : Outcome::Fine);
      rest = rest.drop_front(batch.isRefused.size());
      if (rest.empty())
        break;
      judgeAlone(rest.front(), passes);
      rest = rest.drop_front();
    }
  }

  /// An earlier case may have done the damage, or used up the time.
  void judgeAlone(const Case &suspect, ArrayRef<PassCall> passes) {
    Tool::Run alone =
        tool.run(suspect.text, tool.argumentsFor(passes), tool.limits);
    if (alone.ending.returned()) {
      ++countOf(alone.works() ? Outcome::Fine : Outcome::Refused);
      return;
    }
    ++countOf(Outcome::Missed);
    MemoryFile reproducer;
    RobustOptions robust;
    robust.limits = tool.limits;
    robust.reproducer = reproducer.path();
    auto checks = llvm::cantFail(PassChecks::create(robust));
    MLIRContext plain(MLIRContext::Threading::DISABLED);
    plain.allowUnregisteredDialects();
    wrap::Harness harness(tool, checks, context.getDialectRegistry(), plain);
    wrap::Triage(harness).explain(
        suspect.text, passes, {Fault(UnknownLoc::get(&plain), alone.ending)});
    const std::string &title = harness.findings.front().message;
    Group &group = results.groups[title];
    if (group.count++ == 0)
      group = {Outcome::Missed, title, 1, suspect.seed,
               reproducer.read()->getBuffer().str()};
  }

  MLIRContext &context;
  const Options &options;
  Tool tool;
  Cases cases;
  std::vector<std::vector<PassCall>> pipelines;
  Results results;
};

} // namespace

std::string findIdlePipeline(const Options &options,
                             const std::set<size_t> &exercised) {
  for (auto [index, pipeline] : llvm::enumerate(options.pipelines))
    if (!exercised.count(index))
      return "'" + printable(pipeline) +
             "' changed no case; give it ops that it rewrites, or more cases";
  return exercised.empty() ? "no pass changed any case" : "";
}

llvm::Expected<Results>
runToolCampaign(MLIRContext &context, const Options &options,
                function_ref<bool(const Results &)> progress) {
  if (options.comparesAllValues || !options.inputFiles.empty() ||
      options.passSet == PassSet::Later)
    return makeError("--tool goes with neither --values, --passes=later nor "
                     "files to mutate");
  // A run has many cases, and a program to start.
  constexpr double kTimeFactor = 20;
  llvm::Expected<Tool> tool =
      Tool::open(options.tool, {kTimeFactor * options.limits.seconds,
                                options.limits.megabytes});
  if (!tool)
    return tool.takeError();
  // This process runs no pass, but loads the dialects that its own need.
  Options own = options;
  own.pipelines = {"canonicalize"};
  llvm::Expected<Cases> cases = Cases::create(context, own);
  if (!cases)
    return cases.takeError();
  context.allowUnregisteredDialects();
  return ToolCampaign(context, options, std::move(*tool), std::move(*cases))
      .run(progress);
}

} // namespace mlir::guard::fuzz
