// Findings as a JSON report.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Report/Json.h"

#include "Guard/Compat/Release.h"
#include "Guard/Support/Text.h"

#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard {

namespace json = llvm::json;

/// Null for nothing. Names in IR may be any bytes, but JSON is UTF-8.
static json::Value textOrNull(StringRef text) {
  if (text.empty())
    return nullptr;
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

static json::Value toJson(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  if (!place)
    return nullptr;
  return json::Object{{"file", textOrNull(place.getFilename())},
                      {"line", place.getLine()},
                      {"column", place.getColumn()}};
}

static StringRef nameOf(DiagnosticSeverity severity) {
  if (severity == DiagnosticSeverity::Error)
    return "error";
  return severity == DiagnosticSeverity::Warning ? "warning" : "remark";
}

static StringRef nameOf(AtFault atFault) {
  if (atFault == AtFault::Unknown)
    return "unknown";
  return atFault == AtFault::Input ? "input" : "pass";
}

json::Value toReportEntry(const Finding &finding) {
  json::Array notes;
  for (const Finding::Note &note : finding.notes)
    notes.push_back(json::Object{
        {"message", textOrNull(note.text)},
        {"location", toJson(note.location.value_or(finding.location))}});
  return json::Object{{"severity", nameOf(finding.severity)},
                      {"rule", textOrNull(finding.ruleId)},
                      {"class", textOrNull(finding.ruleClass)},
                      {"message", textOrNull(finding.message)},
                      {"location", toJson(finding.location)},
                      {"node", textOrNull(finding.nodeName)},
                      {"op", textOrNull(finding.opName)},
                      {"pass", textOrNull(finding.pass)},
                      {"pattern", textOrNull(finding.pattern)},
                      {"at_fault", nameOf(finding.atFault)},
                      {"notes", std::move(notes)}};
}

json::Value toReportEntry(StringRef error) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  Finding finding(UnknownLoc::get(&context));
  finding.message = error;
  return toReportEntry(finding);
}

void printJsonReport(const json::Array &entries, raw_ostream &os) {
  json::OStream stream(os, /*IndentSize=*/2);
  stream.object([&] {
    stream.attribute("version", kReportVersion);
    stream.attribute("guard", GUARD_VERSION);
    stream.attribute("mlir", kMlirVersion);
    stream.attributeArray("findings", [&] {
      for (const json::Value &entry : entries)
        stream.value(entry);
    });
  });
  os << '\n';
}

static void printLine(const json::Object &entry, StringRef severity,
                      raw_ostream &os) {
  if (const json::Object *place = entry.getObject("location"))
    os << printable(place->getString("file").value_or(""), 4096) << ':'
       << *place->get("line") << ':' << *place->get("column") << ": ";
  os << severity << ": "
     << printable(entry.getString("message").value_or(""), SIZE_MAX)
     << attribution(entry.getString("node").value_or(""),
                    entry.getString("rule").value_or(""))
     << '\n';
}

void printTextReport(const json::Array &entries, raw_ostream &os) {
  for (const json::Value &value : entries) {
    const json::Object &entry = *value.getAsObject();
    printLine(entry, *entry.getString("severity"), os);
    for (const json::Value &note : *entry.getArray("notes"))
      printLine(*note.getAsObject(), "note", os);
  }
}

} // namespace mlir::guard
