// Finds the rewrite and the op behind a fault, by running the pass again.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Blame.h"

#include "Check/Inspection.h"
#include "Guard/Rules/Rules.h"
#include "Investigation.h"
#include "Reduce/Structure.h"

namespace mlir::guard {

/// The least n in 1..size for which `holds(n)`, given that `holds(size)`. If it
/// holds in patches, this is the start of one of them.
static uint64_t bisect(uint64_t size, function_ref<bool(uint64_t)> holds) {
  uint64_t without = 0;
  uint64_t with = size;
  while (with - without > 1) {
    uint64_t middle = without + ((with - without) / 2);
    (holds(middle) ? with : without) = middle;
  }
  return with;
}

/// The rewrite after which the output is faulty. Nothing if the pass cannot
/// stop early, as a conversion cannot, or is faulty without any rewrite.
static std::optional<Rewrite> bisectRewrites(const PassRunner &probe,
                                             const ProbeResult &faulty,
                                             const Omissions &omissions) {
  auto runFirst = [&](uint64_t rewrites) {
    ProbeRequest request;
    request.omissions = &omissions;
    request.rewriteLimit = rewrites;
    return probe.run(request);
  };
  if (!probe.canOmitRewrites() || faulty.rewriteCount == 0)
    return std::nullopt;
  if (ProbeResult idle = runFirst(0); idle.wasRefused || idle.fault)
    return std::nullopt;
  // A later fold may carry a fault on in another form, so any of its class
  // counts.
  uint64_t rewrites = bisect(faulty.rewriteCount, [&](uint64_t count) {
    ProbeResult result = runFirst(count);
    return result.fault &&
           result.fault->finding.ruleClass == faulty.fault->finding.ruleClass;
  });
  return runFirst(rewrites).rewrite;
}

/// The ops that can be blamed, outer ones first. A transform script leads,
/// since nothing happens to the other ops without it.
static std::vector<Operation *> findCandidates(Operation *anchor) {
  std::vector<Operation *> script, ops;
  anchor->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == anchor || endsBlock(op))
      return WalkResult::advance();
    if (hasImpliedBody(op->getParentOp()))
      return WalkResult::skip();
    (op->getName().getDialectNamespace() == "transform" ? script : ops)
        .push_back(op);
    return WalkResult::advance();
  });
  ops.insert(ops.begin(), script.begin(), script.end());
  return ops;
}

/// The op that, added to those before it, brings the fault on. An op is added
/// without what is in it, so this is the innermost.
static Operation *bisectOps(const PassRunner &probe,
                            const ProbeResult &faulty) {
  std::vector<Operation *> ops = findCandidates(probe.anchor);
  Slice base;
  auto shows = [&](uint64_t count) {
    Slice slice = base;
    slice.dropped.insert(ops.begin() + static_cast<ptrdiff_t>(count),
                         ops.end());
    for (Operation *op : ArrayRef(ops).take_front(count))
      for (; op != probe.anchor; op = op->getParentOp())
        slice.dropped.erase(op);
    ProbeResult result = probe.runOn(slice, faulty);
    if (result.wasRefused) {
      slice.keepsSignatures = true;
      result = probe.runOn(slice, faulty);
    }
    return result.signature() == faulty.signature();
  };
  if (ops.empty())
    return nullptr;
  uint64_t count = bisect(ops.size(), shows);
  if (count == 1)
    return shows(0) ? nullptr : ops.front();
  // That op may only be what keeps the one at fault from being dead.
  base.addsUsers = true;
  if (shows(count - 1))
    count = bisect(count - 1, shows);
  else
    base.addsUsers = false;
  // Or it may only be what keeps the op around it from being trivial.
  Operation *op = ops[count - 1], *parent = op->getParentOp();
  if (isClosed(parent) || op->use_empty() ||
      !llvm::all_of(op->getUsers(), endsBlock))
    return op;
  base.inlined.insert(parent);
  return shows(count) ? op : parent;
}

/// Whether the fault goes with that rewrite.
static bool isAtFault(const PassRunner &probe, const ProbeResult &faulty,
                      Omissions omissions, const Rewrite &rewrite) {
  omissions.rewrites.push_back(rewrite);
  ProbeRequest request;
  request.omissions = &omissions;
  return probe.run(request).signature() != faulty.signature();
}

