// Tracing and printing of Int.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Support/Int.h"

#include "mlir/IR/OpDefinition.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::guard {

bool Trace::canTake(const Measure &measure) const {
  if (!protectedOp || measure.kind == Measure::Kind::None)
    return false;
  // What the op, or the op that it yields to, defines does not exist yet.
  Value value = measure.value;
  Operation *source = value.getDefiningOp();
  if (!source)
    return value.getParentBlock()->getParentOp() != protectedOp;
  if (source == protectedOp || source == protectedOp->getParentOp())
    return false;
  // A constant whose elements are not known has been elided.
  return !measure.readsElements() || !source->hasTrait<OpTrait::ConstantLike>();
}

Int Trace::attach(Int value, const Term &term) {
  const Term *kept = new (allocator) Term(term);
  if (kept->isMeasurable)
    measurable.push_back(kept);
  return value.withTerm(kept);
}

static bool isOpen(Int value) {
  return !value.isKnown() && !value.overflowed();
}

Int Trace::name(Int value, const Twine &name, Value origin,
                const Measure &measure) {
  StringRef saved = llvm::StringSaver(allocator).save(name);
  Term term{Term::Kind::Named, this, saved, origin, {}, {}, measure};
  if (isOpen(value) && value.isAvailable())
    term.lhs = value;
  term.isMeasurable =
      isOpen(value) && (value.isAvailable() || canTake(measure));
  return attach(value, term);
}

Int Trace::record(Term::Kind kind, Int lhs, Int rhs, Int result) {
  // A running sum or product starts from a bare 0 or 1, which is not shown.
  if (!lhs.getTerm() && ((kind == Term::Kind::Add && lhs.is(0)) ||
                         (kind == Term::Kind::Mul && lhs.is(1))))
    return rhs;
  Trace *trace = (lhs.getTerm() ? lhs : rhs).getTerm()->trace;
  Term term{kind, trace, {}, {}, lhs, rhs};
  // A quotient exists only for a positive divisor.
  term.isMeasurable = isOpen(result) && lhs.isAvailable() &&
                      rhs.isAvailable() &&
                      (kind != Term::Kind::FloorDiv || *rhs > 0);
  return trace->attach(result, term);
}

Int floorDiv(Int lhs, Int rhs) {
  if (!rhs.isKnown() || *rhs <= 0)
    return detail::traced(Term::Kind::FloorDiv, lhs, rhs, Int());
  return detail::checked(Term::Kind::FloorDiv, lhs, rhs,
                         [](int64_t a, int64_t b, int64_t &out) {
                           out = (a / b) - (a % b < 0 ? 1 : 0);
                           return false;
                         });
}

raw_ostream &operator<<(raw_ostream &os, Int value) {
  if (value.isKnown())
    return os << *value;
  return os << (value.overflowed() ? "more than 64 bits can hold" : "?");
}

namespace {
/// A sum over thousands of concat inputs is cut short at this depth.
constexpr unsigned kMaxShownDepth = 16;

enum class Binding : uint8_t { Sum, Product, Atom };

class TermPrinter {
public:
  TermPrinter(raw_ostream &os, bool useNames) : os(os), useNames(useNames) {}

  void print(Int value, Binding context, unsigned depth = 0) {
    const Term *term = value.getTerm();
    if (term && term->kind == Term::Kind::Named && useNames)
      os << term->name;
    else if (term && term->kind != Term::Kind::Named)
      printOperation(*term, context, depth + 1);
    else if (*value < 0 && depth > 0)
      os << '(' << value << ')';
    else
      os << value;
  }

private:
  void printOperation(const Term &term, Binding context, unsigned depth) {
    if (depth > kMaxShownDepth) {
      os << "...";
      return;
    }
    auto infix = [&](StringRef sign, Binding own, Binding right) {
      os << (context > own ? "(" : "");
      print(term.lhs, own, depth);
      os << sign;
      print(term.rhs, right, depth);
      os << (context > own ? ")" : "");
    };
    switch (term.kind) {
    case Term::Kind::Add:
      return infix(" + ", Binding::Sum, Binding::Sum);
    case Term::Kind::Sub:
      return infix(" - ", Binding::Sum, Binding::Product);
    case Term::Kind::Mul:
      return infix(" * ", Binding::Product, Binding::Atom);
    case Term::Kind::FloorDiv:
      return infix(" / ", Binding::Product, Binding::Atom);
    case Term::Kind::Broadcast:
      os << "broadcast(";
      print(term.lhs, Binding::Sum, depth);
      os << ", ";
      print(term.rhs, Binding::Sum, depth);
      os << ')';
      return;
    case Term::Kind::Named:
      return;
    }
  }

  raw_ostream &os;
  bool useNames;
};

std::string render(Int value, bool useNames) {
  std::string text;
  llvm::raw_string_ostream os(text);
  TermPrinter(os, useNames).print(value, Binding::Sum);
  return text;
}
} // namespace

std::string formulaOf(Int value) { return render(value, /*useNames=*/true); }

std::string arithmeticOf(Int value) {
  return render(value, /*useNames=*/false);
}

void forEachTerm(Int value, function_ref<void(const Term &)> visit) {
  SmallVector<const Term *> pending{value.getTerm()};
  llvm::SmallPtrSet<const Term *, 8> seen;
  while (!pending.empty()) {
    const Term *term = pending.pop_back_val();
    if (!term || !seen.insert(term).second)
      continue;
    visit(*term);
    pending.append({term->rhs.getTerm(), term->lhs.getTerm()});
  }
}

void forEachOrigin(Int value, function_ref<void(Value)> visit) {
  forEachTerm(value, [&](const Term &term) {
    if (term.origin)
      visit(term.origin);
  });
}

} // namespace mlir::guard
