// Compares a function across a pass, and remembers the results for the next.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ValueCheck.h"

#include "Comparison.h"
#include "CutPoints.h"
#include "Judge.h"
#include "Npy.h"
#include "Scrutiny.h"
#include "Semantics/Effects.h"
#include "Support/Text.h"
#include "UserLowering.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

namespace mlir::guard {

using namespace eval;

/// Beyond this, only the latest function's results are remembered.
constexpr int64_t kMaxRememberedCells = 1 << 22;

/// Null for an llvm.func, whose type no longer shows its tensors.
static FunctionType signatureOf(Operation *function) {
  return dyn_cast<FunctionType>(
      cast<FunctionOpInterface>(function).getFunctionType());
}

static bool hasBody(Operation *op) {
  auto function = dyn_cast_or_null<FunctionOpInterface>(op);
  return function && !function.isExternal();
}

static bool storeAlike(ArrayRef<Type> these, ArrayRef<Type> those) {
  return std::equal(these.begin(), these.end(), those.begin(), those.end(),
                    [](Type a, Type b) {
                      FlatType first(a), second(b);
                      return first.format.storesLike(second.format) &&
                             first.element == second.element;
                    });
}

static std::string describeChange(FunctionType before, FunctionType after) {
  std::string reason = "the pass changed its signature";
  for (auto [these, those] :
       {std::pair(before.getInputs(), after.getInputs()),
        std::pair(before.getResults(), after.getResults())})
    for (auto [old, now] : llvm::zip(these, those))
      if (these.size() == those.size() && !storeAlike(old, now))
        return llvm::formatv("{0}, from {1} to {2}", reason,
                             getElementTypeOrSelf(old),
                             getElementTypeOrSelf(now));
  return reason;
}

/// Whether some tensor of the type `before` is none of the type `after`.
static bool takesLess(Type before, Type after) {
  auto old = dyn_cast<ShapedType>(before), now = dyn_cast<ShapedType>(after);
  return old && now && now.hasRank() &&
         (!old.hasRank() || now.getNumDynamicDims() < old.getNumDynamicDims());
}

/// LLVM has none, and gives it rank 1.
static bool hasVectorOfRankZero(FunctionType signature) {
  return llvm::any_of(
      llvm::concat<const Type>(signature.getInputs(), signature.getResults()),
      [](Type type) {
        auto vector = dyn_cast<VectorType>(type);
        return vector && vector.getRank() == 0;
      });
}

static size_t countMemRefs(FunctionType signature) {
  return llvm::count_if(signature.getInputs(), llvm::IsaPred<BaseMemRefType>);
}

static int64_t countCells(const Runs &runs) {
  int64_t count = 0;
  auto add = [&](const Array &array) { count += array.size() + 16; };
  for (const Sample &sample : runs.samples) {
    llvm::for_each(sample.inputs, add);
    forEachObserved(sample.outcome, add);
  }
  return count;
}

/// Makes the reference for the next pass. What was undefined or inexact stays
/// so, even once the function is compiled code that cannot tell.
static void adopt(Runs &runs, ArrayRef<Outcome> outcomes) {
  std::vector<Sample> kept;
  for (auto [sample, outcome] : llvm::zip(runs.samples, outcomes)) {
    bool fits = outcome.returned() && !outcome.overflowsIndex;
    auto inherit = [&](Array &expected, const Array &actual) {
      fits &= expected.shape == actual.shape;
      if (fits)
        expected = inheritUncertainty(expected, actual);
    };
    for (auto [old, now] : llvm::zip(sample.outcome.results, outcome.results))
      inherit(old, now);
    for (auto [old, now] : llvm::zip(sample.outcome.events, outcome.events))
      inherit(old.value, now.value);
    for (Effect &old : sample.outcome.state)
      for (const Effect &now : outcome.state)
        if (old.label == now.label)
          inherit(old.value, now.value);
    sample.outcome.mayFault |= outcome.mayFault;
    if (fits)
      kept.push_back(std::move(sample));
  }
  runs.samples = std::move(kept);
}

static bool keepsShapes(ArrayRef<Type> these, ArrayRef<Type> those) {
  return storeAlike(these, those) &&
         llvm::all_of_zip(these, those, [](Type a, Type b) {
           return declaredShapeOf(a) == declaredShapeOf(b);
         });
}

/// A pass may move work into a library, which is then out of sight, or change
/// what the library is given.
static std::optional<Outcome> findNewExternal(const Runs &reference,
                                              const FunctionSummary &after) {
  for (Operation *function : after.externalFunctions) {
    StringRef name = SymbolTable::getSymbolName(function);
    name.consume_front("_mlir_ciface_");
    auto old =
        dyn_cast_or_null<FunctionType>(reference.declarations.lookup(name));
    FunctionType now = signatureOf(function);
    if (old ? !now || (keepsShapes(old.getInputs(), now.getInputs()) &&
                       keepsShapes(old.getResults(), now.getResults()))
            : isLibraryFunction(name) ||
                  printFunctionType(name, function->getContext()))
      continue;
    Outcome outcome = Outcome::stopped(
        Outcome::Kind::Unsupported,
        (old ? "the pass changed the type of the external function @"
             : "it has come to call the external function @") +
            printable(SymbolTable::getSymbolName(function)));
    outcome.stoppedAt = function;
    return outcome;
  }
  return std::nullopt;
}

static bool narrows(const FunctionSummary &before,
                    const FunctionSummary &after) {
  return after.wideOps < before.wideOps && after.widthCasts > before.widthCasts;
}

struct ValueChecker::State {
  ValueOptions options;
  /// By the fingerprint of the function.
  std::map<size_t, Runs> remembered;
  int64_t rememberedCells = 0;
  /// Likewise, for one that was only compared in pieces: the first function
  /// that it is the same as. That may be much quicker to evaluate.
  std::map<size_t, OwningOpRef<Operation *>> origins;
  /// By their hashes.
  llvm::DenseMap<uint64_t, ValueVerdict> pieces;
  Solver solver;
  uint64_t work = 0;

