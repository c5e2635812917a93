// A pipeline under test.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Subject.h"

#include "Guard/Compat/TosaPasses.h"
#include "Guard/Support/Text.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::guard::fuzz {

std::string Subject::pipelineThrough(size_t last) const {
  auto calls = llvm::map_range(ArrayRef(stages).take_front(last + 1),
                               [](const Stage &s) { return s.call.nested(); });
  return "builtin.module(" + llvm::join(calls, ",") + ")";
}

bool Subject::isAbout(OpKind kind) const {
  return llvm::any_of(stages, [&](const Stage &stage) {
    return isMeantFor(stage.call.name, kind);
  });
}

static llvm::Expected<Subject> createSubject(MLIRContext &context,
                                             StringRef pipeline) {
  llvm::Expected<std::vector<PassCall>> calls = flatten(pipeline);
  if (!calls)
    return calls.takeError();
  if (calls->empty())
    return makeError("the pipeline '" + printable(pipeline) + "' has no pass");
  std::vector<Subject::Stage> stages;
  DialectRegistry needed;
  for (const PassCall &call : *calls) {
    auto manager = std::make_shared<PassManager>(&context, "builtin.module");
    manager->enableVerifier(false);
    if (llvm::Error error = parseInto(*manager, call.nested()))
      return error;
    manager->getDependentDialects(needed);
    auto bare = std::make_shared<OpPassManager>();
    (void)parsePassPipeline(call.str(), *bare);
    stages.push_back({call, std::move(manager), std::move(bare)});
  }
  context.appendDialectRegistry(needed);
  for (StringRef dialect : needed.getDialectNames())
    context.getOrLoadDialect(dialect);
  return Subject{std::move(stages)};
}

llvm::Expected<std::vector<Subject>> createSubjects(MLIRContext &context,
                                                    const Options &options) {
  std::vector<Subject> subjects;
  for (StringRef pipeline :
       options.pipelines.empty() ? tosaPipelines() : options.pipelines) {
    llvm::Expected<Subject> subject = createSubject(context, pipeline);
    if (!subject)
      return subject.takeError();
    subjects.push_back(std::move(*subject));
  }
  return subjects;
}

} // namespace mlir::guard::fuzz
