// What happens ahead of a pass that is suspected of a fault.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Investigation.h"

#include "Guard/Robust/Reduce.h"

namespace mlir::guard {

StringRef nameOf(const Pass &pass) {
  return pass.getArgument().empty() ? pass.getName() : pass.getArgument();
}

Recovery investigate(PassChecks &checks, Pass &pass, Operation *op,
                     std::vector<Finding> hazards, bool &mayWriteReproducer) {
  std::string pipeline;
  llvm::raw_string_ostream os(pipeline);
  pass.printAsTextualPipeline(os);
  Probe probe(checks, op, nameOf(pass).str(), pipeline);
  const RobustOptions &options = checks.options;

  auto addReproducer = [&](Finding &finding, const ProbeResult &result,
                           Operation *seed) {
    if (!options.reproducer.empty() && std::exchange(mayWriteReproducer, false))
      finding.note(writeReproducer(probe, result, seed));
  };
  auto describe = [&](const ProbeResult &result, const Blame &blame) {
    Finding finding = describeFault(probe, *result.fault, blame);
    addReproducer(finding, result, blame.op);
    return finding;
  };

  // A known hazard needs no blame, but a report of it needs the real fault.
  auto known = llvm::find_if(
      hazards, [](const Finding &hazard) { return hazard.isError(); });
  if (known != hazards.end() && !options.reproducer.empty() &&
      mayWriteReproducer) {
    if (ProbeResult result = probe.run(); result.fault)
      addReproducer(*known, result, known->op);
    else
      known->note("no reproducer was written: the pass runs to its end and its "
                  "output is valid");
  }
  if (options.recover)
    return recover(probe, std::move(hazards), describe);
  if (known != hazards.end())
    return {std::nullopt, std::move(hazards)};

  ProbeResult result = probe.run();
  if (!result.fault)
    return {Omissions(), std::move(hazards)};
  Finding &finding =
      hazards.emplace_back(describe(result, findBlame(probe, result, {})));
  if (finding.atFault == AtFault::Pass && options.reproducer.empty())
    finding.note(Twine("add reproducer=FILE for a small case to report") +
                 (isLowering(probe.passName)
                      ? ""
                      : ", or recover to compile without this rewrite"));
  return {std::nullopt, std::move(hazards)};
}

} // namespace mlir::guard
