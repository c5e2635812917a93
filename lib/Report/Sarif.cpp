// Findings as SARIF 2.1.0.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guard/Report/Sarif.h"

#include "Guard/Compat/Release.h"
#include "Guard/Report/Catalogue.h"
#include "Guard/Support/Text.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace mlir::guard {
namespace {
namespace json = llvm::json;

/// Relative to the working directory where it lies below that, since code
/// scanning looks files up from the root of the repository.
std::string toUri(StringRef file) {
  SmallString<128> folder;
  if (!llvm::sys::fs::current_path(folder))
    file.consume_front((folder + "/").str());
  file = llvm::sys::path::remove_leading_dotslash(file);
  std::string uri = file.starts_with("/") ? "file://" : "";
  for (char byte : file) {
    if (llvm::isAlnum(byte) || StringRef("/-._~").contains(byte))
      uri += byte;
    else
      uri += "%" + llvm::toHex(StringRef(&byte, 1));
  }
  return uri;
}

/// In a message, braces are placeholders and `[text](target)` is a link.
json::Object toMessage(StringRef text) {
  bool looksLinked = text.contains("](");
  std::string escaped;
  for (char byte : text) {
    if (byte == '{' || byte == '}')
      escaped += byte;
    else if (looksLinked && StringRef("[]\\").contains(byte))
      escaped += '\\';
    escaped += byte;
  }
  return json::Object{{"text", escaped}};
}

json::Object toLocation(const json::Object *place, StringRef inputFile) {
  json::Object region{{"startLine", 1}};
  if (place) {
    inputFile = place->getString("file").value_or(inputFile);
    region["startLine"] = std::max<int64_t>(*place->getInteger("line"), 1);
    if (int64_t column = *place->getInteger("column"); column > 0)
      region["startColumn"] = column;
  }
  return json::Object{{"physicalLocation",
                       json::Object{{"artifactLocation",
                                     json::Object{{"uri", toUri(inputFile)}}},
                                    {"region", std::move(region)}}}};
}

/// What robust mode meets, and MLIR's own diagnostics, have no rule of Guard's.
std::string ruleIdOf(const json::Object &entry) {
  if (std::optional<StringRef> rule = entry.getString("rule"))
    return rule->str();
  std::optional<StringRef> faultClass = entry.getString("class");
  return faultClass ? "robust-" + faultClass->str() : "mlir";
}

json::Object describeRule(StringRef id, const Rule *rule) {
  std::string summary = id == "mlir" ? "MLIR or Guard refused the input."
                                     : "A supervised run met a fault.";
  std::string help = "The message names the cause.";
  if (rule) {
    summary = rule->summaryText;
    llvm::raw_string_ostream os(help = "");
    printRuleExplanation(*rule, os);
  }
  bool isWarning = rule && rule->isWarning;
  return json::Object{
      {"id", id.str()},
      {"shortDescription", json::Object{{"text", summary}}},
      {"fullDescription",
       json::Object{{"text", rule && !rule->explanationText.empty()
                                 ? summary + " " + rule->explanationText.str()
                                 : summary}}},
      {"help", json::Object{{"text", help}}},
      {"defaultConfiguration",
       json::Object{{"level", isWarning ? "warning" : "error"}}}};
}

json::Object toResult(const json::Object &entry, StringRef inputFile) {
  std::string text = entry.getString("message").value_or("").str();
  text += attribution(entry.getString("node").value_or(""), /*rule=*/"");
  // Viewers show a related location only on request, so the notes go here too.
  json::Array related;
  for (const json::Value &value : *entry.getArray("notes")) {
    const json::Object &note = *value.getAsObject();
    StringRef noteText = note.getString("message").value_or("");
    text += "\n" + noteText.str();
    if (*note.get("location") == *entry.get("location"))
      continue;
    json::Object location = toLocation(note.getObject("location"), inputFile);
    location["id"] = related.size();
    location["message"] = toMessage(noteText);
    related.push_back(std::move(location));
  }
  StringRef severity = *entry.getString("severity");
  return json::Object{
      {"level", severity == "remark" ? "note" : severity},
      {"message", toMessage(text)},
      {"locations",
       json::Array{toLocation(entry.getObject("location"), inputFile)}},
      {"relatedLocations", std::move(related)}};
}

} // namespace

void printSarifReport(const json::Array &entries, const RuleRegistry &registry,
                      StringRef inputFile, raw_ostream &os) {
  llvm::StringMap<size_t> indexOfRule;
  json::Array rules;
  json::Array results;
  for (const json::Value &entry : entries) {
    std::string id = ruleIdOf(*entry.getAsObject());
    auto [known, isNew] = indexOfRule.try_emplace(id, rules.size());
    if (isNew)
      rules.push_back(describeRule(id, registry.lookup(id)));
    json::Object result = toResult(*entry.getAsObject(), inputFile);
    result["ruleId"] = id;
    result["ruleIndex"] = known->second;
    results.push_back(std::move(result));
  }
  json::Object driver{{"name", "Guard"},
                      {"semanticVersion", GUARD_VERSION},
                      {"properties", json::Object{{"mlir", kMlirVersion}}},
                      {"rules", std::move(rules)}};
  json::Object run{{"tool", json::Object{{"driver", std::move(driver)}}},
                   {"results", std::move(results)}};
  os << llvm::formatv(
      "{0:2}\n",
      json::Value(json::Object{
          {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", json::Array{std::move(run)}}}));
}

} // namespace mlir::guard
