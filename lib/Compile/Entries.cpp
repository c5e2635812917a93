// The functions that a compiled model exports.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Entries.h"

#include "Admission.h"
#include "Compat/Create.h"
#include "Compat/ElementTypes.h"
#include "Globals.h"
#include "Support/Finding.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::guard {
namespace {

/// Holds an array for each entry, of its fields in order.
constexpr StringLiteral kEntriesAttr = "guard.entries";
constexpr StringLiteral kVariablesAttr = "guard.variables";

DenseBoolArrayAttr findSignless(func::FuncOp function) {
  auto isSignless = [](Type type) {
    Type element = getElementTypeOrSelf(type);
    return element.isSignlessInteger() && !element.isInteger(1);
  };
  return DenseBoolArrayAttr::get(
      function.getContext(),
      llvm::map_to_vector(function.getArgumentTypes(), isSignless));
}

Attribute noteEntry(func::FuncOp function, StringAttr symbol,
                    Attribute isSignless) {
  Builder builder(function.getContext());
  SmallVector<Attribute> names;
  for (BlockArgument argument : function.getArguments())
    names.push_back(builder.getStringAttr(nodeNameOf(argument.getLoc())));
  SmallVector<Attribute> nodes;
  for (unsigned i : llvm::seq(function.getNumResults())) {
    auto node = function.getResultAttrOfType<StringAttr>(i, kNodeAttrName);
    nodes.push_back(node ? node : builder.getStringAttr(""));
  }
  return builder.getArrayAttr({function.getSymNameAttr(), symbol,
                               TypeAttr::get(function.getFunctionType()),
                               builder.getArrayAttr(names),
                               builder.getArrayAttr(nodes), isSignless});
}

/// Quantized tensors are passed as the integers that store them.
void dropQuantization(ModuleOp module) {
  // Any other op of that dialect needs its types, and is refused with them.
  bool isNeeded = false;
  module.walk([&](Operation *op) {
    if (op->getName().getStringRef() != "quant.scast") {
      isNeeded |= op->getName().getDialectNamespace() == "quant";
      return;
    }
    OpBuilder builder(op);
    op->replaceAllUsesWith(create<UnrealizedConversionCastOp>(
        builder, op->getLoc(), op->getResultTypes(), op->getOperands()));
    op->erase();
  });
  if (isNeeded)
    return;
  AttrTypeReplacer replacer;
  replacer.addReplacement([](Type type) -> std::optional<Type> {
    if (!isQuantized(type))
      return std::nullopt;
    return IntegerType::get(type.getContext(),
                            storageTypeOf(type).getIntOrFloatBitWidth(),
                            isUnsignedElement(type) ? IntegerType::Unsigned
                                                    : IntegerType::Signless);
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

/// Lowered TOSA computes on signless integers, but leaves casts from and to the
/// signed ones of a signature, which nothing else removes.
void dropSigns(Operation *op) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](IntegerType type) -> Type {
    return IntegerType::get(type.getContext(), type.getWidth());
  });
  replacer.addReplacement([&](DenseIntElementsAttr elements) -> Attribute {
    return elements.bitcast(replacer.replace(elements.getElementType()));
  });
  replacer.recursivelyReplaceElementsIn(op, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

/// A frontend's attributes could change a layout, a linkage or the convention.
void resetAttributes(func::FuncOp function) {
  Builder builder(function.getContext());
  function->setDiscardableAttrs(builder.getDictionaryAttr({}));
  function.removeArgAttrsAttr();
  function.removeResAttrsAttr();
  if (!function.isPublic())
    return;
  for (BlockArgument argument : function.getArguments())
    if (isa<TensorType>(argument.getType()))
      function.setArgAttr(argument.getArgNumber(), "bufferization.writable",
                          builder.getBoolAttr(false));
}

} // namespace

std::optional<GuardElement> elementOf(Type type) {
  Type element = getElementTypeOrSelf(type);
  if (isFloat8(element))
    return isa<Float8E5M2Type>(element) ? GuardFloat8E5M2 : GuardFloat8E4M3FN;
  if (element.isF16())
    return GuardFloat16;
  if (element.isBF16())
    return GuardBFloat16;
  if (element.isF32())
    return GuardFloat32;
  if (element.isF64())
    return GuardFloat64;
  if (element.isIndex())
    return GuardInt64;
  if (!element.isInteger())
    return std::nullopt;
  bool isUnsigned = element.isUnsignedInteger();
  switch (element.getIntOrFloatBitWidth()) {
  case 1:
    return GuardBool;
  case 8:
    return isUnsigned ? GuardUInt8 : GuardInt8;
  case 16:
    return isUnsigned ? GuardUInt16 : GuardInt16;
  case 32:
    return isUnsigned ? GuardUInt32 : GuardInt32;
  case 64:
    return isUnsigned ? GuardUInt64 : GuardInt64;
  default:
    return std::nullopt;
  }
}

ArrayRef<int64_t> shapeOf(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? tensor.getShape() : ArrayRef<int64_t>();
}

LogicalResult prepareEntries(ModuleOp module) {
  // Ahead of this, since a quantized type has its sign.
  DenseMap<Operation *, Attribute> isSignless;
  for (func::FuncOp function : module.getOps<func::FuncOp>())
    isSignless[function] = findSignless(function);
  dropQuantization(module);
  if (failed(admit(module)))
    return failure();
  Builder builder(module.getContext());
  SmallVector<Attribute> entries;
  // The author's names may be those of the C library or of the runtime.
  DenseMap<StringAttr, StringAttr> symbols;
  for (func::FuncOp function : module.getOps<func::FuncOp>()) {
    StringAttr symbol = builder.getStringAttr("model." + Twine(symbols.size()));
    symbols[function.getSymNameAttr()] = symbol;
    if (function.isPublic())
      entries.push_back(noteEntry(function, symbol, isSignless[function]));
    function.setSymNameAttr(symbol);
    resetAttributes(function);
  }
  module.walk([&](func::CallOp call) {
    call.setCalleeAttr(
        FlatSymbolRefAttr::get(symbols.lookup(call.getCalleeAttr().getAttr())));
  });
  module->setDiscardableAttrs(
      {builder.getNamedAttr(kEntriesAttr, builder.getArrayAttr(entries))});
  for (Operation &op : *module.getBody())
    dropSigns(&op);
  if (lowerVariables(module))
    module->setAttr(kVariablesAttr, builder.getUnitAttr());
  return success();
}

SmallVector<Entry> entriesOf(ModuleOp module) {
  SmallVector<Entry> entries;
  for (auto fields :
       module->getAttrOfType<ArrayAttr>(kEntriesAttr).getAsRange<ArrayAttr>())
    entries.push_back({cast<StringAttr>(fields[0]), cast<StringAttr>(fields[1]),
                       cast<FunctionType>(cast<TypeAttr>(fields[2]).getValue()),
                       cast<ArrayAttr>(fields[3]), cast<ArrayAttr>(fields[4]),
                       cast<DenseBoolArrayAttr>(fields[5])});
  return entries;
}

bool hasVariables(ModuleOp module) { return module->hasAttr(kVariablesAttr); }

} // namespace mlir::guard
