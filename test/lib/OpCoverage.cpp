// Lists the TOSA ops of this release that Guard has no kind or no rule for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Registration.h"
#include "Guard/Rules/Rules.h"

#include "mlir/IR/DialectRegistry.h"

using namespace mlir;
using namespace mlir::guard;

/// Rules that look at every TOSA op alike do not count.
static bool hasOwnRule(OpKind kind) {
  return llvm::any_of(builtinRules().getRules(), [&](const Rule &rule) {
    return rule.kinds.size() < 40 && rule.ruleClass != RuleClass::Hazard &&
           llvm::is_contained(rule.kinds, kind);
  });
}

int main(int argc, char **) {
  DialectRegistry registry;
  registerUpstreamDialects(registry);
  MLIRContext context(registry);
  context.getOrLoadDialect("tosa");
  context.getOrLoadDialect("tensor");
  // With --list, prints the ops of those two dialects that Guard knows.
  if (argc > 1) {
    for (RegisteredOperationName name : context.getRegisteredOperations())
      if (kindOf(name) < OpKind::ArithAddI)
        llvm::outs() << name << '\n';
    return 0;
  }
  unsigned count = 0;
  for (RegisteredOperationName name : context.getRegisteredOperations()) {
    if (name.getDialectNamespace() != "tosa")
      continue;
    ++count;
    if (OpKind kind = kindOf(name); !isTosa(kind))
      llvm::outs() << "no kind: " << name << '\n';
    else if (!hasOwnRule(kind))
      llvm::outs() << "no rule: " << name << '\n';
  }
  llvm::outs() << "TOSA ops: " << count << '\n';
  return 0;
}
