// A campaign against a foreign tool. One process takes many cases, as the
// chunks of one input; a driver takes one.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ToolCampaign.h"

#include "Cases.h"
#include "Compat/Release.h"
#include "Compat/TosaPasses.h"
#include "Compat/TosaSyntax.h"
#include "Process/MemoryFile.h"
#include "Support/Shell.h"
#include "Support/Text.h"
#include "ToolCases.h"
#include "Upgrade/Downgrade.h"
#include "Wrap/Triage.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <chrono>

namespace mlir::guard::fuzz {
namespace {

using wrap::Tool;

struct Case {
  uint64_t seed;
  std::string text;
  /// With files, the one that it is a mutation of.
  size_t input = 0;
};

class ToolCampaign {
public:
  ToolCampaign(MLIRContext &context, const Options &options, Tool opened,
               function_ref<bool(const Results &)> progress)
      : context(context), options(options), progress(progress),
        tool(std::move(opened)), plain(MLIRContext::Threading::DISABLED),
        checks(makeChecks()),
        harness(tool, checks, context.getDialectRegistry(), plain) {
    plain.allowUnregisteredDialects();
  }

  llvm::Expected<Results> run() {
    using Clock = std::chrono::steady_clock;
    Clock::time_point start = Clock::now();
    tool.prepareForManyRuns();
    if (llvm::Error error = prepare())
      return error;
    results.firstSeed = options.firstSeed;
    results.tool = tool.name;
    results.comparesAllValues = options.comparesAllValues;
    std::set<size_t> exercised;
    uint64_t size = tool.isCommand ? 1 : kCasesPerRun;
    while (results.cases < options.caseCount && progress(results)) {
      // A seed has the same pipeline wherever a campaign starts.
      uint64_t seed = options.firstSeed + results.cases;
      uint64_t count =
          std::min(size - (seed % size), options.caseCount - results.cases);
      pipeline = choosePipeline(seed / size);
      std::vector<Case> batch =
          mutated ? mutate(seed, count)
                  : generate(seed, count, results.tosaRelease);
      uint64_t faults = results.faults();
      std::vector<Case> fine = judge(batch);
      bool isNew = options.drawsAnyPass() ? exercised.empty()
                                          : !exercised.count(pipeline);
      if (tool.isCommand
              ? !fine.empty()
              : (isNew || options.comparesAllValues) && compare(fine))
        exercised.insert(pipeline);
      if (results.faults() > faults)
        exercised.insert(pipeline);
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

  PassChecks makeChecks() const {
    RobustOptions robust;
    robust.limits = tool.limits;
    if (options.comparesAllValues) {
      ValueOptions &values = robust.values.emplace();
      values.trials = options.trials;
      values.maxWork = options.maxWork;
      values.limits = tool.limits;
      values.executor = options.executor;
    }
    return llvm::cantFail(PassChecks::create(robust));
  }

  llvm::Error prepare() {
    if (!options.inputFiles.empty()) {
      if (llvm::Error error =
              mutated.emplace(harness).load(options.inputFiles, results))
        return error;
      if (tool.isCommand) {
        pipelines.emplace_back();
        return llvm::Error::success();
      }
      if (options.drawsAnyPass()) {
        pipelines = mutated->menu->pipelines;
        return pipelines.empty() ? makeError("the tool lists no pass")
                                 : llvm::Error::success();
      }
      return choosePipelines();
    }
    // This process runs no pass, but loads the dialects that its own need.
    Options own = options;
    own.pipelines = {"canonicalize"};
    if (llvm::Error error = Cases::create(context, own).moveInto(generated))
      return error;
    context.allowUnregisteredDialects();
    if (llvm::Error error = choosePipelines())
      return error;
    return chooseRelease();
  }

  llvm::Error choosePipelines() {
    bool isBuiltIn = options.pipelines.empty();
    for (StringRef text : isBuiltIn ? tosaPipelines() : options.pipelines) {
      Passes calls = splitPipeline(text);
      for (PassCall &call : calls)
        if (!call.anchors.empty() && call.anchors.front() == "builtin.module")
          call.anchors.erase(call.anchors.begin());
      std::string said;
      llvm::raw_string_ostream os(said);
      if (!calls.empty() &&
          tool.run("", tool.argumentsFor(calls), tool.limits, os).works()) {
        arguments[pipelines.size()] = tool.argumentsFor(calls);
        pipelines.push_back(calls);
      } else if (!isBuiltIn) {
        return makeError("the tool refuses the pipeline '" + printable(text) +
                         "': " + printable(StringRef(said).split('\n').first));
      }
    }
    return pipelines.empty() ? makeError("the tool has none of TOSA's passes; "
                                         "name its own with --pass-pipeline")
                             : llvm::Error::success();
  }

  /// A drawn pass does not say on which op it runs. As a flag, it nests itself,
  /// unless it is for any function.
  wrap::Words spell(Passes calls) const {
    wrap::Words flags;
    for (PassCall &call : calls) {
      if (!call.anchors.empty())
        return tool.argumentsFor(calls);
      flags.push_back("--" + call.name + (call.options.empty() ? "" : "=") +
                      call.options);
    }
    std::string said;
    llvm::raw_string_ostream os(said);
    if (!calls.empty())
      tool.run("", flags, tool.limits, os);
    if (!StringRef(said).contains("unable to schedule"))
      return flags;
    for (PassCall &call : calls)
      call.anchors = {"func.func"};
    return tool.argumentsFor(calls);
  }

  size_t choosePipeline(uint64_t batch) {
    size_t index = batch % pipelines.size();
    if (Dice dice(batch); options.drawsAnyPass() && !tool.isCommand) {
      size_t input = dice.below(mutated->countInputs());
      index = mutated->menu->draw(input, dice);
    }
    if (!arguments.count(index))
      arguments[index] = spell(pipelines[index]);
    return index;
  }

  /// That in whose spelling the tool accepts the most.
  llvm::Error chooseRelease() {
    size_t most = 0;
    for (unsigned release : writableReleases()) {
      size_t accepted = llvm::count(
          runBatch(generate(0, kCasesPerRun, release), {}), End::Fine);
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
              upgrade::printForRelease(*generated->soundProgram(seed), release))
        made.push_back({seed, std::move(*text)});
    return made;
  }

  /// Without those that the tool rejects as it reads them, or that a driver has
  /// had.
  std::vector<Case> mutate(uint64_t first, uint64_t count) {
    std::vector<size_t> inputs;
    for (size_t input = 0; input < mutated->countInputs(); ++input)
      if (options.drawsAnyPass() && !tool.isCommand &&
          mutated->menu->suits(input, pipeline))
        inputs.push_back(input);
    std::vector<Case> made;
    for (uint64_t seed = first; seed - first < count; ++seed) {
      Dice dice(seed, 2);
      size_t input = inputs.empty() ? dice.below(mutated->countInputs())
                                    : dice.among(inputs);
      made.push_back(
          {seed, mutated->print(input, seed, ToolCases::Form::Plain), input});
    }
    if (tool.isCommand) {
      llvm::erase_if(made, [&](const Case &each) {
        return !tried.insert(llvm::xxh3_64bits(each.text)).second;
      });
      return made;
    }
    std::vector<End> ends = runBatch(made, {});
    std::vector<Case> read;
    for (auto [each, end] : llvm::zip_equal(made, ends))
      if (end != End::Refused)
        read.push_back(std::move(each));
    return read;
  }

  enum class End : uint8_t { Fine, Refused, Died };

  /// Output dies with the tool, but errors do not. So a chunk that cannot parse
  /// follows each case.
  std::vector<End> runBatch(ArrayRef<Case> batch, wrap::Words flags) const {
    constexpr StringLiteral kMark = "guard_end_of_case";
    flags.insert(flags.end(),
                 {"--split-input-file", "--mlir-disable-threading"});
    std::vector<End> ends;
    while (ends.size() < batch.size()) {
      std::string text, said;
      for (const Case &each : batch.drop_front(ends.size()))
        text += each.text + "\n// -----\n" + kMark.str() + "\n// -----\n";
      llvm::raw_string_ostream os(said);
      tool.run(text, flags, tool.limits, os);
      End end = End::Fine;
      for (StringRef line : llvm::split(said, '\n'))
        if (line.contains("error: ") && line.contains(kMark))
          ends.push_back(std::exchange(end, End::Fine));
        else if (line.contains("error: "))
          end = End::Refused;
      ends.push_back(End::Died);
    }
    ends.resize(batch.size());
    return ends;
  }

  /// Returns the cases that the pipeline gets through.
  std::vector<Case> judge(ArrayRef<Case> batch) {
    results.validCases += batch.size();
    std::vector<End> ends = tool.isCommand
                                ? std::vector(batch.size(), End::Died)
                                : runBatch(batch, arguments[pipeline]);
    std::vector<Case> fine, refused;
    for (auto [each, end] : llvm::zip_equal(batch, ends)) {
      // An earlier case may have done the damage, or used up the time.
      Outcome outcome = end == End::Died
                            ? judgeAlone(each, FindingClass::kCrash)
                        : end == End::Fine ? Outcome::Fine
                                           : Outcome::Refused;
      if (end == End::Refused) {
        refused.push_back(each);
        continue;
      }
      ++countOf(outcome);
      if (outcome == Outcome::Fine)
        fine.push_back(each);
    }
    // The error may be the verifier's, of what a pass has left.
    wrap::Words unverified = arguments[pipeline];
    unverified.insert(unverified.end(),
                      {"--verify-each=false", "--mlir-print-op-generic"});
    ends = runBatch(refused, unverified);
    for (auto [each, end] : llvm::zip_equal(refused, ends))
      ++countOf(end == End::Refused
                    ? Outcome::Refused
                    : judgeAlone(each, FindingClass::kInvalidIR));
    return fine;
  }

  /// Returns whether the pipeline changes one of `fine`, and compares results
  /// if it is to.
  bool compare(ArrayRef<Case> fine) {
    std::vector<InputChunk> chunks;
    for (const Case &each : fine)
      chunks.push_back({each.text});
    if (chunks.empty())
      return false;
    wrap::Words before =
        tool.runOnEach(chunks, {"--mlir-print-op-generic"}).outputs;
    wrap::Words flags = arguments[pipeline];
    flags.emplace_back("--mlir-print-op-generic");
    wrap::Words after = tool.runOnEach(chunks, flags).outputs;
    bool changes = false;
    for (auto [each, old, now] : llvm::zip(fine, before, after)) {
      if (now.empty() || old == now)
        continue;
      changes = true;
      if (!options.comparesAllValues)
        break;
      auto [same, difference, whyNot] = harness.reader.compare(old, now);
      if (difference &&
          judgeAlone(each, FindingClass::kWrongValue) == Outcome::Missed) {
        --countOf(Outcome::Fine);
        ++countOf(Outcome::Missed);
      } else if (whyNot.empty() && !difference) {
        ++results.comparedCases;
      } else {
        ++results.uncomparedCases;
        ++results
              .uncomparedReasons[difference ? "a difference did not show again"
                                            : printable(whyNot)];
      }
    }
    return changes;
  }

  Outcome judgeAlone(const Case &suspect, StringRef faultClass) {
    wrap::Detector detector{tool, harness.reader, faultClass.str()};
    auto detect = [&](StringRef text) {
      return detector.detect(text, arguments[pipeline], tool.limits);
    };
    wrap::Detector::Detection seen = detect(suspect.text);
    if (!seen.fault)
      return seen.run.works() ? Outcome::Fine : Outcome::Refused;
    auto identify = [](const Fault &fault) {
      return fault.signature() + fault.cause;
    };
    // Blame takes many runs, and faults that are alike mostly have one cause.
    // A stack tells the cause, whichever pass happens to run.
    bool isWrong = faultClass == FindingClass::kWrongValue;
    bool hasStack = !seen.run.ending.frames.empty();
    std::string &title = titles[{hasStack ? 0 : pipeline, identify(*seen.fault),
                                 isWrong ? suspect.input : 0}];
    if (title.empty())
      title = explain(suspect, *seen.fault);
    Group &group = results.groups[title];
    ++group.count;
    if (mutated && !group.needsNoMutation && !seen.fault->isExhaustion() &&
        triedUnmutated.emplace(title, suspect.input).second) {
      std::optional<Fault> old =
          detect(mutated->print(suspect.input, suspect.seed,
                                ToolCases::Form::Unmutated))
              .fault;
      group.needsNoMutation = old && identify(*old) == identify(*seen.fault);
    }
    return Outcome::Missed;
  }

  /// Starts the group of a fault, unless there is one, and returns its title.
  std::string explain(const Case &suspect, const Fault &fault) {
    // After Ctrl-C, the case is kept as it is.
    if (!progress(results)) {
      std::string title = "the tool " + fault.finding.message + "; not reduced";
      std::string command =
          llvm::join(llvm::map_range(arguments[pipeline], quoteForShell), " ");
      results.groups.try_emplace(
          title, Group{Outcome::Missed, title, 0, suspect.seed,
                       "// Arguments: " + command + "\n" + suspect.text});
      return title;
    }
    MemoryFile reproducer;
    PassChecks reducing = makeChecks();
    reducing.options.reproducer = reproducer.path();
    Tool own = tool.with(arguments[pipeline]);
    wrap::Harness triage(own, reducing, context.getDialectRegistry(), plain);
    std::string text = mutated ? mutated->print(suspect.input, suspect.seed,
                                                ToolCases::Form::WithLocations)
                               : suspect.text;
    wrap::Triage(triage).explain(
        text, own.isCommand ? Passes() : own.findPasses(text), {fault});
    const Finding &finding = triage.findings.front();
    results.groups.try_emplace(
        finding.message,
        Group{Outcome::Missed, finding.message, 0, suspect.seed,
              reproducer.read()->getBuffer().str(),
              describePlace(finding.location, Tool::kInputName)});
    return finding.message;
  }

  MLIRContext &context;
  const Options &options;
  function_ref<bool(const Results &)> progress;
  Tool tool;
  /// Has no dialects.
  MLIRContext plain;
  PassChecks checks;
  wrap::Harness harness;
  /// One of these is set.
  std::optional<Cases> generated;
  std::optional<ToolCases> mutated;
  std::vector<Passes> pipelines;
  /// By position in `pipelines`, as is the one that is under test.
  std::map<size_t, wrap::Words> arguments;
  size_t pipeline = 0;
  std::map<std::tuple<size_t, std::string, size_t>, std::string> titles;
  std::set<std::pair<std::string, size_t>> triedUnmutated;
  std::set<uint64_t> tried;
  Results results;
};

/// A program that takes no passes is given each case as a file.
llvm::Expected<Tool> openTool(const Options &options) {
  // A run has many cases, and a program to start.
  constexpr double kTimeFactor = 20, kTimeFactorOfDriver = 200;
  Limits limits{kTimeFactor * options.limits.seconds, options.limits.megabytes};
  llvm::Expected<Tool> tool = Tool::open(options.tool, limits);
  if (tool || !options.drawsAnyPass() || options.comparesAllValues)
    return tool;
  llvm::consumeError(tool.takeError());
  wrap::Words command = options.tool;
  command.emplace_back("case.mlir");
  limits.seconds = kTimeFactorOfDriver * options.limits.seconds;
  return Tool::openCommand(command, command.back(), limits);
}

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
  if (options.passSet == PassSet::Later)
    return makeError("--tool does not go with --passes=later");
  llvm::Expected<Tool> tool = openTool(options);
  if (!tool)
    return tool.takeError();
  return ToolCampaign(context, options, std::move(*tool), progress).run();
}

} // namespace mlir::guard::fuzz
