// Runs a foreign tool on one chunk of its input, and keeps what is found.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Harness.h"

#include "Dumps.h"
#include "Input/Parse.h"
#include "Input/SourceLines.h"
#include "Reading.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/AttrTypeSubElements.h"

namespace mlir::guard::wrap {

Location Harness::wholeFile() const {
  return FileLineColLoc::get(&reader.context, Tool::kInputName, /*line=*/0, 0);
}

void Harness::nameTheInput(Finding &finding, StringRef name) const {
  AttrTypeReplacer renamer;
  renamer.addReplacement([&](FileLineColLoc place) -> Attribute {
    if (place.getFilename() != Tool::kInputName)
      return place;
    return FileLineColLoc::get(&reader.context, name, place.getLine(),
                               place.getColumn());
  });
  auto rename = [&](Location &location) {
    location = cast<LocationAttr>(renamer.replace(LocationAttr(location)));
  };
  rename(finding.location);
  for (Finding::Note &note : finding.notes)
    if (note.location)
      rename(*note.location);
}

std::string Harness::markLines(StringRef text) const {
  if (isBytecode({text, ""}) || !text.contains(" loc("))
    return text.str();
  std::string marked = withLines(text, Tool::kInputName);
  Ending ending = tool.run(marked, {}, tool.limits).ending;
  return ending.returned() && ending.code != 0 ? text.str() : marked;
}

std::optional<std::string>
Harness::stateAfter(StringRef text, ArrayRef<PassCall> passes) const {
  constexpr StringLiteral kUnverified =
      "--mlir-very-unsafe-disable-verifier-on-parsing";
  Words arguments = inGenericForm(tool.argumentsFor(passes));
  Tool::Run run = tool.run(text, arguments, tool.limits);
  // It may be the verifier that dies.
  if (!run.works() && passes.empty() && tool.has(kUnverified.ltrim('-'))) {
    arguments.insert(arguments.end(),
                     {kUnverified.str(), "--verify-each=false"});
    run = tool.run(text, arguments, tool.limits);
  }
  return run.works() ? std::optional(run.text().str()) : std::nullopt;
}

/// By Guard's own parser, which knows `dialects`. Empty if that fails.
static std::string printGeneric(StringRef text, const DialectRegistry &dialects,
                                Limits limits) {
  IsolatedRun run =
      runIsolated(nullptr, limits, Echo::No, [&](raw_ostream &os) {
        MLIRContext *context = makeReadingContext(dialects).release();
        llvm::MemoryBufferRef file(text, Tool::kInputName);
        if (ModuleOp module = parseQuietly(file, *context).release()) {
          attachSourceLines(module, file);
          module->print(os,
                        OpPrintingFlags().printGenericOpForm().enableDebugInfo(
                            true, /*prettyForm=*/false));
        }
        return 0;
      });
  return run.ending.returned() ? run.reply->getBuffer().str() : "";
}

void Harness::guessGenericForm(StringRef text,
                               function_ref<bool(std::string)> take) const {
  auto takes = [&](std::string state) {
    return !state.empty() && take(std::move(state));
  };
  bool hasLocations = !isBytecode({text, ""}) && text.contains(" loc(");
  if ((hasLocations &&
       takes(dumpInput(tool, withLines(text, Tool::kInputName)))) ||
      takes(dumpInput(tool, text)))
    return;
  // Without dialects, it drops nothing that a later release has added.
  if (!takes(printGeneric(text, DialectRegistry(), tool.limits)))
    takes(printGeneric(text, reader.registry, tool.limits));
}

Detector::Detection Harness::finish(StringRef text,
                                    ArrayRef<PassCall> passes) const {
  Words arguments = tool.argumentsFor(passes);
  llvm::append_range(arguments, tool.printing);
  return Detector{
      tool, reader,
      (tool.soughtError ? FindingClass::kFailure : FindingClass::kInvalidIR)
          .str(),
      readsBack}
      .detect(text, arguments, tool.limits);
}

std::string Harness::askWhyRefused(StringRef text,
                                   ArrayRef<PassCall> passes) const {
  std::string said;
  llvm::raw_string_ostream os(said);
  tool.run(isBytecode({text, ""}) ? text.str()
                                  : withLines(text, Tool::kInputName),
           tool.argumentsFor(passes), tool.limits, os);
  return said;
}

void Harness::checkRules(StringRef text, StringRef known) {
  std::optional<std::string> state =
      known.empty() ? stateAfter(markLines(text), {}) : known.str();
  if (auto broken = state ? reader.applyRules(*state) : std::nullopt) {
    llvm::append_range(findings, *broken);
    return;
  }
  Finding &warning = findings.emplace_back(wholeFile());
  if (!checks.options.values || !checks.options.values->requiresChecked)
    warning.severity = DiagnosticSeverity::Warning;
  warning.ruleClass = FindingClass::kNotChecked;
  warning.message = "the rules are not checked: Guard cannot read this IR";
}

} // namespace mlir::guard::wrap