  void remember(const FunctionSummary &summary, Runs runs) {
    if (!summary.isComplete || runs.samples.empty())
      return;
    // The ops will be gone by then.
    for (Sample &sample : runs.samples)
      for (Effect &event : sample.outcome.events)
        event.op = nullptr;
    recall(summary);
    int64_t cells = countCells(runs);
    if (rememberedCells + cells > kMaxRememberedCells) {
      remembered.clear();
      rememberedCells = 0;
    }
    rememberedCells += cells;
    remembered[summary.fingerprint] = std::move(runs);
  }

  std::optional<Runs> recall(const FunctionSummary &summary) {
    auto entry = remembered.extract(summary.fingerprint);
    if (entry.empty())
      return std::nullopt;
    rememberedCells -= countCells(entry.mapped());
    return std::move(entry.mapped());
  }

  ValueVerdict check(Runs reference, const Runner &before,
                     const Comparand &after, CompareOptions how) {
    FunctionType signature = signatureOf(after.function);
    if (!signature && hasVectorOfRankZero(reference.signature))
      return notChecked("the pass changed its signature");
    if (!signature)
      signature = reference.signature;
    if (!storeAlike(reference.signature.getInputs(), signature.getInputs()) ||
        !storeAlike(reference.signature.getResults(), signature.getResults()))
      return notChecked(describeChange(reference.signature, signature));
    llvm::erase_if(reference.samples, [&](const Sample &sample) {
      // Arguments that have become memrefs have never overlapped.
      return (sample.surroundings.overlaps &&
              countMemRefs(signature) != countMemRefs(reference.signature)) ||
             !llvm::all_of_zip(sample.inputs, signature.getInputs(),
                               [](const Array &input, Type type) {
                                 return fitsType(input.shape, type);
                               });
    });
    if (reference.samples.empty())
      return notChecked("the pass changed its signature");
    if (auto verdict = findMisfitResult(reference, signature))
      return *verdict;

    Runner runner(options, after, "after the pass");
    std::optional<Outcome> failure =
        findNewExternal(reference, runner.getSummary());
    // The new function may write to a global that the old has left alone.
    for (const auto &[name, type] : runner.getSummary().declarations)
      if (!isa<FunctionType>(type) && before.declares(name))
        reference.declarations.try_emplace(name, type);
    std::vector<Outcome> outcomes =
        failure ? std::vector(reference.samples.size(), *failure)
                : runner.runOn(reference, signature);
    reference.isNarrowed = how.allowsNarrowing &&
                           narrows(before.getSummary(), runner.getSummary());
    if (reference.isNarrowed)
      for (Sample &sample : reference.samples)
        if (Outcome narrow = before.evaluateAgain(
                sample, [](auto &options) { options.allowsNarrowing = true; });
            narrow.returned())
          sample.outcome = std::move(narrow);
    ValueVerdict verdict = judge(reference, before, runner, outcomes, how);
    if (verdict.kind == ValueVerdict::Kind::Same &&
        options.inputFiles.empty() &&
        llvm::any_of(
            llvm::zip(reference.signature.getInputs(), signature.getInputs()),
            [](auto types) { return std::apply(takesLess, types); }))
      verdict = notChecked("it no longer takes all the shapes that it did");
    if (verdict.kind == ValueVerdict::Kind::Same && options.proves)
      verdict = scrutinize(
          verdict,
          {reference, before, runner, solver, options.maxWork, how.isPiece},
          runner, options, how, work);
    work += runner.getWork();
    if (verdict.kind != ValueVerdict::Kind::Same) {
      // The caller may try another way from the same function.
      remember(before.getSummary(), std::move(reference));
      return verdict;
    }
    adopt(reference, outcomes);
    reference.signature = signature;
    for (const auto &[name, type] : runner.getSummary().declarations)
      reference.declarations[name] = type;
    reference.allowsReordering |= runner.getSummary().allowsReordering;
    remember(runner.getSummary(), std::move(reference));
    return verdict;
  }

