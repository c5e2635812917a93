// Runs a foreign tool on one chunk of its input, and keeps what is found.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Harness.h"

#include "Input/SourceLines.h"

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

std::optional<std::string> Harness::stateAfter(StringRef text,
                                               ArrayRef<PassCall> passes,
                                               bool hasAliases) const {
  constexpr StringLiteral kUnverified =
      "--mlir-very-unsafe-disable-verifier-on-parsing";
  Words arguments = inGenericForm(tool.argumentsFor(passes));
  Tool::Run run;
  auto print = [&](bool isLocal) {
    Words all = arguments;
    if (isLocal)
      all.emplace_back(kNoAliases);
    run = tool.run(text, all, tool.limits);
    return run.works();
  };
  // It may be the verifier that dies.
  if (!print(!hasAliases) && passes.empty() &&
      tool.has(kUnverified.ltrim('-'))) {
    arguments.insert(arguments.end(),
                     {kUnverified.str(), "--verify-each=false"});
    print(!hasAliases);
  }
  if (!run.works())
    return std::nullopt;
  std::string state = run.text().str();
  // Without aliases, the data of resources is left out as well.
  if (!hasAliases && StringRef(state).contains("dense_resource<") &&
      print(false))
    state += run.text().substr(run.text().rfind("\n{-#"));
  return state;
}

Detector::Detection Harness::finish(StringRef text,
                                    ArrayRef<PassCall> passes) const {
  Words arguments = tool.argumentsFor(passes);
  llvm::append_range(arguments, tool.printing);
  return Detector{tool, reader, readsBack ? FindingClass::kInvalidIR.str() : ""}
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
      known.empty() ? stateAfter(markLines(text), {}, true) : known.str();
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
