// Compares the states of a trace, as robust mode would across real passes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TraceCheck.h"

#include "Equivalence/ValueHistory.h"
#include "Process/Reply.h"
#include "Reading.h"
#include "TrackedModule.h"

#include "llvm/ADT/SetVector.h"

namespace mlir::guard::wrap {

namespace {

/// A state that differs from the one before it.
struct Change {
  /// How many passes lie behind it.
  size_t end;
  Reader::State state;
};

class TraceChecker {
public:
  TraceChecker(const Reader &reader, ArrayRef<PassCall> passes,
               MLIRContext &context)
      : reader(reader), passes(passes), context(context),
        checker(reader.values) {}

  TraceVerdict check(ArrayRef<Change> changes) {
    for (const Change &change : changes)
      take(change);
    if (!waiting.empty())
      verdict.tally.notChecked[obstacle] += waiting.size();
    history.finish(verdict.tally);
    return verdict;
  }

  bool hasReadAll = true;

private:
  void take(const Change &change) {
    if (change.end > 0 && waiting.empty() && history.gaps.empty())
      start = change.end - 1;
    if (change.end > 0)
      waiting.push_back(passes[change.end - 1].name);
    Reading reading(change.state.text(), reader.registry, context);
    hasReadAll &= reading.module || !change.state.isLowered;
    if (std::string why = reading.whyNotComparable(change.state.isLowered);
        !why.empty()) {
      if (obstacle.empty())
        obstacle = why;
      return;
    }
    if (module.get())
      compareWith(reading.module, change);
    else if (module.update(reading.module, change.state.text());
             !waiting.empty())
      verdict.tally.notChecked[obstacle] += waiting.size();
    waiting.clear();
    obstacle.clear();
  }

  void compareWith(ModuleOp next, const Change &change) {
    FunctionSnapshots before(module.get());
    // Though the pass has changed something, it is lowered to the same code.
    if (!module.update(next, change.state.text())) {
      verdict.tally.same += reader.lowers();
      if (reader.lowers())
        ++verdict.tally.proved[0];
      return;
    }
    llvm::SetVector<StringRef> names(waiting.begin(), waiting.end());
    Differences found{{}, reader.lowers()};
    before.compare(module.get(), names.getArrayRef(), checker, verdict.tally,
                   &history, &found);
    if (verdict.differences.empty())
      verdict.passes = {start, change.end};
    llvm::append_range(verdict.differences, found.findings);
  }

  const Reader &reader;
  ArrayRef<PassCall> passes;
  MLIRContext &context;
  TrackedModule module;
  ValueChecker checker;
  ValueHistory history;
  TraceVerdict verdict;
  /// The passes since the last state that could be read, and what is wrong with
  /// the first that could not.
  std::vector<StringRef> waiting;
  std::string obstacle;
  /// The first pass since all that can be run was last compared.
  size_t start = 0;
};

} // namespace

/// None for a trace in which nothing changes.
static std::vector<std::vector<Change>> findChanges(const Reader &reader,
                                                    ArrayRef<Trace> traces) {
  std::vector<std::vector<Change>> all(traces.size());
  std::vector<StringRef> texts;
  for (auto [trace, changes] : llvm::zip(traces, all))
    if (!llvm::all_equal(trace.states))
      for (auto [i, text] : llvm::enumerate(trace.states))
        if (i == 0 || text != trace.states[i - 1]) {
          changes.push_back({i, {}});
          texts.push_back(text);
        }
  std::vector<Reader::State> states = reader.lower(texts);
  auto next = states.begin();
  for (std::vector<Change> &changes : all)
    for (Change &change : changes)
      change.state = std::move(*next++);
  return all;
}

static std::string encode(const TraceVerdict &verdict) {
  std::string fields;
  llvm::raw_string_ostream os(fields);
  writeItems<size_t>(os, {verdict.passes.first, verdict.passes.second});
  writeField(os, encodeFindings(verdict.differences));
  writeField(os, verdict.tally.encode());
  return fields;
}

static TraceVerdict decode(StringRef fields, MLIRContext &context) {
  TraceVerdict verdict;
  std::vector<size_t> numbers = readItems<size_t>(fields);
  verdict.passes = {numbers[0], numbers[1]};
  verdict.differences = decodeFindings(readField(fields), &context);
  verdict.tally = ValueTally::decode(readField(fields), &context);
  verdict.tally.different = verdict.differences.size();
  return verdict;
}

std::vector<TraceVerdict> checkTraces(const Reader &reader,
                                      ArrayRef<Trace> traces,
                                      ArrayRef<PassCall> passes) {
  std::vector<std::vector<Change>> all = findChanges(reader, traces);
  std::vector<TraceVerdict> verdicts;
  // A process and a context for each chunk would be most of the cost.
  auto checkTheRest = [&](raw_ostream &reply, size_t &answered) {
    std::unique_ptr<MLIRContext> context = makeReadingContext(reader.registry);
    for (ArrayRef<Change> changes : llvm::drop_begin(all, verdicts.size())) {
      TraceChecker checker(reader, passes, *context);
      std::string answer = encode(checker.check(changes));
      // It may clash with a named type of an earlier chunk.
      if (!checker.hasReadAll && answered > 0 &&
          llvm::any_of(changes, [](const Change &change) {
            return change.state.text().contains("<\"");
          }))
        break;
      writeField(reply, answer);
      reply.flush();
      ++answered;
    }
    return 0;
  };
  while (verdicts.size() < all.size()) {
    if (all[verdicts.size()].empty()) {
      verdicts.emplace_back();
      continue;
    }
    auto answered = makeShared<size_t>();
    IsolatedRun run = runIsolated(
        nullptr, {0, reader.checks.options.limits.megabytes}, Echo::No,
        [&](raw_ostream &reply) { return checkTheRest(reply, *answered); });
    StringRef answers = run.reply->getBuffer();
    size_t count = 0;
    for (; count < *answered && !answers.empty(); ++count)
      verdicts.push_back(decode(readField(answers), reader.context));
    // Any later chunk gets a fresh process first.
    if (count == 0)
      ++verdicts.emplace_back()
            .tally.notChecked["comparing the IR " + run.ending.description];
  }
  return verdicts;
}

} // namespace mlir::guard::wrap
