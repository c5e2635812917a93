// Says whether runs of a tool show a fault of one class.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Detector.h"

#include "ForeignModule.h"
#include "Support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::guard::wrap {

/// Without its place, which differs from run to run.
static StringRef messageOf(StringRef line) {
  static const llvm::Regex head(
      "(^|: )(error|warning|remark|note): ((loc\\()?\"[^\"]*\"[0-9:)]*: )?");
  SmallVector<StringRef, 5> parts;
  return head.match(line, &parts) ? line.substr(parts[0].end() - line.begin())
                                  : line;
}

std::optional<Fault> Detector::findSoughtError(StringRef said) const {
  if (!tool.soughtError)
    return std::nullopt;
  for (StringRef line : llvm::split(said, '\n'))
    if (tool.soughtError->match(line)) {
      Fault fault(UnknownLoc::get(&reader.context), FindingClass::kFailure,
                  "gave the error");
      fault.finding.note(printable(messageOf(line), 600));
      fault.cause = gistOf(messageOf(line));
      return fault;
    }
  return std::nullopt;
}

std::optional<Fault> Detector::findInvalidIR(StringRef text, Words arguments,
                                             StringRef said) const {
  if (!tool.has("verify-each") || tool.isGiven("verify-diagnostics") ||
      arguments.empty())
    return std::nullopt;
  std::string without;
  llvm::raw_string_ostream os(without);
  // The custom printers count on valid IR.
  arguments.insert(arguments.end(),
                   {"--verify-each=false", "--mlir-print-op-generic"});
  Tool::Run run = tool.run(text, arguments, tool.limits, os);
  for (StringRef line : llvm::split(said, '\n')) {
    if (!line.contains(": error: "))
      continue;
    if (run.works() || !StringRef(without).contains(gistOf(messageOf(line)))) {
      Fault fault(UnknownLoc::get(&reader.context), FindingClass::kInvalidIR,
                  "produced invalid IR");
      fault.finding.note(printable(messageOf(line), 600));
      return fault;
    }
    // On several threads, it is chance which of the later errors come.
    if (tool.splitMarker.empty())
      break;
  }
  return std::nullopt;
}

std::optional<Fault> Detector::readBack(StringRef output,
                                        const Words &arguments) const {
  std::string said;
  llvm::raw_string_ostream os(said);
  Words quick = arguments;
  // This is the cheapest to write.
  if (tool.has("emit-bytecode"))
    quick.emplace_back("--emit-bytecode");
  Tool::Run run = tool.run(output, quick, tool.limits, os);
  // But not all IR can be written so.
  if (!run.works())
    run = tool.run(output, arguments, tool.limits, os);
  if (run.works() || !tool.readsMlir())
    return std::nullopt;
  Fault fault(UnknownLoc::get(&reader.context), FindingClass::kInvalidIR,
              "produced IR that the tool cannot read back");
  fault.finding.note(
      run.ending.returned()
          ? printable(StringRef(said).split("error: ").second.split('\n').first)
          : "reading it " + run.ending.description);
  return fault;
}

Detector::Detection Detector::detect(StringRef text, Words arguments,
                                     Limits limits) const {
  Location nowhere = UnknownLoc::get(&reader.context);
  bool comparesValues = faultClass == FindingClass::kWrongValue;
  Words reading;
  if (llvm::is_contained(arguments, kAllowUnknown))
    reading.emplace_back(kAllowUnknown);
  if (comparesValues && !llvm::is_contained(arguments, inGenericForm().front()))
    arguments = inGenericForm(arguments);
  std::string said;
  llvm::raw_string_ostream os(said);
  Detection seen{std::nullopt, tool.run(text, arguments, limits, os)};
  bool seeksInvalidIR = faultClass == FindingClass::kInvalidIR;
  if (!seen.run.ending.returned())
    seen.fault.emplace(nowhere, seen.run.ending);
  else if (faultClass == FindingClass::kFailure)
    seen.fault = findSoughtError(said);
  else if (seeksInvalidIR && !seen.run.works())
    seen.fault = findInvalidIR(text, arguments, said);
  if (!seen.run.works())
    return seen;
  if (seeksInvalidIR && readsBack)
    seen.fault = readBack(seen.run.text(), reading);
  if (!comparesValues)
    return seen;
  auto [same, difference, whyNotChecked] = reader.compare(
      ForeignModule::unhide(text), ForeignModule::unhide(seen.run.text()));
  seen.hasUncheckedValues = !whyNotChecked.empty();
  if (difference) {
    seen.fault.emplace(nowhere, FindingClass::kWrongValue,
                       "gave a wrong result");
    seen.fault->finding.notes = difference->notes;
  }
  return seen;
}

} // namespace mlir::guard::wrap
