// A pipeline under test.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Subject.h"

#include "Compat/TosaPasses.h"
#include "LaterPasses.h"
#include "Support/PassAccess.h"
#include "Support/Text.h"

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
  return !isLater() && llvm::any_of(stages, [&](const Stage &stage) {
    return isMeantFor(stage.call.name, kind);
  });
}

namespace {

/// Subjects share their stages, since a pass may take long to set itself up.
class SubjectMaker {
public:
  explicit SubjectMaker(MLIRContext &context) : context(context) {}

  llvm::Error add(StringRef pipeline) {
    llvm::Expected<std::vector<PassCall>> calls = flatten(pipeline);
    if (!calls)
      return calls.takeError();
    if (calls->empty())
      return makeError("the pipeline '" + printable(pipeline) +
                       "' has no pass");
    return append(subjects.emplace_back(), *calls);
  }

  llvm::Error add(const LaterPipeline &pipeline) {
    Subject &subject = subjects.emplace_back();
    subject.firstLaterStage = pipeline.lowering.size();
    if (llvm::Error error = append(subject, pipeline.lowering))
      return error;
    return append(subject, pipeline.passes);
  }

  void addIfPossible(std::vector<PassCall> calls) {
    Subject &subject = subjects.emplace_back();
    if (!llvm::all_of(calls, [&](PassCall &call) { return nest(call); }) ||
        llvm::errorToBool(append(subject, calls)))
      subject.stages.clear();
  }

  std::vector<Subject> subjects;

private:
  /// Unlike `flatten`, this prints no options, of which some passes die.
  bool nest(PassCall &call) {
    OpPassManager any;
    if (failed(parsePassPipeline(call.str(), any, llvm::nulls())) ||
        any.size() != 1)
      return false;
    Pass &pass = *any.begin();
    if (call.anchors.empty() &&
        !PassAccess::runsOn(pass, *RegisteredOperationName::lookup(
                                      ModuleOp::getOperationName(), &context)))
      call.anchors = {pass.getOpName().value_or("func.func").str()};
    return true;
  }

  llvm::Error append(Subject &subject, ArrayRef<PassCall> calls) {
    for (const PassCall &call : calls) {
      Subject::Stage &stage = stages[call.nested()];
      if (!stage.manager)
        if (llvm::Error error = fill(stage, call)) {
          stage = {};
          return error;
        }
      subject.stages.push_back(stage);
    }
    return llvm::Error::success();
  }

  llvm::Error fill(Subject::Stage &stage, const PassCall &call) {
    stage = {call, std::make_shared<PassManager>(&context, "builtin.module")};
    stage.manager->enableVerifier(false);
    if (llvm::Error error = parseInto(*stage.manager, call.nested()))
      return error;
    DialectRegistry needed;
    stage.manager->getDependentDialects(needed);
    context.appendDialectRegistry(needed);
    for (StringRef dialect : needed.getDialectNames())
      context.getOrLoadDialect(dialect);
    return llvm::Error::success();
  }

  MLIRContext &context;
  llvm::StringMap<Subject::Stage> stages;
};

} // namespace

llvm::Expected<std::vector<Subject>> createSubjects(MLIRContext &context,
                                                    const Options &options) {
  SubjectMaker maker(context);
  bool isBuiltIn = options.pipelines.empty();
  if (!isBuiltIn || options.passSet != PassSet::Later)
    for (StringRef pipeline : isBuiltIn ? tosaPipelines() : options.pipelines)
      if (llvm::Error error = maker.add(pipeline))
        return error;
  if (isBuiltIn && options.passSet != PassSet::Tosa)
    for (const LaterPipeline &pipeline : findLaterPipelines(context))
      if (llvm::Error error = maker.add(pipeline))
        return error;
  if (maker.subjects.empty())
    return makeError("none of the passes to test is registered");
  return std::move(maker.subjects);
}

std::vector<Subject> createSubjects(MLIRContext &context,
                                    ArrayRef<std::vector<PassCall>> pipelines) {
  SubjectMaker maker(context);
  for (const std::vector<PassCall> &calls : pipelines)
    maker.addIfPossible(calls);
  return std::move(maker.subjects);
}

} // namespace mlir::guard::fuzz
