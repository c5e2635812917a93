// Pairs the calls of loops whose iterations have no order.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "EventOrder.h"

#include "Comparison.h"

#include "llvm/ADT/Hashing.h"

#include <deque>
#include <list>
#include <unordered_map>

namespace mlir::guard::eval {

/// The events of one call.
using Call = ArrayRef<Effect>;

static std::vector<Call> splitCalls(ArrayRef<Effect> events) {
  std::vector<Call> calls;
  while (!events.empty()) {
    size_t length = 1 + events.drop_front()
                            .take_while([](const Effect &event) {
                              return event.continuesCall;
                            })
                            .size();
    calls.push_back(events.take_front(length));
    events = events.drop_front(length);
  }
  return calls;
}

static size_t hashOf(Call call) {
  llvm::hash_code hash(0);
  for (const Effect &event : call) {
    hash = llvm::hash_combine(hash, event.label);
    for (const Cell &cell : event.value.cells())
      hash = llvm::hash_combine(hash, cell.isKnown() ? cell.integer : 0);
  }
  return hash;
}

static bool agree(Call expected, Call found) {
  return llvm::all_of_zip(
      expected, found, [](const Effect &a, const Effect &b) {
        return a.label == b.label && a.value.shape == b.value.shape &&
               a.value.format.storesLike(b.value.format) &&
               compareArrays(a.value, b.value).mismatches == 0;
      });
}

/// Most calls have a twin in every bit. The rest are searched for one that is
/// close enough, up to a limit.
static void align(ArrayRef<Effect> expected, MutableArrayRef<Effect> found) {
  int64_t comparisonsLeft = 4'000'000;
  std::vector<Call> wanted = splitCalls(expected), calls = splitCalls(found),
                    paired(wanted.size());
  if (wanted.size() != calls.size())
    return;
  std::unordered_map<size_t, std::deque<size_t>> byHash;
  for (auto [number, call] : llvm::enumerate(calls))
    byHash[hashOf(call)].push_back(number);
  for (auto [call, pair] : llvm::zip(wanted, paired))
    if (std::deque<size_t> &twins = byHash[hashOf(call)]; !twins.empty()) {
      pair = std::exchange(calls[twins.front()], {});
      twins.pop_front();
    }
  std::list<Call> left;
  llvm::copy_if(calls, std::back_inserter(left),
                [](Call call) { return !call.empty(); });
  std::vector<Effect> ordered;
  for (auto [call, pair] : llvm::zip(wanted, paired)) {
    if (pair.empty()) {
      auto close = llvm::find_if(left, [&, sought = call](Call other) {
        return --comparisonsLeft < 0 || agree(sought, other);
      });
      close = close == left.end() ? left.begin() : close;
      pair = *close;
      left.erase(close);
    }
    llvm::append_range(ordered, pair);
  }
  llvm::move(ordered, found.begin());
}

void alignEvents(ArrayRef<Effect> expected, std::vector<Effect> &found) {
  for (size_t first = 0; first < expected.size();) {
    ArrayRef<Effect> run = expected.drop_front(first).take_while(
        [](const Effect &event) { return event.isUnordered; });
    if (!run.empty() && first + run.size() <= found.size())
      align(run, MutableArrayRef(found).slice(first, run.size()));
    first += std::max<size_t>(run.size(), 1);
  }
}

} // namespace mlir::guard::eval
