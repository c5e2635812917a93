// A pass pipeline as a flat list. MLIR does not open its nested pass managers,
// so this reads what they print.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Pipeline.h"

#include "Text.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::guard {

PassCall PassCall::parse(StringRef text) {
  auto [name, options] = text.trim().split('{');
  options.consume_back("}");
  return {name.trim().str(), options.trim().str(), {}};
}

std::string PassCall::str() const {
  return options.empty() ? name : name + "{" + options + "}";
}

std::string PassCall::nested() const {
  std::string text;
  for (const std::string &anchor : anchors)
    text += anchor + "(";
  return text + str() + std::string(anchors.size(), ')');
}

/// The length of the name at the start of `text`, with its options.
static size_t lengthOfCall(StringRef text) {
  size_t end = 0;
  for (unsigned depth = 0; end < text.size(); ++end) {
    if (depth == 0 && StringRef("(),").contains(text[end]))
      break;
    depth += text[end] == '{';
    depth -= text[end] == '}' && depth > 0;
  }
  return end;
}

std::vector<PassCall> flatten(OpPassManager &manager,
                              function_ref<bool(StringRef)> needsOptions) {
  std::string printed;
  llvm::raw_string_ostream os(printed);
  for (Pass &pass : manager.getPasses()) {
    // What holds nested passes has no name.
    if (StringRef name = pass.getArgument();
        !name.empty() && needsOptions && !needsOptions(name))
      os << name;
    else
      pass.printAsTextualPipeline(os);
    os << ',';
  }
  return splitPipeline(printed);
}

std::vector<PassCall> splitPipeline(StringRef text) {
  std::vector<PassCall> calls;
  std::vector<std::string> anchors;
  for (StringRef rest = text; !rest.empty();) {
    StringRef word = rest.take_front(lengthOfCall(rest));
    rest = rest.drop_front(word.size());
    if (rest.starts_with("(")) {
      anchors.push_back(word.trim().str());
    } else if (!word.trim().empty()) {
      calls.push_back(PassCall::parse(word));
      calls.back().anchors = anchors;
    }
    if (rest.starts_with(")") && !anchors.empty())
      anchors.pop_back();
    rest = rest.substr(1);
  }
  return calls;
}

llvm::Error parseInto(OpPassManager &manager, StringRef pipeline) {
  StringRef text = pipeline.trim();
  if (text.ends_with(")") && text.consume_front("builtin.module("))
    text = text.drop_back();
  manager.setNesting(OpPassManager::Nesting::Implicit);
  std::string problem;
  llvm::raw_string_ostream errors(problem);
  if (failed(parsePassPipeline(text, manager, errors)))
    return makeError(StringRef(problem).trim());
  return llvm::Error::success();
}

llvm::Expected<std::vector<PassCall>> flatten(StringRef pipeline) {
  OpPassManager manager("builtin.module");
  if (llvm::Error error = parseInto(manager, pipeline))
    return error;
  return flatten(manager);
}

} // namespace mlir::guard
