// Finds the rewrite and the op behind a fault, by running the pass again.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Blame.h"

#include "Check/Inspection.h"
#include "Guard/Rules/Rules.h"
#include "Investigation.h"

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

/// The op that, added to those before it in its function, brings the fault on.
static Operation *bisectOps(const PassRunner &probe,
                            const ProbeResult &faulty) {
  Operation *culprit = nullptr;
  probe.anchor->walk<WalkOrder::PreOrder>([&](Operation *function) {
    if (!isFunction(function))
      return WalkResult::advance();
    std::vector<Operation *> ops = sliceableOpsAround(function);
    auto reproduces = [&](uint64_t count) {
      constexpr size_t kSmall = 100;
      Slice slice{{ops.begin(), ops.begin() + static_cast<ptrdiff_t>(count)},
                  {}};
      return probe.reproduces(slice, faulty, /*isImpatient=*/count < kSmall);
    };
    if (ops.empty() || !reproduces(ops.size()))
      return WalkResult::skip();
    culprit = ops[bisect(ops.size(), reproduces) - 1];
    return WalkResult::interrupt();
  });
  return culprit;
}

/// The same among the ops of a module, for a fault that takes more than the
/// body of one plain function.
static Operation *bisectModule(const PassRunner &probe,
                               const ProbeResult &faulty) {
  auto module = dyn_cast<ModuleOp>(probe.anchor);
  if (!module || module.getBody()->empty())
    return nullptr;
  std::vector<Operation *> ops;
  llvm::append_range(ops, llvm::make_pointer_range(*module.getBody()));
  return ops[bisect(ops.size(),
                    [&](uint64_t count) {
                      Slice slice{ArrayRef(ops).take_front(count), {}};
                      return probe.reproduces(slice, faulty,
                                              /*isImpatient=*/true);
                    }) -
             1];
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
  if (!blame.op)
    blame.op = bisectModule(probe, faulty);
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
  finding.message = (probe.passName.empty() ? "reading the input "
                                            : describePasses(passes) + " ") +
                    fault.finding.message;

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
  return finding;
}

Finding describeFault(const PassRunner &probe, const Fault &fault,
                      const Blame &blame) {
  Finding finding = describeSymptom(probe, fault, blame);
  attributeFault(finding, findInputError(probe.anchor, blame.op));
  return finding;
}

} // namespace mlir::guard
