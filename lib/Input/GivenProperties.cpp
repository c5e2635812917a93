// Compares the properties in the text of generic ops with those that the ops
// have. What is wrong with the text is left for the parser to say.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "GivenProperties.h"

#include "Compat/OtherReleases.h"
#include "Compat/Release.h"
#include "Support/Lexing.h"
#include "Support/Text.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Memory.h"

namespace mlir::guard {

static bool isInName(char character) {
  return llvm::isAlnum(character) || character == '_' || character == '$' ||
         character == '.' || character == '-';
}

static StringRef skipBlanks(StringRef text) {
  while ((text = text.drop_while(llvm::isSpace)).starts_with("//"))
    text = text.split('\n').second;
  return text;
}

/// Up to the first of `ends` that is outside of brackets, strings and comments.
static StringRef takeBalanced(StringRef text, StringRef ends) {
  size_t depth = 0, i = 0;
  for (; i < text.size(); ++i) {
    char character = text[i];
    if (llvm::isAlnum(character))
      continue;
    if (depth == 0 && ends.contains(character))
      break;
    if (character == '"')
      i = endOfString(text, i);
    else if (text.substr(i).starts_with("//"))
      i = std::min(text.find('\n', i), text.size());
    else if (text.substr(i).starts_with("->"))
      ++i;
    // Weights are passed over at once.
    else if (character == '<' && text.take_front(i).ends_with("dense") &&
             !text.substr(i, 64).contains('"'))
      i = std::min(text.find('>', i), text.size());
    // Comparisons stand only within parentheses, where nothing can end.
    else if (character == '(')
      i = endOfBrackets(text, i) - 1;
    else if (StringRef("<[{").contains(character))
      ++depth;
    else if (depth > 0 && StringRef(">]}").contains(character))
      --depth;
  }
  return text.take_front(i);
}

/// Attributes are not all of them: a property may be plain data.
static bool hasProperty(RegisteredOperationName op, StringRef name) {
  if (llvm::is_contained(op.getAttributeNames(), name) ||
      name == "operand_segment_sizes" || name == "result_segment_sizes")
    return true;
  MLIRContext *context = op.getIdentifier().getContext();
  OwningOpRef<Operation *> blank =
      Operation::create(OperationState(UnknownLoc::get(context), op));
  auto all =
      dyn_cast_or_null<DictionaryAttr>(blank->getPropertiesAsAttribute());
  return all && all.contains(name);
}

static bool refusesString(RegisteredOperationName op, StringRef name,
                          StringRef quoted) {
  MLIRContext *context = op.getIdentifier().getContext();
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  NamedAttrList given;
  given.set(name, StringAttr::get(context, quoted.trim('"')));
  return failed(op.verifyInherentAttrs(
      given, [&] { return emitError(UnknownLoc::get(context)); }));
}

GivenProperties::GivenProperties(llvm::MemoryBufferRef file,
                                 const DialectRegistry &registry)
    : file(file) {
  if (isBytecode(file))
    return;
  scan();
  blankHarmless(registry);
}

void GivenProperties::scan() {
  StringRef text = file.getBuffer();
  size_t slash = text.find('/');
  for (size_t i = 0, quote = text.find('"'); quote != StringRef::npos;) {
    if (slash < quote) {
      i = text[slash + 1] == '/' ? text.find('\n', slash) : slash + 1;
    } else {
      i = endOfString(text, quote) + 1;
      readList(text.slice(quote + 1, i - 1), text.substr(i));
      readQuotedMode(quote, i);
    }
    if (slash < i)
      slash = text.find('/', i);
    if (quote < i)
      quote = text.find('"', i);
  }
}

void GivenProperties::readList(StringRef op, StringRef rest) {
  auto consume = [&](StringRef token) {
    rest = skipBlanks(rest);
    return rest.consume_front(token);
  };
  auto skipNames = [&] {
    while (consume("%") || consume("#") || consume("^") || consume(","))
      rest = rest.drop_while(isInName);
  };
  if (!consume("(") || (skipNames(), !consume(")")) ||
      (consume("[") && (skipNames(), !consume("]"))) || !consume("<"))
    return;
  const char *start = rest.data() - 1;
  bool isAlias = consume("#");
  if (isAlias)
    rest = definitionOf(rest.take_while(isInName));
  if (!consume("{"))
    return;
  size_t first = properties.size();
  do {
    bool isQuoted = consume("\"");
    StringRef name =
        isQuoted ? rest.split('"').first : rest.take_while(isInName);
    rest = rest.substr(name.size() + isQuoted);
    StringRef value = consume("=") ? takeBalanced(rest, ",}") : "";
    rest = rest.substr(value.size());
    if (!name.empty())
      properties.push_back({op, name, skipBlanks(value).rtrim(), {}});
  } while (consume(","));
  if (!isAlias && consume("}") && consume(">"))
    for (Property &property : llvm::drop_begin(properties, first))
      property.list = StringRef(start, rest.data() - start);
}

void GivenProperties::readQuotedMode(size_t start, size_t end) {
  constexpr size_t kMaxOpLength = 1000;
  StringRef text = file.getBuffer();
  StringRef before = text.take_front(start).take_back(kMaxOpLength).rtrim();
  before = before.consume_back("=") ? before.rtrim() : "";
  if (!before.ends_with("mode"))
    return;
  StringRef name = before.substr(before.find_last_of("{, \t\n") + 1);
  // The op starts after the signature of the one before it. An upgrade has
  // given its name a capital.
  if (size_t arrow = before.rfind("->"); arrow != StringRef::npos)
    before = before.substr(arrow);
  StringRef op =
      before.substr(before.rfind_insensitive("tosa.")).take_while(isInName);
  if (!op.empty())
    properties.push_back({op, name, text.slice(start, end), text.substr(end, 0),
                          /*isQuotedMode=*/true});
}

StringRef GivenProperties::definitionOf(StringRef alias) {
  if (!aliases) {
    aliases.emplace();
    for (StringRef line : llvm::split(file.getBuffer(), '\n'))
      if (line = line.ltrim(); line.consume_front("#"))
        aliases->try_emplace(line.take_while(isInName),
                             line.split('=').second.trim());
  }
  return aliases->lookup(alias);
}

bool GivenProperties::isHarmless(const Property &property) {
  constexpr size_t kMaxLength = 1000;
  std::string value;
  for (StringRef rest = property.value.take_front(kMaxLength);
       !rest.empty() && value.size() < kMaxLength;) {
    StringRef name = rest.drop_front().take_while(isInName);
    StringRef definition = rest.starts_with("#") && !name.contains('.')
                               ? definitionOf(name).take_front(kMaxLength)
                               : "";
    value += definition.empty() ? rest.take_front() : definition;
    rest = rest.substr(definition.empty() ? 1 : 1 + name.size());
  }
  // The type of the result ends the line.
  StringRef type =
      !property.list.data()
          ? ""
          : file.getBuffer()
                .substr(property.list.end() - file.getBufferStart(), kMaxLength)
                .split('\n')
                .first.rsplit("-> tensor<")
                .second;
  return ForeignAttribute{property.op, property.name, value,
                          type.ltrim("0123456789?*x").split('>').first}
      .isHarmless();
}

void GivenProperties::blankHarmless(const DialectRegistry &registry) {
  std::optional<MLIRContext> context;
  llvm::StringMap<bool> lacksProperties;
  auto isRefused = [&](StringRef op) {
    auto [entry, isNew] = lacksProperties.try_emplace(op, false);
    // Without its extensions, a dialect takes next to no time to load.
    if (auto load = isNew ? registry.getDialectAllocator(op.split('.').first)
                          : nullptr) {
      if (!context)
        context.emplace(MLIRContext::Threading::DISABLED);
      load(&*context);
      auto name = RegisteredOperationName::lookup(op, &*context);
      entry->second = name && name->getAttributeNames().empty() &&
                      name->getOpPropertyByteSize() == 0;
    }
    return entry->second;
  };
  for (ArrayRef<Property> rest = properties; !rest.empty();) {
    StringRef op = rest.front().op, list = rest.front().list;
    ArrayRef<Property> ofOp = rest.take_while(
        [&](const Property &each) { return each.op.data() == op.data(); });
    rest = rest.drop_front(ofOp.size());
    auto known = lacksProperties.find(op);
    if ((known != lacksProperties.end() && !known->second) ||
        ofOp.front().value.starts_with("dense") ||
        !llvm::all_of(ofOp,
                      [&](const Property &each) { return isHarmless(each); }) ||
        !isRefused(op))
      continue;
    using llvm::sys::Memory;
    char *bytes = const_cast<char *>(list.data());
    if (!Memory::protectMappedMemory({bytes, list.size()},
                                     Memory::MF_READ | Memory::MF_WRITE))
      std::replace_if(
          bytes, bytes + list.size(), [](char c) { return c != '\n'; }, ' ');
  }
  llvm::erase_if(properties, [](const Property &property) {
    return property.list.starts_with(" ");
  });
}

std::vector<Finding> GivenProperties::findDropped(MLIRContext &context) {
  if (isBytecode(file))
    return findUnreadProperties(file, context);
  std::vector<Finding> findings;
  llvm::DenseSet<std::pair<StringRef, StringRef>> settled;
  StringRef text = file.getBuffer();
  size_t line = 1, counted = 0;
  for (const Property &property : properties) {
    // A mode is judged by its value, and not by its name alone.
    std::pair key(property.op,
                  property.isQuotedMode ? property.value : property.name);
    if (!settled.insert(key).second)
      continue;
    context.getOrLoadDialect(property.op.split('.').first);
    auto op = RegisteredOperationName::lookup(property.op, &context);
    if (!op || (property.isQuotedMode
                    ? !refusesString(*op, property.name, property.value)
                    : hasProperty(*op, property.name)))
      continue;
    if (isHarmless(property)) {
      settled.erase(key);
      continue;
    }
    size_t offset = property.op.data() - text.data();
    line += text.slice(std::exchange(counted, offset), offset).count('\n');
    // At column 0, since the line may hold weights.
    Finding &finding = findings.emplace_back(
        FileLineColLoc::get(&context, file.getBufferIdentifier(), line, 0));
    finding.opName = property.op;
    finding.atFault = AtFault::Input;
    finding.message = llvm::formatv(
        "'{0}' op has the property '{1}'{2}, which MLIR {3} does not know, so "
        "its meaning would be lost",
        property.op, printable(property.name),
        property.isQuotedMode ? " as " + printable(property.value) : "",
        kMlirRelease);
    finding.note(property.isQuotedMode
                     ? "add --tosa-upgrade, or upgrade=True in Python"
                     : ForeignAttribute{property.op, property.name}.advise());
  }
  return findings;
}

} // namespace mlir::guard