  ValueVerdict compareWhole(const Comparand &before, const Comparand &after,
                            CompareOptions how) {
    // What a comparison costs besides its runs.
    constexpr uint64_t kWorkPerComparison = 500'000;
    if (work >= options.budget)
      return notChecked(kOverBudget);
    work += kWorkPerComparison;
    Runner runner(options, before, "before the pass");
    std::optional<Runs> reference = recall(runner.getSummary());
    if (!reference) {
      FunctionType signature = signatureOf(before.function);
      if (!signature)
        return notChecked("its tensor types were lost in lowering to LLVM");
      auto origin = origins.extract(runner.getSummary().fingerprint);
      Runner first(options,
                   origin ? Comparand{*origin.mapped(), before.symbols}
                          : before,
                   "before the pass");
      reference = first.runAsReference(signature, how.isPiece);
      reference->obstacle = origin ? nullptr : reference->obstacle;
      work += first.getWork();
    }
    if (!reference->samples.empty())
      return check(std::move(*reference), runner, after, how);
    ValueVerdict verdict =
        notChecked(reference->failure, reference->failureNotes);
    verdict.op = reference->obstacle;
    return verdict;
  }

  /// Nothing unless every piece is the same.
  std::optional<ValueVerdict> compareInPieces(const Cut &cut,
                                              const Comparand &before,
                                              const Comparand &after,
                                              CompareOptions how) {
    ValueVerdict verdict{ValueVerdict::Kind::Same, "", {}};
    verdict.proof.emplace();
    how.isPiece = true;
    how.findsFirstOp = false;
    for (const Piece &piece : cut.pieces) {
      auto [entry, isNew] = pieces.try_emplace(piece.hash);
      const ValueVerdict &part = entry->second;
      if (isNew)
        entry->second =
            compareWhole({*piece.before.build(), before.symbols},
                         {*piece.after.build(), after.symbols}, how);
      if (part.kind != ValueVerdict::Kind::Same)
        return std::nullopt;
      if (verdict.proof && part.proof) {
        verdict.proof->limits |= part.proof->limits;
      } else if (verdict.proof) {
        verdict.proof.reset();
        verdict.whyNotProved = part.whyNotProved;
      }
    }
    return verdict;
  }

  /// Keeps for `after` what a later comparison of the whole would need.
  void handOver(const Comparand &before, const Comparand &after) {
    constexpr size_t kMaxOrigins = 16;
    FunctionSummary old(before), now(after);
    if (std::optional<Runs> runs = recall(old))
      return remember(now, std::move(*runs));
    auto origin = origins.extract(old.fingerprint);
    if ((!origin && !old.holdsTosa) ||
        before.function->getContext() != after.function->getContext())
      return;
    if (origins.size() == kMaxOrigins)
      origins.clear();
    origins[now.fingerprint] =
        origin ? std::move(origin.mapped()) : before.function->clone();
  }

  ValueVerdict compareAsTheyAre(const Comparand &before, const Comparand &after,
                                CompareOptions how) {
    constexpr double kSmall = 1 << 16;
    std::optional<Cut> cut;
    if (options.proves && options.inputFiles.empty())
      cut = cutIntoPieces(before.function, after.function);
    if (!cut)
      return compareWhole(before, after, how);
    double unknown = 0, largest = 0;
    for (const Piece &piece : cut->pieces) {
      unknown += pieces.contains(piece.hash) ? 0 : piece.size;
      largest = std::max(largest, piece.size);
    }
    bool savesWork = cut->size >= kSmall && unknown <= cut->size / 2;
    if (savesWork)
      if (auto verdict = compareInPieces(*cut, before, after, how)) {
        handOver(before, after);
        return *verdict;
      }
    ValueVerdict verdict = compareWhole(before, after, how);
    // The solver may manage each op where it cannot manage their chain.
    if (verdict.kind == ValueVerdict::Kind::Same && !verdict.proof &&
        !savesWork && largest < cut->size * 0.9)
      if (auto parts = compareInPieces(*cut, before, after, how))
        verdict.proof = parts->proof;
    return verdict;
  }
};

ValueChecker::ValueChecker(ValueOptions options)
    : state(std::make_unique<State>()) {
  state->options = std::move(options);
}
ValueChecker::ValueChecker(ValueChecker &&) noexcept = default;
ValueChecker &ValueChecker::operator=(ValueChecker &&) noexcept = default;
ValueChecker::~ValueChecker() = default;

ValueVerdict ValueChecker::compare(const Comparand &before,
                                   const Comparand &after, CompareOptions how) {
  if (!hasBody(before.function) || !hasBody(after.function))
    return notChecked("it has no body");
  if (state->options.lowering.empty())
    return state->compareAsTheyAre(before, after, how);
  return compareLowered(before, after, state->options,
                        [&](const Comparand &old, const Comparand &now) {
                          return state->compareAsTheyAre(old, now, how);
                        });
}

const ValueOptions &ValueChecker::getOptions() const { return state->options; }
bool ValueChecker::isWithinBudget() const {
  return state->work < state->options.budget;
}

llvm::Error checkInputFiles(ArrayRef<std::string> paths) {
  for (const std::string &path : paths)
    if (llvm::Error error = readNpyFile(path).takeError())
      return error;
  return llvm::Error::success();
}

} // namespace mlir::guard
