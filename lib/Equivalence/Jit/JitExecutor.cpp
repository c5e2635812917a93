// Compiles in one child process and runs each input in a child of that, so that
// a crash loses only its own run.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Equivalence/ValueCheck.h"
#include "Frame.h"
#include "Process/Reply.h"
#include "Program.h"
#include "Semantics/Effects.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OpDefinition.h"

#include <chrono>

namespace mlir::guard {
namespace {

using namespace eval;
using Run = ExecutionRequest::Run;
using Clock = std::chrono::steady_clock;

/// As floats these are NaN and a large number; as integers, of opposite signs.
constexpr uint8_t kPoisons[] = {0xFF, 0x5A};
/// No further run is started after this long.
constexpr double kEnoughSeconds = 5;

double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// A format points only at LLVM's constants, which a fork leaves in place.
void sendArray(raw_ostream &os, const Array &array) {
  writeItems(os, ArrayRef(array.format));
  writeItems<int64_t>(os, array.shape);
  writeItems<Cell>(os, array.cells());
}

bool receiveArray(StringRef &bytes, Array &array) {
  std::vector<Format> format = readItems<Format>(bytes);
  array.shape = Extents(ArrayRef(readItems<int64_t>(bytes)));
  array.storage = std::make_shared<std::vector<Cell>>(readItems<Cell>(bytes));
  array.format = format.empty() ? Format() : format.front();
  return format.size() == 1 &&
         boundedCount(array.shape, INT64_MAX) == array.size();
}

void sendOutcome(raw_ostream &os, const Outcome &outcome) {
  writeItems<size_t>(os,
                     {static_cast<size_t>(outcome.kind), outcome.results.size(),
                      outcome.state.size(), outcome.events.size()});
  writeField(os, outcome.reason);
  for (const Array &result : outcome.results)
    sendArray(os, result);
  for (const Effect &effect :
       llvm::concat<const Effect>(outcome.state, outcome.events)) {
    writeField(os, effect.label);
    sendArray(os, effect.value);
    writeItems<uint8_t>(os, effect.continuesCall);
    writeItems<uint8_t>(os, effect.initial.has_value());
    if (effect.initial)
      sendArray(os, *effect.initial);
  }
}

Outcome receiveOutcome(StringRef &bytes) {
  Outcome garbled = Outcome::stopped(Outcome::Kind::Unsupported,
                                     "its compiled code gave no answer");
  std::vector<size_t> head = readItems<size_t>(bytes);
  if (head.size() != 4)
    return garbled;
  Outcome outcome =
      Outcome::stopped(static_cast<Outcome::Kind>(head[0]), readField(bytes));
  for (size_t i = 0; i < head[1]; ++i)
    if (!receiveArray(bytes, outcome.results.emplace_back()))
      return garbled;
  for (size_t i = 0; i < head[2] + head[3]; ++i) {
    Effect &effect =
        (i < head[2] ? outcome.state : outcome.events).emplace_back();
    effect.label = readField(bytes);
    if (!receiveArray(bytes, effect.value))
      return garbled;
    effect.continuesCall = llvm::is_contained(readItems<uint8_t>(bytes), 1);
    if (llvm::is_contained(readItems<uint8_t>(bytes), 1) &&
        !receiveArray(bytes, effect.initial.emplace()))
      return garbled;
  }
  return outcome;
}

/// For an ending that is the limits' doing, not the code's.
std::optional<Outcome> overBudget(const Ending &ending) {
  if (ending.kind == Ending::Kind::Timeout)
    return Outcome::stopped(Outcome::Kind::OverBudget,
                            "it needs more time than allowed");
  if (ending.kind == Ending::Kind::OutOfMemory ||
      ending.kind == Ending::Kind::StackOverflow)
    return Outcome::stopped(Outcome::Kind::OverBudget,
                            "it needs more memory than allowed");
  return std::nullopt;
}

/// A request's function as machine code, in the child that has compiled it.
class Compiled {
public:
  explicit Compiled(const ExecutionRequest &request)
      : request(request), limits(request.limits),
        host(request.declarations, request.function->getContext()) {}

  llvm::Error build(Program::Purpose purpose, const void *&obstacle) {
    // These passes are not the user's: nobody is to watch or hear them.
    MLIRContext *context = request.function->getContext();
    context->registerActionHandler(nullptr);
    ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
    llvm::Expected<Lowered> lowered = lowerToLLVM(request, obstacle);
    if (!lowered)
      return lowered.takeError();
    if (!followsConvention(*lowered->module, request.signature))
      return cannotRun("its compiled code cannot be called with these types");

    // A seeded input can make a loop endless.
    constexpr double kLeastSeconds = 5, kSecondsPerStep = 5e-8;
    double seconds =
        kLeastSeconds +
        (kSecondsPerStep * std::max(lowered->iterations,
                                    static_cast<double>(request.expectedWork)));
    if (limits.seconds == 0 || seconds < limits.seconds)
      limits.seconds = seconds;
    llvm::Expected<Program> compiled =
        Program::compile(*lowered->module, purpose, host);
    if (compiled)
      program.emplace(std::move(*compiled));
    return compiled.takeError();
  }

