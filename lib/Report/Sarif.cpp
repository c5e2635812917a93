// Findings as SARIF 2.1.0, of the shape that GitHub code scanning takes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Catalogue.h"
#include "Compat/Release.h"
#include "SourceText.h"
#include "Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::guard {
namespace {
namespace json = llvm::json;

std::string toUri(StringRef file) {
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
  return json::Object{
      {"text", json::isUTF8(escaped) ? escaped : json::fixUTF8(escaped)}};
}

/// What robust mode meets, and MLIR's own diagnostics, have no rule of Guard's.
std::string ruleIdOf(const ReportEntry &entry) {
  if (!entry.rule.empty())
    return entry.rule;
  return entry.kind.empty() ? "mlir" : "robust-" + entry.kind;
}

/// Any other error than that of a rule, a pass or a comparison means that the
/// file was not checked.
bool stopsChecking(const ReportEntry &entry) {
  return entry.isError() && entry.rule.empty() && entry.pass.empty() &&
         entry.kind != "wrong-value";
}

/// The most severe, in the order in which they came.
std::vector<const ReportEntry *> choose(ArrayRef<ReportEntry> entries,
                                        size_t count) {
  std::vector<const ReportEntry *> chosen;
  for (StringRef severity : {"error", "warning", "remark"})
    for (const ReportEntry &entry : entries)
      if (entry.severity == severity && chosen.size() < count)
        chosen.push_back(&entry);
  llvm::sort(chosen);
  return chosen;
}

json::Object describeRule(StringRef id, const Rule *rule) {
  std::string summary = id == "mlir" ? "MLIR or Guard refused the input."
                                     : "A supervised run met a fault.";
  if (id == "robust-not-checked")
    summary = "A part of the input was not checked.";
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

class SarifWriter {
public:
  SarifWriter(llvm::MemoryBufferRef input, raw_ostream &os, unsigned indent)
      : inputFile(input.getBufferIdentifier()), source(input), out(os, indent) {
  }

  void write(ArrayRef<ReportEntry> entries, const RuleRegistry &registry,
             size_t maxResults) {
    std::vector<const ReportEntry *> results = choose(entries, maxResults);
    json::Array rules;
    for (const ReportEntry &entry : entries)
      if (std::string id = ruleIdOf(entry);
          indexOfRule.try_emplace(id, rules.size()).second)
        rules.push_back(describeRule(id, registry.lookup(id)));
    json::Object driver{{"name", "Guard"},
                        {"semanticVersion", GUARD_VERSION},
                        {"properties", json::Object{{"mlir", kMlirVersion}}},
                        {"rules", std::move(rules)}};
    out.object([&] {
      out.attribute("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
      out.attribute("version", "2.1.0");
      out.attributeArray("runs", [&] {
        out.object([&] {
          out.attribute("tool", json::Object{{"driver", std::move(driver)}});
          out.attribute("columnKind", "utf16CodeUnits");
          out.attributeArray("invocations",
                             [&] { writeInvocation(entries, results.size()); });
          out.attributeArray("results", [&] {
            for (const ReportEntry *entry : results)
              out.object([&] { writeResult(*entry); });
          });
        });
      });
    });
  }

private:
  void writeInvocation(ArrayRef<ReportEntry> entries, size_t shown) {
    const auto *failure = llvm::find_if(entries, stopsChecking);
    out.object([&] {
      out.attribute("executionSuccessful", failure == entries.end());
      out.attributeArray("toolExecutionNotifications", [&] {
        if (failure != entries.end())
          out.object([&] { writeLevelAndPlace(*failure, failure->message); });
        if (shown < entries.size())
          out.value(json::Object{
              {"level", "warning"},
              {"message",
               toMessage("left out " + std::to_string(entries.size() - shown) +
                         " of " + std::to_string(entries.size()) +
                         " results, the least severe, to stay within GitHub's "
                         "limit; the JSON report has all")}});
      });
    });
  }

  StringRef uriOf(StringRef file) {
    std::string &uri = uris[file];
    if (uri.empty())
      uri = toUri(pathInRepository(file));
    return uri;
  }

  /// Code scanning drops a result without a place, so one that has none is put
  /// at the top of the input.
  void writePlace(const std::optional<ReportEntry::Place> &place) {
    StringRef uri =
        uriOf(place && !place->file.empty() ? place->file : inputFile);
    int64_t line = std::max<int64_t>(place ? place->line : 1, 1);
    out.attributeObject("physicalLocation", [&] {
      out.attributeObject("artifactLocation",
                          [&] { out.attribute("uri", uri); });
      out.attributeObject("region", [&] {
        out.attribute("startLine", line);
        out.attribute("endLine", line);
        if (auto columns = place ? source.columnsAt(*place) : std::nullopt) {
          out.attribute("startColumn", columns->first);
          out.attribute("endColumn", columns->second);
        }
      });
    });
  }

  void writeLevelAndPlace(const ReportEntry &entry, StringRef text) {
    out.attribute("level",
                  entry.severity == "remark" ? "note" : entry.severity);
    out.attribute("message", toMessage(text));
    out.attributeArray("locations",
                       [&] { out.object([&] { writePlace(entry.place); }); });
  }

  void writeResult(const ReportEntry &entry) {
    std::string id = ruleIdOf(entry);
    out.attribute("ruleId", id);
    out.attribute("ruleIndex", indexOfRule.lookup(id));
    // Viewers show a related location only on request, so the notes go here
    // too.
    std::string text = entry.message + attribution(entry.node, /*rule=*/"");
    for (const ReportEntry::Note &note : entry.notes)
      text += "\n" + note.message;
    writeLevelAndPlace(entry, text);
    // The locations in bytecode name the frontend's own source.
    if (entry.place && !entry.place->file.empty() &&
        entry.place->file != inputFile)
      out.attribute("analysisTarget", json::Object{{"uri", uriOf(inputFile)}});
    if (!entry.fingerprint.empty())
      out.attributeObject("partialFingerprints", [&] {
        out.attribute("guardFingerprint/v1", entry.fingerprint);
      });
    out.attributeArray("relatedLocations", [&] {
      int64_t count = 0;
      for (const ReportEntry::Note &note : entry.notes)
        if (!(note.place == entry.place))
          out.object([&] {
            out.attribute("id", count++);
            out.attribute("message", toMessage(note.message));
            writePlace(note.place);
          });
    });
  }

  StringRef inputFile;
  SourceText source;
  json::OStream out;
  llvm::StringMap<size_t> indexOfRule;
  llvm::StringMap<std::string> uris;
};

} // namespace

void printSarifReport(ArrayRef<ReportEntry> entries,
                      const RuleRegistry &registry, llvm::MemoryBufferRef input,
                      raw_ostream &os, unsigned indent, size_t maxResults) {
  SarifWriter(input, os, indent).write(entries, registry, maxResults);
  os << '\n';
}

} // namespace mlir::guard
