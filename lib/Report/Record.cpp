// What guard-wrap --observe keeps of one run, for mlir-guard report.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Record.h"

#include "Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::guard {

namespace json = llvm::json;

constexpr int kRecordVersion = 1;

static std::string asUTF8(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

std::string Record::print(StringRef text) const {
  constexpr size_t kMaxLineLength = 4096;
  SmallVector<StringRef, 0> all;
  if (!findings.empty())
    text.split(all, '\n');
  json::Array entries;
  json::Object lines, reasons, named;
  for (const ReportEntry &entry : findings) {
    entries.push_back(entry.toJson());
    if (entry.place && entry.place->file == input &&
        static_cast<size_t>(entry.place->line - 1) < all.size())
      lines[std::to_string(entry.place->line)] =
          asUTF8(all[entry.place->line - 1].take_front(kMaxLineLength));
  }
  for (const auto &[reason, count] : notChecked)
    reasons[asUTF8(reason)] = count;
  for (const auto &[reason, functions] : uncheckedFunctions)
    named[asUTF8(reason)] = json::Array(llvm::map_range(functions, asUTF8));
  json::Value record = json::Object{{"version", kRecordVersion},
                                    {"command", asUTF8(command)},
                                    {"input", asUTF8(input)},
                                    {"lines", std::move(lines)},
                                    {"findings", std::move(entries)},
                                    {"same", same},
                                    {"proved", proved},
                                    {"not_checked", std::move(reasons)},
                                    {"functions", std::move(named)},
                                    {"refused", refused}};
  return llvm::formatv("{0}\n", record);
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
Record::readFindings(StringRef printed, std::vector<ReportEntry> &findings) {
  llvm::Expected<json::Value> value = json::parse(printed);
  if (!value)
    return value.takeError();
  const json::Object *record = value->getAsObject();
  const json::Array *entries = record ? record->getArray("findings") : nullptr;
  const json::Object *lines = record ? record->getObject("lines") : nullptr;
  if (!entries || !lines)
    return makeError("it is no record of guard-wrap --observe");
  for (const json::Value &entry : *entries)
    if (const json::Object *object = entry.getAsObject())
      findings.emplace_back(*object);
  std::vector<StringRef> all;
  for (const auto &[key, line] : *lines)
    if (unsigned number = 0; llvm::to_integer(key, number, 10) && number > 0) {
      all.resize(std::max<size_t>(all.size(), number));
      all[number - 1] = line.getAsString().value_or("");
    }
  return llvm::MemoryBuffer::getMemBufferCopy(
      llvm::join(all, "\n"), record->getString("input").value_or(""));
}

} // namespace mlir::guard