  /// What differs between two runs with different poison was never initialised.
  Outcome runTwice(const Run &run) {
    Outcome first = runOnce(run, kPoisons[0]);
    Outcome second = first.returned() ? runOnce(run, kPoisons[1]) : first;
    if (!second.returned())
      return second;
    std::vector<Array> these, those;
    forEachObserved(first, [&](const Array &array) { these.push_back(array); });
    forEachObserved(second,
                    [&](const Array &array) { those.push_back(array); });
    if (!llvm::all_of_zip(these, those, [](const Array &a, const Array &b) {
          return a.shape == b.shape;
        }))
      return Outcome::stopped(Outcome::Kind::Undefined,
                              "a shape or a branch is uninitialised");
    for (auto [a, b] : llvm::zip(these, those)) {
      for (auto [cell, other] : llvm::zip(a.cells(), b.cells())) {
        bool areNaN = a.format.isFloat() && std::isnan(cell.real) &&
                      std::isnan(other.real);
        if (cell.integer != other.integer && !areNaN)
          cell = Cell::lacking(Status::Uninitialised);
      }
    }
    return first;
  }

  double timeOneRun() {
    Frame frame(request.signature, request.runs.front().inputs, {}, 0);
    Clock::time_point start = Clock::now();
    program->call(frame.getArguments(), 0);
    return secondsSince(start);
  }

private:
  /// In a child of its own.
  Outcome call(const Run &run, uint8_t poison) {
    Frame frame(request.signature, run.inputs, run.surroundings, poison);
    host.surroundings = run.surroundings;
    std::vector<Effect> initial = host.readGlobals();
    program->call(frame.getArguments(), poison);
    std::optional<std::vector<Array>> results = frame.readResults();
    if (!results)
      return Outcome::stopped(Outcome::Kind::Undefined,
                              "a result has impossible extents");
    Outcome outcome;
    outcome.results = std::move(*results);
    if (request.observesArguments)
      outcome.state = frame.readArguments();
    for (auto [old, now] : llvm::zip(initial, host.readGlobals()))
      outcome.state.push_back({now.label, now.value, old.value});
    outcome.events = std::move(host.events);
    return outcome;
  }

  Outcome runOnce(const Run &input, uint8_t poison) {
    IsolatedRun run =
        runIsolated(nullptr, limits, Echo::No, [&](raw_ostream &reply) {
          sendOutcome(reply, call(input, poison));
          return 0;
        });
    StringRef bytes = run.reply->getBuffer();
    if (std::optional<Outcome> outcome = overBudget(run.ending))
      return *outcome;
    if (run.ending.kind != Ending::Kind::Signal)
      return receiveOutcome(bytes);
    return Outcome::stopped(Outcome::Kind::Undefined,
                            "its compiled code " + run.ending.description);
  }

  const ExecutionRequest &request;
  /// For one run.
  Limits limits;
  Host host;
  std::optional<Program> program;
};

int buildAndRun(const ExecutionRequest &request, raw_ostream &reply,
                const void *&obstacle) {
  Compiled compiled(request);
  if (llvm::Error error =
          compiled.build(Program::Purpose::Checking, obstacle)) {
    writeField(reply, llvm::toString(std::move(error)));
    return 1;
  }
  Clock::time_point start = Clock::now();
  for (const Run &run : request.runs) {
    restartClock();
    sendOutcome(reply,
                secondsSince(start) < kEnoughSeconds
                    ? compiled.runTwice(run)
                    : Outcome::stopped(Outcome::Kind::OverBudget,
                                       "it needs more time than allowed"));
  }
  return 0;
}

/// Names the op at `location`, if the evaluator has no code for it either.
void nameObstacle(Operation *function, const void *location, Outcome &failure) {
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == function || op->getLoc().getAsOpaquePointer() != location)
      return WalkResult::advance();
    failure.stoppedAt = failure.stoppedAt ? failure.stoppedAt : op;
    if (canEvaluate(op->getName()) || op->hasTrait<OpTrait::IsTerminator>())
      return WalkResult::advance();
    failure.stoppedAt = op;
    failure.reason = ("'" + op->getName().getStringRef() +
                      "' cannot be evaluated or compiled")
                         .str();
    return WalkResult::interrupt();
  });
}

class JitExecutor final : public Executor {
public:
  std::vector<Outcome> execute(const ExecutionRequest &request) const override {
    std::shared_ptr<const void *> obstacle = makeShared<const void *>();
    IsolatedRun run =
        runIsolated(request.function->getContext(), request.limits, Echo::No,
                    [&](raw_ostream &reply) {
                      return buildAndRun(request, reply, *obstacle);
                    });
    StringRef bytes = run.reply->getBuffer();
    std::vector<Outcome> outcomes;
    if (run.ending.returned() && run.ending.code == 0)
      while (outcomes.size() < request.runs.size())
        outcomes.push_back(receiveOutcome(bytes));
    Outcome failure = Outcome::stopped(Outcome::Kind::Unsupported,
                                       run.ending.returned()
                                           ? readField(bytes).take_front(200)
                                           : "lowering it to LLVM crashes");
    if (outcomes.empty())
      nameObstacle(request.function, *obstacle, failure);
    outcomes.resize(request.runs.size(),
                    overBudget(run.ending).value_or(failure));
    return outcomes;
  }

  std::optional<double> time(const ExecutionRequest &request) const override {
    std::shared_ptr<double> seconds = makeShared<double>();
    IsolatedRun run =
        runIsolated(request.function->getContext(), request.limits, Echo::No,
                    [&](raw_ostream &) {
                      Compiled compiled(request);
                      const void *obstacle = nullptr;
                      if (llvm::errorToBool(compiled.build(
                              Program::Purpose::Timing, obstacle)))
                        return 1;
                      *seconds = compiled.timeOneRun();
                      return 0;
                    });
    if (!run.ending.returned() || run.ending.code != 0)
      return std::nullopt;
    return *seconds;
  }
};

} // namespace

Executor &jitExecutor() {
  // It has no state.
  static JitExecutor executor;
  return executor;
}

} // namespace mlir::guard