Blame findBlame(const PassRunner &probe, const ProbeResult &faulty,
                const Omissions &omissions) {
  constexpr uint64_t kEndlessRewrites = 100000;
  const Fault &fault = *faulty.fault;
  Blame blame;
  if (Operation *op = fault.finding.pattern == "fold"
                          ? findOnlyOpAt(probe.anchor, fault.finding.location)
                          : nullptr;
      op && op->getName().getStringRef() == fault.finding.opName)
    blame.rewrite = {"", fault.finding.opName, op->getLoc(), describeTypes(op),
                     op};
  else if (!fault.isDeath())
    blame.rewrite = bisectRewrites(probe, faulty, omissions);
  else if (faulty.diedInRewrite ||
           (fault.isExhaustion() && faulty.rewriteCount > kEndlessRewrites))
    blame.rewrite = faulty.rewrite;
  if (blame.rewrite) {
    blame.op = blame.rewrite->op
                   ? blame.rewrite->op
                   : findOnlyOpAt(probe.anchor, blame.rewrite->location);
    return blame;
  }

  blame.op = bisectOps(probe, faulty);
  if (!blame.op && !fault.isDeath())
    blame.op = findOnlyOpAt(probe.anchor, fault.finding.location);
  // A runner that cannot count rewrites may still see the one that died.
  bool mayBeRewrite =
      probe.canOmitRewrites() ? faulty.rewriteCount > 0 : fault.isDeath();
  if (blame.op && mayBeRewrite && !fault.isExhaustion()) {
    // A conversion stops trying patterns on an op at the one that applies.
    ProbeRequest request;
    request.omissions = &omissions;
    request.watched = blame.op;
    blame.rewrite = probe.run(request).rewrite;
  }
  // Any op that a pass looks at may be tried for a fold.
  if (blame.rewrite && blame.rewrite->pattern.empty() &&
      !isAtFault(probe, faulty, omissions, *blame.rewrite))
    blame.rewrite.reset();
  return blame;
}

/// An error of the default rules at `op` or at what feeds it. The user may have
/// switched the rule off, but it still says who is at fault.
static std::optional<Finding> findInputError(Operation *anchor, Operation *op) {
  static const RuleSelection rules =
      llvm::cantFail(RuleSelection::create(builtinRules(), {}));
  for (Finding &finding : applyRules(anchor, rules, /*maxPerRule=*/0))
    if (finding.isError() && (!op || op->isAncestor(finding.op) ||
                              llvm::is_contained(finding.op->getUsers(), op)))
      return std::move(finding);
  return std::nullopt;
}

void attributeFault(Finding &finding, const std::optional<Finding> &error) {
  if (error) {
    finding.atFault = AtFault::Input;
    finding.notes.push_back(
        {error->location, "the input is at fault: " + error->message + " [" +
                              error->ruleId + "]"});
  } else if (finding.ruleClass == nameOf(RuleClass::Undefined) ||
             finding.ruleClass == nameOf(RuleClass::Nonconforming)) {
    finding.note("the pass either caused this, or revealed it in the input");
  } else {
    finding.atFault = AtFault::Pass;
    finding.note("the pass is at fault: its input passes the verifier and "
                 "Guard's rules");
  }
}

/// The first file in `location` is the input. Any other is the frontend's.
static void noteSource(Finding &finding, Location location) {
  auto own = location->findInstanceOf<FileLineColLoc>();
  abridged(location)->walk([&](Location part) {
    auto place = dyn_cast<FileLineColLoc>(part);
    if (!place || place.getFilename() == own.getFilename())
      return WalkResult::advance();
    finding.notes.push_back({part, "the op comes from this line"});
    return WalkResult::interrupt();
  });
}

Finding describeSymptom(const PassRunner &probe, const Fault &fault,
                        const Blame &blame, ArrayRef<StringRef> earlier) {
  SmallVector<StringRef> passes(earlier);
  passes.push_back(probe.passName);
  Finding finding(blame.op ? blame.op : probe.anchor);
  finding.op = nullptr;
  finding.pass = passes.front();
  finding.function = fault.finding.function;
  finding.ruleId = fault.finding.ruleId;
  finding.ruleClass = fault.finding.ruleClass;
  finding.notes = fault.finding.notes;
  finding.message = (probe.passName.empty() ? probe.describeWithoutPass()
                                            : describePasses(passes)) +
                    " " + fault.finding.message;

  SmallVector<std::string> types;
  if (blame.rewrite) {
    finding.message += " in " + blame.rewrite->describe();
    finding.pattern =
        blame.rewrite->pattern.empty() ? "fold" : blame.rewrite->pattern;
    if (!blame.op) {
      finding.location = blame.rewrite->location;
      finding.nodeName = nodeNameOf(finding.location);
    } else if (finding.opName != blame.rewrite->opName) {
      finding.note("the pass made that op from this '" + finding.opName + "'");
    }
    finding.opName = blame.rewrite->opName;
    types = blame.rewrite->types;
  } else if (blame.op && !isa<SymbolOpInterface>(blame.op) &&
             !isFunction(blame.op)) {
    finding.message += " on '" + finding.opName + "'";
    types = describeTypes(blame.op);
  } else {
    finding.message +=
        " on " + describeAnchor(blame.op ? blame.op : probe.anchor);
  }
  for (const std::string &line : types)
    finding.note(line);
  noteSource(finding, blame.op ? blame.op->getLoc() : finding.location);
  return finding;
}

Finding describeFault(const PassRunner &probe, const Fault &fault,
                      const Blame &blame) {
  Finding finding = describeSymptom(probe, fault, blame);
  attributeFault(finding, findInputError(probe.anchor, blame.op));
  return finding;
}

} // namespace mlir::guard
