// Takes each op through the converters, and builds it for this release.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Upgrader.h"

#include "Input/ForeignAttributes.h"
#include "OldDialect.h"
#include "Support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::guard::upgrade {

Upgrader::Upgrader(MLIRContext *context, unsigned release, const Age &age)
    : builder(context), release(release), age(age) {
  Converters all;
  addArgmaxConverters(all);
  addDataConverters(all);
  addElementwiseConverters(all);
  addExpansionConverters(all);
  addLayoutConverters(all);
  addWindowConverters(all);
  for (unsigned step = 0; step <= release; ++step)
    for (const Converter &converter : all)
      if (converter.release == step)
        for (StringRef op : llvm::split(converter.ops, ' '))
          converters[op].push_back(converter);
}

Draft Upgrader::read(Operation *op) {
  Draft draft(*this, builder, op->getLoc(), op->getName().stripDialect());
  draft.operands = op->getOperands();
  draft.types.assign(op->result_type_begin(), op->result_type_end());
  draft.attributes = op->getRawDictionaryAttrs();
  if (auto properties =
          dyn_cast_or_null<DictionaryAttr>(op->getPropertiesAsAttribute()))
    for (NamedAttribute named : properties)
      draft.attributes.set(named.getName(), named.getValue());
  return draft;
}

static bool fits(const Converter &converter, const Draft &draft) {
  return draft.operands.size() >= converter.operands &&
         (converter.operands == 0 || draft.types.size() == 1) &&
         converter.applies(draft);
}

/// No converter has taken these. An op would ignore them, and its replacement
/// would not have them.
static void refuseLeftovers(Draft &draft, ArrayRef<StringAttr> known) {
  std::string op = fullNameOf(draft.name);
  for (NamedAttribute named : draft.attributes) {
    StringRef name = named.getName();
    if (name.contains('.') || llvm::is_contained(known, named.getName()) ||
        isHarmless(op, named, draft.types))
      continue;
    draft.refuse("has the attribute '" + printable(name) +
                     "', whose meaning would be lost",
                 ForeignAttribute{op, name}.advise());
  }
}

Operation *Upgrader::finish(Draft &draft, unsigned regions) {
  if (auto found = converters.find(draft.name); found != converters.end())
    for (const Converter &converter : found->second)
      if (!draft.isRefused && !draft.replacement && fits(converter, draft))
        converter.convert(draft);
  if (draft.replacement)
    refuseLeftovers(draft, {});
  if (draft.isRefused || draft.replacement)
    return nullptr;

  auto name = RegisteredOperationName::lookup(("tosa." + draft.name).str(),
                                              builder.getContext());
  if (!name) {
    draft.refuse("is no op of MLIR " + Twine(release) + " or before",
                 "use Guard for a later release");
    return nullptr;
  }
  OperationState state(draft.location, *name, draft.operands, draft.types,
                       draft.attributes);
  for (unsigned i = 0; i < regions; ++i)
    state.addRegion();
  refuseLeftovers(draft, name->getAttributeNames());
  // The op would drop an attribute of the wrong kind.
  if (failed(name->verifyInherentAttrs(state.attributes, [&] {
        draft.isRefused = hasFailed = true;
        return emitError(draft.location) << "'" << *name << "' op ";
      })))
    return nullptr;
  return draft.isRefused ? nullptr : builder.create(state);
}

void Upgrader::replace(Operation *op) {
  builder.setInsertionPoint(op);
  Draft draft = read(op);
  Operation *made = finish(draft, op->getNumRegions());
  if (draft.isRefused)
    return;
  if (!made) {
    op->replaceAllUsesWith(ValueRange(draft.replacement));
  } else {
    op->replaceAllUsesWith(made);
    for (auto [from, to] : llvm::zip(op->getRegions(), made->getRegions()))
      to.takeBody(from);
  }
  // The custom syntax leaves out a yield of nothing.
  if (made)
    for (Region &region : made->getRegions())
      for (Block &block : region)
        if (block.empty() ||
            !block.back().getName().stripDialect().ends_with("yield"))
          block.push_back(
              Operation::create(OperationState(op->getLoc(), "tosa.yield")));
  op->erase();
}

LogicalResult Upgrader::run(Operation *root) {
  std::vector<Operation *> ops;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getName().getDialectNamespace() == kOldDialect)
      ops.push_back(op);
  });
  for (Operation *op : ops) {
    constexpr unsigned kFirstOfTosa1 = 21;
    Draft draft = read(op);
    noteLaterForms(draft, age);
    auto found = converters.find(draft.name);
    age.hasOldForm =
        age.hasOldForm ||
        (found != converters.end() &&
         llvm::any_of(found->second, [&](const Converter &converter) {
           return converter.release <= kFirstOfTosa1 && converter.datesFile &&
                  fits(converter, draft);
         }));
  }
  for (Operation *op : ops)
    replace(op);
  for (Operation *constant : spent)
    if (constant->use_empty())
      constant->erase();
  return failure(hasFailed);
}

} // namespace mlir::guard::upgrade
