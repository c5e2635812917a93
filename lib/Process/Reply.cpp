// How results get from a child process to its parent.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reply.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::guard {

namespace json = llvm::json;

static constexpr StringLiteral kEndMark = "guard-end";

void writeTrailer(raw_ostream &reply, const json::Value &trailer) {
  uint64_t start = reply.tell();
  reply << trailer;
  llvm::support::endian::write(reply, start, llvm::endianness::little);
  reply << kEndMark;
}

Reply::Reply(const llvm::MemoryBuffer &buffer) {
  StringRef bytes = buffer.getBuffer();
  if (!bytes.consume_back(kEndMark) || bytes.size() < sizeof(uint64_t))
    return;
  bytes = bytes.drop_back(sizeof(uint64_t));
  uint64_t start = llvm::support::endian::read64le(bytes.end());
  llvm::Expected<json::Value> parsed = json::parse(bytes.substr(start));
  if (!parsed) {
    llvm::consumeError(parsed.takeError());
    return;
  }
  payload = bytes.take_front(start);
  if (json::Array *array = parsed->getAsArray())
    trailer = std::move(*array);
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
  return std::array{&finding.message, &finding.ruleId,   &finding.ruleClass,
                    &finding.opName,  &finding.nodeName, &finding.pass,
                    &finding.pattern};
}

/// JSON takes only UTF-8, and names in IR may be any bytes.
static json::Value encodeText(StringRef text) { return llvm::toHex(text); }

static std::string decodeText(const json::Value &value) {
  return llvm::fromHex(value.getAsString().value_or(""));
}

json::Array encodeFindings(ArrayRef<Finding> findings) {
  json::Array encoded;
  for (const Finding &finding : findings) {
    json::Array fields{static_cast<int>(finding.severity),
                       static_cast<int>(finding.atFault),
                       encodeText(encodeLocation(finding.location))};
    for (const std::string *text : textFieldsOf(finding))
      fields.push_back(encodeText(*text));
    for (const Finding::Note &note : finding.notes) {
      fields.push_back(
          encodeText(note.location ? encodeLocation(*note.location) : ""));
      fields.push_back(encodeText(note.text));
    }
    encoded.push_back(std::move(fields));
  }
  return encoded;
}

std::vector<Finding> decodeFindings(const json::Array &encoded,
                                    MLIRContext *context) {
  std::vector<Finding> findings;
  for (const json::Value &entry : encoded) {
    const json::Array &fields = *entry.getAsArray();
    Finding &finding =
        findings.emplace_back(decodeLocation(decodeText(fields[2]), context));
    finding.severity =
        static_cast<DiagnosticSeverity>(*fields[0].getAsInteger());
    finding.atFault = static_cast<AtFault>(*fields[1].getAsInteger());
    size_t next = 3;
    for (std::string *text : textFieldsOf(finding))
      *text = decodeText(fields[next++]);
    for (; next + 1 < fields.size(); next += 2) {
      std::string place = decodeText(fields[next]);
      finding.notes.push_back(
          {place.empty() ? std::nullopt
                         : std::optional(decodeLocation(place, context)),
           decodeText(fields[next + 1])});
    }
  }
  return findings;
}

static constexpr StringLiteral kReferencePrefix = "guard_parent_resource_";

/// Gives each resource attribute under `op` the handle that `rebind` returns.
static void rebindResources(
    Operation *op,
    function_ref<DenseResourceElementsHandle(DenseResourceElementsHandle)>
        rebind) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](DenseResourceElementsAttr attr) -> std::optional<Attribute> {
        return DenseResourceElementsAttr::get(attr.getType(),
                                              rebind(attr.getRawHandle()));
      });
  replacer.recursivelyReplaceElementsIn(op);
}

IRTransfer::IRTransfer(Operation *root) : root(root) {
  rebindResources(root, [&](DenseResourceElementsHandle handle) {
    resources.push_back(handle);
    return handle;
  });
}

LogicalResult IRTransfer::send(raw_ostream &reply) {
  llvm::DenseMap<const void *, DenseResourceElementsHandle> references;
  auto &manager =
      DenseResourceElementsHandle::getManagerInterface(root->getContext());
  for (auto [index, handle] : llvm::enumerate(resources))
    references.try_emplace(
        handle.getResource(),
        manager.insert((kReferencePrefix + Twine(index)).str()));
  if (!resources.empty())
    rebindResources(root, [&](DenseResourceElementsHandle handle) {
      auto found = references.find(handle.getResource());
      return found == references.end() ? handle : found->second;
    });
  return writeBytecodeToFile(root, reply);
}

LogicalResult IRTransfer::receive(StringRef payload) {
  // Bytecode must lie as aligned as the resources in it.
  constexpr size_t kAlignment = 4096;
  auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      payload.size(), "result", llvm::Align(kAlignment));
  llvm::copy(payload, buffer->getBufferStart());
  Block block;
  ParserConfig config(root->getContext(), /*verifyAfterParse=*/false);
  if (failed(readBytecodeFile(buffer->getMemBufferRef(), &block, config)) ||
      block.empty())
    return failure();

  Operation *result = &block.front();
  if (!resources.empty())
    rebindResources(result, [&](DenseResourceElementsHandle handle) {
      StringRef key = handle.getKey();
      size_t index = 0;
      bool isReference = key.consume_front(kReferencePrefix) &&
                         !key.consumeInteger(10, index) &&
                         index < resources.size();
      return isReference ? resources[index] : handle;
    });
  root->setAttrs(result->getAttrDictionary());
  for (auto [target, source] :
       llvm::zip(root->getRegions(), result->getRegions()))
    target.takeBody(source);
  return success();
}

} // namespace mlir::guard
