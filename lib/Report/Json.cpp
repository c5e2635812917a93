// Findings as a JSON report, or as plain lines. docs/reports.md has the schema.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Release.h"
#include "Entry.h"
#include "Support/Text.h"

namespace mlir::guard {

namespace json = llvm::json;

/// Raised only by a change that could break a reader; adding a key is none.
constexpr int kReportVersion = 1;

/// Null for nothing. Names in IR may be any bytes, but JSON is UTF-8.
static json::Value textOrNull(StringRef text) {
  if (text.empty())
    return nullptr;
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

using Place = ReportEntry::Place;

static std::optional<Place> placeOf(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  if (!place)
    return std::nullopt;
  return Place{place.getFilename().str(), place.getLine(), place.getColumn()};
}

static std::optional<Place> placeOf(const json::Object &holder) {
  const json::Object *place = holder.getObject("location");
  if (!place)
    return std::nullopt;
  return Place{place->getString("file").value_or("").str(),
               place->getInteger("line").value_or(0),
               place->getInteger("column").value_or(0)};
}

static json::Value placeOrNull(const std::optional<Place> &place) {
  if (!place)
    return nullptr;
  return json::Object{{"file", textOrNull(place->file)},
                      {"line", place->line},
                      {"column", place->column}};
}

static constexpr std::pair<StringLiteral, std::string ReportEntry::*> kTexts[] =
    {{"severity", &ReportEntry::severity},
     {"rule", &ReportEntry::rule},
     {"class", &ReportEntry::kind},
     {"message", &ReportEntry::message},
     {"node", &ReportEntry::node},
     {"op", &ReportEntry::op},
     {"pass", &ReportEntry::pass},
     {"pattern", &ReportEntry::pattern},
     {"at_fault", &ReportEntry::atFault},
     {"fingerprint", &ReportEntry::fingerprint}};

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

ReportEntry::ReportEntry(const Finding &finding)
    : severity(nameOf(finding.severity)), rule(finding.ruleId),
      kind(finding.ruleClass), message(finding.message), node(finding.nodeName),
      op(finding.opName), pass(finding.pass), pattern(finding.pattern),
      atFault(nameOf(finding.atFault)), place(placeOf(finding.location)) {
  unchecked = finding.unchecked;
  function = finding.function;
  proved = finding.proved;
  for (const Finding::Note &note : finding.notes)
    notes.push_back(
        {note.text, note.location ? placeOf(*note.location) : place});
}

ReportEntry::ReportEntry(const json::Object &object) : place(placeOf(object)) {
  for (auto [key, field] : kTexts)
    this->*field = object.getString(key).value_or("");
  unchecked = object.getString("unchecked").value_or("");
  function = object.getString("function").value_or("");
  if (const json::Object *counts = object.getObject("proved"))
    for (const auto &[covers, count] : *counts)
      proved[covers.str()] = count.getAsInteger().value_or(0);
  if (const json::Array *values = object.getArray("notes"))
    for (const json::Value &value : *values)
      if (const json::Object *note = value.getAsObject())
        notes.push_back(
            {note->getString("message").value_or("").str(), placeOf(*note)});
}

json::Value ReportEntry::toJson() const {
  json::Object object;
  for (auto [key, field] : kTexts)
    object[key] = textOrNull(this->*field);
  if (!unchecked.empty())
    object["unchecked"] = unchecked;
  if (!function.empty())
    object["function"] = textOrNull(function);
  json::Object counts;
  for (const auto &[covers, count] : proved)
    counts[covers] = count;
  if (!proved.empty())
    object["proved"] = std::move(counts);
  object["location"] = placeOrNull(place);
  json::Array values;
  for (const Note &note : notes) {
    json::Object value;
    value["message"] = textOrNull(note.message);
    value["location"] = placeOrNull(note.place);
    values.push_back(std::move(value));
  }
  object["notes"] = std::move(values);
  return object;
}

void printJsonReport(ArrayRef<ReportEntry> entries, raw_ostream &os,
                     unsigned indent) {
  json::OStream stream(os, indent);
  stream.object([&] {
    stream.attribute("version", kReportVersion);
    stream.attribute("guard", GUARD_VERSION);
    stream.attribute("mlir", kMlirVersion);
    stream.attributeArray("findings", [&] {
      for (const ReportEntry &entry : entries)
        stream.value(entry.toJson());
    });
  });
  os << '\n';
}

void printTextReport(ArrayRef<ReportEntry> entries, raw_ostream &os) {
  auto start = [&](const std::optional<Place> &place, StringRef severity,
                   StringRef message) -> raw_ostream & {
    if (place)
      os << printable(place->file, 4096) << ':' << place->line << ':'
         << place->column << ": ";
    return os << severity << ": " << printable(message, SIZE_MAX);
  };
  for (const ReportEntry &entry : entries) {
    start(entry.place, entry.severity, entry.message)
        << attribution(entry.node, entry.rule) << '\n';
    for (const ReportEntry::Note &note : entry.notes)
      start(note.place, "note", note.message) << '\n';
  }
}

} // namespace mlir::guard
