// Takes out of IR what a bug report should not give away.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Redaction.h"

#include "Compat/QuantScales.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"

namespace mlir::guard {

static constexpr size_t kBulkBytes = 64;

static bool isBulk(DenseElementsAttr dense) {
  if (dense.isSplat())
    return false;
  return isa<DenseStringElementsAttr>(dense) ||
         dense.getRawData().size() > kBulkBytes;
}

static DenseElementsAttr splatOfType(ShapedType type) {
  Builder builder(type.getContext());
  auto complex = dyn_cast<ComplexType>(type.getElementType());
  Type element = complex ? complex.getElementType() : type.getElementType();
  if (!element.isIntOrIndexOrFloat())
    return DenseElementsAttr::get(type, ArrayRef(StringRef("elided")));
  // Not 0 or 1, which folds treat apart.
  Attribute two =
      isa<FloatType>(element)
          ? Attribute(builder.getFloatAttr(element, 2.0))
          : builder.getIntegerAttr(element, element.isInteger(1) ? 1 : 2);
  return DenseElementsAttr::get(type, complex ? builder.getArrayAttr({two, two})
                                              : two);
}

/// Null if `attr` is no data, or is small.
static Attribute standInFor(Attribute attr) {
  MLIRContext *context = attr.getContext();
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attr)) {
    AsmResourceBlob *blob = resource.getRawHandle().getBlob();
    if (!blob || blob->getData().size() <= kBulkBytes)
      return {};
    auto &manager = DenseResourceElementsHandle::getManagerInterface(context);
    return DenseResourceElementsAttr::get(resource.getType(),
                                          manager.insert("elided"));
  }
  if (auto sparse = dyn_cast<SparseElementsAttr>(attr)) {
    // Which elements are set is data too.
    ShapedType indices = sparse.getIndices().getType();
    if (!isBulk(sparse.getValues()) && !isBulk(sparse.getIndices()))
      return {};
    SmallVector<int64_t> one(indices.getShape());
    one.front() = 1;
    return SparseElementsAttr::get(
        sparse.getType(),
        DenseElementsAttr::get(indices.clone(one), int64_t{0}),
        splatOfType(sparse.getValues().getType().clone(ArrayRef<int64_t>(1))));
  }
  if (auto array = dyn_cast<DenseArrayAttr>(attr)) {
    std::vector<char> zeros(array.getRawData().size());
    return zeros.size() <= kBulkBytes
               ? Attribute()
               : DenseArrayAttr::get(array.getElementType(), array.size(),
                                     zeros);
  }
  if (auto list = dyn_cast<ArrayAttr>(attr);
      list && list.size() > kBulkBytes / 4 && !llvm::all_equal(list) &&
      isa<FloatAttr, IntegerAttr>(list[0]))
    return ArrayAttr::get(
        context, SmallVector<Attribute>(
                     list.size(), Builder(context).getZeroAttr(
                                      cast<TypedAttr>(list[0]).getType())));
  auto dense = dyn_cast<DenseElementsAttr>(attr);
  return dense && isBulk(dense) ? splatOfType(dense.getType()) : Attribute();
}

bool holdsBulkData(Operation *op) {
  return op->getAttrDictionary()
      .walk([](Attribute attr) {
        return standInFor(attr) ? WalkResult::interrupt()
                                : WalkResult::advance();
      })
      .wasInterrupted();
}

void emptyData(Operation *op) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [](Attribute attr) -> AttrTypeReplacer::ReplaceFnResult<Attribute> {
        if (Attribute standIn = standInFor(attr))
          return {{standIn, WalkResult::skip()}};
        return std::nullopt;
      });
  for (NamedAttribute named : op->getAttrDictionary())
    op->setAttr(named.getName(), replacer.replace(named.getValue()));
}

Attribute blankPaths(Attribute attr) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](LocationAttr location) -> Attribute {
    return UnknownLoc::get(location.getContext());
  });
  // A type may say how long a string is.
  replacer.addReplacement([](StringAttr text) -> Attribute {
    return text.getValue().find_first_of("/\\") == StringRef::npos
               ? text
               : StringAttr::get(text.getContext(),
                                 std::string(text.size(), 'x'));
  });
  // These must change everywhere at once, or nowhere.
  replacer.addReplacement(
      [](Type type) { return std::pair(type, WalkResult::skip()); });
  return replacer.replace(attr);
}

bool blankTypes(Operation *root) {
  bool isChanged = false;
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](Type type) {
    Type blank = withEqualScales(type);
    if (auto tensor = dyn_cast<RankedTensorType>(type);
        tensor && tensor.getEncoding())
      blank = RankedTensorType::get(tensor.getShape(), tensor.getElementType(),
                                    blankPaths(tensor.getEncoding()));
    isChanged |= blank != type;
    return blank;
  });
  replacer.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  return isChanged;
}

SmallVector<StringAttr> findAttachedAttributes(Operation *op) {
  SmallVector<StringAttr> names;
  for (NamedAttribute named : op->getAttrDictionary()) {
    StringRef name = named.getName();
    // Of an op that is not registered, only a run can tell. These are Guard's
    // own, or needed to find a function.
    bool isNeeded = name == "function_type" || name.starts_with("sym_") ||
                    name == "guard.properties" || name == "guard.hidden";
    if (name == "arg_attrs" || name == "res_attrs" ||
        (!isNeeded && op->getDiscardableAttr(name) &&
         !llvm::is_contained(op->getName().getAttributeNames(), name)))
      names.push_back(named.getName());
  }
  return names;
}

} // namespace mlir::guard
