// What a tool has printed, as a module of this release.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reading.h"

#include "Equivalence/UserLowering.h"
#include "Input/ForeignContainers.h"
#include "Input/GivenProperties.h"
#include "Input/Parse.h"
#include "Input/TmTensor.h"
#include "Robust/Run/Malformed.h"
#include "Upgrade/Upgrade.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"

namespace mlir::guard::wrap {

std::unique_ptr<MLIRContext>
makeReadingContext(const DialectRegistry &dialects) {
  auto context =
      std::make_unique<MLIRContext>(dialects, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  return context;
}

Reading::Reading(StringRef given, const DialectRegistry &dialects)
    : ownContext(makeReadingContext(dialects)) {
  read(given, dialects, *ownContext);
}

Reading::Reading(StringRef given, const DialectRegistry &dialects,
                 MLIRContext &context) {
  read(given, dialects, context);
}

void Reading::read(StringRef given, const DialectRegistry &dialects,
                   MLIRContext &context) {
  auto copyText = [&] {
    text = isBytecode({given, ""}) ? given.str()
                                   : quoteForeignAttributes(given, dialects);
  };
  copyText();
  DialectRegistry registry;
  std::optional<OldTosaInput> old =
      llvm::expectedToStdOptional(OldTosaInput::open({text, ""}, registry));
  context.appendDialectRegistry(registry);
  FindingRecorder recorder(&context);
  auto parse = [&] {
    lost = GivenProperties({text, ""}, dialects).findDropped(context);
    module = parseUnverified({text, ""}, context).release();
    if (module) {
      adoptForeignContainers(module);
      // An op that stays is not checked, like any that has no meaning.
      (void)expandTmTensor(module);
    }
    if (module && failed(verify(module)))
      module = nullptr;
  };
  parse();
  if (module && (!old || failed(old->upgrade(module)))) {
    // The upgrade refuses attributes that this release would let pass.
    copyText();
    parse();
  }
  if (module && findMalformed(module))
    module = nullptr;
  for (const Finding &finding : llvm::reverse(recorder.findings))
    if (finding.isError())
      problem = ": " + finding.message;
}

std::string Reading::whyNotComparable(bool isLowered) const {
  if (!isLowered && (!module || needsLowering(module)))
    return kLoweringFails.str();
  if (!module)
    return "Guard cannot read the IR" + problem;
  return lost.empty() ? "" : lost.front().message;
}

} // namespace mlir::guard::wrap
