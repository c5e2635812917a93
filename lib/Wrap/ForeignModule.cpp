// A tool's IR, held as ops that are not registered.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ForeignModule.h"

#include "Input/Parse.h"
#include "Support/Lexing.h"
#include "Support/OpQueries.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::guard::wrap {

/// Five digits follow each, to make an integer type and a string.
constexpr StringLiteral kTypePrefix = "si161", kAttributePrefix = "\"guard:";
constexpr size_t kDigits = 5, kMaxStandIns = 100000,
                 kFirstStandInWidth = 161 * kMaxStandIns;
constexpr StringLiteral kHiddenDialect = "guard_hidden.";
constexpr StringLiteral kHiddenName = "guard.hidden";
/// Properties are held as attributes, where they can be seen. This lists them.
constexpr StringLiteral kPropertiesName = "guard.properties";

static bool isInName(char character) {
  return llvm::isAlnum(character) || StringRef("_$.").contains(character);
}

/// Gives `replace` each `#name` and `!name`, and the text from there on. That
/// adds to the result, and returns how much it has taken; 0 leaves it as it is.
static std::string replaceNames(
    StringRef text,
    function_ref<size_t(StringRef name, StringRef rest, std::string &result)>
        replace) {
  std::string result;
  result.reserve(text.size());
  for (size_t i = 0, end = 0; i < text.size(); i = end) {
    end = std::min(text.find_first_of("\"#!", i + 1), text.size());
    if (text[i] == '"') {
      end = endOfString(text, i) + 1;
    } else if (StringRef name = text.substr(i + 1).take_while(isInName);
               StringRef("#!").contains(text[i]) && !name.empty() &&
               !llvm::isDigit(name.front())) {
      if (size_t taken = replace(text.substr(i, name.size() + 1),
                                 text.substr(i), result)) {
        end = i + taken;
        continue;
      }
    }
    result += text.slice(i, end);
  }
  return result;
}

/// Puts its value in the place of each alias. Those of locations stay, and are
/// added to `locations`: they may share so much that they cannot be spelled
/// out.
static std::string inlineAliases(StringRef text, llvm::StringSet<> &locations) {
  llvm::StringMap<std::string> values;
  auto expand = [&](StringRef name, StringRef rest, std::string &result) {
    auto found = values.find(name);
    if (found == values.end() || rest.substr(name.size()).starts_with("<"))
      return size_t{0};
    result += found->second;
    return name.size();
  };
  std::string result;
  for (StringRef line : llvm::split(text, '\n')) {
    bool isAlias = line.starts_with("#") || line.starts_with("!");
    auto [name, value] =
        isAlias ? line.split(" = ") : std::pair(line, StringRef());
    if (value.starts_with("loc("))
      locations.insert(name);
    if (value.empty() || value.starts_with("loc("))
      result += replaceNames(line, expand) + '\n';
    else
      values.try_emplace(name, replaceNames(value, expand));
  }
  return result;
}

std::string ForeignModule::conceal(StringRef text) {
  llvm::StringSet<> locations;
  auto forgetLocation = [&](StringRef name, StringRef, std::string &result) {
    if (!locations.contains(name))
      return size_t{0};
    result += "loc(unknown)";
    return name.size();
  };
  auto standIn = [&](StringRef name, StringRef rest, std::string &result) {
    if (locations.contains(name) || spellings.size() >= kMaxStandIns)
      return size_t{0};
    size_t size = rest.substr(name.size()).starts_with("<")
                      ? endOfBrackets(rest, name.size())
                      : name.size();
    auto [entry, isNew] = numbers.try_emplace(
        replaceNames(rest.take_front(size), forgetLocation), numbers.size());
    if (isNew)
      spellings.push_back(entry->first());
    bool isType = name.front() == '!';
    result +=
        llvm::formatv("{0}{1,0+5}{2}", isType ? kTypePrefix : kAttributePrefix,
                      entry->second, isType ? "" : "\"");
    return size;
  };
  return replaceNames(inlineAliases(text, locations), standIn);
}

std::string ForeignModule::reveal(StringRef text) const {
  std::string result = text.str();
  for (StringRef prefix : {kTypePrefix, kAttributePrefix}) {
    std::string masked = std::exchange(result, {});
    bool isQuoted = prefix == kAttributePrefix;
    for (StringRef rest = masked; !rest.empty();) {
      size_t start = std::min(rest.find(prefix), rest.size());
      result += rest.take_front(start);
      rest = rest.drop_front(start);
      size_t number = 0;
      StringRef digits = rest.substr(prefix.size(), kDigits);
      bool isStandIn = digits.size() == kDigits &&
                       !digits.getAsInteger(10, number) &&
                       number < spellings.size();
      result += isStandIn ? spellings[number] : rest.take_front(prefix.size());
      rest = rest.substr(prefix.size() + (isStandIn ? kDigits + isQuoted : 0));
    }
  }
  return result;
}

ForeignModule::ForeignModule(StringRef text, MLIRContext &context)
    : module(parse(text, context)) {}

OwningOpRef<ModuleOp> ForeignModule::parse(StringRef text,
                                           MLIRContext &context) {
  OwningOpRef<ModuleOp> parsed = parseQuietly({conceal(text), ""}, context);
  if (!parsed)
    return nullptr;
  parsed->walk([&](Operation *op) {
    auto properties = dyn_cast_or_null<DictionaryAttr>(
        op->isRegistered() ? Attribute() : op->getPropertiesAsAttribute());
    if (!properties)
      return;
    SmallVector<Attribute> names;
    NamedAttrList all(op->getRawDictionaryAttrs());
    for (NamedAttribute named : properties) {
      names.push_back(named.getName());
      all.set(named.getName(), named.getValue());
    }
    all.set(kPropertiesName, ArrayAttr::get(&context, names));
    *op->getPropertiesStorage().as<Attribute *>() = {};
    op->setDiscardableAttrs(all.getDictionary(&context));
  });
  return parsed;
}

bool ForeignModule::isStandIn(Type type) {
  return type.isSignedInteger() &&
         type.getIntOrFloatBitWidth() >= kFirstStandInWidth;
}

void ForeignModule::hide(Operation *op) {
  op->setDiscardableAttr(kHiddenName, UnitAttr::get(op->getContext()));
}

std::string ForeignModule::unhide(StringRef text) {
  std::string prefix = "\"" + kHiddenDialect.str();
  return llvm::join(llvm::to_vector(llvm::split(text, prefix)), "\"");
}

std::string ForeignModule::print(ModuleOp copy, bool withLocations) const {
  copy.walk([&](Operation *op) {
    if (op->removeDiscardableAttr(kHiddenName) && !op->isRegistered())
      op = respell(op, (kHiddenDialect + op->getName().getStringRef()).str(),
                   op->getAttrs());
    NamedAttrList all(op->getRawDictionaryAttrs()), properties;
    auto names = dyn_cast_or_null<ArrayAttr>(all.erase(kPropertiesName));
    if (!names)
      return;
    for (StringAttr name : names.getAsRange<StringAttr>())
      if (Attribute value = all.erase(name))
        properties.set(name, value);
    op->setDiscardableAttrs(all.getDictionary(op->getContext()));
    *op->getPropertiesStorage().as<Attribute *>() =
        properties.getDictionary(op->getContext());
  });
  std::string text;
  llvm::raw_string_ostream os(text);
  copy->print(os, OpPrintingFlags().assumeVerified().enableDebugInfo(
                      withLocations, /*prettyForm=*/false));
  return reveal(text);
}

} // namespace mlir::guard::wrap
