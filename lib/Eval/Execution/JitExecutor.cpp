// Compiles in one child process and runs each input in a child of that, so that
// a crash loses only its own run.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Frame.h"
#include "Program.h"

#include "Guard/Eval/ValueCheck.h"

#include "mlir/IR/Diagnostics.h"

#include <chrono>
#include <cstring>

namespace mlir::guard {
namespace {

using namespace eval;
using Clock = std::chrono::steady_clock;

/// As floats these are NaN and a large number; as integers, of opposite signs.
constexpr uint8_t kPoisons[] = {0xFF, 0x5A};
/// No further run is started after this long.
constexpr double kEnoughSeconds = 5;

double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

template <typename T>
void send(raw_ostream &os, ArrayRef<T> items) {
  size_t count = items.size();
  os.write(reinterpret_cast<const char *>(&count), sizeof(count));
  os.write(reinterpret_cast<const char *>(items.data()), count * sizeof(T));
}

template <typename T>
std::vector<T> receive(StringRef &bytes) {
  auto take = [&](void *target, size_t size) {
    if (size > 0 && size <= bytes.size())
      std::memcpy(target, bytes.data(), size);
    bytes = bytes.substr(size);
  };
  size_t count = 0;
  take(&count, sizeof(count));
  std::vector<T> items(std::min(count, bytes.size() / sizeof(T)));
  take(items.data(), items.size() * sizeof(T));
  return items;
}

void sendOutcome(raw_ostream &os, const Outcome &outcome) {
  send(os, ArrayRef(outcome.kind));
  send(os, ArrayRef(outcome.reason.data(), outcome.reason.size()));
  for (const Array &result : outcome.results) {
    send<int64_t>(os, result.shape);
    send<Cell>(os, result.cells());
  }
}

Outcome receiveOutcome(StringRef &bytes, FunctionType signature) {
  Outcome garbled = Outcome::stopped(Outcome::Kind::Unsupported,
                                     "its compiled code gave no answer");
  std::vector<Outcome::Kind> kind = receive<Outcome::Kind>(bytes);
  std::vector<char> reason = receive<char>(bytes);
  if (kind.size() != 1)
    return garbled;
  Outcome outcome =
      Outcome::stopped(kind[0], StringRef(reason.data(), reason.size()));
  if (!outcome.returned())
    return outcome;
  for (Type type : signature.getResults()) {
    std::vector<int64_t> shape = receive<int64_t>(bytes);
    Array result{*elementFormatOf(type), Extents(ArrayRef(shape)),
                 std::make_shared<std::vector<Cell>>(receive<Cell>(bytes))};
    if (boundedCount(shape, INT64_MAX) != result.size())
      return garbled;
    outcome.results.push_back(std::move(result));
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

Outcome runOnce(const Program &program, const ExecutionRequest &request,
                ArrayRef<Array> inputs, uint8_t poison) {
  IsolatedRun run =
      runIsolated(nullptr, request.limits, Echo::No, [&](raw_ostream &reply) {
        Frame frame(request.signature, inputs, poison);
        program.call(frame.getArguments(), poison);
        Outcome outcome;
        if (auto results = frame.readResults())
          outcome.results = std::move(*results);
        else
          outcome = Outcome::stopped(Outcome::Kind::Undefined,
                                     "a result has impossible extents");
        sendOutcome(reply, outcome);
        return 0;
      });
  StringRef bytes = run.reply->getBuffer();
  if (std::optional<Outcome> outcome = overBudget(run.ending))
    return *outcome;
  if (run.ending.kind != Ending::Kind::Signal)
    return receiveOutcome(bytes, request.signature);
  return Outcome::stopped(Outcome::Kind::Undefined,
                          "its compiled code " + run.ending.description);
}

/// What differs between two runs with different poison was never initialised.
Outcome runTwice(const Program &program, const ExecutionRequest &request,
                 ArrayRef<Array> inputs) {
  Outcome first = runOnce(program, request, inputs, kPoisons[0]);
  if (!first.returned())
    return first;
  Outcome second = runOnce(program, request, inputs, kPoisons[1]);
  if (!second.returned())
    return second;
  for (auto [a, b] : llvm::zip(first.results, second.results)) {
    if (a.shape != b.shape)
      return Outcome::stopped(Outcome::Kind::Undefined,
                              "a result's shape is uninitialised");
    for (auto [cell, other] : llvm::zip(a.cells(), b.cells())) {
      bool areNaN =
          a.format.isFloat() && std::isnan(cell.real) && std::isnan(other.real);
      if (cell.integer != other.integer && !areNaN)
        cell = Cell::lacking(Status::Uninitialised);
    }
  }
  return first;
}

llvm::Expected<Program> build(const ExecutionRequest &request,
                              Program::Purpose purpose) {
  // These passes are not the user's: nobody is to watch or hear them.
  MLIRContext *context = request.function->getContext();
  context->registerActionHandler(nullptr);
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});

  auto module = lowerToLLVM(request);
  if (!module)
    return module.takeError();
  if (!followsConvention(**module, request.signature))
    return cannotRun("its compiled code cannot be called with these types");
  llvm::Expected<Program> program = Program::compile(**module, purpose);
  if (program)
    return program;
  llvm::consumeError(program.takeError());
  return cannotRun("LLVM cannot compile it");
}

int buildAndRun(const ExecutionRequest &request, raw_ostream &reply) {
  llvm::Expected<Program> program = build(request, Program::Purpose::Checking);
  if (!program) {
    reply << llvm::toString(program.takeError());
    return 1;
  }
  Clock::time_point start = Clock::now();
  for (ArrayRef<Array> inputs : request.runs) {
    restartClock();
    sendOutcome(reply,
                secondsSince(start) < kEnoughSeconds
                    ? runTwice(*program, request, inputs)
                    : Outcome::stopped(Outcome::Kind::OverBudget,
                                       "it needs more time than allowed"));
  }
  return 0;
}

class JitExecutor final : public Executor {
public:
  std::vector<Outcome> execute(const ExecutionRequest &request) const override {
    IsolatedRun run = runIsolated(
        request.function->getContext(), request.limits, Echo::No,
        [&](raw_ostream &reply) { return buildAndRun(request, reply); });
    StringRef bytes = run.reply->getBuffer();
    std::vector<Outcome> outcomes;
    if (run.ending.returned() && run.ending.code == 0)
      while (outcomes.size() < request.runs.size())
        outcomes.push_back(receiveOutcome(bytes, request.signature));
    Outcome failure =
        Outcome::stopped(Outcome::Kind::Unsupported,
                         run.ending.returned() ? bytes.take_front(200)
                                               : "lowering it to LLVM crashes");
    outcomes.resize(request.runs.size(),
                    overBudget(run.ending).value_or(failure));
    return outcomes;
  }

  std::optional<double> time(const ExecutionRequest &request) const override {
    std::shared_ptr<double> seconds = makeShared<double>();
    IsolatedRun run =
        runIsolated(request.function->getContext(), request.limits, Echo::No,
                    [&](raw_ostream &) {
                      auto program = build(request, Program::Purpose::Timing);
                      if (!program) {
                        llvm::consumeError(program.takeError());
                        return 1;
                      }
                      Frame frame(request.signature, request.runs.front(), 0);
                      Clock::time_point start = Clock::now();
                      program->call(frame.getArguments(), 0);
                      *seconds = secondsSince(start);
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
