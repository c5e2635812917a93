// How results get from a child process to its parent.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reply.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/AsmState.h"
#include "llvm/Support/EndianStream.h"

namespace mlir::guard {

namespace endian = llvm::support::endian;

static constexpr StringLiteral kEndMark = "guard-end";

void writeField(raw_ostream &os, StringRef field) {
  endian::write<uint64_t>(os, field.size(), llvm::endianness::little);
  os << field;
}

StringRef readField(StringRef &fields) {
  uint64_t size =
      fields.size() < sizeof(size) ? 0 : endian::read64le(fields.data());
  StringRef field = fields.substr(sizeof(size), size);
  fields = fields.substr(sizeof(size) + field.size());
  return field;
}

void writeTrailer(raw_ostream &reply, StringRef fields) {
  uint64_t start = reply.tell();
  reply << fields;
  endian::write(reply, start, llvm::endianness::little);
  reply << kEndMark;
}

Reply::Reply(const llvm::MemoryBuffer &buffer) {
  StringRef bytes = buffer.getBuffer();
  if (!bytes.consume_back(kEndMark) || bytes.size() < sizeof(uint64_t))
    return;
  bytes = bytes.drop_back(sizeof(uint64_t));
  payload = bytes.take_front(endian::read64le(bytes.end()));
  trailer = bytes.drop_front(payload.size());
}

std::string encodeLocation(Location location) {
  std::string text;
  llvm::raw_string_ostream os(text);
  // Not the flags of the command line, which may ask for a form that does not
  // parse.
  AsmState state(location.getContext(),
                 OpPrintingFlags().enableDebugInfo(true, /*prettyForm=*/false));
  Attribute(abridged(location)).print(os, state);
  return text;
}

Location decodeLocation(StringRef text, MLIRContext *context) {
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  auto location = dyn_cast_or_null<LocationAttr>(parseAttribute(text, context));
  return location ? Location(location) : UnknownLoc::get(context);
}

/// The text fields of a finding, in the order that they are sent.
template <typename FindingT>
static auto textFieldsOf(FindingT &finding) {
  return std::array{&finding.message, &finding.ruleId,    &finding.ruleClass,
                    &finding.opName,  &finding.nodeName,  &finding.pass,
                    &finding.pattern, &finding.unchecked, &finding.function};
}

std::string encodeFindings(ArrayRef<Finding> findings) {
  std::string fields;
  llvm::raw_string_ostream os(fields);
  for (const Finding &finding : findings) {
    writeItems<size_t>(os, {static_cast<size_t>(finding.severity),
                            static_cast<size_t>(finding.atFault),
                            finding.notes.size(), finding.proved.size()});
    writeField(os, encodeLocation(finding.location));
    for (const std::string *text : textFieldsOf(finding))
      writeField(os, *text);
    for (const auto &[covers, count] : finding.proved) {
      writeField(os, covers);
      writeItems<unsigned>(os, count);
    }
    for (const Finding::Note &note : finding.notes) {
      writeField(os, note.location ? encodeLocation(*note.location) : "");
      writeField(os, note.text);
    }
  }
  return fields;
}

std::vector<Finding> decodeFindings(StringRef fields, MLIRContext *context) {
  std::vector<Finding> findings;
  for (std::vector<size_t> head;
       (head = readItems<size_t>(fields)).size() == 4;) {
    Finding &finding =
        findings.emplace_back(decodeLocation(readField(fields), context));
    finding.severity = static_cast<DiagnosticSeverity>(head[0]);
    finding.atFault = static_cast<AtFault>(head[1]);
    for (std::string *text : textFieldsOf(finding))
      *text = readField(fields);
    while (finding.proved.size() < head[3] && !fields.empty()) {
      unsigned &count = finding.proved[readField(fields).str()];
      for (unsigned number : readItems<unsigned>(fields))
        count = number;
    }
    while (finding.notes.size() < head[2] && !fields.empty()) {
      StringRef place = readField(fields);
      finding.note(readField(fields));
      if (!place.empty())
        finding.notes.back().location = decodeLocation(place, context);
    }
  }
  return findings;
}

} // namespace mlir::guard
