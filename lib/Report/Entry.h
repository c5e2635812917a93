// One entry of a report. As a json::Value it would take twenty times the room.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GUARD_LIB_REPORT_ENTRY_H
#define GUARD_LIB_REPORT_ENTRY_H

#include "Support/Finding.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::guard {

class RuleRegistry;

/// It outlives its finding's context. An empty text stands for null.
struct ReportEntry {
  struct Place {
    bool operator==(const Place &other) const {
      return std::tie(file, line, column) ==
             std::tie(other.file, other.line, other.column);
    }

    std::string file;
    /// 0 where it is not known. A column counts bytes.
    int64_t line = 0, column = 0;
  };
  struct Note {
    std::string message;
    std::optional<Place> place;
  };

  explicit ReportEntry(const Finding &finding);
  /// An error that has no place in any IR.
  explicit ReportEntry(StringRef error) : message(error) {}
  explicit ReportEntry(const llvm::json::Object &object);
  llvm::json::Value toJson() const;

  bool isError() const { return severity == "error"; }

  std::string severity = "error", rule, kind, message, node, op, pass, pattern;
  std::string atFault = "unknown", fingerprint;
  /// "some" or "all", if it tells that so much of the input was not checked.
  std::string unchecked;
  /// Of a difference or a proof.
  std::string function;
  std::map<std::string, unsigned> proved;
  std::optional<Place> place;
  std::vector<Note> notes;
};

void printJsonReport(ArrayRef<ReportEntry> entries, raw_ostream &os,
                     unsigned indent);
/// Without the source lines that MLIR shows.
void printTextReport(ArrayRef<ReportEntry> entries, raw_ostream &os);

/// GitHub refuses a run with more.
inline constexpr size_t kMaxSarifResults = 25000;

/// `input` has the name of the checked file, and its text if that could be
/// read. Past `maxResults`, the least severe entries are only counted.
void printSarifReport(ArrayRef<ReportEntry> entries,
                      const RuleRegistry &registry, llvm::MemoryBufferRef input,
                      raw_ostream &os, unsigned indent, size_t maxResults);

} // namespace mlir::guard

#endif // GUARD_LIB_REPORT_ENTRY_H
